"""Choosing sentences: all of a person's notes, and the part of a README that says what it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from withme_tui.core.language.sentences import sentences
from withme_tui.core.language.words import count_words
from withme_tui.core.references.blocks import Block

_MOST_FROM_A_DESCRIPTION = 15
_LONGEST_DESCRIBING_SENTENCE = 50
_WORDS_IN_A_SENTENCE = 4
_WORDS_IN_A_SENTENCE_CELL = 6
_WORDS_IN_A_LABEL = 12

# "Payments" under "Out of scope" would say the opposite without its heading.
_QUALIFIER = re.compile(
    r"(?i)\b(?:out[ -]of[ -]scope|non[ -]?goals?|not|no|never|avoid|exclu\w+|later|future|maybe"
    r"|someday|nice[ -]to[ -]haves?|optional|rejected|roadmap|planned|v[2-9]"
    r"|(?:phase|version) ?[2-9]|open questions|\w+n['’]t|cannot)\b|対象外|範囲外|将来|不要|やらない"
)
_ABOUT_THE_PRODUCT = re.compile(
    r"(?i)\b(?:features?|overview|about|introduction|description|summary|highlights|what|why|who"
    r"|goals?|purpose|motivation|background|scope|users)\b|概要|機能|特徴|目的"
)
_HOUSEKEEPING = re.compile(
    r"(?i)\b(?:install\w*|set ?up|usage|us(?:e|ing)$|how to|getting|get started|quick ?start"
    r"|build(?:ing)?$|run(?:ning)?|tests?|testing|deploy\w*|develop\w*|contribut\w+|licen[cs]\w+"
    r"|copyright|changes|change ?log|changed|breaking|deprecat\w+|migrat\w+"
    r"|releases?|history|news|what['’]s new|authors?|maintainers?|credits?|thanks|acknowledg\w+"
    r"|sponsor\w*|donat\w+|funding|support$|help|community|contact|contents|documentation|docs"
    r"|examples?|api|configur\w+|options|prerequisites|dependencies|faq|troubleshoot\w+|links"
    r"|resources|references?|see also|learn more|related|alternatives|conduct|citing|citation"
    r"|reporting|bugs|issues|versioning|upgrad\w+|screenshots?|scripts|enterprise|v?\d+\.\d+)\b"
    r"|インストール|使い方|ライセンス|開発|セットアップ"
)
_NOT_A_DESCRIPTION = re.compile(
    r"(?i)^(?:see|read|check|visit|click|run|install|clone|please|try|go to|join|follow|learn"
    r"|sign (?:up|in)|subscribe|thanks?|note|warning|here|for (?:more|details|example|instance)"
    r"|to (?:install|get started|run|use|learn)|if you|welcome)\b"
    r"|^(?:\.\. |[:|$>\[]|\w[\w-]*: \S+$)|https?://|©|\?$"
    r"|\b(?:(?:pip3?|npm|yarn|pnpm|brew|apt|cargo|gem|conda|uv) (?:install|add|run)|git clone"
    r"|licensed?|copyright|all rights reserved|pull requests?|contribut\w+|documentation|docs"
    r"|readme|changelog|pypi|sponsor\w*|uses? cookies|enable javascript|bootstrapped with"
    r"|issue tracker|discord|below|above|the following)\b"
)


class _Passage(NamedTuple):
    block: Block
    headings: tuple[str, ...]
    lead_in: str
    """The line ending in a colon, or the outer item, that a list item continues."""


def all_sentences(blocks: list[Block]) -> list[str]:
    """Every sentence and list item, each with any words it needs from the line above its list.

    >>> all_sentences([Block("heading", "Out of scope", 2), Block("item", "Payments", 1)])
    ['Out of scope: Payments']
    """
    found: list[str] = []
    for passage in _passages([line for block in blocks for line in _lines(block)]):
        for sentence in sentences(passage.block.text):
            if _says_something(sentence, passage.block):
                context = _context(sentence, passage)
                if context and found and found[-1].rstrip(":：") == context:
                    found.pop()
                found.append(f"{context}: {sentence}" if context else sentence)
    return found


def describing_sentences(blocks: list[Block]) -> list[str]:
    """The few sentences of a README or a web page that say what the product is and does.

    >>> describing_sentences([Block("paragraph", "Rota plans a shop's shifts. See the docs.")])
    ["Rota plans a shop's shifts."]
    """
    # The first heading is the product's name, whatever words are in it.
    title = next((block for block in blocks if block.kind == "heading"), None)
    if title and (title.level == 1 or title is blocks[0]):
        blocks = [block for block in blocks if block is not title]
    passages = [
        passage
        for passage in _passages(blocks)
        if not any(map(_HOUSEKEEPING.search, passage.headings))
    ]
    # A section with code in it is a manual, unless its heading says otherwise.
    manuals = {passage.headings for passage in passages if passage.block.kind == "code"}
    surest: list[str] = []
    others: list[str] = []
    for passage in passages:
        is_sure = not passage.headings or _ABOUT_THE_PRODUCT.search(passage.headings[-1])
        if is_sure or (passage.headings not in manuals and "`" not in passage.block.text):
            (surest if is_sure else others).extend(_descriptions(passage))
    return (surest + others)[:_MOST_FROM_A_DESCRIPTION]


def _descriptions(passage: _Passage) -> Iterator[str]:
    block = passage.block
    if block.kind not in ("paragraph", "item") or block.text.startswith(".. "):
        return
    fewest = 2 if block.kind == "item" else _WORDS_IN_A_SENTENCE
    for sentence in sentences(block.text):
        if (
            fewest <= count_words(sentence) <= _LONGEST_DESCRIBING_SENTENCE
            and not sentence.endswith((":", "："))
            and not sentence.startswith("`" if block.kind == "item" else "```")
            and not _NOT_A_DESCRIPTION.search(sentence)
        ):
            context = _context(sentence, passage)
            yield (f"{context}: {sentence}" if context else sentence).replace("`", "")


def _lines(block: Block) -> Iterator[Block]:
    """A typed block's own lines, with wrapping undone and bullets that Markdown missed found."""
    if "\n" not in block.text:
        yield block
        return
    # A long line that stops without punctuation, in a paragraph that has some, was wrapped.
    is_punctuated = block.text.rstrip("\"'”’)").endswith((".", "!", "?"))
    wrap = r"(?<=[^\n]{59}[^\n.!?:。])\n[ \t]*(?![\s•・●–*-])"
    text = re.sub(wrap, " ", block.text) if is_punctuated else block.text
    for part in re.split(r"\n(?=[ \t]*[•・●–*-])|(?<=[:：])\n|\n(?=[^\n]{1,60}[:：]$)", text):
        is_bullet = re.match(r"[ \t]*(?:[•・●]|[–*-] )", part)
        yield Block("item", part, block.level + 1) if is_bullet else block._replace(text=part)


