"""A sentence laid out for matching: a row of places, each with the keys that it answers to.

A place is a word, a part of a compound such as "time-slot" or "10MB", one Japanese or Chinese
character, or a pause.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from withme_tui.core.language.clean import fold
from withme_tui.core.language.inflect import singular
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.negation import NEGATORS
from withme_tui.core.language.quantities import Quantity
from withme_tui.core.language.scripts import COMBINING, UNSPACED, is_unspaced, is_western
from withme_tui.core.language.stems import stem
from withme_tui.core.language.tokens import Token, spelled_out
from withme_tui.core.language.units import DAY, MINUTE
from withme_tui.core.language.verbs import DETERMINERS, MODALS, PREPOSITIONS

START, PAUSE, ANY_WORD, NUMBER = "^", ",", "_", "#"
SHORTEST_PREFIX = 3
AMOUNTS = frozenset(
    """number money percent size length weight temperature clock count year seconds minutes
    days""".split()
)
WORD_CLASSES = frozenset(
    "person object verb product plural modal not determiner preposition adverb".split()
)
_NUMBER = re.compile(
    r"[\d.,:]+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty"
    r"|forty|fifty|sixty|ninety|dozen|hundred|thousand|million|billion"
)
_MOST_SECONDS = 2 * MINUTE
_YEARS = range(2020, 2051)


class Place(NamedTuple):
    """`word` was typed from `start` up to `end`, in the token with that number."""

    word: str
    keys: tuple[str, ...]
    start: int
    end: int
    token: int


class Layout:
    """The places of one sentence, and every key that any of them has."""

    def __init__(self, tokens: Sequence[Token], amounts: Sequence[Quantity]) -> None:
        self.tokens = tokens
        self.places = _places(tokens)
        self.amount_ends: dict[int, int] = {}
        starts = [place.start for place in self.places] if amounts else []
        for amount in amounts:
            # What is counted stays as words, while a unit is part of its amount.
            end = amount.number_end if amount.kind in ("count", "rate") else amount.end
            first, last = bisect_left(starts, amount.start), bisect_left(starts, end)
            if first < last:
                keys = (*self.places[first].keys, "@number", f"@{_kind(amount)}")
                self.places[first] = self.places[first]._replace(keys=keys)
                self.amount_ends[first] = last
        self.keys = {START}.union(*(place.keys for place in self.places))
        self.asks = any(t.kind == "pause" and "?" in t.word and not t.quoted for t in tokens)

    @cached_property
    def words(self) -> list[Place]:
        """The places that are no pauses."""
        return [place for place in self.places if place.word != PAUSE]

    @cached_property
    def token_ends(self) -> dict[int, int]:
        """For each token, the place after its last part."""
        return {place.token: number + 1 for number, place in enumerate(self.places)}


@lru_cache(maxsize=1024)
def parts_of(word: str) -> tuple[tuple[str, int, int], ...]:
    """The parts of a token's word, each with its offsets.

    >>> [part for part, _, _ in parts_of("10mb/user's")]
    ['10', 'mb', 'user']
    """
    is_emoji = len(word) == 1 and unicodedata.category(word) == "So"
    if is_emoji or (word.isalpha() and word.isascii()):
        return ((word, 0, len(word)),)
    found = _part_pattern(is_western(word)).finditer(word)
    return tuple((match[1], *match.span()) for match in found)


def written_places(written: str) -> list[str]:
    """The places that a word of a pattern or a cue stands for.

    >>> written_places("can't"), written_places("N/A"), written_places("予約")
    (['can', 'not'], ['n', 'a'], ['予', '約'])
    """
    # Japanese and Chinese match by the character, so the segmenters need not be loaded for them.
    words = [fold(written)] if is_unspaced(written) else spelled_out(written)
    return [part for word in words for part, _, _ in parts_of(word)]


def _places(tokens: Sequence[Token]) -> list[Place]:
    places: list[Place] = []
    for number, token in enumerate(tokens):
        if token.kind == "pause":
            if places and places[-1].word != PAUSE:
                places.append(Place(PAUSE, (PAUSE,), token.start, token.end, number))
            continue
        parts = parts_of(token.word)
        is_aligned = len(parts) > 1 and len(token.word) == len(token.text)
        for word, start, end in parts:
            span = (token.start + start, token.start + end) if is_aligned else token[1:3]
            places.append(Place(word, _keys(word), span[0], span[1], number))
    return places[:-1] if places and places[-1].word == PAUSE else places


@lru_cache(maxsize=20_000)
def _keys(word: str) -> tuple[str, ...]:
    noun, known = singular(word), lexicon()
    is_in = {
        "@person": noun in known.actors,
        "@object": noun in known.objects,
        "@verb": noun in known.verbs,
        "@product": word in known.products,
        "@plural": noun != word,
        "@modal": word in MODALS,
        "@not": word in NEGATORS,
        "@determiner": word in DETERMINERS,
        "@preposition": word in PREPOSITIONS,
        "@adverb": word.endswith("ly"),
        NUMBER: bool(_NUMBER.fullmatch(noun)),
    }
    own = (word, noun, f"~{stem(word)}", word[:SHORTEST_PREFIX] + "*", ANY_WORD)
    return tuple(dict.fromkeys((*own, *(key for key in is_in if is_in[key]))))


def _kind(amount: Quantity) -> str:
    if amount.kind == "time":
        short = "seconds" if amount.value <= _MOST_SECONDS else "minutes"
        return short if amount.value < DAY else "days"
    if amount.kind == "count" and amount.value in _YEARS and not amount.unit:
        return "year"
    return "count" if amount.kind == "rate" else amount.kind


@cache
def _part_pattern(western: bool) -> re.Pattern[str]:
    letter = r"[^\W_]" if western else rf"(?:[^\W_{UNSPACED}]|[{COMBINING}])"
    number = r"\d++(?:[.,:]\d++)*+(?!fa\b|d\b)"
    return re.compile(rf"({number}|{letter}++(?:'(?!s\b)[a-z]+|\+\+|#)?|[%$£€¥#]|[^\W_])(?:'s\b)?")
