"""The prose of a chat model's answer, sentence by sentence, with its place in the text.

Code and markup are overwritten with spaces and not removed, so every offset stays true.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from withme_tui.core.language.sentences import sentence_spans

_FENCE = re.compile(r"[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*```)|~{3,})")
_LIST_ITEM = re.compile(r"\s*(?:[-*+•–](?:\s+\[[ xX]\])?|\(?\d{1,3}[.)])\s")
_INDENTED = ("    ", "\t")
_MARKUP = re.compile(
    r"^[ >]*>|^ *#{1,6}(?= )|^[ |:=*_-]{3,}$|^ *\||\|$"  # Quotes, headings, rules, table edges.
    r"|\*{2,3}|(?<!\w)__|__(?!\w)|(?<![\w*])[*_](?=\w)|(?<=[\w.!?])[*_](?!\w)"  # Emphasis.
    r"|\]\([^\s()\[]{1,500}\)|https?://\S+|</?[a-z]{1,10}/?>"  # Link targets and tags.
    r"|```.{0,500}?```|`[^` ]*(?: [^` ]*){3,40}`"  # Inline code longer than a name.
)
_HEADING = re.compile(r" *(?:#{1,6} |(?:\d+[.)] )?(\*\*|__)[^*_]{1,80}\1:? *$)")
_SENTENCE_END = tuple(".!")
# An editor wraps a long line before a small letter. The capital of "I" shows nothing.
_CARRIES_ON = re.compile(r" *(?:[a-z]|I[ '’])")
_WRAPPED_LINE = 55
_CHUNK = re.compile(r"\S+")
# A heading of more words than this says something, and is read as a sentence too.
_LONGEST_LABEL = 5
# Text with no full stops is judged in pieces of this many words.
_LONGEST_PASSAGE = 90


class Passage(NamedTuple):
    """One sentence, list item or table row."""

    start: int
    end: int
    words: str
    """The sentence on one line, without markup."""
    under: str
    """The heading, table header or lead-in line that it stands under."""


_Role = Literal["heading", "item", "row", "prose"]


class _Line(NamedTuple):
    masked: str
    role: _Role


def passages(text: str) -> list[Passage]:
    r"""Everything that the text says outside its code.

    >>> passages("## Risks\n- **Cost.** It grows.\n```\nx = 1\n```")[-1]
    Passage(start=21, end=30, words='It grows.', under='Risks')
    """
    found: list[Passage] = []
    offset = 0
    heading = lead_in = previous_role = ""
    for block, role in _blocks(text):
        plain = " ".join(block.split())
        if role == "heading":
            heading, lead_in = plain, ""
            if len(plain.split()) > _LONGEST_LABEL:
                found += _located(block, offset, "", role)
        elif role == "row" and previous_role != "row":
            lead_in = plain
        elif plain:
            under = f"{heading}: {lead_in}" if heading and lead_in else heading or lead_in
            found += _located(block, offset, heading if role == "prose" else under, role)
            if role == "prose":
                lead_in = plain[-120:] if plain.endswith(":") else ""
        previous_role = role
        offset += len(block) + 1
    return [_with_its_emphasis(passage, text) for passage in found]


def _with_its_emphasis(passage: Passage, text: str) -> Passage:
    """Take in the marks at its edges, so that a quotation has both halves of each pair."""
    start, end = passage.start, passage.end
    while start and text[start - 1] in "*_":
        start -= 1
    while text[end : end + 1] in ("*", "_"):
        end += 1
    return passage._replace(start=start, end=end)


def _blocks(text: str) -> Iterator[_Line]:
    """Lines, with each run of prose lines kept together because its sentences may wrap."""
    held: list[str] = []
    role: _Role = "prose"
    for line in _lines(text):
        continues = line.role == "prose" and role in ("prose", "item") and line.masked.strip()
        if held and not (continues and held[-1].strip()):
            yield _Line("\n".join(held), role)
            held = []
        role = role if held else line.role
        held.append(line.masked)
    yield _Line("\n".join(held), role)


def _lines(text: str) -> Iterator[_Line]:
    lines = text.split("\n")
    # Text copied from a terminal is often indented from top to bottom, and is no code for that.
    has_margin = any(line.strip() and not line.startswith(_INDENTED) for line in lines)
    fence = ""
    code_may_start, in_list = True, False
    for line in lines:
        opening = _FENCE.match(line)
        indented = line.startswith(_INDENTED)
        if fence or opening or (indented and has_margin and code_may_start and not in_list):
            if not fence:
                fence = opening[1] if opening else ""
            elif line.strip(" \t>").startswith(fence):
                fence = ""
            yield _Line(" " * len(line), "prose")
            continue
        role = _role(line)
        code_may_start = not line.strip()
        in_list = role == "item" or (in_list and (indented or code_may_start))
        yield _Line(_MARKUP.sub(lambda markup: " " * len(markup[0]), line), role)


def _role(line: str) -> _Role:
    if _HEADING.match(line) and not line.rstrip("*_ ").endswith(_SENTENCE_END):
        return "heading"
    if line.lstrip().startswith("|"):
        return "row"
    return "item" if _LIST_ITEM.match(line) else "prose"


def _located(block: str, offset: int, under: str, role: _Role) -> Iterator[Passage]:
    for start, paragraph in _paragraphs(block):
        spans = [(0, len(paragraph))] if role == "row" else sentence_spans(paragraph)
        for span in spans:
            chunks = list(_CHUNK.finditer(paragraph, *span))
            for first in range(0, len(chunks), _LONGEST_PASSAGE):
                part = chunks[first : first + _LONGEST_PASSAGE]
                words, shift = " ".join(chunk[0] for chunk in part), offset + start
                if any(character.isalpha() for character in words):
                    yield Passage(shift + part[0].start(), shift + part[-1].end(), words, under)


def _paragraphs(block: str) -> Iterator[tuple[int, str]]:
    """Each line, less any list marker, with wrapped ones joined up again, and where it starts."""
    start = position = 0
    previous = ""
    for line in block.split("\n"):
        is_open = previous.endswith(",") or (
            len(previous) >= _WRAPPED_LINE and previous[-1] not in ".!?:"
        )
        if not (
            _CARRIES_ON.match(line)
            and (is_open or (previous[-1:].islower() and line.split()[0][0] == "I"))
        ):
            yield start, block[start:position].replace("\n", " ")
            marker = _LIST_ITEM.match(line)
            start = position + (marker.end() if marker else 0)
        previous = line.rstrip()
        position += len(line) + 1
    yield start, block[start:].replace("\n", " ")
