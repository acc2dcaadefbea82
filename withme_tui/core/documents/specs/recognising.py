"""Telling which kind of spec a text is, if it is one."""

from collections.abc import Callable

from withme_tui.core.documents.specs.exported import facts_in_export, is_export
from withme_tui.core.documents.specs.first_release import is_from_first_release, modernised
from withme_tui.core.documents.specs.tools import SpecReader, is_spec
from withme_tui.core.documents.tree import Block
from withme_tui.core.model.facts import Fact

Display = Callable[[list[Block]], list[Block]]


def facts_in_spec(blocks: list[Block], source: str, display: Display = list) -> list[Fact]:
    """Nothing, if it is an ordinary document. `display` takes the markup off someone else's."""
    if is_export(blocks):
        return facts_in_export(blocks, source)
    if is_from_first_release(blocks):
        return SpecReader(source).read(modernised(blocks))
    return SpecReader(source).read(display(blocks)) if is_spec(blocks) else []
