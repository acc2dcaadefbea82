"""Reading a table that has one requirement, risk or record to a row."""

from collections.abc import Iterator

from withme_tui.core.documents.captions import states
from withme_tui.core.documents.grids import CROSSES, TICKS, Grid, facts_in_cell, is_priority, most
from withme_tui.core.documents.headings import (
    Meaning,
    key_of,
    meaning_of,
    moscow_of,
    rank_of,
    use_of,
)
from withme_tui.core.documents.places import ABOUT_THE_LAST, Place, said, without_struck
from withme_tui.core.documents.records import is_value
from withme_tui.core.documents.tree import Row
from withme_tui.core.model.facts import Fact

_BESIDE = {"example": Meaning("example"), "motive": Meaning("motive"), "open": Meaning("open")}
_OF_PEOPLE = frozenset(
    """name,role,title,email,phone,organisation,organization,company,team,signature,signed,initials,
change,changes,description,summary,revision,approved,status,present""".replace("\n", "").split(",")
)


class Rows:
    """A table with one thing to a row."""

    def __init__(self, table: Grid, scopes: dict[int, Meaning], place: Place) -> None:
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
        if use in ("priority", "scope", "status") and not most(cells, states):
            return use
        if most(cells, is_priority):
            return "priority"
        if index and meaning and meaning.role and meaning.role in _BESIDE:
            return meaning.role
        if use in ("", "wording") and most(cells, states):
            return "statement"
        return "paperwork" if not name and most(cells, is_value) else use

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
        if place.in_document and all(key_of(name) in _OF_PEOPLE for name in named):
            return Meaning(paperwork=True)
        return Meaning("background") if place.in_document else None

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
        words.sort(key=len)
        if len(words) > 1 and not states(words[0]):
            words = [f"{words[0].rstrip('.:')}: {words[1]}", *words[2:]]
        text = " ".join(dict.fromkeys(words)).replace("\n", " ")
        if without_struck(text) and extras:
            text += f" ({'; '.join(extras)})"
        facts = list(said(text.strip() or "; ".join(extras), "item", place))
        yield from facts
        is_wanted = any(fact.ticked and fact.role != "exclusion" for fact in facts)
        for use, name, cell in cells:
            if use in _BESIDE:
                beside = place._replace(meaning=_BESIDE[use])
                for fact in facts_in_cell(cell, beside):
                    yield fact.but(about=ABOUT_THE_LAST, ticked=fact.ticked and is_wanted)
            elif cell and key_of(name).startswith(("note", "comment", "remark", "備考")):
                yield place.fact(cell, ticked=False)

    def _rank(self, row: Row) -> Meaning | None:
        """A row that is ruled out or done is so whatever its priority."""
        ranks: list[Meaning | None] = []
        for index, (use, cell) in enumerate(zip(self._uses, row, strict=True)):
            cell = without_struck(cell).rstrip("\ufe0f")
            if use == "mark" and (cell in TICKS or key_of(cell) in ("yes", "y")):
                ranks.append(self._scopes[index])
            elif use == "scope" and cell in CROSSES:
                ranks.append(Meaning("exclusion"))
            elif use in ("priority", "scope") or (use == "status" and len(cell) > 1):
                ranks.append(rank_of(cell))
        found = [rank for rank in ranks if rank]
        return min(found, key=lambda r: (r.role == "requirement", not r.strength), default=None)
