"""What the frames and subject words in frames.toml make of a sentence."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import tomli

from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import Sentence

_ACTING = "acting"


class Framing(NamedTuple):
    """The base facets that a sentence speaks for and against."""

    stated: frozenset[str]
    """The facets whose questions it answers."""
    touched: dict[str, int]
    """Each facet whose subject it has words from, with their number."""
    ruled_out: frozenset[str]
    """Facets whose words it uses in another sense, as with "windows and doors"."""
    is_acting: bool
    """It tells of something being done, so its words may only name what that is done to."""


class _Frames(NamedTuple):
    says: Pattern
    unless: Pattern
    words: Pattern


@lru_cache(maxsize=256)
def framing(sentence: Sentence) -> Framing:
    """
    >>> from withme_tui.core.language.sentence import read
    >>> set(framing(read("We can't spend more than 100 pounds a month")).stated)
    {'budget'}
    """
    facets = _table(sentence.is_unspaced)
    ruled_out = frozenset(name for name, frames in facets.items() if frames.unless.fits(sentence))
    left = [(name, frames) for name, frames in facets.items() if name not in ruled_out]
    stated = frozenset(name for name, frames in left if frames.says.fits(sentence))
    touched = {name: count for name, frames in left if (count := len(frames.words.find(sentence)))}
    return Framing(stated - {_ACTING}, touched, ruled_out, _ACTING in stated)


@cache
def _table(is_unspaced: bool) -> dict[str, _Frames]:
    facets = tomli.loads(Path(__file__).with_name("frames.toml").read_text("utf-8"))
    classes = Classes(facets.pop("classes"))
    says, unless, words = ("ja", "ja_unless", "ja_words") if is_unspaced else _Frames._fields
    return {
        name: _Frames(
            Pattern(*keys.get(says, ()), classes=classes),
            Pattern(*keys.get(unless, ()), classes=classes),
            Pattern(*filter(None, ["|".join(keys.get(words, "").split())]), classes=classes),
        )
        for name, keys in facets.items()
    }
