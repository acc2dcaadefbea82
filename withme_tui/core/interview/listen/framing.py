"""What the frames and subject words in frames.toml make of a sentence."""

from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from sys import intern
from typing import NamedTuple

import tomli

from withme_tui.core.language.frames import Shape, with_amounts_named, word_key
from withme_tui.core.language.patterns import compiled
from withme_tui.core.language.words import is_unspaced

_ACTING = "acting"
# No sentence shows its build later than this, and a pasted blob must not slow a turn.
_MOST_READ = 600


class Framing(NamedTuple):
    """The base facets that a sentence speaks for and against."""

    stated: dict[str, int]
    """Each facet whose question it answers, with the number of frames that say so."""
    touched: dict[str, int]
    """Each facet whose subject it has words from, with their number."""
    ruled_out: frozenset[str]
    """Facets whose words it uses in another sense, as with "windows and doors"."""
    is_acting: bool
    """It tells of something being done, so its words may only name what that is done to."""


class _Signs(NamedTuple):
    says: list[str]
    unless: list[str]
    words: tuple[str, ...]


class _Table(NamedTuple):
    classes: dict[str, list[str]]
    spaced: dict[str, _Signs]
    unspaced: dict[str, _Signs]


class _UnspacedShape:
    def __init__(self, sentence: str) -> None:
        self._text = with_amounts_named(sentence)

    def count(self, names: tuple[str, ...]) -> int:
        return sum(name in self._text for name in names)

    def fits(self, frame: str) -> bool:
        return bool(compiled(frame).search(self._text))


@lru_cache(maxsize=256)
def framing(sentence: str) -> Framing:
    """
    >>> list(framing("We can't spend more than 100 pounds a month").stated)
    ['budget']
    """
    table, sentence = _table(), sentence[:_MOST_READ]
    shape = _UnspacedShape(sentence) if is_unspaced(sentence) else Shape(sentence, table.classes)
    facets = table.spaced if isinstance(shape, Shape) else table.unspaced
    ruled_out = frozenset(name for name in facets if any(map(shape.fits, facets[name].unless)))
    left = [(name, signs) for name, signs in facets.items() if name not in ruled_out]
    stated = {name: count for name, signs in left if (count := sum(map(shape.fits, signs.says)))}
    touched = {name: count for name, signs in left if (count := shape.count(signs.words))}
    is_acting = bool(stated.pop(_ACTING, 0))
    return Framing(stated, touched, ruled_out, is_acting)


@cache
def _table() -> _Table:
    facets = tomli.loads(Path(__file__).with_name("frames.toml").read_text("utf-8"))
    classes: dict[str, list[str]] = defaultdict(list)
    for name, members in facets.pop("classes").items():
        for member in members.split():
            classes[word_key(member)].append(f"@{name}")

    def signs(says: str, unless: str, words: str) -> dict[str, _Signs]:
        return {
            name: _Signs(
                keys.get(says, []),
                keys.get(unless, []),
                tuple(map(intern, keys.get(words, "").split())),
            )
            for name, keys in facets.items()
        }

    return _Table(
        dict(classes), signs("says", "unless", "words"), signs("ja", "ja_unless", "ja_words")
    )
