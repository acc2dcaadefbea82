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
_SECTIONS_IN_A_MANUAL = 3
_DECORATION = "*_:： "
_BULLET = r"[ \t]*(?:[•・●]|[–*-] )"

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
    r"|to (?:install|get started|run|use|learn)|if you|for a|next:)\b"
    r"(?! (?:is|lets|helps|makes|allows|provides)\b)"
    r"|^(?:\.\. |[:|$>\[]|\w[\w-]*: \S+$)|https?://|©|\?$"
    r"|\b(?:(?:pip3?|npm|yarn|pnpm|brew|apt|cargo|gem|conda|uv) (?:install|add|run)|git clone"
    r"|licensed?|copyright|all rights reserved|pull requests?|contribut\w+|documentation|docs"
    r"|readme|changelog|pypi|sponsor\w*|uses? cookies|enable javascript|bootstrapped with"
    r"|issue tracker|discord|mailing list|source code"
    r"|(?:see|shown|listed|example) (?:below|above))\b"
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
    for passage in _passages(list(_typed_lines(blocks))):
        for sentence in _sentences(passage.block):
            if _says_something(sentence, passage.block):
                context = _context(sentence, passage)
                if context and found and found[-1].strip(_DECORATION) == context:
                    found.pop()
                found.append(f"{context}: {sentence}" if context else sentence)
    return found


def describing_sentences(blocks: list[Block]) -> list[str]:
    """The few sentences of a README or a web page that say what the product is and does.

    >>> describing_sentences([Block("paragraph", "Rota plans a shop's shifts. See the docs.")])
    ["Rota plans a shop's shifts."]
    """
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
    # Among many such sections, the ones without code are more of the manual.
    is_manual = surest and len(manuals) >= _SECTIONS_IN_A_MANUAL
    return (surest if is_manual else surest + others)[:_MOST_FROM_A_DESCRIPTION]


def _sentences(block: Block) -> list[str]:
    # The splitter slows quadratically on unmatched quotes, so it gets a long block in pieces.
    pieces = re.findall(r"(?s).{1,4000}(?:\Z|[.!?]\s|[。\n])|.{1,4000}", block.text)
    return [sentence for piece in pieces for sentence in sentences(piece)]


def _descriptions(passage: _Passage) -> Iterator[str]:
    block = passage.block
    if block.kind not in ("paragraph", "item") or block.text.startswith(".. "):
        return
    fewest = 2 if block.kind == "item" else _WORDS_IN_A_SENTENCE
    for sentence in _sentences(block):
        if (
            fewest <= count_words(sentence) <= _LONGEST_DESCRIBING_SENTENCE
            and not sentence.endswith((":", "："))
            and not sentence.startswith("`" if block.kind == "item" else "```")
            and not _NOT_A_DESCRIPTION.search(sentence)
        ):
            context = _context(sentence, passage)
            yield (f"{context}: {sentence}" if context else sentence).replace("`", "")


def _typed_lines(blocks: list[Block]) -> Iterator[Block]:
    """Find the lists that Markdown misses: other bullets, and bare lines under a caption."""
    under_caption = False
    for block in blocks:
        if block.kind not in ("paragraph", "item"):
            under_caption = False
            yield block
            continue
        for number, part in enumerate(_parts(block.text)):
            if _is_caption(part) and (number or block.kind == "paragraph"):
                under_caption = True
                yield Block("paragraph", part)
            elif re.match(_BULLET, part) or (under_caption and block.kind == "paragraph"):
                yield Block("item", part, block.level + 1)
            else:
                yield block._replace(text=part)
        # Across a blank line, only a caption that changes the meaning still applies.
        last = block.text.rpartition("\n")[2]
        under_caption = _is_caption(last) and bool(_QUALIFIER.search(last))


