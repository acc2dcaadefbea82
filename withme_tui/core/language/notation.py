"""Reading the notation that patterns.py describes."""

import re
from collections import deque
from collections.abc import Iterable, Mapping
from functools import lru_cache

from withme_tui.core.language import matching
from withme_tui.core.language.inflect import singular
from withme_tui.core.language.matching import (
    Amount,
    Choice,
    Edge,
    Gap,
    OneOf,
    Part,
    Row,
    Test,
    Word,
)
from withme_tui.core.language.places import (
    AMOUNTS,
    ANY_WORD,
    NUMBER,
    PAUSE,
    WORD_CLASSES,
    written_places,
)
from withme_tui.core.language.stems import STOP_WORDS, stem

_SYMBOL = re.compile(r"\s+|\{\w+:|\)\+|[(){}|?]|![<>]?|[&+~]|[^\s(){}|?]+")
_GAP = re.compile(r"(\.{2,3})(\d*)")
_NO_ONE = re.compile(r"\bno[ -]one\b")
_ENDING = re.compile(r"e?[sd]?|[bdgmnptk]?(?:ed|ing|er|est)s?|l?y|ful|i(?:es|ed|er)")
_SHORT_GAP = 3
# How many words and choices are remembered, so that neighbouring patterns share them.
_KEPT = 256
_INFLECTED = ("ing", "ed", "s", "ly", "ion", "al", "ity")
# "Willing" is no form of "will", nor "evening" of "even".
_UNINFLECTED = STOP_WORDS - frozenset("get go let like need want thing lot".split())
_FIXED: dict[str, Part] = {
    "^": matching.Start(),
    "$": Test(lambda layout, at: at == len(layout.places)),
    "?": Test(lambda layout, _: layout.asks),
    **{key: OneOf([(key,)]) for key in (PAUSE, NUMBER)},
    ANY_WORD: matching.WholeWord(ANY_WORD),
}


class Classes:
    """Named sets of wordings, for patterns to use as `@name`.

    A class is a string of members with spaces between them, or a list of patterns. With
    `inflected=False`, a word matches only its singular and its plural.
    """

    def __init__(self, members: Mapping[str, str | Iterable[str]], inflected: bool = True) -> None:
        self._members, self._inflected = members, inflected
        self._parsed: dict[str, Part] = {}

    def parse(self, pattern: str) -> Part:
        symbols = deque(_SYMBOL.findall(_NO_ONE.sub("nobody", pattern)))
        part = self._row(symbols)
        if symbols:
            raise ValueError(f"The pattern {pattern!r} has a stray {symbols[0]!r}.")
        return part

    def _row(self, symbols: deque[str], in_group: bool = False) -> Part:
        parts: list[Part] = []
        while symbols and symbols[0] not in (")", ")+", "}", "|"):
            if symbols[0].isspace():
                symbols.popleft()
            else:
                parts.append(self._part(symbols, in_group))
        return parts[0] if len(parts) == 1 else Row(parts)

    def _part(self, symbols: deque[str], in_group: bool) -> Part:
        mark = symbols.popleft() if symbols[0] in ("!", "!<", "!>", "&", "+", "~") else ""
        options = [self._atom(symbols)]
        while not in_group and symbols and symbols[0] == "|":
            symbols.popleft()
            options.append(self._atom(symbols))
        part = _marked(mark, _any_of(options))
        if symbols and symbols[0] == "?":
            symbols.popleft()
            return matching.Maybe(part)
        return part

    def _atom(self, symbols: deque[str]) -> Part:
        if not symbols or symbols[0].isspace():
            raise ValueError("A pattern has a `|` or a mark with no word after it.")
        symbol = symbols.popleft()
        if symbol[0] not in "({":
            if symbol[0] != "@":
                return self._word(symbol)
            if symbol not in self._parsed:
                self._parsed[symbol] = self._word(symbol)
            return self._parsed[symbol]
        options = [self._row(symbols, in_group=symbol == "(")]
        while symbols and symbols[0] == "|":
            symbols.popleft()
            options.append(self._row(symbols, in_group=True))
        if not symbols:
            raise ValueError(f"A pattern never closes its {symbol!r}.")
        closing, part = symbols.popleft(), _any_of(options)
        if closing == "}":
            return Row([Edge(symbol[1:-1]), part, Edge(symbol[1:-1])])
        return matching.Repeat(part) if closing == ")+" else part

    def _word(self, written: str) -> Part:
        if written in _FIXED:
            return _FIXED[written]
        if gap := _GAP.fullmatch(written):
            is_free = gap[1] == "..."
            return Gap(int(gap[2]) if gap[2] else None if is_free else _SHORT_GAP, is_free)
        if "-" in written.strip("-"):
            return Row([self._atom(deque([word])) for word in written.split("-") if word])
        if written[0] == "@":
            return self._class(written[1:])
        return _phrase(written, self._inflected)

    def _class(self, name: str) -> Part:
        listed = self._members.get(name, ())
        options = [self.parse(m) for m in (listed.split() if isinstance(listed, str) else listed)]
        if name in AMOUNTS or name in WORD_CLASSES:
            options.append((Amount if name in AMOUNTS else _plain)(f"@{name}"))
        if not options:
            raise ValueError(f"A pattern uses the class @{name}, which has no members.")
        return _any_of(options)


@lru_cache(maxsize=_KEPT)
def _phrase(written: str, inflected: bool) -> Part:
    """A written word, which may be several places: "can't", "n/a" or "予約"."""
    if written[-1] == "+" and written[:-1].isalpha():
        return matching.starting(written[:-1], _ENDING)
    words = written_places(written.strip("=*"))
    if not words:
        raise ValueError(f"{written!r} in a pattern is no word.")
    parts: list[Part] = [_plain(_key(word, inflected)) for word in words]
    if written[0] == "=":
        parts = [Word(word, word.__eq__) for word in words]
    if written[-1] == "*":
        parts[-1] = matching.starting(words[-1])
    return parts[0] if len(parts) == 1 else Row(parts)


@lru_cache(maxsize=_KEPT)
def _plain(key: str) -> Part:
    return OneOf([(key,)])


def _key(word: str, inflected: bool) -> str:
    is_plain = word.isascii() and word.isalpha() and not word.endswith(_INFLECTED)
    if not inflected:
        return singular(word)
    return f"~{stem(word)}" if is_plain and word not in _UNINFLECTED else word


def _any_of(options: list[Part]) -> Part:
    return options[0] if len(options) == 1 else _choice(*options)


@lru_cache(maxsize=_KEPT)
def _choice(*options: Part) -> Part:
    """The same choice is written in many patterns, and is built once."""
    words = [option.firsts for option in options if isinstance(option, OneOf)]
    if len(words) < 2:
        return Choice(options)
    others = [option for option in options if not isinstance(option, OneOf)]
    return Choice([OneOf(words), *others]) if others else OneOf(words)


def _marked(mark: str, part: Part) -> Part:
    match mark:
        case "!":
            return matching.Absent(part)
        case "!>":
            return matching.not_before(part)
        case "!<":
            return matching.not_after(part)
        case "&":
            return matching.Elsewhere(part)
        case "+":
            return matching.Only(part, lambda token: not token.negated and not token.quoted)
        case "~":
            return matching.Only(part, lambda token: token.negated)
    return part
