"""A table with its header found, and what kind of thing a cell holds."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from withme_tui.core.documents.captions import states
from withme_tui.core.documents.headings import (
    key_of,
    meaning_of,
    use_of,
)
from withme_tui.core.documents.places import Place, said
from withme_tui.core.documents.records import header_index
from withme_tui.core.documents.tree import Row
from withme_tui.core.model.facts import Fact

TICKS, CROSSES = frozenset("xX✓✔✅☑●○◯"), frozenset("✗✘❌×")
_SAMPLE_ROWS, MOST_COLUMNS, _LONGEST_HEADING = 30, 200, 120


class Grid(NamedTuple):
    titles: list[Row]
    header: Row
    body: list[Row]

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.body[:_SAMPLE_ROWS] if row[index]]


def grid_of(rows: Sequence[Row]) -> Grid:
    filled = [row for row in rows if any(row)]
    if not filled:
        return Grid([], (), [])
    columns = [column for column in zip_longest(*filled, fillvalue="") if any(column)]
    filled = list(zip(*columns, strict=True))
    named = (n for n, row in enumerate(filled[:10]) if sum(map(_names_a_column, row)) > 1)
    start = next(named, None)
    start = header_index(filled) if start is None else start
    header = filled[start]
    is_one_rank = sum(map(is_priority, header)) == 1 and not any(map(_names_a_column, header[:1]))
    if any(map(_is_statement, header)) or (is_one_rank and len(header) > 1):
        return Grid([], ("",) * len(header), filled)
    return Grid(filled[:start], header, [row for row in filled[start + 1 :] if row != header])


def _is_statement(cell: str) -> bool:
    return len(cell) > _LONGEST_HEADING or (states(cell) and not meaning_of(cell))


def _names_a_column(cell: str) -> bool:
    return bool(cell) and use_of(cell) in ("statement", "wording", "priority", "scope", "status")


def most(cells: list[str], fits: Callable[[str], object]) -> bool:
    return 2 * sum(bool(fits(cell)) for cell in cells) > len(cells)


def is_priority(cell: str) -> bool:
    """Whether a cell can only be a priority, as "High", "Rejected" and "P1" need not be."""
    return key_of(cell).removesuffix(" have") in ("must", "should", "could", "wont", "nice to")


def is_mark(cell: str) -> bool:
    return cell.rstrip("\ufe0f") in TICKS | CROSSES or key_of(cell) in ("yes", "no", "y", "n", "")


def facts_in_cell(cell: str, place: Place) -> Iterator[Fact]:
    for line in filter(None, cell.split("\n")):
        if any(map(str.isalnum, line)):
            yield from said(line.removeprefix("- ").removeprefix("• "), "item", place)
