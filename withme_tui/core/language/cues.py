"""Finding cue phrases in text, quickly, however many there are.

A cue is a word or phrase. It matches whole words in any letter case, singular or plural, and a
hyphen counts as a space. A word ending in `*` matches any word that starts that way, `#` matches
a number, and `_` any one word after the first. Japanese and Chinese cues match anywhere.
"""

import re
import unicodedata
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from sys import intern
from typing import Generic, NamedTuple, TypeVar

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.inflect import singular
from withme_tui.core.language.words import is_unspaced

Key = TypeVar("Key")

_TOKEN = re.compile(
    r"\d+(?:[.,:]\d+)*(?!fa\b|d\b)|[a-z0-9à-ɏа-я]+(?:'(?!s\b)[a-z]+|\+\+|#)?|[%$£€¥#]"
)
_CUE_TOKEN = re.compile(rf"(?:{_TOKEN.pattern})\*?|_")
_PLAIN = re.compile("[a-z ]+")
_POSSESSIVE = re.compile(r"'s\b")
_NUMBER = re.compile(
    r"[\d.,:]+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty"
    r"|forty|fifty|sixty|ninety|dozen|hundred|thousand|million|billion"
)
SHORTEST_PREFIX = 3
_ANY = "_"


class Hit(NamedTuple, Generic[Key]):
    """One cue found in a text."""

    key: Key
    cue: str
    matched: str
    start: int
    end: int


class _Tokens(NamedTuple):
    folded: str
    typed: tuple[str, ...]
    lookups: tuple[tuple[str, ...], ...]
    """For each word, the entries that a cue's word must be under to match it."""
    openings: list[tuple[str, int, set[str]]]
    """Each of those entries, with its word's position and the entries that may come next."""


class CueIndex(Generic[Key]):
    """Cues, each pointing at a key.

    >>> index = CueIndex([("booking", "time slot"), ("booking", "reserv*"), ("size", "# user")])
    >>> [(hit.key, hit.matched) for hit in index.find("Reserve time-slots for 40 users")]
    [('booking', 'reserve'), ('booking', 'time slots'), ('size', '40 users')]
    """

    def __init__(self, cues: Iterable[tuple[Key, str]]) -> None:
        # There are tens of thousands, so each is a place in three lists and has no object.
        self._keys: list[Key] = []
        self._cues: list[str] = []
        self._second_words: list[str] = []
        self._by_first_word: dict[str, array[int]] = defaultdict(lambda: array("I"))
        self._unspaced: list[tuple[Key, str]] = []
        shared: dict[Key, Key] = {}
        for given, cue in cues:
            key = shared.setdefault(given, given)
            if is_unspaced(cue):
                self._unspaced.append((key, _fold(cue)))
            elif parts := _parts(cue):
                self._by_first_word[_entry(parts[0])].append(len(self._cues))
                self._keys.append(key)
                self._cues.append(cue)
                self._second_words.append(_entry(parts[1]) if len(parts) > 1 else _ANY)

    def find(self, text: str) -> list[Hit[Key]]:
        """Every match, in order. `start` and `end` count words, or characters in Japanese."""
        tokens = _tokens(text)
        hits: list[Hit[Key]] = []
        openings = [opening for opening in tokens.openings if opening[0] in self._by_first_word]
        for first, start, seconds in openings:
            for place in self._by_first_word[first]:
                # Hundreds of cues start with "the" or "we", and the next word rules most out.
                if self._second_words[place] in seconds:
                    cue = self._cues[place]
                    if end := _end_of_match(cue, tokens, start):
                        matched = " ".join(tokens.typed[start:end])
                        hits.append(Hit(self._keys[place], cue, matched, start, end))
        if self._unspaced and is_unspaced(text):
            for key, cue in self._unspaced:
                if (start := tokens.folded.find(cue)) >= 0:
                    hits.append(Hit(key, cue, cue, start, start + len(cue)))
        return hits


def _fold(text: str) -> str:
    return straighten(unicodedata.normalize("NFKC", text)).lower()


@lru_cache(maxsize=512)
def _parts(cue: str) -> tuple[str, ...]:
    is_plain = _PLAIN.fullmatch(cue)
    parts = cue.split() if is_plain else _CUE_TOKEN.findall(_POSSESSIVE.sub("", _fold(cue)))
    return tuple([part if part[-1] == "*" else singular(part) for part in parts])


def _entry(part: str) -> str:
    """
    >>> _entry("slot"), _entry("reserv*"), _entry("re*")
    ('slot', 'res*', '_')
    """
    if not part.endswith("*"):
        return intern(part)
    return intern(part[:SHORTEST_PREFIX] + "*") if len(part) > SHORTEST_PREFIX else _ANY


@lru_cache(maxsize=16)
def _tokens(text: str) -> _Tokens:
    folded = _fold(text)
    typed = tuple(_TOKEN.findall(_POSSESSIVE.sub("", folded)))
    lookups = tuple(map(_lookups, typed))
    openings = []
    for start, (firsts, following) in enumerate(pairwise((*lookups, ()))):
        seconds = {_ANY, *following}
        openings += [(first, start, seconds) for first in firsts]
    return _Tokens(folded, typed, lookups, openings)


@lru_cache(maxsize=1024)
def _lookups(typed: str) -> tuple[str, ...]:
    word = singular(typed)
    return (word, typed[:SHORTEST_PREFIX] + "*", *["#"] * bool(_NUMBER.fullmatch(word)))


def _end_of_match(cue: str, tokens: _Tokens, start: int) -> int:
    """Where the cue ends if it starts at this word, and otherwise 0."""
    parts = _parts(cue)
    if start + len(parts) > len(tokens.typed):
        return 0
    for position, part in enumerate(parts, start):
        if part[-1] == "*":
            fits = tokens.typed[position].startswith(part[:-1])
        else:
            fits = part == _ANY or part in tokens.lookups[position]
        if not fits:
            return 0
    return start + len(parts)
