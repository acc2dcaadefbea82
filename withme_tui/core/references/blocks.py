"""Cutting Markdown, plain text and HTML into headings, paragraphs and list items."""

import re
from html.parser import HTMLParser
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

Kind = Literal["heading", "paragraph", "item", "cell", "code", "break"]

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ \t]+.*\n)+---\n")
# reStructuredText underlines headings with these; Markdown would open a code fence.
_UNDERLINE = re.compile(r"(?m)(?<=\S\n)([~^*#\"])\1{3,}[ \t]*$")
_HIDDEN_TAGS = frozenset(
    """script style noscript template svg nav footer aside button select textarea title iframe
    dialog label pre""".split()
)
_HIDDEN_ROLES = frozenset("navigation contentinfo dialog alertdialog search".split())
_EMPTY_TAGS = frozenset("area base br col embed hr img input link meta source track wbr".split())
_INLINE_TAGS = frozenset(
    "a abbr b cite code em font i img kbd mark q s small span strong sub sup time tt u".split()
)


class Block(NamedTuple):
    """One piece of a document. `level` is a heading's rank or an item's depth."""

    kind: Kind
    text: str
    level: int = 0


def typed_blocks(text: str) -> list[Block]:
    """The blocks of someone's notes, with their text exactly as typed.

    >>> [(block.kind, block.text) for block in typed_blocks("# Plan\\n- a <b> list[str]")]
    [('heading', 'Plan'), ('item', 'a <b> list[str]'), ('break', '')]
    """
    # People indent notes freely, so indentation does not mean code here.
    parser = MarkdownIt(options_update={"html": False}).disable(["code", "reference", "inline"])
    return _markdown_blocks(parser, re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", text), as_typed=True)


def rendered_blocks(text: str) -> list[Block]:
    """The blocks of a README as a reader sees them: no markup, pictures or link targets.

    >>> rendered_blocks("![ci](b.svg) A **fast** [rota](https://example.com).")[0].text
    'A fast rota.'
    """
    text = re.sub(r"(?::\w+:)?`([^`<>]{1,200}?)\s<[^<>`]{1,500}>`_{0,2}", r"\1", text)
    text = re.sub(r"`([^`\n]{1,200})`_{1,2}(?!\w)", r"\1", text)
    return _markdown_blocks(MarkdownIt(), text, as_typed=False)


def html_blocks(html: str) -> list[Block]:
    """The blocks of a page's main content, without its menus and scripts.

    >>> html_blocks("<nav>Home</nav><p>Book a <b>room</b>.</p>")
    [Block(kind='paragraph', text='Book a room.', level=0)]
    """
    page = _Page()
    # A last tag ends the last block. `close` would too, but is quadratic on unfinished tags.
    page.feed(f"{html}<p>")
    return page.blocks["main"] or page.blocks["body"] or page.summary


def _markdown_blocks(parser: MarkdownIt, text: str, as_typed: bool) -> list[Block]:
    text = _UNDERLINE.sub("---", _FRONT_MATTER.sub("", text))
    blocks: list[Block] = []
    depth = 0
    tokens = parser.enable("table").parse(text)
    for index, token in enumerate(tokens):
        depth += token.nesting if token.tag == "li" else 0
        if token.type in ("fence", "code_block"):
            blocks.append(Block("code", ""))
        elif token.type.endswith("list_close") and not depth:
            blocks.append(Block("break", ""))
        elif token.type == "html_block":
            blocks += html_blocks(token.content)
        elif token.type == "inline":
            opening = tokens[index - 1]
            content = token.content if as_typed else _rendered(token)
            if opening.type == "heading_open":
                blocks.append(Block("heading", content, int(opening.tag[1])))
            elif opening.tag in ("td", "th"):
                blocks.append(Block("cell", content))
            elif content:
                blocks.append(Block("item" if depth else "paragraph", content, depth))
    return blocks


def _rendered(inline: Token) -> str:
    """An inline run's visible text. Empty when it is all links, like a table of contents."""
    parts, unlinked = [], ""
    in_link = False
    for child in inline.children or []:
        if child.tag == "a":
            in_link = child.nesting > 0
        elif child.type in ("text", "code_inline") or child.tag == "br":
            parts.append(f"`{child.content}`" if child.tag == "code" else child.content)
            parts.append(" " if child.tag == "br" else "")
            unlinked += "" if in_link else child.content
    return " ".join("".join(parts).split()) if re.search(r"\w", unlinked) else ""


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: dict[str, list[Block]] = {"body": [], "main": []}
        self.summary: list[Block] = []
        self._open: dict[str, int] = {}
        self._hidden: tuple[str, int] | None = None
        self._tag = ""
        self._text: list[str] = []
        self._has_unlinked_text = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag == "meta" and attributes.get("name") == "description":
            self.summary = [Block("paragraph", attributes.get("content") or "")]
        if tag == "br":
            self._text.append(" ")
        if tag in _EMPTY_TAGS:
            return
        if tag not in _INLINE_TAGS:
            self._end_block()
            self._tag = tag if tag != "p" or self._tag not in ("li", "td") else self._tag
        self._open[tag] = self._open.get(tag, 0) + 1
        is_hidden = "hidden" in attributes or attributes.get("role") in _HIDDEN_ROLES
        if not self._hidden and (tag in _HIDDEN_TAGS or is_hidden):
            self._hidden = tag, self._open[tag]

    def handle_endtag(self, tag: str) -> None:
        if not self._open.get(tag):
            return
        if tag not in _INLINE_TAGS:
            self._end_block()
            self._tag = ""
        if self._hidden == (tag, self._open[tag]):
            self._hidden = None
        self._open[tag] -= 1

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self._text.append(data)
            self._has_unlinked_text |= not self._open.get("a") and any(map(str.isalnum, data))

    def _end_block(self) -> None:
        text = " ".join("".join(self._text).split())
        block = None
        if text and re.fullmatch(r"h[1-6]", self._tag):
            block = Block("heading", text, int(self._tag[1]))
        elif self._has_unlinked_text and self._tag == "li":
            block = Block("item", text, 1)
        elif self._has_unlinked_text:
            block = Block("cell" if self._tag in ("td", "th") else "paragraph", text)
        for region, blocks in self.blocks.items():
            if block and (region == "body" or self._open.get(region)):
                blocks.append(block)
        self._text, self._has_unlinked_text = [], False
