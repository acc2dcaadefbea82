"""Finding the paragraphs that act as headings or lead-ins, whatever format they came in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from withme_tui.core.documents.headings import meaning_of
from withme_tui.core.documents.tree import CAPTION, Block
from withme_tui.core.language.sentences import sentences

COLONS = (":", "：")
STOPS = tuple(".!?。！？")
_CAPTION_WORDS = 4
_CAPTION_CHARACTERS = 40


def with_captions(blocks: Sequence[Block]) -> Iterator[Block]:
    """
    >>> lines = [Block("paragraph", "It is small. It needs:"), Block("item", "search", 1)]
    >>> [(block.kind, block.text) for block in with_captions(lines)][:2]
    [('paragraph', 'It is small.'), ('lead_in', 'It needs:')]
    """
    for index, block in enumerate(blocks):
        following = blocks[index + 1] if index + 1 < len(blocks) else None
        if block.kind != "paragraph" or not following or block.level:
            yield block
        elif leads(block.text):
            *before, last = sentences(block.text)
            if before:
                yield replace(block, text=" ".join(before))
            yield Block("lead_in", last)
        elif _is_caption(block, following):
            yield Block("heading", block.text.strip("*_"), CAPTION)
        else:
            yield block


def leads(text: str) -> bool:
    """Whether a line ends in a colon, in bold or not."""
    return text.rstrip("*_").endswith(COLONS)


def is_label(text: str) -> bool:
    """Whether a line is a few words that name something, and no sentence."""
    is_short = len(text.split()) <= _CAPTION_WORDS and len(text) <= _CAPTION_CHARACTERS
    return (
        is_short and not text.endswith(STOPS) and (" " in text or text.isascii() or len(text) < 12)
    )


def _is_caption(block: Block, following: Block) -> bool:
    text = block.text.strip("*_")
    if text.endswith(STOPS) or any(colon in text for colon in COLONS) or "~~" in text:
        return False
    if following.kind in ("item", "table"):
        return is_label(text) or text != block.text or bool(meaning_of(text))
    # In a run of bare lines, "Optional" may be one value among others.
    starts_a_part = not block.tight and following.kind != "heading"
    if starts_a_part and block.text == f"**{text}**" and is_label(text):
        return True
    has_body = " " in text or not following.tight or not is_label(following.text)
    return starts_a_part and has_body and bool(meaning_of(text))
