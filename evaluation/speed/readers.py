"""What ten times the document costs, in each format.

The writers are imported where they are used. Loaded earlier, they would lengthen the collector's
pauses in the turns that other parts time, which is no cost of withme's.
"""

import csv
import json
from collections.abc import Callable, Iterator
from functools import partial
from html import escape
from itertools import islice
from pathlib import Path
from time import process_time

from evaluation.speed.figures import Figure, tenfold
from evaluation.speed.people import unseen
from withme_tui.core.references.gather import gather

_ITEMS = 80
_LINES_A_PAGE = 40


def _markdown(path: Path, items: list[str]) -> None:
    path.write_text("# Requirements\n\n" + "".join(f"- {item}\n" for item in items), "utf-8")


def _html(path: Path, items: list[str]) -> None:
    rows = "".join(f"<li>{escape(item)}</li>" for item in items)
    path.write_text(f"<html><body><h1>Requirements</h1><ul>{rows}</ul></body></html>", "utf-8")


def _word(path: Path, items: list[str]) -> None:
    import docx

    document = docx.Document()
    document.add_heading("Requirements")
    for item in items:
        document.add_paragraph(item, "List Bullet")
    document.save(str(path))


def _table(items: list[str]) -> list[tuple[str, str]]:
    return [("Requirement", "Priority"), *((item, "Must") for item in items)]


def _excel(path: Path, items: list[str]) -> None:
    import openpyxl

    book = openpyxl.Workbook()
    for row in _table(items):
        book.worksheets[0].append(row)
    book.save(path)


def _csv(path: Path, items: list[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(_table(items))


def _pdf(path: Path, items: list[str]) -> None:
    from pypdf import PdfWriter
    from pypdf.generic import ContentStream, DictionaryObject, NameObject

    def named(**values: object) -> DictionaryObject:
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in values.items()})

    names = {"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"}
    font, writer = named(**{key: NameObject(name) for key, name in names.items()}), PdfWriter()
    for start in range(0, len(items), _LINES_A_PAGE):
        page = writer.add_blank_page(612, 792)
        page[NameObject("/Resources")] = named(Font=named(F1=font))
        lines = (item.encode("ascii", "ignore").hex() for item in items[start:][:_LINES_A_PAGE])
        drawn = " ".join(f"<{line}> Tj T*" for line in lines)
        stream = ContentStream(None, writer)
        stream.set_data(f"BT /F1 9 Tf 18 TL 40 750 Td {drawn} ET".encode())
        page.replace_contents(stream)
    writer.write(path)


def _api(items: list[str]) -> dict[str, object]:
    paths = {f"/things{n}": {"get": {"summary": item}} for n, item in enumerate(items)}
    return {"openapi": "3.0.0", "info": {"title": "Things", "version": "1"}, "paths": paths}


def _yaml(path: Path, items: list[str]) -> None:
    import yaml

    path.write_text(yaml.safe_dump(_api(items)), "utf-8")


def _json(path: Path, items: list[str]) -> None:
    path.write_text(json.dumps(_api(items)), "utf-8")


def _sql(path: Path, items: list[str]) -> None:
    names = ("_".join(item.strip(".").split()[-2:]) + str(n) for n, item in enumerate(items))
    tables = (f"CREATE TABLE {name} (id INT PRIMARY KEY, name TEXT NOT NULL);\n" for name in names)
    path.write_text("".join(tables), "utf-8")


_WRITERS: dict[str, Callable[[Path, list[str]], None]] = {
    "md": _markdown,
    "html": _html,
    "docx": _word,
    "xlsx": _excel,
    "csv": _csv,
    "pdf": _pdf,
    "yaml": _yaml,
    "json": _json,
    "sql": _sql,
}


def readers(folder: Path) -> Iterator[Figure]:
    folder.mkdir()
    for suffix in _WRITERS:
        name = f"Reading {10 * _ITEMS} items of .{suffix}, against {_ITEMS}"
        yield tenfold(name, partial(_read, folder / f"brief.{suffix}"), _ITEMS)


def _read(path: Path, size: int) -> float:
    _WRITERS[path.suffix[1:]](path, list(islice(unseen(), size)))
    start = process_time()
    found = gather([str(path)], None, None)
    seconds = process_time() - start
    assert found.facts, f"Nothing was read from {path.name}: {found.problems}"
    return seconds
