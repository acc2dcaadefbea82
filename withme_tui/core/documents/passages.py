"""Cutting typed or pasted text into facts, exactly as a file's text would be."""

from withme_tui.core.documents.plain import plain_blocks
from withme_tui.core.documents.reading import Reader
from withme_tui.core.documents.tree import Block
from withme_tui.core.model.facts import Fact


def passages_in(text: str) -> list[Fact]:
    r"""Every sentence, item and piece of code, word for word, or as the lead-in of one.

    >>> [(fact.lead_in, fact.text) for fact in passages_in("Never:\nEmail at night.\n\nBe fast.")]
    [('Never:', 'Email at night.'), ('', 'Be fast.')]
    """
    blocks = plain_blocks(text) or [Block("paragraph", text.strip())]
    if any(block.kind == "heading" for block in blocks):
        from withme_tui.core.documents.specs.recognising import facts_in_spec

        if facts := facts_in_spec(blocks, ""):
            return facts
    return Reader().facts_in(blocks)
