"""Cutting text into words, in scripts with and without spaces."""

import re
import textwrap
import threading
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import Stemmer

from withme_tui.core.language.clean import straighten

_KANA = "\u3040-\u30fa\u30fc-\u30ff\uff66-\uff9f"
_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
# `\w` leaves out combining marks, which would split Hindi, Thai and Arabic words apart.
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e"
_LETTER = rf"(?:[^\W{_KANA}{_HAN}]|[{_MARKS}])"
_SPACED_WORD = r"{0}+(?:(?:['./@-]|(?<=\d)[,:](?=\d)){0}+)*"
_ASCII_WORD = re.compile(_SPACED_WORD.format(r"\w"))
# Thai and Lao have no spaces and no segmenter here, so their words are estimated by length.
_THAI_LIKE, _THAI_WORD_LENGTH = "\u0e00-\u0eff", 5
_HIRAGANA, _LONGEST_PARTICLE = "\u3040-\u309f", 3
# Characters of Japanese writing that Chinese does not use, for text with no kana in it.
_JAPANESE_ONLY = "込働畑峠枠図売営験検単関発様処帳続読変対済円駅県歳"

STOP_WORDS = frozenset(
    """a about above actually after again all also am an and any anything are aren't as at be
    because been before being below between both but by can can't cannot could did didn't do does
    doesn't doing don't down during each either else etc even ever every for from get gets go going
    got had has have having he he's her here him his how i i'd i'll i'm i've if in into is isn't it
    it'll it's its just let like lot may me might more most much must my need needs no nor not now
    of off on once one only or other our out over own please quite rather really same shall she
    she's should so some something such than that that's the their them then there there's these
    they they'd they'll they're thing things this those through to too under until up us very want
    wants was we we'd we'll we're we've well were what what's when where whether which while who
    whom whose why will with won't would yes yet you you'd you'll you're your able""".split()
)

# Its own cache is off, because `stem` has one.
_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def is_japanese(text: str) -> bool:
    """Whether the text has kana, or characters that only Japanese uses."""
    return not text.isascii() and bool(_run_of(_KANA + _JAPANESE_ONLY).search(text))


def is_unspaced(text: str) -> bool:
    """Whether the text has any Japanese or Chinese in it."""
    return not text.isascii() and bool(_run_of(_KANA + _HAN).search(text))


def words(text: str) -> list[str]:
    """The words of a text in lower case, without punctuation.

    >>> words("Don’t e-mail 4,000 people.")
    ["don't", 'e-mail', '4,000', 'people']
    >>> words("我想做一个预约系统")
    ['我', '想', '做', '一个', '预约', '系统']
    """
    folded = straighten(unicodedata.normalize("NFKC", text)).lower()
    if folded.isascii():
        return _ASCII_WORD.findall(folded)
    japanese = is_japanese(folded)
    found: list[str] = []
    for match in _any_word().finditer(folded):
        if match["unspaced"]:
            found += (_japanese_segmenter() if japanese else _chinese_segmenter())(match[0])
        elif _run_of(_THAI_LIKE).match(match[0]):
            found += textwrap.wrap(match[0], _THAI_WORD_LENGTH)
        else:
            found.append(match[0])
    return found


def spaced_words(text: str) -> list[str]:
    """Words as the two formulas see them: whatever stands between spaces, in lower case.

    >>> spaced_words("Who - or what? 预约系统")
    ['who', '-', 'or', 'what?', '预约', '系统']
    """
    if not is_unspaced(text):
        return text.lower().split()
    return [
        word
        for chunk in text.lower().split()
        for word in (words(chunk) if is_unspaced(chunk) else [chunk])
    ]


def count_words(text: str) -> int:
    """How many words the formulas count in a text.

    >>> count_words("Our two receptionists, nobody else.")
    5
    """
    return len(spaced_words(text))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The part that the inflections of a lower-case English word share.

    >>> stem("booked") == stem("bookings")
    True
    """
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def keywords(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order, with repeats.

    >>> keywords("We want to book the rooms.")
    ['book', 'room']
    """
    return [stem(word) for word in words(text) if word not in STOP_WORDS and not _is_particle(word)]


def _is_particle(word: str) -> bool:
    is_short = len(word) <= _LONGEST_PARTICLE
    return is_short and not word.isascii() and bool(_run_of(_HIRAGANA).fullmatch(word))


# These ranges are slow to compile, and most interviews never need them.
@cache
def _run_of(characters: str) -> re.Pattern[str]:
    return re.compile(f"[{characters}]+")


@cache
def _any_word() -> re.Pattern[str]:
    return re.compile(f"(?P<unspaced>[{_KANA}{_HAN}]+)|{_SPACED_WORD.format(_LETTER)}")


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
