"""Excel workbooks and delimited text, as rows of text."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import datetime, time
from itertools import islice
from typing import Any, NamedTuple

from withme_tui.core.documents.formats.opened import Opened
from withme_tui.core.documents.records import is_value
from withme_tui.core.documents.tree import Row

MAX_SHEETS, MAX_ROWS, MAX_COLUMNS = 25, 1_000, 200
_MOST_ROWS_SEARCHED = 5 * MAX_ROWS
_DELIMITERS = "\t;,|"
_ROWS_TO_TELL = 200
_MOST_TITLE_ROWS = 10
_WORDS_IN_A_CLAUSE, _MOST_CLAUSES = 4, 3


class Sheet(NamedTuple):
    """The first rows that hold anything."""

    title: str
    rows: list[Row]
    has_more: bool = False


def workbook_sheets(file: Opened) -> list[Sheet]:
    import openpyxl

    package = file.package(streamed="xl/worksheets/")
    # It warns of every feature that it would drop on saving, and nothing is saved.
    with warnings.catch_warnings(action="ignore"):
        try:
            book = openpyxl.load_workbook(package, read_only=True, data_only=True, keep_links=False)
        except (KeyError, ValueError, SyntaxError, OSError) as error:
            raise file.damaged() from error
        with closing(book):
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets: list[Sheet] = []
            for sheet in shown[:MAX_SHEETS]:
                if file.is_late:
                    break
                file.progress(f"Reading {file.source}, sheet {len(sheets) + 1} of {len(shown)}")
                sheets.append(_sheet(sheet, file))
    if len(sheets) < len(shown):
        file.cut(f"has {len(shown):,} sheets. Only the first {len(sheets)} were read.")
    if hidden := [sheet.title for sheet in book.worksheets if sheet not in shown]:
        file.cut(f"has hidden sheets, which were not read: {', '.join(hidden)}.")
    return [sheet for sheet in sheets if sheet.rows]


def delimited_sheet(text: str, has_more: bool = False) -> Sheet:
    r"""
    >>> delimited_sheet("Orders, May\n\nid;total\n1;9,50\n").rows
    [('Orders, May',), ('id', 'total'), ('1', '9,50')]
    """
    text = re.sub(r'\A\s*"?sep=."?.*\n', "", text)
    text = re.sub(r"(?m)(?:^|(?<=[\t;,|]))( ?)“([^“”\n]*)”(?=[\t;,|]|$)", r'\1"\2"', text)
    delimiter = max(_DELIMITERS, key=lambda mark: _regularity(_rows(text, mark, _ROWS_TO_TELL)))
    rows = _rows(text, delimiter, MAX_ROWS + 1)
    return Sheet("", rows[:MAX_ROWS], has_more or len(rows) > MAX_ROWS)


def is_delimited(text: str) -> bool:
    r"""Whether a plain text file is really delimited data.

    >>> is_delimited("id\tname\n1\tAnn\n"), is_delimited("Fast, cheap.\nSmall, too.\n")
    (True, False)
    """
    rows = delimited_sheet(re.sub(r"(?m)^\t+", "", text)).rows[:_ROWS_TO_TELL]
    agreeing, width = _regularity(rows)
    wordy = sum(any(len(cell.split()) >= _WORDS_IN_A_CLAUSE for cell in row) for row in rows)
    with_values = sum(any(map(is_value, row)) for row in rows)
    # Commas are common in prose, so with them a table has to show some numbers or dates.
    is_data = 2 * with_values >= len(rows) or "," not in text
    is_clauses = 2 * wordy > len(rows) and width <= _MOST_CLAUSES
    return agreeing >= max(2, 0.6 * len(rows)) and is_data and not is_clauses


def _sheet(sheet: Any, file: Opened) -> Sheet:
    # The size that a sheet states is often wrong, and one stray cell makes it a billion.
    sheet.reset_dimensions()
    rows: list[Row] = []
    is_wide = False
    for number, cells in enumerate(sheet.iter_rows()):
        if len(rows) == MAX_ROWS or number == _MOST_ROWS_SEARCHED or file.is_late:
            return Sheet(sheet.title, rows, has_more=True)
        if not is_wide and any(cell.value is not None for cell in cells[MAX_COLUMNS:]):
            is_wide = True
            file.cut(f"is too wide. Only {MAX_COLUMNS} columns of {sheet.title} were read.")
        if any(row := tuple(map(_cell_text, cells[:MAX_COLUMNS]))):
            rows.append(row)
    return Sheet(sheet.title, rows)


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    text = "" if value is None else _tidied(str(value))
    return re.sub(".+", r"~~\g<0>~~", text) if text and cell.font.strike else text


def _tidied(cell: str) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in cell.split("\n"))))


def _rows(text: str, delimiter: str, most: int) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    cells: Iterable[Row] = (tuple(map(_tidied, row)) for row in reader)
    rows: list[Row] = []
    # A wrong delimiter can make one endless field. The rows before it are enough to compare.
    with suppress(csv.Error):
        rows.extend(islice(filter(any, cells), most))
    return rows


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many rows share the commonest width above one, and that width."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if 3 * widths.total() < len(rows) - _MOST_TITLE_ROWS:
        return 0, 0
    return max(((count, width) for width, count in widths.items()), default=(0, 0))
