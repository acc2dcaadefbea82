"""Telling scripts apart, and finding the words in those that have no spaces."""

import re
from collections.abc import Callable
from functools import cache

_KANA = "\u3040-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
UNSPACED = _KANA + _HAN
# `\w` leaves out combining marks, which would split Hindi, Thai and Arabic words apart.
COMBINING = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e"
# Thai and Lao have no spaces and no segmenter here, so their words are estimated by length.
_THAI_LIKE, _THAI_WORD_LENGTH = "\u0e00-\u0eff", 5
_HIRAGANA, _LONGEST_PARTICLE = "\u3040-\u309f", 3
# Characters of Japanese writing that Chinese does not use, for text with no kana in it.
_JAPANESE_ONLY = "込働畑峠枠図売営験検単関発様処帳続読変対済円駅県歳"


def is_western(text: str) -> bool:
    """Whether it has only Latin letters and symbols, and so needs none of the ranges above."""
    return text.isascii() or all(c < "\u0300" or "\u2000" <= c < "\u2e80" for c in set(text))


def is_japanese(text: str) -> bool:
    """Whether the text has kana, or characters that only Japanese uses."""
    return not is_western(text) and bool(_run_of(_KANA + _JAPANESE_ONLY).search(text))


def is_unspaced(text: str) -> bool:
    """Whether the text has any Japanese or Chinese in it."""
    return not is_western(text) and bool(_run_of(UNSPACED).search(text))


def is_particle(word: str) -> bool:
    """Whether it is one of the small words that hold a Japanese sentence together."""
    is_short = len(word) <= _LONGEST_PARTICLE or word.endswith(("ませ", "ます", "まし", "ない"))
    return is_short and not is_western(word) and bool(_run_of(_HIRAGANA).fullmatch(word))


def segmented(letters: str, japanese: bool) -> list[str]:
    """A run of letters cut into words, with nothing left out."""
    if is_western(letters):
        return [letters]
    if _run_of(UNSPACED).fullmatch(letters):
        return (_japanese_segmenter() if japanese else _chinese_segmenter())(letters)
    if _run_of(_THAI_LIKE).match(letters):
        return [
            letters[i : i + _THAI_WORD_LENGTH] for i in range(0, len(letters), _THAI_WORD_LENGTH)
        ]
    return [letters]


# These ranges are slow to compile, and most interviews never need them.
@cache
def _run_of(characters: str) -> re.Pattern[str]:
    return re.compile(f"[{characters}]+")


@cache
def _japanese_segmenter() -> Callable[[str], list[str]]:
    from tinysegmenter import TinySegmenter

    segment: Callable[[str], list[str]] = TinySegmenter().tokenize
    return segment


@cache
def _chinese_segmenter() -> Callable[[str], list[str]]:
    from rjieba import cut

    segment: Callable[[str], list[str]] = cut
    return segment
