"""Finding the header of a table, however a spreadsheet or a person saved it."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from withme_tui.core.errors import WithmeError
from withme_tui.core.references.fields import is_value, naming

SAMPLE_ROWS = 200
_DELIMITERS = "\t;,|"
_MOST_TITLE_ROWS = 10
_WORDS_IN_A_CLAUSE = 4
_MOST_CLAUSES = 3
_USUAL_HEADING = re.compile(
    r"(?i)(?:\b|_)(?:id|name|date|e-?mail|phone|title|type|status|address|total|notes?)(?:\b|_)"
)
_FULL_NAME = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")
_PERIOD = re.compile(r"(?:19|20)\d\d(?:[-/]\d\d){0,2}")

Row = list[str]


def describe_table(text: str, name: str) -> str:
    r"""One sentence naming the columns of delimited text.

    >>> describe_table("Orders, May\n\nid;customer;total\n1;Ann;9,50\n", "orders.csv")
    'orders.csv has the columns id, customer and total.'
    """
    return describe_rows(_best_rows(text), name)


def describe_rows(rows: list[Row], name: str) -> str:
    """One sentence naming the columns of the first rows of a table."""
    rows = [row for row in rows if any(row)]
    if not rows:
        raise WithmeError(f"{name} is empty. Check that it is the right file.")
    header, *body = rows[_header_index(rows) :]
    if _is_data(header, body):
        raise WithmeError(f"{name} seems to have no header row. Add one that names the columns.")
    return f"{name} has {naming('column', [cell for cell in header if cell])}."


def is_table(text: str) -> bool:
    r"""Whether a plain text file is really delimited data.

    >>> is_table("id\tname\n1\tAnn\n"), is_table("Fast, cheap.\nSmall, too.\n")
    (True, False)
    """
    rows = _best_rows(re.sub(r"(?m)^\t+", "", text))
    agreeing, width = _regularity(rows)
    wordy = sum(any(len(cell.split()) >= _WORDS_IN_A_CLAUSE for cell in row) for row in rows)
    with_values = sum(any(map(is_value, row)) for row in rows)
    # Commas are common in prose, so with them a table has to show some numbers or dates.
    is_data = 2 * with_values >= len(rows) or "," not in text
    is_clauses = 2 * wordy > len(rows) and width <= _MOST_CLAUSES
    return agreeing >= max(2, 0.6 * len(rows)) and is_data and not is_clauses


def _best_rows(text: str) -> list[Row]:
    text = re.sub(r'\A\s*"?sep=."?.*\n', "", text)
    return max((_rows(text, delimiter) for delimiter in _DELIMITERS), key=_regularity)


def _rows(text: str, delimiter: str) -> list[Row]:
    text = re.sub(r"(?m)(?:^|(?<=[\t;,|]))( ?)“([^“”\n]*)”(?=[\t;,|]|$)", r'\1"\2"', text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    cells = ([" ".join(cell.split()) for cell in row] for row in reader)
    rows: list[Row] = []
    # The rows before a malformed one are enough to find a header.
    with suppress(csv.Error):
        rows.extend(islice(filter(any, cells), SAMPLE_ROWS))
    return rows


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many rows share the commonest width above one, and that width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if 3 * widths.total() < len(rows) - _MOST_TITLE_ROWS:
        return 0, 0
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _header_index(rows: list[Row]) -> int:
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
