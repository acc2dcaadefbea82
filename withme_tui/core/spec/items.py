"""A line of the spec as a Markdown list item."""

from collections.abc import Sequence

from withme_tui.core.spec.contents import Entry
from withme_tui.core.spec.literal import fenced, inline


def item(
    text: str, opening: str = "- ", notes: Sequence[str] = (), *, is_code: bool = False
) -> str:
    """A list item: its marker and label, the text, and a note. Further lines go in a block."""
    first, _, rest = ("", "", text) if is_code else text.partition("\n")
    marker, _, label = opening.lstrip().partition(" ")
    line = opening + inline(first, opens_line=not label)
    line = f"{line.rstrip()} _({', '.join(notes)})_" if notes else line.rstrip()
    indent = " " * (len(opening) - len(opening.lstrip()) + len(marker) + 1)
    return "\n".join([line, *(indent + row if row else "" for row in fenced(rest) if rest)])


def item_of(entry: Entry, opening: str = "- ", notes: Sequence[str] = ()) -> str:
    first = entry.statements[0].quotation if entry.statements else ""
    has_lead_in = not entry.text.startswith(first) or ":\n```" in first[: first.find("\n") + 4]
    is_code = "\n" in first and not has_lead_in and entry.supplement != "sample"
    return item(entry.text, opening, notes, is_code=is_code)