def _parts(text: str) -> list[str]:
    """A block cut at each bullet and caption, with an editor's wrapping undone."""
    # A long line that stops without punctuation, in a paragraph that has some, was wrapped.
    if text.rstrip("\"'”’)").endswith((".", "!", "?")):
        text = re.sub(rf"(?<=[^\n]{{59}}[^\n.!?:。])\n(?!{_BULLET})[ \t]*", " ", text)
    parts: list[list[str]] = []
    for line in text.split("\n"):
        if not parts or re.match(_BULLET, line) or _is_caption(line) or _is_caption(parts[-1][0]):
            parts.append([])
        parts[-1].append(line)
    return ["\n".join(lines) for lines in parts]


def _is_caption(line: str) -> bool:
    line = line.strip("*_ ")
    if "\n" in line or line[:1].islower() or re.match(_BULLET, line):
        return False
    return line.endswith((":", "：")) or bool(line.lower() != "no" and _QUALIFIER.fullmatch(line))


def _passages(blocks: list[Block]) -> Iterator[_Passage]:
    headings: dict[int, str] = {}
    lead_ins: dict[int, str] = {}
    title = _title(blocks)
    for block in blocks:
        if block.kind == "heading":
            headings = {rank: text for rank, text in headings.items() if rank < block.level}
            lead_ins = {}
        lead_ins = {depth: text for depth, text in lead_ins.items() if depth < block.level}
        lead_in = lead_ins[max(lead_ins)] if lead_ins else ""
        yield _Passage(block, tuple(headings.values()), lead_in)
        if block.kind == "heading" and block is not title:
            headings[block.level] = block.text
        elif block.kind != "heading" and (last := _label(block)):
            lead_ins[block.level] = last


def _title(blocks: list[Block]) -> Block | None:
    """The heading that names the product. "Never Late v2" says nothing about what follows it."""
    first = next((block for block in blocks if block.kind == "heading"), None)
    is_on_top = first and (first.level == 1 or first is blocks[0])
    return first if first and is_on_top and not _QUALIFIER.fullmatch(first.text) else None


def _label(block: Block) -> str:
    """The end of a block, when it is of the kind that introduces a list."""
    text = block.text.rstrip("*_")
    is_caption = block.kind == "paragraph" and count_words(text) < _WORDS_IN_A_SENTENCE
    if not text.endswith((":", "：")) and not (is_caption and text[-1:].isalnum()):
        return ""
    last = "".join(_sentences(block)[-1:])
    return last if count_words(last) <= _WORDS_IN_A_LABEL else ""


def _says_something(sentence: str, block: Block) -> bool:
    if not any(map(str.isalpha, sentence)):
        return False
    length = count_words(sentence)
    is_finished = sentence.endswith((".", "!", "?", "。"))
    is_bold_caption = block.kind == "paragraph" and re.fullmatch(r"\*\*[^*.!?]+\*\*", sentence)
    if block.kind in ("cell", "heading") or is_bold_caption:
        return length >= (_WORDS_IN_A_SENTENCE if is_finished else _WORDS_IN_A_SENTENCE_CELL)
    if sentence.rstrip("*_").endswith((":", "：")):
        return length >= _WORDS_IN_A_SENTENCE
    is_listed = "\n" in block.text and sentence.isalpha()
    if _ABOUT_THE_PRODUCT.fullmatch(sentence) and block.kind != "item":
        return False
    return block.kind == "item" or length > 1 or is_finished or is_listed


def _context(sentence: str, passage: _Passage) -> str:
    """The heading or lead-in without which a sentence would be cryptic or misleading."""
    lead_in = passage.lead_in.strip(_DECORATION)
    is_fragment = sentence[0].islower() or count_words(sentence) < _WORDS_IN_A_SENTENCE
    continues = is_fragment and passage.lead_in.endswith((":", "："))
    if _QUALIFIER.search(lead_in) or (continues and not _ABOUT_THE_PRODUCT.fullmatch(lead_in)):
        return lead_in
    for heading in reversed(passage.headings):
        is_short = count_words(heading) <= _WORDS_IN_A_LABEL
        if is_short and _QUALIFIER.search(heading) and passage.block.kind != "heading":
            return heading.strip(_DECORATION)
    return ""
