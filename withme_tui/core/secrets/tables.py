"""Secrets that the heading of their column gives away."""

import re
from collections.abc import Iterator

from withme_tui.core.secrets.found import Kind, Secret
from withme_tui.core.secrets.labelled import LABEL
from withme_tui.core.secrets.values import describes

_SEPARATORS = "|\t,;"
_LONGEST_HEADING = 3


def tabled_secrets(text: str) -> Iterator[Secret]:
    """The cells under "Password" or "API key", in a Markdown, tab or comma table."""
    separator, width = "", 0
    columns: dict[int, Kind] = {}
    for line in re.finditer(r"[^\r\n]+", text):
        cells = _cells(line, separator) if columns else []
        if columns and len(cells) == width:
            for index, kind in columns.items():
                start, end = cells[index]
                if is_secret_cell(text[start:end]):
                    yield Secret(start, end, kind)
            continue
        columns = {}
        separator = next((mark for mark in _SEPARATORS if mark in line[0]), "")
        if separator and LABEL.search(line[0]):
            headings = [text[start:end] for start, end in _cells(line, separator)]
            # A sentence with commas in it is no row of headings.
            if separator in "|\t" or f"{separator} " not in line[0]:
                width = len(headings)
                columns = {i: k for i, name in enumerate(headings) if (k := secret_column(name))}


def secret_column(heading: str) -> Kind | None:
    """What a column holds, if its heading ends in a secret's name: not "Password policy"."""
    if len(heading.split()) <= _LONGEST_HEADING:
        for label in LABEL.finditer(heading):
            if label.end() == len(heading) and label.lastgroup in ("password", "code", "key"):
                return "key" if label.lastgroup == "key" else "password"
    return None


def is_secret_cell(cell: str) -> bool:
    """Whether a cell in such a column holds a value, and not "required" or "yes"."""
    return len(cell) >= 3 and bool(cell.strip(":- ")) and not any(map(describes, cell.split()))


def _cells(line: re.Match[str], separator: str) -> list[tuple[int, int]]:
    spans, start = [], line.start()
    for cell in line[0].split(separator):
        opening = start + len(cell) - len(cell.lstrip(' "`*'))
        spans.append((opening, opening + len(cell.strip(' "`*'))))
        start += len(cell) + 1
    return spans
