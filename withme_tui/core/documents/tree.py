"""The document tree. Each format is cut into blocks, and the blocks are nested here."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

Kind = Literal["heading", "lead_in", "paragraph", "item", "code", "table", "aside"]
Row = tuple[str, ...]

CAPTION = 7
"""The rank of a line that only looks like a heading. It is under every real one."""
# Deeper nesting than this is flattened, so that no document can exhaust the stack.
DEEPEST = 12


@dataclass
class Block:
    """One piece of a document. In every format, struck-out words stand between `~~` marks."""

    kind: Kind
    text: str = ""
    level: int = 0
    """A heading's rank, or how deep in a list the block stands."""
    rows: tuple[Row, ...] = ()
    tight: bool = False
    """True when no blank line stands between this block and the one before."""
    numbered: bool = False
    """For an item: it has a number, and so may be a heading."""
    bold: bool = False
    """It is bold throughout, and so may be a heading."""
    spoken: bool = False
    """It is part of a conversation, where most sentences ask for nothing."""
    speaker: str = ""
    children: list["Block"] = field(default_factory=list)


def nested(blocks: Iterable[Block]) -> list[Block]:
    """Put each block under its heading, its lead-in and its outer item.

    >>> tree = nested([Block("heading", "Jobs", 1), Block("item", "a", 1), Block("item", "b", 2)])
    >>> tree[0].children[0].children[0].text
    'b'
    """
    top: list[Block] = []
    path: list[Block] = []
    for flat in blocks:
        block = replace(flat, children=[])
        while path and not _holds(path[-1], block):
            path.pop()
        (path[-1].children if path else top).append(block)
        if block.kind == "heading" or (block.kind in ("lead_in", "item") and len(path) < DEEPEST):
            path.append(block)
    return top


def _holds(outer: Block, block: Block) -> bool:
    if block.kind == "heading":
        return outer.kind == "heading" and outer.level < block.level
    if outer.kind == "heading":
        return True
    if outer.kind == "item":
        return block.level > outer.level
    if block.kind == "lead_in":
        return block.tight and not outer.children
    if not outer.children:
        return True
    # A lead-in governs one list, or one run of lines.
    if outer.children[-1].kind == "item":
        return block.level > 0
    return block.tight and outer.children[-1].kind == "paragraph"
