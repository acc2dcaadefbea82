"""The separate points that people run into one sentence."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from withme_tui.core.conflicts.assertions import LONGEST
from withme_tui.core.conflicts.outlines import Outline, outline
from withme_tui.core.language.sentence import Sentence, Token, read
from withme_tui.core.language.verbs import DETERMINERS, plain_verb

_OPENS_A_POINT = frozenset("and but so as since because then though although with what".split())
_POINTS_BACK = frozenset("which who that".split())
_FEWEST_WORDS = 3


class Deed(NamedTuple):
    """The words on each side of a verb."""

    doer: frozenset[str]
    deed_to: str
    is_the: bool
    """There is one such thing, so two doers are rivals for it."""


@dataclass(frozen=True)
class Point:
    """A stretch between two pauses or clauses, read as a sentence of its own."""

    sentence: Sentence

    @cached_property
    def outline(self) -> Outline:
        return outline(self.sentence)

    @cached_property
    def per(self) -> frozenset[str]:
        """What it counts by, as in "per hive"."""
        tokens = self.sentence.tokens
        after = (tokens[n + 1 : n + 3] for n, token in enumerate(tokens) if token.word == "per")
        return frozenset(token.stem for two in after for token in two if token.is_keyword)

    def around(self, verb: str) -> Deed | None:
        """Who does this, and to what. It goes by word order, as a long subject misleads a parse."""
        tokens = self.sentence.tokens
        place = next((n for n, t in enumerate(tokens) if n and plain_verb(t.word) == verb), 0)
        doer = frozenset(token.stem for token in tokens[:place] if token.is_keyword)
        rest = [token for token in tokens[place + 1 : place + 3] if token.word not in DETERMINERS]
        if not (doer and rest and rest[0].is_keyword):
            return None
        return Deed(doer, rest[0].stem, tokens[place + 1].word in ("the", "each"))


@lru_cache(maxsize=1024)
def points(sentence: Sentence) -> tuple[Point, ...]:
    """Those that say how things are or should be. What happened once, and an "if", do not.

    >>> [p.sentence.text for p in points(read("I lost it, as bills go to Jo, who pays monthly."))]
    ['bills go to Jo', 'Jo pays monthly']
    """
    if len(sentence.text) > LONGEST or sentence.is_question or sentence.is_unspaced:
        return ()
    found, before = [], ""
    for stretch in _stretches(sentence):
        words = stretch
        while len(words) > 1 and words[0].word in _OPENS_A_POINT:
            words = words[1:]
        text = sentence.text[words[0].start : words[-1].end]
        if words[0].word in _POINTS_BACK:
            text = before + text[len(words[0].text) :]
        before, point = words[-1].text, read(text)
        if len(point.words) >= _FEWEST_WORDS and not (
            point.main.is_past or point.main.is_condition
        ):
            found.append(Point(point))
    return tuple(found)


def _stretches(sentence: Sentence) -> list[list[Token]]:
    starts = {c.start for c in sentence.clauses if c.link not in ("who", "that", "where")}
    found: list[list[Token]] = [[]]
    for token in sentence.tokens:
        if token.kind == "pause" or token.start in starts:
            found.append([])
        if token.kind != "pause":
            found[-1].append(token)
    return [stretch for stretch in found if stretch]
