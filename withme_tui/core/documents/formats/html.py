"""Web pages and HTML exports, without their menus and scripts."""

import re
from itertools import islice
from typing import Any

import lxml.html
from lxml import etree

from withme_tui.core.documents.formats.opened import Opened
from withme_tui.core.documents.plain import plain_blocks
from withme_tui.core.documents.tree import Block, Row

Element = Any

_HIDDEN_TAGS = frozenset(
    """head script style noscript template svg nav footer aside button select textarea title iframe
    dialog label""".split()
)
_HIDDEN_ROLES = frozenset("navigation contentinfo banner dialog alertdialog search".split())
_INLINE_TAGS = frozenset(
    """a abbr b big br cite code del em font i img ins kbd mark o:p q s samp small span strike
    strong sub sup time tt u var wbr""".split()
)
_UNSEEN = re.compile(r"display:\s*none|visibility:\s*hidden|mso-list:\s*ignore", re.IGNORECASE)
_CHROME = re.compile(r"(?:cookies?|breadcrumbs?|comments|sidebar|navbar|footer|toc)\b")
_STRUCK_CLASS = re.compile(r"\.([\w-]{1,40})\s*\{[^{}]{0,1000}line-through")
# Word and Google Docs keep a list's depth in a style, not in nested tags.
_STYLED_DEPTH = re.compile(r"mso-list:\s*l\d+ level(\d)")
_CLASSED_DEPTH = re.compile(r"lst-kix_\w+-(\d)")
_WIDEST_SPAN, _MOST_PARTS_OF_A_HEADING = 50, 8


def html_blocks(html: str, file: Opened) -> list[Block]:
    """The blocks of a page's main content."""
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(html.encode(), parser) if html.strip() else None
    if root is None:
        return []
    if any(fault.level == etree.ErrorLevels.FATAL for fault in parser.error_log):
        file.cut("is nested too deeply, and was read only in part. Save it as text or PDF.")
    styles = " ".join(style.text or "" for style in root.iter("style"))
    articles = root.findall(".//article")
    main = articles[0] if len(articles) == 1 else root.find(".//main")
    blocks = _Page(set(_STRUCK_CLASS.findall(styles))).blocks(root if main is None else main, 0)
    summary = root.xpath("string(//meta[@name='description']/@content)").strip()
    return blocks or [Block("paragraph", summary)] * bool(summary)


