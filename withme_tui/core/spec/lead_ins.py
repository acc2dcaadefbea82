"""The line that opens a list. Cut off from it, an item can mean its opposite."""

import re

from withme_tui.core.language.sentences import sentences

_LIST_ITEM = re.compile(r"\s*(?:[-*+•–]\s|[・●]|\(?\d{1,3}[.)]\s)")


def is_lead_in(text: str) -> bool:
    """Whether the text announces a list."""
    return text.rstrip().endswith((":", "："))


def lead_ins(answer: str) -> dict[str, str]:
    r"""Each list item of an answer that has an opening line, with that line.

    >>> lead_ins("Be careful. It must never:\n- delete\n- edit a card\nThanks.\n- Ann")
    {'delete': 'It must never:', 'edit a card': 'It must never:'}
    """
    found: dict[str, str] = {}
    opening = ""
    for line in answer.split("\n"):
        if is_lead_in(line):
            opening = sentences(line)[-1]
        elif opening and _LIST_ITEM.match(line):
            found |= dict.fromkeys(sentences(line), opening)
        elif line[:1].strip():
            opening = ""
    return found
