"""The pairs of sentences that are worth a second look, among all that were said.

Most sentences on one subject add to each other, so likeness counts for little by itself. The weaker
the thing that pulls two apart, the more alike they have to be.
"""

from collections.abc import Callable, Sequence
from math import log
from typing import NamedTuple

from withme_tui.core.conflicts.doubts import Pull, pulls
from withme_tui.core.conflicts.neighbours import Neighbours
from withme_tui.core.conflicts.outlines import Outline, are_different_cases
from withme_tui.core.conflicts.rivals import ADDS
from withme_tui.core.language.likeness import Likeness

LATEST = 80
"""How many sentences are compared by meaning. Older ones are found by the words they share."""

# The likeness that a pull needs, and how much more as the ledger grows. The last three hold between
# many sentences that agree, so they count only in a short ledger.
_LIKENESS_NEEDED: dict[Pull, tuple[float, float]] = {
    "rival": (0.0, 0.11),
    "opposite": (0.0, 0.11),
    "alternative": (0.2, 0.1),
    "exception": (0.2, 0.07),
    "denial": (0.3, 0.07),
    "only": (0.3, 0.07),
    "ruled out": (0.15, 0.3),
    "contrary": (0.22, 0.3),
    "amount": (0.3, 0.3),
}
_CLOSEST = 4
# Among more pairs, more look alike by chance. Each time their number grows e-fold past that of six
# sentences, a pair needs one more step of likeness.
_FEW_PAIRS = 15
# With no pull, one must be nearly the other's closest. These are the likeness, and how much more.
_NEARLY = 0.04
_WITH_AN_ABSOLUTE, _WITH_NONE = (0.18, 0.22), (0.26, 0.22)


class Related(NamedTuple):
    """Two sentences by their places."""

    earlier: int
    later: int
    pull: Pull | None
    """None when one is merely the other's closest."""


def related_pairs(
    said: Sequence[Outline], may_pair: Callable[[int, int], bool], likeness: Likeness
) -> list[Related]:
    """The best first: those that something pulls apart, and within each sort the absolutes."""
    rows = _likeness_to_earlier(said, may_pair, likeness)
    highest = [0.0] * len(said)
    for later, row in rows.items():
        for earlier, alike in row.items():
            if not (said[earlier].is_a_count or said[later].is_a_count):
                highest[earlier], highest[later] = (
                    max(highest[n], alike) for n in (earlier, later)
                )
    chance = log(max(1, len(said) * (len(said) - 1) / 2 / _FEW_PAIRS))
    ranked = []
    for later, row in rows.items():
        closest = sorted(row, key=row.__getitem__, reverse=True)[:_CLOSEST]
        for earlier, alike in row.items():
            one, other = said[earlier], said[later]
            are_opposed = one.sides[0] & other.sides[1] or one.sides[1] & other.sides[0]
            if not (earlier in closest or one.sets & other.sets or are_opposed):
                continue
            is_absolute = one.is_absolute or other.is_absolute
            needs = {pull: _needed(_LIKENESS_NEEDED[pull], chance) for pull in pulls(one, other)}
            pull = min(needs, key=needs.__getitem__, default=None)
            if pull and (margin := alike - needs[pull]) >= 0:
                ranked.append(((True, is_absolute, margin), Related(earlier, later, pull)))
            elif alike + _NEARLY >= min(highest[earlier], highest[later]):
                needed = _needed(_WITH_AN_ABSOLUTE if is_absolute else _WITH_NONE, chance)
                if (margin := alike - needed) >= 0 and _are_two_rules(one, other):
                    ranked.append(((False, is_absolute, margin), Related(earlier, later, None)))
    return [pair for _, pair in sorted(ranked, key=lambda item: item[0], reverse=True)]


def _needed(likeness_and_step: tuple[float, float], chance: float) -> float:
    return likeness_and_step[0] + chance * likeness_and_step[1]


def _likeness_to_earlier(
    said: Sequence[Outline], may_pair: Callable[[int, int], bool], likeness: Likeness
) -> dict[int, dict[int, float]]:
    start = max(0, len(said) - LATEST)
    older, rows = Neighbours(), {}
    for number in range(start):
        older.add(number, said[number].keys)
    for later in range(start, len(said)):
        others = (*older.nearest(said[later].keys)[:2], *range(start, later))
        places = [n for n in others if said[n].assertions and may_pair(n, later)]
        if said[later].assertions:
            alike = likeness(said[later].sentence, [said[n].sentence for n in places])
            rows[later] = dict(zip(places, alike, strict=True))
    return rows


def _are_two_rules(one: Outline, other: Outline) -> bool:
    """Whether they could disagree at all. A count, an addition and a repeat cannot."""
    is_repeat = one.names <= other.names or other.names <= one.names
    if is_repeat or one.is_a_count or other.is_a_count or ADDS.fits(other.sentence):
        return False
    # A narrow denial would have pulled, had the two been about one thing.
    is_narrower = any(
        (a.names & rule.denied & case.affirmed) and (a.scope - case.names)
        for rule, case in ((one, other), (other, one))
        for a in rule.assertions
    )
    # "A recording is under 10 MB" can only disagree with another amount.
    gives_a_measure = bool(other.amounts) and other.sentence.main.verb == "be" and not one.amounts
    return not (is_narrower or gives_a_measure or are_different_cases(one, other, frozenset()))
