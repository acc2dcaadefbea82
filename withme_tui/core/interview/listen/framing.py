"""What the frames and subject words in frames.toml make of a sentence."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import tomli

from withme_tui.core.frozen import Json
from withme_tui.core.language.patterns import Classes, Pattern, Patterns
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
    """Three kinds of pattern, each by facet."""

    says: Patterns[str]
    unless: Patterns[str]
    words: Patterns[str]


@lru_cache(maxsize=256)
def framing(sentence: Sentence) -> Framing:
    """
    >>> from withme_tui.core.language.sentence import read
    >>> set(framing(read("We can't spend more than 100 pounds a month")).stated)
    {'budget'}
    """
    frames = _table(sentence.is_unspaced)
    ruled_out = frozenset(frames.unless.fitting(sentence))
    stated = frozenset(frames.says.fitting(sentence)) - ruled_out
    touched = Counter(name for name, _ in frames.words.find(sentence) if name not in ruled_out)
    return Framing(stated - {_ACTING}, touched, ruled_out, _ACTING in stated)


@cache
def _table(is_unspaced: bool) -> _Frames:
    facets = tomli.loads(Path(__file__).with_name("frames.toml").read_text("utf-8"))
    classes = Classes(facets.pop("classes"))
    says, unless, words = ("ja", "ja_unless", "ja_words") if is_unspaced else _Frames._fields

    def patterns(written: Callable[[Json], Iterable[str]]) -> Patterns[str]:
        return Patterns(
            {name: Pattern(*written(keys), classes=classes) for name, keys in facets.items()}
        )

    return _Frames(
        patterns(lambda keys: keys.get(says, ())),
        patterns(lambda keys: keys.get(unless, ())),
        patterns(lambda keys: filter(None, ["|".join(keys.get(words, "").split())])),
    )
