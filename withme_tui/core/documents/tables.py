"""Reading a table: by column when its headings are In and Out, and otherwise row by row."""

from collections.abc import Iterator, Sequence

from withme_tui.core.documents.captions import states
from withme_tui.core.documents.grids import (
    MOST_COLUMNS,
    Grid,
    facts_in_cell,
    grid_of,
    is_mark,
    is_priority,
    most,
)
from withme_tui.core.documents.headings import (
    Meaning,
    key_of,
    meaning_of,
    moscow_of,
    use_of,
)
from withme_tui.core.documents.paperwork import is_metadata
from withme_tui.core.documents.places import Place
from withme_tui.core.documents.records import is_value
from withme_tui.core.documents.rows import Rows
from withme_tui.core.documents.tree import Row
from withme_tui.core.model.facts import Fact


def lists_work(rows: Sequence[Row]) -> bool:
    """Whether a sheet is a backlog or a scope table, and not someone's data.

    >>> lists_work([("Feature", "MoSCoW"), ("Search", "M")]), lists_work([("Pet", "Age")])
    (True, False)
    """
    table = grid_of([row[:MOST_COLUMNS] for row in rows])
    columns = range(len(table.header))
    if any(most(table.column(index), states) for index in columns):
        return True
    if any(key_of(cell) in ("in", "out") for cell in table.header):
        # Hours and stock go in and out too.
        return bool(_scopes(table)) and not any(most(table.column(i), is_value) for i in columns)
    is_named = "statement" in map(use_of, table.header)
    is_ranked = any(most(table.column(index), is_priority) for index in columns)
    has_priority = "priority" in map(use_of, table.header)
    is_meant = any(
        key_of(cell).startswith(("requirement", "user stor", "要件")) for cell in table.header
    )
    return bool(_scopes(table)) or is_meant or (is_named and has_priority) or is_ranked


def facts_in_table(rows: Sequence[Row], place: Place) -> Iterator[Fact]:
    """
    >>> [(f.text, f.role) for f in facts_in_table([("Out", "In"), ("Payroll", "Quotes")], Place())]
    [('Payroll', 'exclusion'), ('Quotes', 'requirement')]
    """
    if any(len(row) > MOST_COLUMNS for row in rows):
        yield from (place.fact(" | ".join(row), "item", ticked=not place.source) for row in rows)
        return
    table = grid_of(rows)
    for row in table.titles:
        yield place.fact(" ".join(filter(None, row)), ticked=False)
    everything = [table.header, *table.body] if any(table.header) else table.body
    scopes = _scopes(table)
    if scopes and not any(most(table.column(index), is_mark) for index in scopes):
        yield from _by_column(table, scopes, place)
    elif len(table.header) == 2 and most([row[0] for row in everything], _is_field):
        yield from _as_fields(everything, place)
    elif not table.body:
        is_blank_form = bool(place.source) and "statement" in map(use_of, table.header)
        yield from () if is_blank_form else facts_in_cell("\n".join(table.header), place)
    else:
        yield from Rows(table, scopes, place).facts()


def _is_field(cell: str) -> bool:
    return is_metadata(key_of(cell)) or bool(moscow_of(cell) or meaning_of(cell))


def _scopes(table: Grid) -> dict[int, Meaning]:
    """The columns that are headed In and Out, or Must and Could."""
    scopes = {n: meaning for n, cell in enumerate(table.header) if (meaning := moscow_of(cell))}
    return scopes if len(set(scopes.values())) > 1 else {}


def _by_column(table: Grid, scopes: dict[int, Meaning], place: Place) -> Iterator[Fact]:
    topic = next((n for n in range(len(table.header)) if n not in scopes), None)
    for index, meaning in scopes.items():
        column = place._replace(lead_in=table.header[index], meaning=meaning)
        for row in table.body:
            is_topic = topic is not None and topic < index and not is_value(row[topic])
            subject = row[topic] if topic is not None and is_topic else place.subject
            yield from facts_in_cell(row[index], column._replace(subject=subject))


def _as_fields(rows: list[Row], place: Place) -> Iterator[Fact]:
    for name, value in rows:
        meaning = moscow_of(name) or meaning_of(name)
        if meaning:
            yield from facts_in_cell(value, place.under(meaning)._replace(lead_in=name))
        else:
            is_wanted = states(value) and not is_metadata(key_of(name))
            yield place.fact(f"{name.rstrip(':')}: {value}", "item", ticked=is_wanted)