def _passages(blocks: list[Block]) -> Iterator[_Passage]:
    headings: dict[int, str] = {}
    lead_ins: dict[int, str] = {}
    for block in blocks:
        if block.kind == "paragraph" and block.text.startswith(("•", "・", "●")):
            block = Block("item", block.text, 1)
        if block.kind == "heading":
            headings = {rank: text for rank, text in headings.items() if rank < block.level}
            lead_ins = {}
        lead_ins = {depth: text for depth, text in lead_ins.items() if depth < block.level}
        lead_in = lead_ins[max(lead_ins)] if lead_ins else ""
        yield _Passage(block, tuple(headings.values()), lead_in)
        if block.kind == "heading":
            headings[block.level] = block.text
        elif last := _label(block):
            lead_ins[block.level] = last


def _label(block: Block) -> str:
    """The end of a block, when it is of the kind that introduces a list."""
    text = block.text.rstrip("*_")
    is_caption = block.kind == "paragraph" and count_words(text) < _WORDS_IN_A_SENTENCE
    if not text.endswith((":", "：")) and not (is_caption and text[-1:].isalnum()):
        return ""
    last = "".join(sentences(block.text)[-1:])
    return last if count_words(last) <= _WORDS_IN_A_LABEL else ""


def _says_something(sentence: str, block: Block) -> bool:
    if not any(map(str.isalpha, sentence)):
        return False
    length = count_words(sentence)
    is_finished = sentence.endswith((".", "!", "?", "。"))
    if block.kind in ("cell", "heading"):
        return length >= (_WORDS_IN_A_SENTENCE if is_finished else _WORDS_IN_A_SENTENCE_CELL)
    if sentence.rstrip("*_").endswith((":", "：")):
        return length >= _WORDS_IN_A_SENTENCE
    return block.kind == "item" or length > 1 or is_finished


def _context(sentence: str, passage: _Passage) -> str:
    """The heading or lead-in without which a sentence would be cryptic or misleading."""
    lead_in = passage.lead_in.strip("*_:： ")
    is_fragment = sentence[0].islower() or count_words(sentence) < _WORDS_IN_A_SENTENCE
    continues = is_fragment and passage.lead_in.endswith((":", "："))
    if _QUALIFIER.search(lead_in) or (continues and not _ABOUT_THE_PRODUCT.fullmatch(lead_in)):
        return lead_in
    for heading in reversed(passage.headings):
        is_short = count_words(heading) <= _WORDS_IN_A_SENTENCE
        if is_short and _QUALIFIER.search(heading) and passage.block.kind != "heading":
            return heading.strip("*_:： ")
    return ""
