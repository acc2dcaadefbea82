"""The tokeniser. Every token knows where it stands in the text, so it can be quoted."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from withme_tui.core.language.clean import fold
from withme_tui.core.language.scripts import (
    COMBINING,
    UNSPACED,
    is_japanese,
    is_particle,
    is_western,
    segmented,
)
from withme_tui.core.language.stems import STOP_WORDS, stem

Kind = Literal["word", "code", "pause", "mark"]

_CODE = r"`[^`\n]{1,300}`"
_URL = r"(?:https?://|www\.)[!#-;=?-~]{0,2000}[\w/=#]"
# What makes "--write", "-5", "#fff", "£40", "~/notes" and ".env" more than a word.
_PREFIX = r"(?<![\w./-])(?:--?|~/|\.{1,2}/|[/.#@])|[$£€¥]"
_JOINER = r"['./@&\\-]|:\\|/\.|(?<=\d)[,:](?=\d)"
_PAUSE = r"[,;:()—–|…、。→・]|[-=]>|-{2,}|(?<!\S)-(?!\S)|[.!?]+"
_QUOTATION = re.compile(
    r"""(?<!\d)"[^"]{1,300}"|(?<![\w'])'(?=\w)(?:[^']|(?<=\w)'(?=\w)){1,120}'(?!\w)|[「『][^」』]{1,300}[」』]"""
)
_HELPERS = "do does did is are was were has have had should would could must need might ought"
# Each contraction, with the two words it stands for and the length of the second as typed.
_CONTRACTIONS: dict[str, tuple[str, str, int]] = {
    typed: (first, second, length)
    for short, first, ending, second in (
        *((word, word, "n't", "not") for word in _HELPERS.split()),
        ("can", "can", "'t", "not"),
        ("wo", "will", "n't", "not"),
        ("sha", "shall", "n't", "not"),
        ("ai", "is", "n't", "not"),
        ("can", "can", "not", "not"),
        ("i", "i", "'m", "am"),
        ("i", "i", "'ve", "have"),
        *((word, word, "'re", "are") for word in ("you", "they")),
        *((word, word, "'s", "is") for word in ("that", "there", "what", "he", "she", "who")),
    )
    for typed, length in (
        (short + ending, len(ending)),
        (short + ending.replace("'", ""), len(ending.replace("'", ""))),
    )
} | {
    **{f"{word}'s": (word, "is", 2) for word in "it here where how nobody nothing".split()},
    "no one's": ("nobody", "is", 2),
    "let's": ("let", "us", 2),
}
_ENDINGS = {"ll": "will", "d": "would", "re": "are", "ve": "have"}
# Without their apostrophe these are words too, so they are contractions only before a verb.
_BEFORE_A_VERB = re.compile(
    r"(?:(?<![\w-] )|(?<=but |and )|(?<=so ))\b(?:id|ill)"
    r"(?= (?:like|love|want|rather|prefer|say|need|be|have|do|use|go|just|also|probably|never)\b)"
)
_NOBODY = ("no one", "no-one", "noone")


class Token(NamedTuple):
    """A word or a mark, typed as `text` from `start` up to `end`. A contraction is two tokens."""

    text: str
    start: int
    end: int
    word: str
    """In lower case and spelled out: the two halves of "Won't" are "will" and "not"."""
    stem: str
    kind: Kind
    is_keyword: bool
    quoted: bool = False
    """It stands inside quotation marks or backticks, so it is mentioned and not meant."""
    negated: bool = False
    """It is part of what the sentence denies."""
    denies: bool = False
    """It is the "not", "no" or "without" that does so."""

    @property
    def is_word(self) -> bool:
        return self.kind in ("word", "code")


def tokenise(text: str) -> list[Token]:
    """
    >>> [token.word for token in tokenise("Don’t run `rm -rf` or C++ with --write, n/a.")]
    ['do', 'not', 'run', 'rm -rf', 'or', 'c++', 'with', '--write', ',', 'n/a', '.']
    >>> [token.word for token in tokenise("我想做一个预约系统")]
    ['我', '想', '做', '一个', '预约', '系统']
    """
    folded = fold(text)
    japanese = is_japanese(folded)
    tokens: list[Token] = []
    for match in _token_pattern(is_western(folded)).finditer(folded):
        start, end = match.span()
        if match.lastgroup in ("word", "unspaced"):
            is_contraction = match[0] in ("id", "ill") and bool(_BEFORE_A_VERB.match(folded, start))
            for word, length, root, is_keyword in _words(match[0], japanese, is_contraction):
                end = start + length
                tokens.append(Token(text[start:end], start, end, word, root, "word", is_keyword))
                start = end
        elif match.lastgroup == "code":
            code = match[0].strip("`")
            tokens.append(Token(text[start:end], start, end, code, code, "code", True, True))
        else:
            kind: Kind = "pause" if match.lastgroup == "pause" else "mark"
            tokens.append(Token(text[start:end], start, end, match[0], match[0], kind, False))
    quoted = {place for span in _quotations(folded) for place in span}
    return (
        [t._replace(quoted=True) if t.start in quoted else t for t in tokens] if quoted else tokens
    )


def spelled_out(written: str) -> list[str]:
    """The words of a pattern's or a cue's word. There are thousands, and most are plain."""
    if written.isalpha() and written.isascii() and written.islower():
        return [word for word, _ in _spelled_out(written, japanese=False)]
    return [token.word for token in tokenise(written)]


def _quotations(folded: str) -> Iterator[range]:
    for match in _QUOTATION.finditer(folded):
        # Marks round the whole sentence only say that somebody said it.
        if len(match[0]) < len(folded.rstrip(" .。")):
            yield range(match.start() + 1, match.end() - 1)


@lru_cache(maxsize=20_000)
def _words(
    typed: str, japanese: bool, is_contraction: bool
) -> tuple[tuple[str, int, str, bool], ...]:
    """The words in a run of letters, each with its typed length, its stem and its weight."""
    found = [("i", 1), (_ENDINGS[typed[1:]], len(typed) - 1)] if is_contraction else None
    return tuple(
        (word, length, stem(word), word not in STOP_WORDS and not is_particle(word))
        for word, length in found or _spelled_out(typed, japanese)
    )


def _spelled_out(typed: str, japanese: bool) -> list[tuple[str, int]]:
    if typed in _CONTRACTIONS:
        first, second, length = _CONTRACTIONS[typed]
        return [(first, len(typed) - length), (second, length)]
    if typed in _NOBODY:
        return [("nobody", len(typed))]
    first, _, ending = typed.rpartition("'")
    if first and ending in _ENDINGS:
        return [(first, len(first)), (_ENDINGS[ending], len(ending) + 1)]
    return [(unicodedata.normalize("NFKC", w), len(w)) for w in segmented(typed, japanese)]


# The ranges of other scripts are slow to compile, and most interviews never need them.
@cache
def _token_pattern(western: bool) -> re.Pattern[str]:
    letter = r"\w" if western else rf"(?:[^\W{UNSPACED}]|[{COMBINING}])"
    word = rf"(?:{_PREFIX})?{letter}++(?:(?:{_JOINER}){letter}++)*+(?:\+\+|#(?!\w)|%)?"
    unspaced = "" if western else f"|(?P<unspaced>[{UNSPACED}]+)"
    return re.compile(
        rf"(?P<code>{_CODE})|(?P<word>no one(?:'s)?(?![\w-])|{_URL}|{word}){unspaced}"
        rf"|(?P<pause>{_PAUSE})|\S"
    )
