"""Cutting typed or pasted text into facts, exactly as a file's text would be."""

from withme_tui.core.documents.plain import plain_blocks
from withme_tui.core.documents.reading import facts_in
from withme_tui.core.model.facts import Fact


def passages_in(text: str) -> list[Fact]:
    r"""Every sentence, item and piece of code, word for word, or as the lead-in of one.

    >>> [(f.lead_in, f.text) for f in passages_in("It must never:\nEmail at night.\n\nIt is small.")]
    [('It must never:', 'Email at night.'), ('', 'It is small.')]
    """
    return facts_in(plain_blocks(text))
