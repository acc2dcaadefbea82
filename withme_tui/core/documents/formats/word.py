"""Word documents, as they read with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any

import docx
from docx.oxml.ns import qn

from withme_tui.core.documents.formats.opened import Opened
from withme_tui.core.documents.plain import plain_blocks
from withme_tui.core.documents.tree import Block, Row

Element = Any

_BODY_TEXT = "9"
_OFF = ("0", "false", "off")
_HEADING_STYLE = re.compile(r"heading (\d)|title")
_LIST_STYLE = re.compile(r"list (?:bullet|number) ?(\d?)")
_ABOUT_THE_DOCUMENT = re.compile(r"toc|subtitle|caption|annotation")
# A text box is stored twice, once more for older programs.
_NOT_LIVE = frozenset(
    (
        qn("w:del"),
        qn("w:moveFrom"),
        "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    )
)
_WIDEST_SPAN = 50


def word_blocks(file: Opened) -> list[Block]:
    package = file.package()
    try:
        document = docx.Document(package)
    except (KeyError, ValueError, SyntaxError) as error:
        raise file.damaged() from error
    body = document.element.body
    if notes := len(body.findall(f".//{qn('w:footnoteReference')}")):
        file.cut(f"has footnotes ({notes:,}), which were not read. Paste any that matter.")
    blocks = list(_Body(document.styles.element).blocks(body))
    top = min((block.level for block in blocks if block.kind == "heading"), default=1)
    return [replace(b, level=b.level - top + 1) if b.kind == "heading" else b for b in blocks]


class _Body:
    def __init__(self, styles: Element) -> None:
        self._styles = {style.get(qn("w:styleId")): style for style in styles.iter(qn("w:style"))}
        self._lineage = cache(self._with_bases)

    def blocks(self, container: Element) -> Iterator[Block]:
        for element in _nearest(container, "w:p", "w:tbl"):
            if element.tag == qn("w:tbl"):
                yield from self._table(element)
                continue
            yield from self._paragraph(element)
            for box in _nearest(element, "w:txbxContent"):
                yield from self.blocks(box)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        runs = [run for run in _nearest(paragraph, "w:r") if not self._has(run, "vanish")]
        text = self._text(runs)
        if not text:
            return
        styles = self._lineage(_value(paragraph, "pPr/pStyle"))
        names = [(_value(style, "name") or "").lower() for style in styles]
        line = " ".join(text.split())
        if names and _ABOUT_THE_DOCUMENT.match(names[0]):
            yield Block("aside", line)
        elif rank := _rank([paragraph, *styles], names):
            yield Block("heading", line, rank)
        elif depth := _depth([paragraph, *styles], names):
            yield Block("item", line, depth, bold=self._is_bold(runs))
        else:
            # People type their own bullets, and break lines inside a paragraph.
            for block in plain_blocks(text.replace("\t", " ")):
                block.bold = self._is_bold(runs)
                yield block

    def _text(self, runs: list[Element]) -> str:
        parts = []
        for is_struck, group in groupby(runs, lambda r: self._has(r, "strike", "dstrike")):
            text = "".join(run.text for run in group)
            parts.append(re.sub(r"\S(?:.*\S)?", r"~~\g<0>~~", text) if is_struck else text)
        return "".join(parts).strip()

    def _is_bold(self, runs: list[Element]) -> bool:
        return all(self._has(run, "b") for run in runs if run.text.strip())

    def _has(self, run: Element, *switches: str) -> bool:
        if run.rPr is None:
            return False
        owners = [run, *self._lineage(_value(run, "rPr/rStyle"))]
        return any(_inherited(owners, f"rPr/{name}") not in (None, *_OFF) for name in switches)

    def _table(self, table: Element) -> Iterator[Block]:
        rows: list[Row] = []
        cells: list[list[Block]] = []
        for tr in _nearest(table, "w:tr"):
            row = [""] * _count(_value(tr, "trPr/gridBefore"), 0)
            for tc in _nearest(tr, "w:tc"):
                cells.append(list(self.blocks(tc)))
                text = "\n".join(filter(None, map(_flat, cells[-1])))
                goes_on = _value(tc, "tcPr/vMerge") in ("", "continue")
                row.append(
                    rows[-1][len(row)] if goes_on and rows and len(row) < len(rows[-1]) else text
                )
                row += [""] * (_count(_value(tc, "tcPr/gridSpan"), 1) - 1)
            rows.append(tuple(row))
        # One cell alone is a frame round ordinary text.
        yield from cells[0] if len(cells) == 1 else [Block("table", rows=tuple(rows))]

    def _with_bases(self, style_id: str | None) -> list[Element]:
        styles: list[Element] = []
        while (style := self._styles.get(style_id)) is not None and style not in styles:
            styles.append(style)
            style_id = _value(style, "basedOn")
        return styles


def _nearest(element: Element, *names: str) -> Iterator[Element]:
    """The live descendants with these names, through whatever wraps them."""
    tags = tuple(map(qn, names))
    for child in element:
        if child.tag in tags:
            yield child
        elif len(child) and child.tag not in _NOT_LIVE:
            yield from _nearest(child, *names)


def _value(element: Element, path: str) -> str | None:
    found = element.find(_qualified(path))
    return None if found is None else str(found.get(qn("w:val"), ""))


@cache
def _qualified(path: str) -> str:
    return "/".join(qn(f"w:{name}") for name in path.split("/"))


def _inherited(owners: list[Element], path: str) -> str | None:
    return next((value for owner in owners if (value := _value(owner, path)) is not None), None)


def _count(value: str | None, default: int) -> int:
    return min(int(value), _WIDEST_SPAN) if value and value.isdecimal() else default


def _rank(owners: list[Element], names: list[str]) -> int:
    """Style ids are translated, but the built-in names are not. A title stands over heading 1."""
    outline = _inherited(owners, "pPr/outlineLvl")
    named = next(filter(None, map(_HEADING_STYLE.fullmatch, names)), None)
    if outline == _BODY_TEXT or not (named or outline):
        return 0
    return 1 + min(_count(named[1], 0) if named else _count(outline, 0) + 1, 5)


def _depth(owners: list[Element], names: list[str]) -> int:
    named = next(filter(None, map(_LIST_STYLE.fullmatch, names)), None)
    if not named and _inherited(owners, "pPr/numPr/numId") in (None, "0"):
        return 0
    return max(_count(_inherited(owners, "pPr/numPr/ilvl"), 0) + 1, _count(named and named[1], 1))


def _flat(block: Block) -> str:
    return block.text or "\n".join("; ".join(filter(None, row)) for row in block.rows)
