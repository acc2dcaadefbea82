"""Finding cue phrases in text, quickly, however many there are.

A cue is a word or phrase. It matches whole words in any letter case, singular or plural, and a
hyphen counts as a space. A word ending in `*` matches any word that starts that way, `#` matches
a number, and `_` any one word after the first. Japanese and Chinese cues match anywhere.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.inflect import singular
from withme_tui.core.language.words import is_unspaced

Key = TypeVar("Key")

_TOKEN = re.compile(
    r"\d+(?:[.,:]\d+)*(?!fa\b|d\b)|[a-z0-9à-ɏа-я]+(?:'(?!s\b)[a-z]+|\+\+|#)?|[%$£€¥#]"
)
_CUE_TOKEN = re.compile(rf"(?:{_TOKEN.pattern})\*?|_")
_POSSESSIVE = re.compile(r"'s\b")
_NUMBER = re.compile(
    r"[\d.,:]+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|fifteen|twenty|thirty"
    r"|forty|fifty|sixty|ninety|dozen|hundred|thousand|million|billion"
)
SHORTEST_PREFIX = 3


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
    singular: tuple[str, ...]
    lookups: tuple[tuple[int, str], ...]
    """Each position with each index entry that a cue starting there could be under."""


class CueIndex(Generic[Key]):
    """Cues, each pointing at a key.

    >>> index = CueIndex([("booking", "time slot"), ("booking", "reserv*"), ("size", "# user")])
    >>> [(hit.key, hit.matched) for hit in index.find("Reserve time-slots for 40 users")]
    [('booking', 'reserve'), ('booking', 'time slots'), ('size', '40 users')]
    """

    def __init__(self, cues: Iterable[tuple[Key, str]]) -> None:
        self._by_first_word: dict[str, list[tuple[Key, str, list[str]]]] = defaultdict(list)
        self._unspaced: list[tuple[Key, str]] = []
        for key, cue in cues:
            if is_unspaced(cue):
                self._unspaced.append((key, _fold(cue)))
            elif parts := _parts(cue):
                first = parts[0]
                first = first[:SHORTEST_PREFIX] + "*" if first.endswith("*") else first
                self._by_first_word[first].append((key, cue, parts))

    def find(self, text: str) -> list[Hit[Key]]:
        """Every match, in order. `start` and `end` count words, or characters in Japanese."""
        tokens = _tokens(text)
        hits: list[Hit[Key]] = []
        for start, first in tokens.lookups:
            for key, cue, parts in self._by_first_word.get(first, ()):
                if _matches(parts, tokens, start):
                    end = start + len(parts)
                    hits.append(Hit(key, cue, " ".join(tokens.typed[start:end]), start, end))
        if self._unspaced and is_unspaced(text):
            for key, cue in self._unspaced:
                if (start := tokens.folded.find(cue)) >= 0:
                    hits.append(Hit(key, cue, cue, start, start + len(cue)))
        return hits


def _fold(text: str) -> str:
    return straighten(unicodedata.normalize("NFKC", text)).lower()


def _parts(cue: str) -> list[str]:
    parts = _CUE_TOKEN.findall(_POSSESSIVE.sub("", _fold(cue)))
    return [part if part.endswith("*") else singular(part) for part in parts]


@lru_cache(maxsize=256)
def _tokens(text: str) -> _Tokens:
    folded = _fold(text)
    typed = tuple(_TOKEN.findall(_POSSESSIVE.sub("", folded)))
    singulars = tuple(map(singular, typed))
    lookups: list[tuple[int, str]] = []
    for position, word in enumerate(singulars):
        lookups += [(position, word), (position, typed[position][:SHORTEST_PREFIX] + "*")]
        if _NUMBER.fullmatch(word):
            lookups.append((position, "#"))
    return _Tokens(folded, typed, singulars, tuple(lookups))


def _matches(parts: list[str], tokens: _Tokens, start: int) -> bool:
    if start + len(parts) > len(tokens.typed):
        return False
    for position, part in enumerate(parts, start):
        if part.endswith("*"):
            fits = tokens.typed[position].startswith(part[:-1])
        elif part == "#":
            fits = bool(_NUMBER.fullmatch(tokens.singular[position]))
        else:
            fits = part in ("_", tokens.singular[position])
        if not fits:
            return False
    return True
