"""The tables in `data/`, and turning words into the meanings they list."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import tomli

from withme_tui.core.language.inflect import singular
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.words import STOP_WORDS, stem

_DATA = Path(__file__).parent / "data"
_Inflection = Callable[[str], str]
_Entry = TypeVar("_Entry")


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
    meanings: tuple[str, ...]
    """Those of both sides."""


class Vocabulary:
    """Every table, indexed by meaning.

    It stays in memory for the whole interview, so each string is held once, and the lists under
    a meaning are tuples that meanings share.
    """

    def __init__(self) -> None:
        words, choices = table("words"), table("choices")
        self._unstemmed = frozenset(words["unstemmed"].split())
        self._role_words = {word for line in words["roles"] for word in _split(line)}
        other_roles = sorted(lexicon().actors - self._role_words)
        self._role_words.update(other_roles)
        self._names: dict[str, str] = {}
        self._marks: dict[str, str] = {}
        # In words, and only under a word that opens a phrase of several.
        self._longest: dict[str, int] = {}
        self._strings: dict[str, str] = {}
        self.clashes: list[str] = []
        for mark, line in table("grammar").items():
            for phrase in _split(line):
                self._add(self._marks, self._phrase_key(phrase), mark)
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
        self.sides = self._read_opposites()
        self.sided = frozenset(self.sides)
        self.broader = self._read_kinds()
        self.choices_with: dict[str, tuple[Choice, ...]] = {}
        for choice in self.choices:
            _file_under(self.choices_with, choice.options, (choice,))
        self.alike, verbs = self._read_alike()
        self.verbs = self.actions | verbs
        self.groups = frozenset(self._meanings(words["groups"]))
        self.measured_as = {
            other: name for name, line in words["measured_alike"].items() for other in _split(line)
        }
        self._strings.clear()

    def tokens(self, words: Sequence[str]) -> Iterator[Token]:
        """Lower-case words as meanings, taking the longest phrase at each place.

        >>> [token.name for token in vocabulary().tokens("managers signed off".split())]
        ['manager', 'approve']
        """
        keys = [self._key(word, singular, stem) for word in words]
        start = 0
        while start < len(keys):
            end = min(start + self._longest.get(keys[start], 1), len(keys))
            while not (name := self._listed(key := " ".join(keys[start:end]))) and end > start + 1:
                end -= 1
            is_stop_word = not name and words[start] in STOP_WORDS
            mark = "filler" if is_stop_word else self._marks.get(key, "")
            yield Token(name or key, " ".join(words[start:end]), mark)
            start = end

    def lists(self, word: str) -> bool:
        """Whether a table has this word or phrase."""
        return bool(self._listed(" ".join(self._key(w, singular, stem) for w in word.split())))

    def _read_opposites(self) -> dict[str, tuple[Side, ...]]:
        sides: dict[str, tuple[Side, ...]] = {}
        for name, pair in table("opposites").items():
            first, second = self._define(pair["one"]), self._define(pair["other"])
            both = tuple(first | second)
            for meanings in first, second:
                side = Side(name, meanings is first, pair.get("product_wide", False), both)
                _file_under(sides, meanings, (side,))
        return sides

    def _read_kinds(self) -> dict[str, tuple[str, ...]]:
        broader: dict[str, tuple[str, ...]] = {}
        for section, kinds in table("kinds").items():
            for general, line in kinds.items():
                particulars = self._meanings(line)
                _file_under(broader, particulars, self._meanings(general))
                if section == "rival":
                    self.choices.append(Choice(general, frozenset(particulars), product_wide=False))
        return broader

    def _read_alike(self) -> tuple[dict[str, tuple[str, ...]], set[str]]:
        alike: dict[str, tuple[str, ...]] = {}
        verbs: set[str] = set()
        for section, lines in table("alike").items():
            for meanings in map(self._meanings, lines):
                _file_under(alike, meanings, meanings)
                verbs.update(meanings if section == "verbs" else ())
        return alike, verbs

    def _listed(self, key: str) -> str:
        return self._marks.get(key) or self._names.get(key, "")

    def _key(self, word: str, to_singular: _Inflection, to_stem: _Inflection) -> str:
        if word in self._unstemmed or not word.isascii():
            return word
        noun = to_singular(word)
        if noun in self._unstemmed or (noun.endswith("ly") and not noun.endswith("ply")):
            return noun
        # A manager is not "to manage", nor an accountant an account. The dot keeps them apart.
        return f"{noun}." if noun in self._role_words else to_stem(noun)

    def _phrase_key(self, phrase: str) -> str:
        words = spell_out_symbols(phrase.lower()).replace("-", " ").split()
        # Around the caches, which would keep thousands of words that nobody has typed.
        keys = [self._key(word, singular.__wrapped__, stem.__wrapped__) for word in words]
        if len(keys) > self._longest.get(keys[0], 1):
            self._longest[self._once(keys[0])] = len(keys)
        return self._once(" ".join(keys))

    def _define(self, lines: list[str]) -> frozenset[str]:
        defined = set()
        for phrases in map(_split, lines):
            defined.add(name := self._once(phrases[0]))
            for phrase in phrases:
                self._add(self._names, self._phrase_key(phrase), name)
        return frozenset(defined)

    def _meanings(self, line: str) -> tuple[str, ...]:
        """What the phrases of a line mean. One that no table has yet gets a meaning of its own."""
        keys = map(self._phrase_key, _split(line))
        return tuple({self._listed(key) or self._names.setdefault(key, key) for key in keys})

    def _add(self, entries: dict[str, str], key: str, name: str) -> None:
        if not (listed := self._listed(key)):
            entries[key] = name
        elif entries.get(key) != name:
            self.clashes.append(f"{key}: {name} and {listed}")

    def _once(self, text: str) -> str:
        return self._strings.setdefault(text, text)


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
    return tomli.loads((_DATA / f"{name}.toml").read_text("utf-8"))


def _file_under(
    index: dict[str, tuple[_Entry, ...]], names: Iterable[str], entries: tuple[_Entry, ...]
) -> None:
    for name in names:
        index[name] = tuple(dict.fromkeys(index[name] + entries)) if name in index else entries


def _split(line: str) -> list[str]:
    return [phrase.strip() for phrase in line.split(",")]
