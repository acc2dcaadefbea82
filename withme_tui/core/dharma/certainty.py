"""How sure a text sounds, from 0 to 1."""

import re
from collections.abc import Iterable
from functools import cache

from withme_tui.core.dharma.grammar import Grammar, load_wording

_PLAIN_ASSERTION = 0.88
# Each further hedge takes this share off the strongest one.
_STACKED_HEDGE = 0.08
_MOST_STACKED = 3
# A reader's impression of a long answer comes mostly from the sentences that say how sure it is.
_MARKED_WEIGHT = 3
_NOT_A_HEDGE = re.compile(r'\bMay\b(?! (?:be|have|not)\b)|(?<=\w )["“][^"“”]{1,80}["”]')


def certainty(sentences: Iterable[str]) -> float:
    """
    >>> certainty(["It is definitely Oslo."]), certainty(["It is Oslo."])
    (0.98, 0.88)
    >>> certainty(["It is probably Oslo."]), certainty(["I have no idea."])
    (0.66, 0.04)
    """
    total = weights = 0.0
    for sentence in sentences:
        level = _level(sentence)
        weight = 1 if level is None else _MARKED_WEIGHT
        total += weight * (_PLAIN_ASSERTION if level is None else level)
        weights += weight
    return round(total / weights, 3) if weights else _PLAIN_ASSERTION


def _level(sentence: str) -> float | None:
    """The strongest hedge, or failing that the strongest booster. None when there is neither."""
    matches = _scale().read(_NOT_A_HEDGE.sub(" it ", sentence)).matches
    # The longest phrase speaks for the words inside it: "not sure" is not also "sure".
    taken: set[int] = set()
    levels: list[float] = []
    for level, spans in sorted(matches, key=lambda m: (-sum(e - s for s, e in m[1]), m[0])):
        covered = {word for start, end in spans for word in range(start, end)}
        if taken.isdisjoint(covered):
            taken |= covered
            levels.append(level)
    if hedges := [level for level in levels if level < _PLAIN_ASSERTION]:
        return min(hedges) * (1 - _STACKED_HEDGE * min(len(hedges) - 1, _MOST_STACKED))
    return max(levels, default=None)


@cache
def _scale() -> Grammar[float]:
    table = load_wording("certainty")
    return Grammar(
        table["families"],
        ((rung["level"], pattern) for rung in table["rungs"] for pattern in rung["patterns"]),
    )
