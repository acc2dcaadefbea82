"""Recognising text that says nothing: keyboard mashing, filler and repetition.

Losing a real answer is the worse mistake, so any script other than Latin is trusted, and so is
any sentence with the little words of a known language.
"""

import re
from collections import Counter
from functools import lru_cache

from withme_tui.core.language.inflect import singular
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.language.stems import STOP_WORDS

_FILLER = re.compile(
    r"(?:bla+h*|yadd?a|meh|la|ha|he|lol|foo|bar|baz|qux|xyz|abc|asd|qwe|u+[mh]+|h+m+|er+m*|zz+)+"
    r"|lorem|ipsum|dolor|amet|consectetur|adipiscing|elit|eiusmod|tempor|incididunt|aliqua"
    r"|labore|dolore|magna|enim|minim|veniam|quis|nostrud|ullamco|laboris|nisi|aliquip|commodo"
    r"|consequat|exercitation|sed|ut"
    r"|ほげ|ふが|(\w)\1{3,}"
)
_PLACEHOLDERS = frozenset(("test", "testing", "stuff", "thing", "things"))
_ONE_THING_AGAIN = re.compile(
    r"(?:([^\W\d]{1,3}?)\1{3,}|([ぁ-ん]{1,2})\2{2}|(?:ほげ|ふが|テスト|てすと)+)[.。]?"
)
_ONE_THING_TWICE = re.compile(r"([^aeiouy]{2,3}|asd|qwe)\1+")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
# "erty" and "wert" are left out: they are in "property" and in German.
_KEY_RUNS = frozenset(
    run[i : i + 4] for row in _KEY_ROWS for run in (row, row[::-1]) for i in range(len(row) - 3)
) - {"erty", "wert", "trew"}
_ONE_SOUND = re.compile(r"t?sch|[cstpgkz]h|ck|n[gk]|[scr]z|s[tp]|tz|pf|([^aeiou])\1")
_UNSAYABLE = re.compile(
    r"[^aeiouy]{4}|^[^aeiouy]{3}$|q[^ua]|[bcfghjkmpvwz]x|x[bdgjkmnrvwz]|[cfgvwz]j|j[bcfghvwz]"
)
_VOWEL = re.compile("[aeiouy]")
_LEAST_VOWELS = 0.28
_REPETITIVE = 0.4
_MOST_REPEATS = 3
_UNRECOGNISED_RUN = 5
_LEAST_SAYABLE = 0.65
_LONG_RUN = 18
_MANY_FILLERS = 6
_A_NAME_OR_TWO = 2
_PADDING = frozenset(
    "well basically stuff whatever yeah okay ok anyway honestly literally um uh".split()
)
# These are padding only among other padding, as in "you know, I mean, that kind of thing".
_VERBAL = frozenset("know mean kind sort forth guess right".split())


def is_noise(sentence: Sentence) -> bool:
    """Whether the sentence is gibberish, filler or one thing said over and over."""
    text, found = sentence.text, list(sentence.words)
    if any(token.kind == "code" and len(set(token.word)) > 2 for token in sentence.tokens):
        return False
    if not found:
        return text.isascii() or not text.strip("…。、・！？ ")
    said = [word for word in found if not _is_filler(word)]
    if len(said) * 2 < len(found) and len(set(said) - STOP_WORDS) < 3:
        return True
    if _is_all_padding(found) or sum(map(_is_filler, set(found))) >= _MANY_FILLERS:
        return True
    if (
        found[:2] == ["lorem", "ipsum"]
        or _PLACEHOLDERS.issuperset(found)
        or _ONE_THING_AGAIN.fullmatch(text)
    ):
        return True
    if len(found) > 2 and _is_repetitive(found) and len(set(found) - STOP_WORDS) <= 3:
        return True
    return _is_mashed(text, said)


