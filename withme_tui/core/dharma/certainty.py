"""How sure a text sounds, from 0 to 1."""

from collections.abc import Iterable
from functools import cache

from withme_tui.core.dharma.wordings import load_wording
from withme_tui.core.language.patterns import Classes, Match, Pattern
from withme_tui.core.language.sentence import Sentence, Token

_PLAIN_ASSERTION = 0.88
# Each further hedge takes this share off the strongest one.
_STACKED_HEDGE = 0.08
_MOST_STACKED = 3
# A reader's impression of a long answer comes mostly from the sentences that say how sure it is.
_MARKED_WEIGHT = 3
_MAY_AS_A_VERB = Pattern("may be|have|not")


def certainty(sentences: Iterable[Sentence]) -> float:
    """
    >>> from withme_tui.core.language.sentence import read
    >>> [certainty([read(f"It is {word}Oslo.")]) for word in ("definitely ", "", "probably ")]
    [0.98, 0.88, 0.66]
    """
    total = weights = 0.0
    for sentence in sentences:
        level = _level(sentence)
        weight = 1 if level is None else _MARKED_WEIGHT
        total += weight * (_PLAIN_ASSERTION if level is None else level)
        weights += weight
    return round(total / weights, 3) if weights else _PLAIN_ASSERTION


def _level(sentence: Sentence) -> float | None:
    """The strongest hedge, or failing that the strongest booster. None when there is neither."""
    matches = [(level, m) for level, rung in _scale() for m in rung.every(sentence) if _is_meant(m)]
    # The longest phrase speaks for the words inside it: "not sure" is not also "sure".
    taken: set[Token] = set()
    levels: list[float] = []
    for level, match in sorted(matches, key=lambda found: (-len(found[1].tokens), found[0])):
        if taken.isdisjoint(match.tokens):
            taken.update(match.tokens)
            levels.append(level)
    if hedges := [level for level in levels if level < _PLAIN_ASSERTION]:
        return min(hedges) * (1 - _STACKED_HEDGE * min(len(hedges) - 1, _MOST_STACKED))
    return max(levels, default=None)


def _is_meant(match: Match) -> bool:
    """A title in quotation marks is no hedge, and neither is the month of May."""
    is_month = match.text == "May" and not _MAY_AS_A_VERB.fits(match.sentence)
    return not match.quoted and not is_month


@cache
def _scale() -> list[tuple[float, Pattern]]:
    table = load_wording("certainty")
    classes = Classes(table["families"], inflected=False)
    return [(rung["level"], Pattern(*rung["patterns"], classes=classes)) for rung in table["rungs"]]
