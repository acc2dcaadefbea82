"""A sentence's words as terms, so that "remove" and "delete" compare as equal."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import tomli

from withme_tui.core.language.tokens import Token, tokenise

_LONGEST_PHRASE = 4


class Term(NamedTuple):
    """A meaning, typed from `start` up to `end`."""

    name: str
    start: int
    end: int
    negated: bool
    sets: frozenset[str] = frozenset()
    """The sets of rivals that it belongs to, such as "database"."""
    period: float = 0
    """For a word such as "weekly", its seconds."""


class _Table(NamedTuple):
    names: dict[tuple[str, ...], str]
    """Each phrase's term, by its stems or by "=" and its very words. Filler has the empty name."""
    sets: dict[str, frozenset[str]]
    one_of: frozenset[str]
    periods: dict[str, float]


def terms_of(tokens: Sequence[Token]) -> Iterator[Term]:
    """The terms in order. A longer phrase wins, and a word in no table stands for its stem."""
    table, words = _table(), [token for token in tokens if token.is_word]
    place = 0
    while place < len(words):
        name, length = _looked_up(words[place : place + _LONGEST_PHRASE], table)
        first, last = words[place], words[place + length - 1]
        if name:
            sets = table.sets.get(name, frozenset())
            negated = first.negated or last.negated
            yield Term(name, first.start, last.end, negated, sets, table.periods.get(name, 0))
        place += length


def is_one_of(rivals: str) -> bool:
    """Whether a job takes just one member of this set."""
    return rivals in _table().one_of


def _looked_up(words: Sequence[Token], table: _Table) -> tuple[str, int]:
    stems, typed = tuple(w.stem for w in words), tuple(w.word for w in words)
    for length in range(len(words), 0, -1):
        for key in (("=", *typed[:length]), stems[:length]):
            if key in table.names:
                return table.names[key], length
    return words[0].stem if words[0].is_keyword else "", 1


@cache
def _table() -> _Table:
    data = tomli.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    names = dict.fromkeys(_keys(data["filler"]), "")
    names |= {key: key[0] for key in _keys(data["telling"])}
    sets: dict[str, frozenset[str]] = {}
    for rivals, lines in [("", data["same"]), *data["one_of"].items(), *data["some_of"].items()]:
        for line in lines:
            keys = _keys(line)
            # The mark keeps "Windows" apart from the stem of "window".
            name = names.get(keys[0]) or "=" + " ".join(keys[0]).lstrip("= ")
            names |= dict.fromkeys(keys, name)
            if rivals:
                sets[name] = sets.get(name, frozenset()) | {rivals}
    for seconds, line in data["periods"].items():
        names |= dict.fromkeys(_keys(line), f"every {seconds}")
    periods = {f"every {seconds}": float(seconds) for seconds in data["periods"]}
    return _Table(names, sets, frozenset(data["one_of"]), periods)


def _keys(phrases: str) -> list[tuple[str, ...]]:
    return [_key(phrase.strip()) for phrase in phrases.split(",")]


def _key(phrase: str) -> tuple[str, ...]:
    # Japanese is looked up as it is written, so that English never loads the segmenter.
    if not phrase.isascii():
        return (phrase,)
    words = [token for token in tokenise(phrase.removeprefix("=")) if token.is_word]
    if phrase.startswith("="):
        return ("=", *(token.word for token in words))
    return tuple(token.stem for token in words)
