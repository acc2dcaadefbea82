"""The tables in `data/`, and turning words into the meanings they list."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from withme_tui.core.language.inflect import singular
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.words import STOP_WORDS, stem

_DATA = Path(__file__).parent / "data"


class Token(NamedTuple):
    """A word or phrase. `mark` is its job from grammar.toml, or "" when it names something."""

    name: str
    typed: str
    mark: str = ""


class Choice(NamedTuple):
    """A set of alternatives, such as the operating systems."""

    name: str
    options: frozenset[str]
    product_wide: bool


class Side(NamedTuple):
    """One side of a pair of opposites."""

    pair: str
    is_first: bool
    product_wide: bool
    meanings: frozenset[str]
    """Those of both sides."""


class Vocabulary:
    """Every table, indexed by meaning."""

    def __init__(self) -> None:
        words, choices = table("words"), table("choices")
        self._unstemmed = frozenset(words["unstemmed"].split())
        self._role_words = {word for line in words["roles"] for word in _split(line)}
        other_roles = sorted(lexicon().actors - self._role_words)
        self._role_words.update(other_roles)
        self._phrases: dict[tuple[str, ...], tuple[str, str]] = {}
        self._longest: dict[str, int] = {}
        self.clashes: list[str] = []
        for mark, line in table("grammar").items():
            for phrase in _split(line):
                self._add(phrase, mark, mark)
        self.actions = self._define(words["actions"])
        self.roles = self._define(words["roles"])
        self.cases = self._define(words["cases"])
        self.magnitudes = self._define(words["magnitudes"])
        self.mishaps = self._define(words["mishaps"])
        self.packaging = self._define(words["packaging"])
        self._define(words["things"])
        self.choices = [
            Choice(name, self._define(choice["options"]), choice.get("product_wide", False))
            for name, choice in choices.items()
        ]
        self.options = frozenset[str]().union(*(choice.options for choice in self.choices))
        self.set_names = self._define([c["called"] for c in choices.values() if "called" in c])
        self.roles |= self._define([role for role in other_roles if not self.lists(role)])
        self.sides: dict[str, list[Side]] = defaultdict(list)
        for name, pair in table("opposites").items():
            product_wide = pair.get("product_wide", False)
            first, second = self._define(pair["one"]), self._define(pair["other"])
            for meaning in first | second:
                side = Side(name, meaning in first, product_wide, first | second)
                self.sides[meaning].append(side)
        self.sided = frozenset(self.sides)
        self.broader: dict[str, set[str]] = defaultdict(set)
        for section, kinds in table("kinds").items():
            for general, line in kinds.items():
                particulars = self._meanings(line)
                for particular in particulars:
                    self.broader[particular] |= self._meanings(general)
                if section == "rival":
                    self.choices.append(Choice(general, particulars, product_wide=False))
        alike = table("alike")
        self.verbs = self.actions.union(*map(self._meanings, alike["verbs"]))
        self.alike: dict[str, set[str]] = defaultdict(set)
        for meanings in map(self._meanings, alike["verbs"] + alike["things"]):
            for meaning in meanings:
                self.alike[meaning] |= meanings
        self.groups = self._meanings(words["groups"])
        self.measured_as = {
            other: name for name, line in words["measured_alike"].items() for other in _split(line)
        }

    def tokens(self, words: Sequence[str]) -> Iterator[Token]:
        """Lower-case words as meanings, taking the longest phrase at each place.

        >>> [token.name for token in vocabulary().tokens("managers signed off".split())]
        ['manager', 'approve']
        """
        keys = tuple(map(self._key, words))
        start = 0
        while start < len(keys):
            end = min(start + self._longest.get(keys[start], 1), len(keys))
            while end > start + 1 and keys[start:end] not in self._phrases:
                end -= 1
            unlisted = keys[start], "filler" if words[start] in STOP_WORDS else ""
            name, mark = self._phrases.get(keys[start:end], unlisted)
            yield Token(name, " ".join(words[start:end]), mark)
            start = end

    def lists(self, word: str) -> bool:
        """Whether a table has this word or phrase."""
        return tuple(map(self._key, word.split())) in self._phrases

    def _key(self, word: str) -> str:
        if word in self._unstemmed or not word.isascii():
            return word
        noun = singular(word)
        if noun.endswith("ly") and not noun.endswith("ply"):
            return noun
        # A manager is not "to manage", nor an accountant an account. The dot keeps them apart.
        return f"{noun}." if noun in self._role_words else stem(noun)

    def _define(self, lines: list[str]) -> frozenset[str]:
        for line in lines:
            phrases = _split(line)
            for phrase in phrases:
                self._add(phrase, phrases[0], "")
        return frozenset(_split(line)[0] for line in lines)

    def _meanings(self, line: str) -> frozenset[str]:
        """What the phrases of a line mean. One that no table has yet gets a meaning of its own."""
        found = set()
        for phrase in _split(line):
            keys = self._keys(phrase)
            if keys not in self._phrases:
                self._add(phrase, " ".join(keys), "")
            found.add(self._phrases[keys][0])
        return frozenset(found)

    def _keys(self, phrase: str) -> tuple[str, ...]:
        return tuple(map(self._key, spell_out_symbols(phrase.lower()).replace("-", " ").split()))

    def _add(self, phrase: str, name: str, mark: str) -> None:
        keys = self._keys(phrase)
        if self._phrases.setdefault(keys, (name, mark)) != (name, mark):
            self.clashes.append(f"{phrase}: {name} and {self._phrases[keys][0]}")
        self._longest[keys[0]] = max(self._longest.get(keys[0], 0), len(keys))


@cache
def vocabulary() -> Vocabulary:
    """The tables, read on first use."""
    return Vocabulary()


def spell_out_symbols(text: str) -> str:
    """Keep the names that would lose their symbols when cut into words.

    >>> spell_out_symbols("c++ or c#")
    'cplusplus or csharp'
    """
    return text.replace("c++", "cplusplus").replace("c#", "csharp")


def table(name: str) -> dict[str, Any]:
    """One of the files in `data/`."""
    return tomllib.loads((_DATA / f"{name}.toml").read_text("utf-8"))


def _split(line: str) -> list[str]:
    return [phrase.strip() for phrase in line.split(",")]
