"""Finding the lines that act as headings or lead-ins, whatever format they came in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from withme_tui.core.documents.headings import meaning_of, moscow_of, title_of
from withme_tui.core.documents.tree import CAPTION, Block
from withme_tui.core.language.sentence import read
from withme_tui.core.language.sentences import sentences

COLONS = (":", "：")
STOPS = tuple(".!?。！？")
_TITLE_CHARACTERS = 60
_LABEL_WORDS, _LABEL_CHARACTERS, _UNSPACED_LABEL_CHARACTERS = 4, 40, 12


def with_captions(blocks: Sequence[Block], in_document: bool = False) -> Iterator[Block]:
    """
    >>> lines = [Block("paragraph", "It is small. It needs:"), Block("item", "search", 1)]
    >>> [(block.kind, block.text) for block in with_captions(lines)][:2]
    [('paragraph', 'It is small.'), ('lead_in', 'It needs:')]
    """
    for index, block in enumerate(blocks[:-1]):
        before, following = blocks[index - 1] if index else None, blocks[index + 1]
        if block.kind == "item" and _is_numbered_heading(before, block, following):
            yield Block("heading", block.text.strip("*_"), CAPTION)
        elif block.kind != "paragraph" or block.level:
            yield block
        elif leads(block.text) and not block.speaker:
            *earlier, last = sentences(block.text) or [block.text]
            if earlier:
                yield replace(block, text=" ".join(earlier))
            yield replace(block, kind="lead_in", text=last)
        elif in_document and not index and _is_title(block, following, blocks):
            yield Block("heading", block.text, 1)
        elif _is_caption(before, block, following, in_document):
            yield Block("heading", block.text.strip("*_"), CAPTION)
        else:
            yield block
    yield from blocks[-1:]


def with_answers(blocks: Sequence[Block], is_file: bool) -> list[Block]:
    """A question that the next line answers is not open, so the two are kept together."""
    joined: list[Block] = []
    for block in blocks:
        if joined and joined[-1].text.startswith("Q:") and block.text.startswith("A:"):
            question, answer = joined[-1].text, block.text.removeprefix("A:").strip()
            if states(answer):
                joined[-1] = Block("paragraph", answer, spoken=is_file, speaker=question)
            else:
                joined[-1] = Block("item", f"{question} {block.text}", 1, spoken=is_file)
        else:
            joined.append(block)
    return joined


def leads(text: str) -> bool:
    """Whether a line ends in a colon, in bold or not."""
    return text.rstrip("*_").endswith(COLONS)


def is_label(text: str) -> bool:
    """Whether a line is a few words that name something, and no sentence.

    >>> is_label("2.1 Court bookings"), is_label("Members can book")
    (True, False)
    """
    name = title_of(text)
    if len(name) > _LABEL_CHARACTERS or len(name.split()) > _LABEL_WORDS or name.endswith(STOPS):
        return False
    sentence = read(name)
    return len(name) < _UNSPACED_LABEL_CHARACTERS if sentence.is_unspaced else not states(name)


def states(text: str) -> bool:
    """Whether a heading says something itself, as "Members can book a court" does."""
    return any(clause.modal and clause.verb for clause in read(text).clauses)


def _is_stock(text: str) -> bool:
    return bool(meaning_of(text) or (text.isupper() and moscow_of(text)))


def _is_title(block: Block, following: Block, blocks: Sequence[Block]) -> bool:
    """The first line of a file with no markup, when it names the whole."""
    text = block.text
    if text.endswith(STOPS) or len(text) > _TITLE_CHARACTERS or _is_stock(text) or states(text):
        return False
    if (block.spoken and block.speaker) or any(
        b.kind == "heading" and b.level == 1 for b in blocks
    ):
        return False
    is_set_apart = not following.tight and following.text.endswith((*STOPS, *COLONS))
    return following.kind in ("aside", "heading") or _is_stock(following.text) or is_set_apart


def _is_numbered_heading(before: Block | None, block: Block, following: Block) -> bool:
    if block.bold and block.level == 1 and not following.level and is_label(block.text):
        return True
    if not block.numbered or block.level > 1 or following.numbered or following.level > 1:
        return False
    ends_a_list = before is not None and before.numbered
    return _is_stock(block.text) or (not ends_a_list and is_label(block.text))


def _is_caption(before: Block | None, block: Block, following: Block, in_document: bool) -> bool:
    text = block.text.strip("*_")
    if text.endswith(STOPS) or any(mark in text for mark in (*COLONS, "~~")) or block.speaker:
        return False
    is_bold = (block.bold or block.text == f"**{text}**") and not states(text)
    if following.kind in ("item", "table"):
        return is_bold or is_label(text) or _is_stock(text)
    is_after_a_part = before is None or before.kind != "paragraph" or before.text.endswith(STOPS)
    if following.kind == "heading" or (block.tight and not is_after_a_part):
        return False
    # Among bare words, "Optional" may be one value of several.
    if following.tight and len(following.text.split()) == len(text.split()) == 1:
        return is_bold or (text.isupper() != following.text.isupper() and _is_stock(text))
    if before is not None and leads(before.text):
        return False
    is_over_prose = in_document and following.text.endswith((*STOPS, *COLONS)) and is_label(text)
    return is_bold or is_over_prose or _is_stock(text)