class _Page:
    def __init__(self, struck_classes: set[str]) -> None:
        self._struck_classes = struck_classes

    def blocks(self, element: Element, depth: int) -> list[Block]:
        found: list[Block] = []
        run = [_spaced(element.text)]
        has_own_words = any(map(str.isalnum, run[0]))
        for child in element:
            if _is_hidden(child):
                pass
            elif child.tag in _INLINE_TAGS and all(e.tag in _INLINE_TAGS for e in child.iter()):
                run.append(self._inline(child))
                has_own_words |= any(map(str.isalnum, _unlinked(child)))
            else:
                found += _lines(element, "".join(run), depth) * has_own_words
                found += self._block(child, depth)
                run, has_own_words = [], False
            run.append(_spaced(child.tail))
            has_own_words |= any(map(str.isalnum, run[-1]))
        # A line that is all links is a menu or a table of contents.
        is_kept = has_own_words or element.tag in ("td", "th")
        found += _lines(element, "".join(run), depth) * is_kept
        if self._is_struck(element):
            for block in found:
                block.text = _struck(block.text)
        return found

    def _block(self, element: Element, depth: int) -> list[Block]:
        tag = element.tag
        if re.fullmatch("h[1-6]", tag):
            text = " ".join(self._inline(element).split()).removesuffix("¶").strip()
            return [Block("heading", text, int(tag[1]))] * bool(text)
        if tag == "pre":
            return [Block("code", f"```\n{element.text_content().strip()}\n```", depth)]
        if tag == "table" and not element.xpath(".//table|.//h1|.//h2|.//h3"):
            return [Block("table", level=depth, rows=self._rows(element))]
        if styled := _STYLED_DEPTH.search(element.get("style", "")):
            return _as_item(self.blocks(element, int(styled[1])))
        if tag in ("ul", "ol"):
            classed = _CLASSED_DEPTH.search(element.get("class", ""))
            return self.blocks(element, int(classed[1]) + 1 if classed else depth + 1)
        if tag == "li":
            return _as_item(self.blocks(element, max(depth, 1)))
        return self.blocks(element, depth)

    def _inline(self, element: Element) -> str:
        if _is_hidden(element):
            return ""
        if element.tag == "br":
            return "\n"
        inner = (self._inline(child) + _spaced(child.tail) for child in element)
        text = _spaced(element.text) + "".join(inner)
        if element.tag == "code" and text.strip():
            return f"`{text}`"
        return _struck(text) if self._is_struck(element) else text

    def _rows(self, table: Element) -> tuple[Row, ...]:
        rows: list[Row] = []
        hanging: dict[int, tuple[int, str]] = {}
        for number, tr in enumerate(table.iter("tr")):
            row: list[str] = []
            for cell in tr.xpath("td|th"):
                while hanging.get(len(row), (0, ""))[0] > number:
                    row.append(hanging[len(row)][1])
                text = "\n".join(block.text for block in self.blocks(cell, 0))
                text = _struck(text) if self._is_struck(tr) else text
                hanging[len(row)] = number + _span(cell, "rowspan"), text
                row += [text, *[""] * (_span(cell, "colspan") - 1)]
            rows.append(tuple(row))
        return tuple(rows)

    def _is_struck(self, element: Element) -> bool:
        return (
            element.tag in ("s", "del", "strike")
            or "line-through" in element.get("style", "")
            or not self._struck_classes.isdisjoint(element.get("class", "").split())
        )


def _is_hidden(element: Element) -> bool:
    return (
        element.tag in _HIDDEN_TAGS
        or (
            element.tag == "div"
            and any(_CHROME.match(element.get(key, "")) for key in ("id", "class"))
        )
        or "hidden" in element.attrib
        or element.get("role") in _HIDDEN_ROLES
        or bool(_UNSEEN.search(element.get("style", "")))
    )


def _spaced(text: str | None) -> str:
    return re.sub(r"\s+", " ", text or "")


def _unlinked(element: Element) -> str:
    if element.tag == "a" and "href" in element.attrib:
        return ""
    return (element.text or "") + "".join(_unlinked(e) + (e.tail or "") for e in element)


def _struck(text: str) -> str:
    return re.sub(r"\S(?:.*\S)?", r"~~\g<0>~~", text.replace("~~", ""))


def _lines(element: Element, text: str, depth: int) -> list[Block]:
    text = re.sub(" {2,}", " ", text.replace("~~~~", "")).strip()
    if "\n" in text and not depth:
        return plain_blocks("\n".join(line.strip() for line in text.split("\n")))
    # Only a heading's worth is looked at, since a long list comes here once for each item.
    first = islice(element, _MOST_PARTS_OF_A_HEADING)
    bold = "".join(part.text_content() for part in first if part.tag in ("b", "strong"))
    is_bold = element.tag in ("dt", "summary") or _spaced(bold).strip() == text
    return [Block("paragraph", text.replace("\n", " "), depth, bold=is_bold)] * bool(text)


def _as_item(blocks: list[Block]) -> list[Block]:
    """The first paragraph is the item, and whatever else it holds stands under it."""
    for number, block in enumerate(blocks):
        if block.kind == "paragraph" and not number:
            block.kind = "item"
        elif block.kind in ("paragraph", "code", "table") and block.level == blocks[0].level:
            block.level += 1
    return blocks


def _span(cell: Element, name: str) -> int:
    count = cell.get(name, "")
    return min(max(int(count), 1), _WIDEST_SPAN) if re.fullmatch("[0-9]{1,4}", count) else 1
