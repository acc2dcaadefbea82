"""The parts that a pattern is built from.

Each part takes every way of matching so far, keyed by the place it has reached, and moves them all
on at once. Nothing backtracks, so time grows with the sentence's length and no faster.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property

from withme_tui.core.language.places import ANY_WORD, PAUSE, SHORTEST_PREFIX, START, Layout
from withme_tui.core.language.stems import STOP_WORDS
from withme_tui.core.language.tokens import Token

Trail = tuple[int, tuple[int, ...], tuple[tuple[str, int], ...]]
"""Where a match began, the places that its words fill, and the edges of its named parts."""
Ways = dict[int, Trail]
Keys = frozenset[str] | tuple[str, ...]
"""There are thousands of these, and a few keys take a fifth of the room in a tuple."""

# The longest phrase that `!<` looks back over, and the most rounds of `( )+`.
_LOOK_BACK, _MOST_REPEATS = 6, 50
_FEW_KEYS = 12
_EVERYWHERE = STOP_WORDS | {ANY_WORD, PAUSE, "@plural", "@determiner", "@preposition"}


class Part:
    """One part of a pattern."""

    firsts: Keys | None = None
    """The keys of which its first place has one, if it must begin with a word."""
    needs: tuple[Keys, ...] = ()
    """A sentence that lacks all the keys in any of these cannot match. The rarest is first."""

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        raise NotImplementedError

    def search(self, layout: Layout) -> Ways:
        """Every place where a match ends, wherever it began."""
        if any(map(layout.keys.isdisjoint, self.needs)):
            return {}
        starts: Sequence[int] = range(len(layout.places) + 1)
        if self.firsts == Start.firsts:
            starts = [0]
        elif self.firsts is not None:
            lacks = layout.keys.intersection(self.firsts).isdisjoint
            starts = [at for at, place in enumerate(layout.places) if not lacks(place.keys)]
            starts += [0] if START in self.firsts else []
        return self.advance(layout, {start: (start, (), ()) for start in starts})


class Word(Part):
    """One place that has a key, and perhaps passes a further test of its word."""

    def __init__(self, key: str, test: Callable[[str], bool] | None = None) -> None:
        self._key, self._test = key, test
        self.firsts = (key,)
        self.needs = (self.firsts,)

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        places, test = layout.places, self._test
        return {
            at + 1: (start, (*filled, at), names)
            for at, (start, filled, names) in ways.items()
            if at < len(places)
            and self._key in places[at].keys
            and (not test or test(places[at].word))
        }


class OneOf(Part):
    """One place that has any of some keys. Most choices are of single words."""

    firsts: Keys

    def __init__(self, keys: Iterable[Keys]) -> None:
        self.firsts = _union(keys)
        self.needs = (self.firsts,)

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        places, lacks = layout.places, layout.keys.intersection(self.firsts).isdisjoint
        return {
            at + 1: (start, (*filled, at), names)
            for at, (start, filled, names) in ways.items()
            if at < len(places) and not lacks(places[at].keys)
        }


@cache
def starting(prefix: str, ending: re.Pattern[str] | None = None) -> Word:
    """Any word that starts this way, and perhaps must then have one of some endings."""
    key = prefix[:SHORTEST_PREFIX] + "*" if len(prefix) >= SHORTEST_PREFIX else ANY_WORD
    return Word(
        key,
        lambda word: (
            word.startswith(prefix) and (not ending or bool(ending.fullmatch(word, len(prefix))))
        ),
    )


class WholeWord(Word):
    """A word to its end, however many parts it has."""

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        ends, places = layout.token_ends, layout.places
        reached: Ways = {}
        for at, trail in super().advance(layout, ways).items():
            end = ends[places[at - 1].token]
            if end not in reached or _is_better(trail, reached[end]):
                reached[end] = trail
        return reached


class Amount(Word):
    """An amount of some kind, however many words it takes."""

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        return {layout.amount_ends[at - 1]: t for at, t in super().advance(layout, ways).items()}


class Row(Part):
    """Parts, one after another."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self._parts = tuple(parts)
        self.firsts = next((p.firsts for p in parts if not isinstance(p, Edge | Test)), None)
        self.needs = tuple(sorted({keys for part in parts for keys in part.needs}, key=_commonness))

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        for part in self._parts:
            if not (ways := part.advance(layout, ways)):
                break
        return ways


class Choice(Part):
    """Any one of several parts. They are looked up by first word, so there can be thousands."""

    def __init__(self, options: Sequence[Part]) -> None:
        self._options = tuple(options)
        self._others = tuple(option for option in options if option.firsts is None)
        if not self._others:
            self.firsts = _union(option.firsts or () for option in options)
        if all(option.needs for option in options):
            needed = _union(option.needs[0] for option in options)
            self.needs = (self.firsts if self.firsts and needed == self.firsts else needed,)

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        tried: dict[Part, Ways] = dict.fromkeys(self._others, ways)
        for at, trail in ways.items():
            keys = layout.places[at].keys if at < len(layout.places) else ()
            for key in keys if at else (START, *keys):
                for option in self._by_key.get(key, ()):
                    tried.setdefault(option, {})[at] = trail
        reached: Ways = {}
        for option, own in tried.items():
            if not any(map(layout.keys.isdisjoint, option.needs)):
                _merge(reached, option.advance(layout, own))
        return reached

    @cached_property
    def _by_key(self) -> dict[str, tuple[Part, ...]]:
        by_key: dict[str, tuple[Part, ...]] = {}
        for option in self._options:
            for key in option.firsts or ():
                by_key[key] = (*by_key.get(key, ()), option)
        return by_key


