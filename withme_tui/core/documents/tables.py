"""Reading a table: by column when its headings are In and Out, and otherwise row by row."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from withme_tui.core.documents.captions import states
from withme_tui.core.documents.headings import (
    Meaning,
    key_of,
    meaning_of,
    moscow_of,
    rank_of,
    use_of,
)
from withme_tui.core.documents.paperwork import is_metadata
from withme_tui.core.documents.places import ABOUT_THE_LAST, Place, said, without_struck
from withme_tui.core.documents.records import header_index, is_value
from withme_tui.core.documents.tree import Row
from withme_tui.core.model.facts import Fact

_YES, _NO = frozenset("xX✓✔✅☑●○◯"), frozenset("✗✘❌×")
_OF_PEOPLE = frozenset(
    """name,role,title,email,phone,organisation,organization,company,team,signature,signed,initials,
change,changes,description,summary,revision,approved,status,present""".replace("\n", "").split(",")
)
_SAMPLE_ROWS = 30


class _Table(NamedTuple):
    titles: list[Row]
    header: Row
    body: list[Row]

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.body[:_SAMPLE_ROWS] if row[index]]


def lists_work(rows: Sequence[Row]) -> bool:
    """Whether a sheet is a backlog or a scope table, and not someone's data.

    >>> lists_work([("Feature", "MoSCoW"), ("Search", "M")]), lists_work([("Pet", "Age")])
    (True, False)
    """
    table = _table(rows)
    columns = range(len(table.header))
    if any(_most(table.column(index), states) for index in columns):
        return True
    if any(key_of(cell) in ("in", "out") for cell in table.header):
        # Hours and stock go in and out too.
        return bool(_scopes(table)) and not any(_most(table.column(i), is_value) for i in columns)
    is_named = "statement" in map(use_of, table.header)
    is_ranked = any(_most(table.column(index), _is_priority) for index in columns)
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
    table = _table(rows)
    for row in table.titles:
        yield place.fact(" ".join(filter(None, row)), ticked=False)
    everything = [table.header, *table.body] if any(table.header) else table.body
    scopes = _scopes(table)
    if scopes and not any(_most(table.column(index), _is_mark) for index in scopes):
        yield from _by_column(table, scopes, place)
    elif len(table.header) == 2 and _most([row[0] for row in everything], _is_field):
        yield from _as_fields(everything, place)
    elif not table.body:
        yield from _cell("\n".join(table.header), place)
    else:
        yield from _Rows(table, scopes, place).facts()


def _table(rows: Sequence[Row]) -> _Table:
    filled = [row for row in rows if any(row)]
    if not filled:
        return _Table([], (), [])
    columns = [column for column in zip_longest(*filled, fillvalue="") if any(column)]
    filled = list(zip(*columns, strict=True))
    named = (n for n, row in enumerate(filled[:10]) if sum(map(_names_a_column, row)) > 1)
    start = next(named, None)
    start = header_index(filled) if start is None else start
    header = filled[start]
    is_one_rank = sum(map(_is_priority, header)) == 1 and not any(map(_names_a_column, header[:1]))
    if any(states(cell) and not meaning_of(cell) for cell in header) or (
        is_one_rank and len(header) > 1
    ):
        return _Table([], ("",) * len(header), filled)
    return _Table(filled[:start], header, [row for row in filled[start + 1 :] if row != header])


def _names_a_column(cell: str) -> bool:
    return bool(cell) and use_of(cell) in ("statement", "wording", "priority", "scope", "status")


def _most(cells: list[str], fits: Callable[[str], object]) -> bool:
    return 2 * sum(bool(fits(cell)) for cell in cells) > len(cells)


def _is_priority(cell: str) -> bool:
    """Whether a cell can only be a priority, as "High", "Rejected" and "P1" need not be."""
    return key_of(cell).removesuffix(" have") in ("must", "should", "could", "wont", "nice to")


def _is_mark(cell: str) -> bool:
    return cell.rstrip("\ufe0f") in _YES | _NO or key_of(cell) in ("yes", "no", "y", "n", "")


def _is_field(cell: str) -> bool:
    return is_metadata(key_of(cell)) or bool(moscow_of(cell) or meaning_of(cell))


def _scopes(table: _Table) -> dict[int, Meaning]:
    """The columns that are headed In and Out, or Must and Could."""
    scopes = {n: meaning for n, cell in enumerate(table.header) if (meaning := moscow_of(cell))}
    return scopes if len(set(scopes.values())) > 1 else {}


def _cell(cell: str, place: Place) -> Iterator[Fact]:
    for line in filter(None, cell.split("\n")):
        if any(map(str.isalnum, line)):
            yield from said(line.removeprefix("- ").removeprefix("• "), "item", place)


def _by_column(table: _Table, scopes: dict[int, Meaning], place: Place) -> Iterator[Fact]:
    topic = next((n for n in range(len(table.header)) if n not in scopes), None)
    for index, meaning in scopes.items():
        column = place._replace(lead_in=table.header[index], meaning=meaning)
        for row in table.body:
            is_topic = topic is not None and topic < index and not is_value(row[topic])
            subject = row[topic] if topic is not None and is_topic else place.subject
            yield from _cell(row[index], column._replace(subject=subject))


def _as_fields(rows: list[Row], place: Place) -> Iterator[Fact]:
    for name, value in rows:
        meaning = moscow_of(name) or meaning_of(name)
        if meaning:
            yield from _cell(value, place.under(meaning)._replace(lead_in=name))
        else:
            is_wanted = states(value) and not is_metadata(key_of(name))
            yield place.fact(f"{name.rstrip(':')}: {value}", "item", ticked=is_wanted)


class _Rows:
    """A table with one thing to a row."""

    def __init__(self, table: _Table, scopes: dict[int, Meaning], place: Place) -> None:
        self._table, self._scopes = table, scopes
        self._uses = [self._use(index) for index in range(len(table.header))]
        self._is_work = "statement" in self._uses or "priority" in self._uses or bool(scopes)
        if self._is_work and not {"statement", "wording"} & set(self._uses):
            unnamed = [index for index, use in enumerate(self._uses) if not use]
            for index in unnamed[:1]:
                self._uses[index] = "statement"
        self._place = place.under(self._meaning(place))
        if self._place.meaning.role in ("background", "open"):
            self._is_work = False

    def facts(self) -> Iterator[Fact]:
        place = self._place
        for row in self._table.body:
            cells = [cell for cell in row if cell]
            if len(cells) == 1 < len(row) and (
                meaning := moscow_of(cells[0]) or meaning_of(cells[0])
            ):
                place = self._place.under(meaning)
            elif self._is_work:
                yield from self._requirement(row, place)
            else:
                pairs = zip(self._table.header, row, strict=True)
                named = [f"{name}: {cell}" if name else cell for name, cell in pairs if cell]
                text = "; ".join(cells if len(row) == 1 else named)
                yield from said(text.replace("\n", " "), "item", place)

    def _use(self, index: int) -> str:
        name, cells = self._table.header[index], self._table.column(index)
        use = use_of(name) if name else ""
        meaning = meaning_of(name)
        if index in self._scopes:
            return "mark"
        if use in ("priority", "scope", "status") and not _most(cells, states):
            return use
        if _most(cells, _is_priority):
            return "priority"
        if index and meaning and meaning.role in ("example", "motive", "open"):
            return meaning.role
        if use in ("", "wording") and _most(cells, states):
            return "statement"
        return "paperwork" if not name and _most(cells, is_value) else use

    def _meaning(self, place: Place) -> Meaning | None:
        """What the table as a whole is: risks, action items, people, or figures to know."""
        pairs = zip(self._table.header, self._uses, strict=True)
        named = [name for name, use in pairs if use != "paperwork"]
        first = meaning_of(named[0]) if named else None
        is_owned = len(named) < len(self._uses)
        if first and (first.role or (first.paperwork and is_owned)):
            return first
        if self._is_work or place.meaning != Meaning():
            return None
        if place.source and all(key_of(name) in _OF_PEOPLE for name in named):
            return Meaning(paperwork=True)
        return Meaning("background") if place.source else None

    def _requirement(self, row: Row, place: Place) -> Iterator[Fact]:
        cells = list(zip(self._uses, self._table.header, row, strict=True))
        words = [cell for use, _, cell in cells if use in ("statement", "wording") and cell]
        extras = [
            f"{name}: {cell}" if name else cell for use, name, cell in cells if cell and not use
        ]
        subject = next((cell for use, _, cell in cells if use == "subject" and cell), place.subject)
        if place.meaning.role in (None, "requirement"):
            place = place.under(self._rank(row))
        place = place._replace(subject=subject)
        if len(words) > 1 and not states(words[0]):
            words = [f"{words[0].rstrip('.:')}: {words[1]}", *words[2:]]
        text = " ".join(dict.fromkeys(words)).replace("\n", " ")
        if without_struck(text) and extras:
            text += f" ({'; '.join(extras)})"
        facts = list(said(text.strip() or "; ".join(extras), "item", place))
        yield from facts
        is_wanted = any(fact.ticked and fact.role != "exclusion" for fact in facts)
        for use, name, cell in cells:
            if use in ("example", "motive", "open"):
                beside = place._replace(meaning=Meaning(use))  # type: ignore[arg-type]
                for fact in _cell(cell, beside):
                    yield fact.but(about=ABOUT_THE_LAST, ticked=fact.ticked and is_wanted)
            elif cell and key_of(name).startswith(("note", "comment", "備考")):
                yield place.fact(cell, ticked=False)

    def _rank(self, row: Row) -> Meaning | None:
        """A row that is ruled out or done is so whatever its priority."""
        ranks: list[Meaning | None] = []
        for index, (use, cell) in enumerate(zip(self._uses, row, strict=True)):
            cell = without_struck(cell).rstrip("\ufe0f")
            if use == "mark" and (cell in _YES or key_of(cell) in ("yes", "y")):
                ranks.append(self._scopes[index])
            elif use == "scope" and cell in _NO:
                ranks.append(Meaning("exclusion"))
            elif use in ("priority", "scope") or (use == "status" and len(cell) > 1):
                ranks.append(rank_of(cell))
        found = [rank for rank in ranks if rank]
        return min(found, key=lambda r: (r.role == "requirement", not r.strength), default=None)
