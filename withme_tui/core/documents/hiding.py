"""Showing a document's blocks to whoever hides secrets, as the text that they would have been.

A key's block or a label and its value may span paragraphs, and only the heading of its column gives
a password away. So paragraphs go as one text, and a table goes whole.
"""

from collections.abc import Callable
from dataclasses import replace
from unicodedata import normalize

from withme_tui.core.documents.tree import Block, Row
from withme_tui.core.language.clean import clean

Hide = Callable[[str], str]

_ESCAPED, _RESTORED = str.maketrans("|\n", "\x1e\x1f"), str.maketrans("\x1e\x1f", "|\n")


def hidden_in(blocks: list[Block], hide: Hide) -> list[Block]:
    texts = _together([clean(block.text) for block in blocks], hide)
    return [
        replace(block, text=text, rows=_rows(block.rows, hide))
        for block, text in zip(blocks, texts, strict=True)
        if text or block.rows
    ]


def _together(texts: list[str], hide: Hide) -> list[str]:
    whole = normalize("NFC", "\n".join(texts))
    before, after = whole.split("\n"), hide(whole).split("\n")
    if len(before) != len(after):
        # A secret of several lines has become one word. Only the lines that outlived it stay.
        left = set(after)
        after = [line if line in left else "" for line in map(hide, before)]
    lines = iter(after)
    return ["\n".join(next(lines) for _ in text.split("\n")).strip() for text in texts]


def _rows(rows: tuple[Row, ...], hide: Hide) -> tuple[Row, ...]:
    escaped = ((clean(cell).translate(_ESCAPED) for cell in row) for row in rows)
    lines = _together([f"| {' | '.join(row)} |" for row in escaped], hide) if rows else []
    cut = (line.removeprefix("|").removesuffix("|").split("|") for line in lines)
    return tuple(tuple(cell.strip().translate(_RESTORED) for cell in row) for row in cut)