def counted_words(sentence: Sentence) -> int:
    """How many of a sentence's words count towards uncertainty. Padding does not."""
    text = sentence.text
    said = [word for word in sentence.words if not _is_filler(word)]
    if _has_no_grammar(text, said):
        return 0
    found = [word for word in said if word not in _PADDING and not _is_unsayable(word)]
    said = [word for word in said if word not in _PADDING]
    if len(said) >= _UNRECOGNISED_RUN and len(found) < _LEAST_SAYABLE * len(said):
        return 0
    if _is_repetitive(found):
        return len(set(found))
    if len(found) >= _UNRECOGNISED_RUN and not _looks_like_language(text, found):
        return 0
    return sum(min(times, _MOST_REPEATS) for times in Counter(found).values())


def _is_all_padding(found: list[str]) -> bool:
    return (
        len(_PADDING.intersection(found)) > 1 and not set(found) - STOP_WORDS - _PADDING - _VERBAL
    )


def _has_no_grammar(text: str, found: list[str]) -> bool:
    """A long run of numbers or words with none of the little ones that hold a sentence together."""
    if len(found) > _UNRECOGNISED_RUN and all(
        re.search(r"\d", word) or len(word) > 7 for word in found
    ):
        return sum(bool(re.search(r"\d", word)) for word in found) * 2 > len(found)
    if len(found) < _LONG_RUN or re.search("[,;、，]", text):
        return False
    if re.fullmatch("[ぁ-ん]+", text):
        return True
    if not text.isascii():
        return all(len(word) > 4 for word in found)
    return (
        sum(_is_known(word) and len(word) <= 3 for word in set(found)) < 2 and not text[0].isupper()
    )


@lru_cache(maxsize=1024)
def _is_filler(word: str) -> bool:
    return bool(_FILLER.fullmatch(word)) and not word.isdigit() and not _is_known(word)


def _is_known(word: str) -> bool:
    return word in STOP_WORDS or word in lexicon().known or singular(word) in lexicon().known


def _is_repetitive(found: list[str]) -> bool:
    return len(set(found)) <= _REPETITIVE * len(found)


@lru_cache(maxsize=1024)
def _is_unsayable(word: str) -> bool:
    if not (word.isascii() and word.isalpha()) or _is_known(word):
        return False
    return (
        any(word[i : i + 4] in _KEY_RUNS for i in range(len(word) - 3))
        or (len(word) > 2 and not _VOWEL.search(word))
        or bool(_UNSAYABLE.search(_ONE_SOUND.sub("t", word)))
    )


def _follows_the_keyboard(word: str) -> bool:
    """Whether it runs along a row of keys, or is long and stays on the middle one."""
    runs = any(word[i : i + 4] in _KEY_RUNS for i in range(len(word) - 3))
    on_one_row = len(word) > 4 and set(word) <= set(_KEY_ROWS[1]) and _is_unsayable(word)
    return not _is_known(word) and (runs or on_one_row or bool(_ONE_THING_TWICE.fullmatch(word)))


def _is_mashed(text: str, found: list[str]) -> bool:
    # Short capitals are acronyms, which need no vowels.
    acronyms = {word.lower() for word in re.findall(r"\b[A-Z]{2,5}s?\b", text)}
    plain = [
        word
        for word in found
        if word.isascii() and word.isalpha() and (word not in acronyms or word in _KEY_RUNS)
    ]
    if not plain or len(plain) * 2 < len(found):
        return False
    if len(found) <= _A_NAME_OR_TWO or "," in text[:-1]:
        # Tools and bodies have names such as "sqlx" and "hmrc", so only the keyboard tells.
        return all(map(_follows_the_keyboard, plain))
    unsayable = sum(map(_is_unsayable, plain))
    known = sum(_is_known(word) and len(word) > 2 for word in plain)
    if known or len(plain) < len(found) - 1 or not text.isascii():
        return unsayable * 2 > len(found) and unsayable > 2 * known
    letters = "".join(plain)
    few_vowels = len(letters) > 15 and len(_VOWEL.findall(letters)) < _LEAST_VOWELS * len(letters)
    return unsayable * 3 > len(found) or (few_vowels and unsayable > 0)


def _looks_like_language(text: str, found: list[str]) -> bool:
    return (
        not text.isascii()
        or any(_is_known(word) or word[0].isdigit() for word in found)
        or bool(re.search(r", |\w [A-Z]", text))
        or text[0].isupper()
    )
