"""The passages of a plan: its sentences, and its lines of code read as words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from withme_tui.core.conflicts.terms import terms_of
from withme_tui.core.dharma.passages import passages as prose_passages
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.language.tokens import tokenise
from withme_tui.core.plans.layout import Layout, Line

_LONGEST_LINE, _LONGEST_SENTENCE = 300, 1_000
_UNCHANGED, _IN_A_TEST = "The diff leaves this line as it was.", "This line is in a test."
_TEST_FILE = re.compile(r"[ /_.](?:tests?|fixtures|testdata)[/_.]|[_.]spec\.|[a-z]Tests?\.")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<!\d)_|_(?!\d)")
_NAME = re.compile(r"\d\d?:\d\d|[$£€]?\w+(?:(?:[-']|(?<=\d)\.(?=\d))\w+)*%?|[,;]")
_PIECE = re.compile(r"\d\d?:\d\d|[$£€]?\d+(?:[_.]\d+)*%?|[^\W\d_][^\W_]*(?:'[a-z]+)?|[,;]")
_INLINE_CODE = re.compile(r"`[^`]*`")
_PRODUCT = re.compile(r"(?<![\w.])(\d[\d_]{0,12}) ?\* ?(\d[\d_]{0,12})(?![\w.])")
_INDEX = re.compile(r"(?<=[\w)])\[[\d:-]+\]")
_UNITS = (
    "ms|milliseconds?|secs?|seconds?|mins|minutes?|hours?|days?|weeks?|months?|years?"
    "|bytes|[kmgt]b|kg|grams|[mck]m|percent|cents|pence"
)
# Code names the unit before the number, as in `timeout_ms = 2000` and `timedelta(days=3)`.
_UNIT_FIRST = re.compile(
    rf"\b({_UNITS}|s|min(?= \d))(?: int| float| number)? (\d[\d.]*)", re.IGNORECASE
)
_SYNTAX = frozenset(
    "def const let var func fn function self this int str string bool float import return".split()
)


@dataclass(frozen=True, eq=False)
class Passage:
    """A sentence or a line of code, standing in the plan from `start` up to `end`."""

    start: int
    end: int
    sentence: Sentence
    """Its words without markup, and with names from code spelled out."""
    under: str = ""
    """The heading that it stands under, or the line of code that encloses it."""
    is_code: bool = False
    excuse: str = ""
    """Why this line of a diff may break the spec through no fault of the change."""


def passages_of(layout: Layout) -> list[Passage]:
    """In the plan's order. What is said again word for word is taken once."""
    prose = [
        Passage(found.start, found.end, Sentence(words), found.under)
        for found in prose_passages(layout.prose)
        if (words := _with_code_spelled(layout.text[found.start : found.end], found.words))
    ]
    first: dict[tuple[str, str, str], Passage] = {}
    for passage in sorted([*prose, *_code(layout, prose)], key=lambda passage: passage.start):
        first.setdefault((passage.sentence.text, passage.under, passage.excuse), passage)
    return list(first.values())


def spelled(code: str) -> str:
    """Code as the words that a person would say.

    >>> spelled("const MAX_PHOTOS = 5;"), spelled("holdFor(timeoutMs=2 * 1_000)")
    ('max photos 5', 'hold for timeout 2000 ms')
    """
    code = _INDEX.sub(" ", code)
    while (product := _PRODUCT.sub(_multiplied, code, count=1)) != code:
        code = product
    pieces = (piece.lower() for name in _NAME.findall(code) for piece in _pieces(name))
    words = " ".join(piece.replace("_", "") for piece in pieces if piece not in _SYNTAX)
    return _UNIT_FIRST.sub(r"\2 \1", words).strip(" ,;").replace(" ,", ",")


@lru_cache(maxsize=4096)
def _pieces(name: str) -> list[str]:
    """A technology such as MongoDB or utf-8 is one word, though it is written like two."""
    terms = list(terms_of(tokenise(name)))
    return (
        [name] if len(terms) == 1 and terms[0].sets else _PIECE.findall(_WORD_BREAK.sub(" ", name))
    )


def _multiplied(product: re.Match[str]) -> str:
    left, right = (int(number.replace("_", "")) for number in product.groups())
    return str(left * right)


def _with_code_spelled(typed: str, plain: str) -> str:
    # The scorer blanks longer inline code, which is often where a plan gives its values.
    words = " ".join(typed.replace("**", "").split()) if "`" in typed else plain
    return _INLINE_CODE.sub(lambda code: spelled(code[0]), words[:_LONGEST_SENTENCE]).strip()


def _code(layout: Layout, prose: list[Passage]) -> Iterator[Passage]:
    enclosing: list[tuple[int, str]] = []
    in_a_test = False
    for line in _code_lines(layout, prose):
        if line.kind in ("prose", "markup"):
            enclosing.clear()
            is_file = line.text.startswith("+++ ")
            in_a_test = bool(_TEST_FILE.search(line.text)) if is_file else in_a_test
        if line.kind not in ("code", "unchanged") or not line.text.strip():
            continue
        indent = len(line.text) - len(line.text.lstrip())
        while enclosing and enclosing[-1][0] >= indent:
            enclosing.pop()
        under, end = enclosing[-1][1] if enclosing else "", len(line.text.rstrip())
        for first in range(indent, end, _LONGEST_LINE):
            last = min(end, first + _LONGEST_LINE)
            words = spelled(line.text[first:last])
            if first == indent:
                enclosing.append((indent, words))
            if any(character.isalpha() for character in words):
                place = (line.start + first, line.start + last)
                excuse = _UNCHANGED if line.kind == "unchanged" else _IN_A_TEST * in_a_test
                yield Passage(*place, Sentence(words), under, True, excuse)


def _code_lines(layout: Layout, prose: list[Passage]) -> Iterator[Line]:
    """An indented line that is in no sentence is code too."""
    ahead = iter(prose)
    passage = next(ahead, None)
    for line in layout.lines:
        while passage and passage.end <= line.start:
            passage = next(ahead, None)
        is_said = passage is not None and passage.start < line.start + len(line.text)
        is_indented = line.kind == "prose" and line.text.startswith(("    ", "\t"))
        yield line._replace(kind="code") if is_indented and not is_said else line
