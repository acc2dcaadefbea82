"""What data files give: the names of their columns and fields, and never their values."""

import re

from withme_tui.core.documents.tree import Row
from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.inflect import listed
from withme_tui.core.model.facts import Fact

RECORDS = "records"

_MOST_NAMES = 30
_LONGEST_NAME = 80
_MOST_TITLE_ROWS = 10
_VALUE = re.compile(
    r"^[\W\d_]*\d[\W\d_]*$|\S@\S+\.|://|\d{4}[-/.]\d|\d[-/.]\d+[-/.]\d|\d:\d\d|^(?i:true|false)$"
    r"|^[A-Za-z]{1,4}[-_]?\d{3,}$|^[\da-f]{8}-|^\d+ \w+ \d{4}$"
)
_USUAL_HEADING = re.compile(
    r"(?i)(?:\b|_)(?:id|name|date|e-?mail|phone|title|type|status|address|total|notes?)(?:\b|_)"
)
_FULL_NAME = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d?){0,2}|\d\d?[/.]\d\d?[/.](?:19|20)?\d\d")


def record(text: str, source: str) -> Fact:
    return Fact(text=text, source=source, facet=RECORDS, role="background")


def is_value(text: str) -> bool:
    """Whether text is a number, date, address or id, and so not the name of a field.

    >>> [is_value(text) for text in ("1.234,50", "ann@example.com", "Address 2")]
    [True, True, False]
    """
    return bool(_VALUE.search(text[:_LONGEST_NAME]))


def naming(noun: str, names: list[str]) -> str:
    """A phrase that lists names once each, and counts those past the limit.

    >>> naming("column", ["id", "total"]), naming("field", ["id"])
    ('the columns id and total', 'the field id')
    """
    names = list(dict.fromkeys(names))
    shown = [shorten(name, _LONGEST_NAME) for name in names[:_MOST_NAMES]]
    if len(names) > _MOST_NAMES:
        shown.append(f"{len(names) - _MOST_NAMES:,} more")
    return f"the {noun}{'s' if len(names) > 1 else ''} {listed(shown)}"


def describe_rows(rows: list[Row], name: str) -> str:
    """One sentence naming the columns of a table.

    >>> describe_rows([("Orders, May", ""), ("id", "total"), ("1", "9")], "orders.csv")
    'orders.csv has the columns id and total.'
    """
    header, *body = rows[header_index(rows) :]
    if _is_data(header, body):
        raise WithmeError(f"{name} seems to have no header row. Add one that names the columns.")
    return f"{name} has {naming('column', [cell for cell in header if cell])}."


def header_index(rows: list[Row]) -> int:
    """The first row that is as full as the table. Titles and notes above it are narrower."""
    filled = [sum(map(bool, row)) for row in rows]
    usual = sorted(filled)[len(rows) * 3 // 4]
    top = range(min(len(rows), _MOST_TITLE_ROWS + 1))
    # A header may leave its first cell blank, above the row labels.
    full = [index for index in top if filled[index] + (not rows[index][0]) >= usual] or [0]
    for index in full:
        row = rows[index]
        is_title = filled[index] == 1 < usual or row[0].endswith(":") or row[0].startswith("# ")
        if not is_title or (filled[index] > 2 and not any(map(is_value, row))):
            return index
    return full[0]


def _is_data(header: Row, body: list[Row]) -> bool:
    values = [cell for cell in header if is_value(cell)]
    is_timeline = len(values) > 1 and all(map(_PERIOD.fullmatch, values))
    below = [cell for row in body[:1] for cell in row]
    if is_timeline and not any(map(_PERIOD.fullmatch, below[1:])):
        return False
    usual = sum(bool(_USUAL_HEADING.search(cell)) for cell in header if not is_value(cell))
    if values:
        # "name,1,2,3" numbers its columns; "7,Ann,no notes" is a record.
        return not (usual and values == [str(n) for n in range(1, len(values) + 1)] != ["1"])
    if usual:
        return False
    for index, cell in enumerate(header):
        column = [row[index] for row in body if index < len(row) and row != header]
        names_people = column and all(map(_FULL_NAME.fullmatch, [cell, *column]))
        if cell and (cell in column or names_people):
            return not any(is_value(other) for other in below)
    return False
