"""The one matcher: patterns for the build of a sentence.

A pattern is a row of parts with spaces between them:

    spend|pay       either word. A plain word matches its inflections; "paying" and "=pay" do not
    give-up|stop    a hyphen joins the words of a phrase, which may be typed with or without one
    (a lot|most)    a group. Inside it, `|` parts whole rows. `(…)+` is once or more
    the?            a word, a choice or a group that may be missing
    reserv*  #  _   a word that starts that way; a number; any one word
    sav+            that stem with an ending: "save", "saving" and "savers", but not "savage"
    @money          a member of that class, or an amount of that kind
    ..  ..5         up to three words, or five, with no pause among them
    ...  ...5       anything at all; any five words
    ^  $  ,  ?      the start; the end; a comma, colon, dash or bracket; the sentence asks
    +pay  ~pay      only where it is meant, not denied or quoted; only where it is denied
    !if|when        the sentence has none of these anywhere
    !>of  !<the     this does not come next; this did not come just before
    &because        this stands somewhere else in the sentence
    {what: ...}     a named part, to be quoted with `match["what"]`

Letter case and closing punctuation never matter. Contractions are spelled out, so `can not` matches
"can't", "cant" and "cannot". Japanese and Chinese match anywhere, character by character.
places.py lists the classes that every pattern has.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from withme_tui.core.language.matching import Keys, Part, Trail
from withme_tui.core.language.notation import Classes
from withme_tui.core.language.places import PAUSE, START
from withme_tui.core.language.sentence import Sentence, Token

__all__ = ["Classes", "Match", "Pattern", "Patterns"]

Name = TypeVar("Name")
_Index = dict[str, tuple[int, ...]]
"""For each key, the numbers of the alternatives that have it among their rarest words."""

_BUILT_IN = Classes({})


@dataclass(frozen=True)
class Match:
    """Where a pattern fits: `text` is the person's own words, from `start` up to `end`."""

    text: str
    start: int
    end: int
    tokens: tuple[Token, ...]
    """The tokens that the pattern's own words matched, without those in its gaps."""
    named: Mapping[str, tuple[int, int]]
    """The offsets of each named part."""
    sentence: Sentence

    def __getitem__(self, name: str) -> str:
        """A named part as it was typed, or nothing if it was left out."""
        start, end = self.named.get(name, (0, 0))
        return self.sentence.text[start:end]

    @property
    def negated(self) -> bool:
        return any(token.negated for token in self.tokens)

    @property
    def quoted(self) -> bool:
        return any(token.quoted for token in self.tokens)


class Pattern:
    """Fits a sentence when any of its alternatives does. It is compiled when first used.

    >>> from withme_tui.core.language.sentence import read
    >>> limit = Pattern("can not @spend .. {most: @money}", classes={"spend": "spend pay"})
    >>> limit.fits(read("We can pay £40.")), limit.find(read("We cant pay over £40."))[0]["most"]
    (False, '£40')
    """

    def __init__(
        self, *alternatives: str, classes: Classes | Mapping[str, str | Iterable[str]] = _BUILT_IN
    ) -> None:
        self.alternatives = alternatives
        self._classes = classes if isinstance(classes, Classes) else Classes(classes)
        self._parts: dict[int, Part] = {}

    def fits(self, sentence: Sentence) -> bool:
        possible = self._possible(sentence)
        return bool(possible) and any(part.search(sentence.layout) for part in possible)

    def find(self, sentence: Sentence) -> list[Match]:
        """The matches in order, each as long as it can be, and none overlapping another."""
        found: list[Match] = []
        if not (ways := self._ways(sentence)):
            return found
        reached = 0
        for end, trail in sorted(ways, key=lambda way: (way[1][0], -way[0])):
            if trail[0] >= reached:
                found.append(_match(sentence, end, trail))
                reached = max(end, trail[0] + 1)
        return found

    def every(self, sentence: Sentence) -> list[Match]:
        """A match for each place where an alternative can end. They may overlap."""
        return [_match(sentence, end, trail) for end, trail in self._ways(sentence)]

    def first(self, sentence: Sentence) -> Match | None:
        ways = self._ways(sentence)
        return _match(sentence, *min(ways, key=lambda way: (way[1][0], -way[0]))) if ways else None

    def _ways(self, sentence: Sentence) -> list[tuple[int, Trail]]:
        ways: list[tuple[int, Trail]] = []
        for part in self._possible(sentence):
            ways += part.search(sentence.layout).items()
        return ways

    def _possible(self, sentence: Sentence) -> list[Part]:
        """Most alternatives are turned away at one look, for lack of their rarest word."""
        if not (present := self._index.keys() & sentence.layout.keys):
            return []
        return [self._part(number) for number in _looked_up(present, self._index)]

    def _part(self, number: int) -> Part:
        if number not in self._parts:
            self._parts[number] = self._classes.parse(self.alternatives[number])
        return self._parts[number]

    @cached_property
    def _index(self) -> _Index:
        return _indexed(self._rarest())

    def _rarest(self) -> Iterator[Keys]:
        """Most alternatives are never tried, so until one is, only its rarest words are kept."""
        for part in map(self._classes.parse, self.alternatives):
            yield part.needs[0] if part.needs else (START,)


