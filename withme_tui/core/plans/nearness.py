"""The passages of a plan that come nearest to each requirement."""

from collections import Counter
from collections.abc import Callable, Sequence
from heapq import nlargest
from itertools import product
from typing import NamedTuple

from withme_tui.core.language.likeness import Likeness
from withme_tui.core.plans.mentions import Mentions, is_same_amount, measure_alike
from withme_tui.core.plans.modes import opposite_mode
from withme_tui.core.plans.passages import Passage

Progress = Callable[[int, int], None]
"""Told how many passages have been read, and how many there are."""

_KEPT = 4
# Each batch stays in the encoder's memory while every requirement is set beside it.
_BATCH = 200
_REPORTS = 20
_SHARED_TERMS, _SAME_AMOUNT, _SAME_KIND, _SAME_NAME, _RIVAL_NAME = 0.3, 0.2, 0.08, 0.2, 0.15
_OPPOSITE_MODE = 0.12
# A passage this much nearer to another line gives its amounts for that one.
_CLEARLY_NEARER = 0.1


class Near(NamedTuple):
    """A passage beside a requirement."""

    passage: Passage
    said: Mentions
    likeness: float
    share: float
    """How much of the requirement's terms it has, from 0 to 1."""
    nearness: float
    """The two together, raised by amounts and names that bear on the requirement's."""
    is_claimed: bool = False
    """Whether its amounts answer another requirement."""


def nearest(
    wanted: Sequence[Mentions], passages: Sequence[Passage], likeness: Likeness, progress: Progress
) -> list[list[Near]]:
    """For each requirement its few nearest passages, the nearest first."""
    spread = Counter(topic for line in wanted for topic in line.topics)
    # A word that runs through the whole spec says little about any one line.
    weights = [{topic: 1 / spread[topic] for topic in line.topics} for line in wanted]
    found: list[list[Near]] = [[] for _ in wanted]
    for first in range(0, len(passages), _BATCH):
        if first // _BATCH % (len(passages) // (_BATCH * _REPORTS) + 1) == 0:
            progress(first, len(passages))
        batch = passages[first : first + _BATCH]
        said = [Mentions(passage.sentence) for passage in batch]
        sentences = [each.sentence for each in said]
        for kept, line, weight in zip(found, wanted, weights, strict=True):
            rows = zip(batch, said, likeness(line.sentence, sentences), strict=True)
            fresh = (_near(line, weight, *row) for row in rows)
            kept[:] = nlargest(_KEPT, [*kept, *fresh], key=lambda near: near.nearness)
    return _with_claims(wanted, found)


def _with_claims(wanted: Sequence[Mentions], found: list[list[Near]]) -> list[list[Near]]:
    best: dict[tuple[Passage, str], float] = {}
    for line, kept in zip(wanted, found, strict=True):
        for near, amount in product(kept, line.amounts):
            key = (near.passage, amount.kind)
            best[key] = max(best.get(key, 0), near.nearness)

    def claimed(line: Mentions, near: Near) -> Near:
        claims = (best[near.passage, amount.kind] for amount in line.amounts)
        return near._replace(is_claimed=max(claims, default=0) > near.nearness + _CLEARLY_NEARER)

    return [[claimed(line, n) for n in kept] for line, kept in zip(wanted, found, strict=True)]


def _near(
    line: Mentions, weights: dict[str, float], passage: Passage, said: Mentions, likeness: float
) -> Near:
    shared = sorted(line.topics & said.topics)
    share = sum(weights[topic] for topic in shared) / (sum(sorted(weights.values())) or 1)
    nearness = likeness + _SHARED_TERMS * share
    pairs = [(a, b) for a in line.amounts for b in said.amounts if measure_alike(a, b)]
    if any(is_same_amount(*pair) for pair in pairs) or line.figures & said.figures:
        nearness += _SAME_AMOUNT
    elif pairs:
        nearness += _SAME_KIND
    if any(name.name in said.topics for name in line.names):
        nearness += _SAME_NAME
    elif any(ours.sets & theirs.sets for ours in line.names for theirs in said.names):
        nearness += _RIVAL_NAME
    if opposite_mode(line.sentence, said.sentence):
        nearness += _OPPOSITE_MODE
    return Near(passage, said, likeness, share, nearness)
