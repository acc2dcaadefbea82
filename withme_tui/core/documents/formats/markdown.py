"""Markdown files. Notes are cut like typed text, which is seldom strict CommonMark."""

import re
from dataclasses import replace
from functools import cache

from markdown_it import MarkdownIt

from withme_tui.core.documents.formats.html import html_blocks
from withme_tui.core.documents.formats.opened import Opened
from withme_tui.core.documents.plain import front_matter
from withme_tui.core.documents.tree import Block

_COMMENT = re.compile(r" ?<!--(?:(?!<!--|-->).)*-->")
_TAG = re.compile(
    r"(?i)</?(b|i|u|em|strong|span|sub|sup|mark|kbd|ul|ol|p|summary|s|del|strike|br|li)\b[^<>]{0,200}>"
)
_TAG_TEXT = {"s": "~~", "del": "~~", "strike": "~~", "br": "\n", "li": "\n"}
_MARKUP = re.compile(r"[*_\[<&\\]")
# reStructuredText underlines headings with these; Markdown would open a code fence.
_UNDERLINE = re.compile(r"(?m)(?<=\S\n)([~^*#\"])\1{3,}[ \t]*$")
_DIRECTIVE = re.compile(r"(?m)^\.\. .*(?:\n[ \t]+.*)*")


def as_displayed(blocks: list[Block]) -> list[Block]:
    """The same blocks without emphasis, pictures, comments and link targets.

    >>> as_displayed([Block("item", "A **fast** [rota](a.md) in `a_b` for <name>")])[0].text
    'A fast rota in `a_b` for <name>'
    """
    shown = []
    for block in blocks:
        if block.kind in ("code", "aside"):
            shown.append(block)
        elif block.kind == "table":
            rows = tuple(tuple(map(_displayed, row)) for row in block.rows)
            shown.append(replace(block, rows=rows))
        elif text := _displayed(block.text).replace("\n", " "):
            # A line that is bold throughout may be a heading.
            is_bold = block.kind == "paragraph" and block.text == f"**{text}**"
            shown.append(replace(block, text=text, bold=is_bold))
    return shown


def unquoted(text: str) -> str:
    """A file's text without the `>` of quotations, or the fence that a chatbot put round it."""
    wrapped = re.fullmatch(r"(?s)\s*(`{3,})(?:markdown|md)\n(.*)\n\1\s*", text)
    return re.sub(r"(?m)^(?:> ?)+(?![\d=])", "", wrapped[2] if wrapped else text)


def page_blocks(text: str, file: Opened) -> list[Block]:
    """A README as its host shows it, badges and embedded HTML included."""
    text = _DIRECTIVE.sub("", _UNDERLINE.sub("---", front_matter(text)[1]))
    text = re.sub(r"(?::\w+:)?`([^`<>]{1,200}?)\s<[^<>`]{1,500}>`_{0,2}", r"\1", text)
    text = re.sub(r"`([^`\n]{1,200})`_{1,2}(?!\w)", r"\1", text)
    return html_blocks(MarkdownIt().enable(["table", "strikethrough"]).render(text), file)


def _displayed(text: str) -> str:
    if not _MARKUP.search(text):
        return text
    parts = []
    for token in _inline().parseInline(_COMMENT.sub("", text))[0].children or []:
        if token.type == "code_inline":
            parts.append(f"{token.markup}{token.content}{token.markup}")
        elif token.type in ("text", "text_special"):
            parts.append(_TAG.sub(lambda tag: _TAG_TEXT.get(tag[1].lower(), ""), token.content))
        elif token.markup == "__":
            # It is far more often part of a name like __init__ than a way to write bold.
            parts.append(token.markup)
    return "".join(parts).strip()


@cache
def _inline() -> MarkdownIt:
    return MarkdownIt(options_update={"html": False})