class Patterns(Generic[Name]):
    """A table of patterns by name, of which few fit any one sentence. One index serves them all.

    >>> from withme_tui.core.language.sentence import read
    >>> table = Patterns({"cost": Pattern("pay .. @money"), "speed": Pattern("fast|quick")})
    >>> table.fitting(read("It must be quick."))
    ['speed']
    """

    def __init__(self, patterns: Mapping[Name, Pattern]) -> None:
        self._patterns = patterns
        self._rows = [(name, n) for name, p in patterns.items() for n in range(len(p.alternatives))]
        self._index = _indexed(keys for pattern in patterns.values() for keys in pattern._rarest())

    def __getitem__(self, name: Name) -> Pattern:
        return self._patterns[name]

    def fitting(self, sentence: Sentence) -> list[Name]:
        """The names of those that fit, in the table's order."""
        layout, found = sentence.layout, []
        for row in _looked_up(self._index.keys() & layout.keys, self._index):
            name, number = self._rows[row]
            if name not in found and self._patterns[name]._part(number).search(layout):
                found.append(name)
        return found

    def find(self, sentence: Sentence) -> list[tuple[Name, Match]]:
        fitting = self.fitting(sentence)
        return [(name, match) for name in fitting for match in self._patterns[name].find(sentence)]


def _indexed(rarest: Iterable[Keys]) -> _Index:
    index: _Index = {}
    for number, keys in enumerate(rarest):
        alone = (number,)
        for key in keys:
            index[key] = index.get(key, ()) + alone
    return index


def _looked_up(keys: set[str], index: _Index) -> list[int]:
    return sorted(set().union(*map(index.__getitem__, keys)))


def _match(sentence: Sentence, last: int, trail: Trail) -> Match:
    first, filled, edges = trail
    places = sentence.layout.places
    named = {
        name: _offsets(sentence, opening, closing)
        for number, (name, opening) in enumerate(edges)
        for other, closing in edges[number + 1 :]
        if other == name
    }
    start, end = _offsets(sentence, first, last)
    numbers = sorted({places[at].token for at in filled if places[at].word != PAUSE})
    tokens = tuple(sentence.tokens[number] for number in numbers)
    return Match(sentence.text[start:end], start, end, tokens, named, sentence)


def _offsets(sentence: Sentence, first: int, last: int) -> tuple[int, int]:
    """Where some places stand in the text, less any pause at either end."""
    places = sentence.layout.places
    first += first < last and places[first].word == PAUSE
    last -= first < last and places[last - 1].word == PAUSE
    if first < last:
        return places[first].start, places[last - 1].end
    edge = places[first].start if first < len(places) else len(sentence.text)
    return edge, edge
