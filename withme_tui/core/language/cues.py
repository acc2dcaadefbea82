"""Finding cue phrases in text, quickly, however many there are.

A cue is a word or phrase. It matches whole words in any letter case, singular or plural, and a
hyphen counts as a space. A word ending in `*` matches any word that starts that way, `#` matches
a number, and `_` any one word after the first. Japanese and Chinese cues match anywhere.
"""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from operator import itemgetter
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
# Python gives no string this hash.
_UNSPACED = -1
_NOWHERE = range(0)
_SLOTS_PER_CUE = 4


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
    openings: list[tuple[int, int, set[int]]]
    """Each of those entries, hashed, with its word's position and those that may come next."""


class CueIndex(Generic[Key]):
    """Cues, each pointing at a key.

    >>> index = CueIndex([("booking", "time slot"), ("booking", "reserv*"), ("size", "# user")])
    >>> [(hit.key, hit.matched) for hit in index.find("Reserve time-slots for 40 users")]
    [('booking', 'reserve'), ('booking', 'time slots'), ('size', '40 users')]
    """

    def __init__(self, cues: Iterable[tuple[Key, str]]) -> None:
        # There are tens of thousands, and an object for each would take megabytes. So a cue is a
        # place in a few arrays, in the order of its first word's hash.
        numbers: dict[Key, int] = {}
        rows = [
            (*hashes, numbers.setdefault(key, len(numbers)), cue)
            for key, cue in cues
            if (hashes := _opening_hashes(cue))
        ]
        rows.sort(key=itemgetter(0))
        self._keys = list(numbers)
        self._firsts = array("q", map(itemgetter(0), rows))
        # Most words start no cue, and one look here spares the search.
        self._may_start = bytearray(_SLOTS_PER_CUE * len(rows) + 1)
        for first in self._firsts:
            self._may_start[first % len(self._may_start)] = True
        self._seconds = array("q", map(itemgetter(1), rows))
        self._key_numbers = array("I", map(itemgetter(2), rows))
        self._text = "".join(row[3] for row in rows)
        self._offsets = array("I", accumulate((len(row[3]) for row in rows), initial=0))

    def find(self, text: str) -> list[Hit[Key]]:
        """Every match, in order. `start` and `end` count words, or characters in Japanese."""
        tokens = _tokens(text)
        hits: list[Hit[Key]] = []
        may_start, slots = self._may_start, len(self._may_start)
        for first, start, seconds in tokens.openings:
            for place in self._starting_with(first) if may_start[first % slots] else _NOWHERE:
                # Hundreds of cues start with "the" or "we", and the next word rules most out.
                if self._seconds[place] in seconds:
                    key, cue = self._at(place)
                    if end := _end_of_match(cue, tokens, start):
                        hits.append(Hit(key, cue, " ".join(tokens.typed[start:end]), start, end))
        if is_unspaced(text):
            for key, cue in self._unspaced:
                if (start := tokens.folded.find(cue)) >= 0:
                    hits.append(Hit(key, cue, cue, start, start + len(cue)))
        return hits

    @cached_property
    def _unspaced(self) -> list[tuple[Key, str]]:
        return [(key, _fold(cue)) for key, cue in map(self._at, self._starting_with(_UNSPACED))]

    def _starting_with(self, first: int) -> range:
        place = bisect_left(self._firsts, first)
        if place == len(self._firsts) or self._firsts[place] != first:
            return _NOWHERE
        return range(place, bisect_right(self._firsts, first, place))

    def _at(self, place: int) -> tuple[Key, str]:
        cue = self._text[self._offsets[place] : self._offsets[place + 1]]
        return self._keys[self._key_numbers[place]], cue


def _opening_hashes(cue: str) -> tuple[int, int] | None:
    """The hashes of the entries of its first two words, if it has any words."""
    if is_unspaced(cue):
        return _UNSPACED, _UNSPACED
    first, second, *_ = (*_parts(cue), _ANY, "")
    return (hash(_entry(first)), hash(_entry(second))) if second else None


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
        return part
    return part[:SHORTEST_PREFIX] + "*" if len(part) > SHORTEST_PREFIX else _ANY


@lru_cache(maxsize=24)
def _tokens(text: str) -> _Tokens:
    folded = _fold(text)
    typed = tuple(_TOKEN.findall(_POSSESSIVE.sub("", folded)))
    lookups = tuple(map(_lookups, typed))
    openings = []
    for start, (firsts, following) in enumerate(pairwise((*lookups, ()))):
        seconds = set(map(hash, (_ANY, *following)))
        openings += [(hash(first), start, seconds) for first in firsts]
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
