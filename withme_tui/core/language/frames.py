"""Matching the build of a sentence, where a list of phrases would never be long enough.

A frame is a row of parts with spaces between them:

    spend|pay     either word. A plain word matches its inflections; "paying" only itself
    @money        a word of that class, or an amount of that kind
    the?          a part that may be missing
    ..  ...       up to three words of the same clause; anything at all
    ^  $  ,       the start of the sentence; its end; a comma, colon or dash
    !if|when      the sentence has none of these anywhere

Contractions are spelled out first, so "can't" is matched by `can not`. The places where a word
stands are the bits of one integer, which makes a frame a few shifts and needs no compiling.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from sys import intern

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.inflect import singular
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.quantities import DAY, MINUTE, Quantity, quantities
from withme_tui.core.language.words import stem, words

_SHORT_GAP = 3
_MOST_SECONDS = 2 * MINUTE
_YEARS = range(2020, 2051)
_SPELLED_OUT = (
    (r"\b(?:can'?t|cannot)\b", "can not"),
    (r"\bwon'?t\b", "will not"),
    (r"\bshan't\b", "shall not"),
    (r"n't\b|(?:(?<=\bdo)|(?<=\bdoes)|(?<=\bis)|(?<=\bshould))nt\b", " not"),
    (r"\b(it|that|there|what|he|she|who)'s\b", r"\1 is"),
    (r"\bno[ -]one\b", "nobody"),
)
_ENDINGS = {"ll": "will", "d": "would", "re": "are", "m": "am", "ve": "have"}
_PAUSE = re.compile(r"[,;:(—–]| - ")

_Part = tuple[str, tuple[str, ...]]
"""A part of a frame: its mark, and the words that may stand there."""


class Shape:
    """Where each word, word class and kind of amount stands in one sentence.

    >>> shape = Shape("We can't pay more than £40 a month.", {"pay": ["@spend"]})
    >>> shape.fits("can not @spend .. @money $"), shape.fits("^ @spend"), shape.fits("pay !not")
    (True, False, False)
    """

    def __init__(self, sentence: str, classes: Mapping[str, list[str]]) -> None:
        self._places: dict[str, int] = defaultdict(int)
        tokens = [["^"], *_tokens(straighten(sentence)), ["$"]]
        for position, tags in enumerate(tokens):
            for tag in tags:
                for name in (tag, *classes.get(tag, ())):
                    self._places[name] |= 1 << position
        self._anywhere = (1 << len(tokens)) - 1

    def count(self, names: tuple[str, ...]) -> int:
        """How many of the sentence's words are any of these."""
        found = 0
        for key in self._places.keys() & _keys(names):
            found |= self._places[key]
        return found.bit_count()

    def fits(self, frame: str) -> bool:
        if self._places.keys().isdisjoint(_telling_words(frame)):
            return False
        starts = self._anywhere
        for mark, options in _parts(frame):
            found = 0
            for option in options:
                found |= self._places.get(option, 0)
            if mark == "!":
                starts *= not found
            elif mark == "...":
                starts = self._anywhere & -(starts & -starts)
            elif mark == "..":
                for _ in range(_SHORT_GAP):
                    starts |= (starts & ~self._places.get(",", 0)) << 1
            else:
                starts = (starts & found) << 1 | (starts if mark == "?" else 0)
            if not starts:
                return False
        return True


def word_key(word: str) -> str:
    """What a frame's word is looked up by.

    >>> word_key("delete"), word_key("deleted")
    ('~delet', 'deleted')
    """
    is_exact = not word.isalpha() or word.endswith(("ing", "ed", "s", "ly", "ion", "al", "ity"))
    return intern(word if is_exact else f"~{stem(word)}")


def with_amounts_named(sentence: str) -> str:
    """The sentence with each amount's kind in place of its number, for unspaced scripts.

    >>> with_amounts_named("月に1万円、20人まで")
    '月に<money>、<count>人まで'
    """
    pieces, position = [], 0
    for amount in quantities(sentence):
        pieces += [sentence[position : amount.start], f"<{_kind(amount)}>"]
        position = _end(amount)
    return "".join(pieces) + sentence[position:]


@cache
def _keys(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(word_key, names))


@cache
def _parts(frame: str) -> tuple[_Part, ...]:
    return tuple(map(_part, frame.split()))


@cache
def _part(written: str) -> _Part:
    if written.startswith(".."):
        return written, ()
    mark = "!" if written[0] == "!" else "?" if written[-1] == "?" else ""
    return mark, tuple(map(word_key, written.strip("!?").split("|")))


@cache
def _telling_words(frame: str) -> tuple[str, ...]:
    """The part least likely to be there, which turns most sentences away at one look."""
    needed = [options for mark, options in _parts(frame) if not mark]
    return max(needed, key=lambda options: min(len(o) * (o[0] != "@") for o in options))


def _tokens(sentence: str) -> Iterator[list[str]]:
    position = 0
    for amount in quantities(sentence):
        yield from _word_tokens(sentence[position : amount.start])
        position = _end(amount)
        typed = words(sentence[amount.start : position])
        yield ["@number", f"@{_kind(amount)}", *(_tags(typed[0]) if len(typed) == 1 else ())]
    yield from _word_tokens(sentence[position:])


def _end(amount: Quantity) -> int:
    """What is counted stays as words, while a unit is part of its amount."""
    return amount.number_end if amount.kind in ("count", "rate") else amount.end


def _kind(amount: Quantity) -> str:
    if amount.kind == "time":
        short = "seconds" if amount.value <= _MOST_SECONDS else "minutes"
        return short if amount.value < DAY else "days"
    if amount.kind == "count" and amount.value in _YEARS and not amount.unit:
        return "year"
    return "count" if amount.kind == "rate" else amount.kind


def _word_tokens(text: str) -> Iterator[list[str]]:
    text = text.lower()
    for contraction, full in _SPELLED_OUT:
        text = re.sub(contraction, full, text)
    for number, clause in enumerate(_PAUSE.split(text)):
        if number:
            yield [","]
        for typed in words(re.sub("[-/]", " ", clause)):
            word, _, ending = typed.partition("'")
            yield _tags(word)
            if ending in _ENDINGS:
                yield _tags(_ENDINGS[ending])


@lru_cache(maxsize=4096)
def _tags(word: str) -> list[str]:
    noun, known = singular(word), lexicon()
    listed = {"@person": known.actors, "@object": known.objects, "@verb": known.verbs}
    tags = [word, noun, f"~{stem(word)}", *(tag for tag in listed if noun in listed[tag])]
    return tags + ["@plural"] * (noun != word) + ["@product"] * (word in known.products)
