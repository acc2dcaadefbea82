"""Finding a pack's cue phrases in a sentence, quickly, however many there are.

A cue is a word or phrase. It matches whole words in any letter case, singular or plural, and a
hyphen counts as a space. A word ending in `*` matches any word that starts that way, `#` matches
a number, and `_` any one word after the first. Japanese and Chinese cues match anywhere.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from withme_tui.core.language.clean import fold
from withme_tui.core.language.inflect import singular
from withme_tui.core.language.places import ANY_WORD, SHORTEST_PREFIX, Place, written_places
from withme_tui.core.language.scripts import is_unspaced
from withme_tui.core.language.sentence import Sentence

__all__ = ["SHORTEST_PREFIX", "CueIndex", "Hit"]

Key = TypeVar("Key")

_SENTENCES_KEPT = 8


class Hit(NamedTuple, Generic[Key]):
    """One cue found in a sentence, typed from `start` up to `end`."""

    key: Key
    cue: str
    matched: str
    """The words that it matched, in lower case."""
    start: int
    end: int
    negated: bool = False
    """The sentence denies what the cue names. A cue that has its own "no" is not denied by it."""


class CueIndex(Generic[Key]):
    """Cues, each pointing at a key.

    >>> from withme_tui.core.language.sentence import read
    >>> index = CueIndex([("booking", "time slot"), ("booking", "reserv*"), ("size", "# user")])
    >>> [(hit.key, hit.matched) for hit in index.find(read("Reserve time-slots for 40 users"))]
    [('booking', 'reserve'), ('booking', 'time slots'), ('size', '40 users')]
    """

    def __init__(self, cues: Iterable[tuple[Key, str]]) -> None:
        # Hundreds of cues start with "the" or "we", so they are filed by their first two words.
        # Each is filed as its key and then itself, since ten thousand pairs would take a megabyte.
        self._cues: dict[str, dict[str, tuple[Any, ...]]] = {}
        self._unspaced: list[tuple[Key, str]] = []
        # Several rules look for the same cues in the sentences of one answer.
        self.find = lru_cache(maxsize=_SENTENCES_KEPT)(self._find)
        for entry in cues:
            if is_unspaced(entry[1]):
                self._unspaced.append(entry)
            else:
                self._file(entry)

    def _find(self, sentence: Sentence) -> tuple[Hit[Key], ...]:
        """Every match, in order. Punctuation between its words does not stop a cue."""
        while sentence.is_unspaced and self._unspaced:
            self._file(self._unspaced[-1])
            self._unspaced.pop()
        places, hits = sentence.layout.words, []
        firsts = self._cues.keys() & sentence.layout.keys
        for start, place in enumerate(places):
            if firsts.isdisjoint(place.keys):
                continue
            for by_second in filter(None, map(self._cues.get, place.keys)):
                seconds = places[start + 1].keys if start + 1 < len(places) else (ANY_WORD,)
                filed = chain.from_iterable(filter(None, map(by_second.get, seconds)))
                for key, cue in zip(filed, filed, strict=True):
                    parts = _parts(cue)
                    if _fits(parts, found := places[start : start + len(parts)]):
                        hits.append(_hit(key, cue, found, sentence))
        return tuple(hits)

    def _file(self, entry: tuple[Key, str]) -> None:
        first, second, *_ = (*_parts(entry[1]), ANY_WORD, ANY_WORD)
        if first != ANY_WORD:
            by_second = self._cues.setdefault(_key(first), {})
            by_second[_key(second)] = by_second.get(_key(second), ()) + entry


@lru_cache(maxsize=512)
def _parts(cue: str) -> tuple[str, ...]:
    return tuple(chain.from_iterable(map(_word_parts, cue.replace("no one", "nobody").split())))


@lru_cache(maxsize=1024)
def _word_parts(written: str) -> tuple[str, ...]:
    if written == ANY_WORD:
        return (ANY_WORD,)
    parts = written_places(written.rstrip("*"))
    if parts and written.endswith("*"):
        return (*map(singular, parts[:-1]), parts[-1] + "*")
    return tuple(map(singular, parts))


def _key(part: str) -> str:
    """
    >>> _key("slot"), _key("reserv*"), _key("re*")
    ('slot', 'res*', '_')
    """
    if part[-1] != "*":
        return part
    return part[:SHORTEST_PREFIX] + "*" if len(part) > SHORTEST_PREFIX else ANY_WORD


def _fits(parts: Sequence[str], places: Sequence[Place]) -> bool:
    return len(parts) == len(places) and all(map(_is_at, parts, places))


def _is_at(part: str, place: Place) -> bool:
    return place.word.startswith(part[:-1]) if part[-1] == "*" else part in place.keys


def _hit(key: Key, cue: str, places: Sequence[Place], sentence: Sentence) -> Hit[Key]:
    start, end = places[0].start, places[-1].end
    matched = (
        fold(sentence.text[start:end]) if is_unspaced(cue) else " ".join(p.word for p in places)
    )
    tokens = sentence.tokens[places[0].token : places[-1].token + 1]
    negated = tokens[-1].negated and not any(token.denies for token in tokens)
    return Hit(key, cue, matched, start, end, negated)
