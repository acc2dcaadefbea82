"""The paragraphs of a Word document and the first rows of an Excel workbook.

Both are zipped XML. Only the start of each part is unpacked, so a zip bomb costs nothing.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import DEFAULT_LIMIT
from withme_tui.core.language.clean import clean
from withme_tui.core.references.blocks import Block
from withme_tui.core.references.tables import SAMPLE_ROWS, Row

_MOST_SHEETS = 10
_CHUNK_BYTES = 65_536
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, ParseError, RuntimeError, ValueError, EOFError)


def word_blocks(data: bytes, name: str) -> list[Block]:
    """The headings, paragraphs and list items of a .docx file."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            blocks = [_block(one) for one in _elements(archive, "word/document.xml", "p")]
    except _DAMAGE as error:
        raise _damaged(name, "plain text") from error
    return [block for block in blocks if block.text]


def excel_sheets(data: bytes, name: str) -> dict[str, list[Row]]:
    """The first rows of each sheet of an .xlsx file, by the sheet's name."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            shared = "xl/sharedStrings.xml"
            has_shared = shared in archive.namelist()
            strings = list(map(_text, _elements(archive, shared, "si"))) if has_shared else []
            parts = {
                link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/")
                for link in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
            }
            sheets = {}
            for sheet in islice(_elements(archive, "xl/workbook.xml", "sheet"), _MOST_SHEETS):
                rows = islice(
                    _elements(archive, parts[_attribute(sheet, "id")], "row"), SAMPLE_ROWS
                )
                sheets[sheet.get("name", "")] = [_row(row, strings) for row in rows]
    except _DAMAGE as error:
        raise _damaged(name, "CSV") from error
    return sheets


def _damaged(name: str, plain_format: str) -> WithmeError:
    return WithmeError(f"{name} is damaged or has a password. Save it as {plain_format}.")


def _elements(archive: zipfile.ZipFile, part: str, tag: str) -> Iterator[Element]:
    parser: XMLPullParser[Element] = XMLPullParser()
    with archive.open(part) as stream:
        while stream.tell() < DEFAULT_LIMIT and (chunk := stream.read(_CHUNK_BYTES)):
            parser.feed(chunk)
            for event in parser.read_events():
                if isinstance(element := event[-1], Element) and element.tag.endswith(f"}}{tag}"):
                    yield element


def _attribute(element: Element | None, name: str) -> str:
    attributes = element.attrib.items() if element is not None else ()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), "")


def _text(element: Element) -> str:
    """The text of a paragraph or a cell, without the readings that Japanese Excel adds."""
    for reading in element.findall("{*}rPh"):
        element.remove(reading)
    gaps = {"br": "\n", "tab": " "}
    tagged = ((inner.tag.rpartition("}")[2], inner.text or "") for inner in element.iter())
    return clean("".join(text if tag == "t" else gaps.get(tag, "") for tag, text in tagged)).strip()


def _block(paragraph: Element) -> Block:
    style = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
    if heading := re.fullmatch(r"Title|Heading(\d)", style):
        return Block("heading", _text(paragraph), int(heading[1] or 1))
    if style.startswith("List") or paragraph.find("{*}pPr/{*}numPr") is not None:
        return Block("item", _text(paragraph), 1)
    return Block("paragraph", _text(paragraph))


def _row(row: Element, strings: list[str]) -> Row:
    cells = []
    for cell in row.findall("{*}c"):
        value = cell.findtext("{*}v") or _text(cell)
        if cell.get("t") == "s":
            value = strings[int(value)] if 0 <= int(value) < len(strings) else "…"
        cells.append(" ".join(value.split()))
    return cells
