"""The line that opens a list. Cut off from it, an item can mean its opposite."""

import re
from collections import defaultdict

from withme_tui.core.language.sentences import sentences
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement

_LIST_ITEM = re.compile(r"\s*(?:[-*+•–]\s|[・●]|\(?\d{1,3}[.)]\s)")


def is_lead_in(text: str) -> bool:
    """Whether the text announces a list."""
    return text.rstrip().endswith((":", "："))


def lead_ins(state: Interview) -> dict[str, str]:
    """The opening line for each statement that is a list item, by the statement's id."""
    by_turn: dict[int, list[Statement]] = defaultdict(list)
    for statement in state.statements:
        by_turn[statement.turn].append(statement)
    found: dict[str, str] = {}
    for turn in state.turns:
        items, said = _items(turn.answer), by_turn[turn.number]
        texts = {statement.text for statement in said}
        gone = {s.text for s in said if s.status in ("replaced", "removed")}
        items = {item: line for item, line in items.items() if line not in gone}
        # An item that no statement matches has been edited into one that the answer lacks.
        edited = (line for item, line in items.items() if item not in texts)
        for statement in said if items else ():
            if statement.text in items:
                found[statement.id] = items[statement.text]
            elif statement.text not in turn.answer:
                found[statement.id] = next(edited, "")
    return found


def _items(answer: str) -> dict[str, str]:
    r"""Each list item of an answer that has an opening line, with that line.

    >>> _items("Be careful. It must never:\n- delete\n- edit a card\nThanks.\n- Ann")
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