class Maybe(Part):
    """A part that may be missing."""

    def __init__(self, part: Part) -> None:
        self._part = part

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        reached = dict(ways)
        _merge(reached, self._part.advance(layout, ways))
        return reached


class Repeat(Part):
    """A part once or more."""

    def __init__(self, part: Part) -> None:
        self._part, self.firsts, self.needs = part, part.firsts, part.needs

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        reached: Ways = {}
        for _ in range(_MOST_REPEATS):
            if not (ways := self._part.advance(layout, ways)):
                break
            _merge(reached, ways)
        return reached


class Gap(Part):
    """Up to so many words, or any number of them. The nearest way to a place wins."""

    def __init__(self, most: int | None, crosses_pauses: bool) -> None:
        self._most, self._crosses_pauses = most, crosses_pauses

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        places, reached = layout.places, dict(ways)
        for start, trail in ways.items():
            for at in range(start, len(places)):
                is_far = (
                    self._most is not None and places[at].token - places[start].token >= self._most
                )
                if (
                    is_far
                    or at + 1 in ways
                    or (places[at].word == PAUSE and not self._crosses_pauses)
                ):
                    break
                reached[at + 1] = trail
        return reached


class Start(Part):
    """The start of the sentence."""

    firsts = (START,)

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        return {0: ways[0]} if 0 in ways else {}


class Test(Part):
    """A condition on the place reached. It takes up no words, and needs some keys `to_fail`."""

    def __init__(self, holds: Callable[[Layout, int], bool], to_fail: Sequence[Keys] = ()) -> None:
        self._holds, self._to_fail = holds, to_fail

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        if any(map(layout.keys.isdisjoint, self._to_fail)):
            return ways
        return {at: trail for at, trail in ways.items() if self._holds(layout, at)}


def not_before(part: Part) -> Test:
    return Test(lambda layout, at: not part.advance(layout, {at: (at, (), ())}), part.needs)


def not_after(part: Part) -> Test:
    def holds(layout: Layout, at: int) -> bool:
        behind = range(max(0, at - _LOOK_BACK), at)
        return at not in part.advance(layout, {start: (start, (), ()) for start in behind})

    return Test(holds, part.needs)


class Absent(Part):
    """A part that stands nowhere in the sentence."""

    def __init__(self, part: Part) -> None:
        self._part = part

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        return {} if self._part.search(layout) else ways


class Elsewhere(Part):
    """A part that stands anywhere in the sentence, in words that the match has not used."""

    def __init__(self, part: Part) -> None:
        self._part, self.needs = part, part.needs

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        found = sorted(filled for _, filled, _ in self._part.search(layout).values())
        reached: Ways = {}
        for at, (start, filled, names) in ways.items():
            other = next((other for other in found if set(other).isdisjoint(filled)), None)
            if other is not None:
                reached[at] = (start, filled + other, names)
        return reached


class Only(Part):
    """A part whose last word, or every word, is of some sort."""

    def __init__(self, part: Part, holds: Callable[[Token], bool]) -> None:
        self._part, self._holds = part, holds
        self.firsts, self.needs = part.firsts, part.needs

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        return {
            at: trail
            for at, trail in self._part.advance(layout, ways).items()
            if at and self._holds(layout.tokens[layout.places[at - 1].token])
        }


class Edge(Part):
    """Where a named part begins or ends."""

    def __init__(self, name: str) -> None:
        self._name = name

    def advance(self, layout: Layout, ways: Ways) -> Ways:
        return {
            at: (s, filled, (*names, (self._name, at))) for at, (s, filled, names) in ways.items()
        }


def _merge(reached: Ways, more: Ways) -> None:
    for at, trail in more.items():
        if at not in reached or _is_better(trail, reached[at]):
            reached[at] = trail


def _is_better(trail: Trail, known: Trail) -> bool:
    """Of two ways to one place, the one that began first and filled most is kept."""
    return (trail[0], -len(trail[1])) < (known[0], -len(known[1]))


def _union(sets: Iterable[Keys]) -> Keys:
    keys = {key for keys in sets for key in keys}
    return tuple(sorted(keys)) if len(keys) <= _FEW_KEYS else _shared(frozenset(keys))


@cache
def _shared(keys: frozenset[str]) -> frozenset[str]:
    """One copy of a set, however many patterns use the same class of words."""
    return keys


def _commonness(keys: Keys) -> tuple[int, int]:
    return len(_EVERYWHERE.intersection(keys)), len(keys)
