"""Finding the statements that a new one contradicts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import product
from typing import NamedTuple

from withme_tui.core.conflicts.amounts import different_amounts, limit_or_none
from withme_tui.core.conflicts.claims import (
    REMEMBERED_STATEMENTS,
    Claim,
    claims,
    with_broader,
    with_related,
)
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.denials import ruled_out
from withme_tui.core.conflicts.exclusives import another_option, another_role, something_more
from withme_tui.core.conflicts.gists import gist, readings
from withme_tui.core.conflicts.opposites import opposite_sides, optional_or_not
from withme_tui.core.conflicts.reasons import Clash, reason
from withme_tui.core.conflicts.scales import different_scales, speaks_of_scale
from withme_tui.core.conflicts.second_opinion import (
    FAINT,
    WORTH_ASKING,
    doubt,
    doubt_keys,
    is_unlikely,
)
from withme_tui.core.conflicts.vocabulary import vocabulary
from withme_tui.core.language.quantities import name_different_things

_Rule = Callable[[Claim, Claim], Clash | None]

# Together these bound the work for each new statement, however many came before it.
_RECENT_PER_KEY = 4
_COMPARED = 6


def _either_way(rule: _Rule) -> _Rule:
    return lambda one, other: rule(one, other) or rule(other, one)


# Clearest first.
_RULES: tuple[_Rule, ...] = (
    different_scales,
    different_amounts,
    _either_way(another_role),
    _either_way(another_option),
    opposite_sides,
    _either_way(optional_or_not),
    _either_way(ruled_out),
    _either_way(limit_or_none),
    _either_way(something_more),
)


class Found(NamedTuple):
    """Two statements that cannot both hold, as indexes into the known and the new together."""

    earlier: int
    later: int
    reason: str
    is_faint: bool = False
    """Too weak a sign to ask about, unless the two are known to be on one subject."""


def conflict_between(earlier: str, later: str) -> str | None:
    """Why two statements cannot both hold, or None when they can.

    A precise rule must fire, and the second opinion not object, so a caller may act on the answer.

    >>> conflict_between("Uploads are capped at 25 MB.", "People will upload 2 GB files.")
    'They give different limits: 25 MB and 2 GB.'
    """
    found = _clearest([earlier, later], [0], 1)
    return found.reason if found else None


def find_conflicts(known: Sequence[str], new: Sequence[str], faint: bool = False) -> list[Found]:
    """For each new statement, its clearest conflict with any statement before it.

    Where no rule fires, a coarser second opinion may. These are for a person to judge.
    With `faint`, its weak signs are given too.

    >>> find_conflicts(["Windows only.", "No ads."], ["It exports CSV.", "It runs on Macs."])[0][:3]
    (0, 3, 'One says only "Windows"; the other adds "Macs".')
    """
    texts = [*known, *new]
    index: dict[str, list[int]] = defaultdict(list)
    conflicts: list[Found] = []
    wanted = {key for text in new for keys in _keys(text)[1:] for key in keys}
    for position, text in enumerate(texts):
        filed_under, looks_for, loosely_for = _keys(text)
        if position >= len(known):
            found = _clearest(texts, _most_alike(index, looks_for), position)
            found = found or _most_doubtful(texts, _most_alike(index, loosely_for), position)
            conflicts += [found] if found and (faint or not found.is_faint) else []
        for key in filed_under & wanted:
            index[key].append(position)
    return conflicts


def rule_fires(earlier: str, later: str) -> bool:
    """Whether the rules alone see a conflict, for measuring the second opinion against."""
    pairs = product(claims(earlier), claims(later))
    return any(rule(one, other) for one, other in pairs for rule in _RULES)


def _clearest(texts: list[str], candidates: list[int], later: int) -> Found | None:
    pairs = [
        (earlier, reading, one, other)
        for earlier, reading in _readings(texts, candidates, later)
        for one, other in product(*map(claims, reading))
    ]
    for rule in _RULES:
        for earlier, reading, one, other in pairs:
            if (clash := rule(one, other)) and not is_unlikely(*reading):
                return Found(earlier, later, reason(clash, texts[earlier], texts[later]))
    return None


def _most_doubtful(texts: list[str], candidates: list[int], later: int) -> Found | None:
    doubts = [(doubt(*reading), n) for n, reading in _readings(texts, candidates, later)]
    strength, earlier = max(doubts, default=(0.0, 0))
    if not strength:
        return None
    said = reason(Clash("doubt"), texts[earlier], texts[later])
    return Found(earlier, later, said, is_faint=strength <= WORTH_ASKING - FAINT)


def _readings(
    texts: list[str], candidates: list[int], later: int
) -> Iterator[tuple[int, tuple[str, str]]]:
    """Each candidate that could be about the same thing, beside the later statement."""
    text = texts[later]
    for n in candidates:
        if texts[n] != text and not name_different_things(texts[n], text):
            yield from ((n, reading) for reading in readings(texts[n], text))


def _most_alike(index: dict[str, list[int]], keys: tuple[str, ...]) -> list[int]:
    """The statements that share the most keys, a rare key counting for more than a common one."""
    likeness: dict[int, float] = defaultdict(float)
    for key in keys:
        holders = index.get(key, [])
        for position in holders[-_RECENT_PER_KEY:]:
            likeness[position] += 1 / len(holders)
    return nlargest(_COMPARED, likeness, key=lambda position: (likeness[position], position))


@lru_cache(maxsize=REMEMBERED_STATEMENTS)
def _keys(text: str) -> tuple[frozenset[str], tuple[str, ...], tuple[str, ...]]:
    """The keys to file a statement under, then those of what it could contradict, or doubt.

    A meaning is filed once for each stance taken on it, so that "No email" is still found after
    a hundred plain mentions of email.
    """
    filed: set[str] = set()
    sought: set[str] = set()
    for claim in claims(text) or claims(gist(text)):
        named = claim.topic | claim.conditions | claim.cases
        # Being near synonyms is mutual, so it is enough for the seeker to try them.
        own, near = _subjects(claim, with_broader(named)), _subjects(claim, with_related(named))
        filed |= own
        sought |= {f"restricts {name}" for name in near}
        if claim.denials or claim.only or claim.asserted & vocabulary().sided:
            filed |= {f"restricts {name}" for name in own}
            sought |= near
        if claim.measures or claim.asserted & vocabulary().magnitudes:
            filed |= {f"measures {name}" for name in own}
            sought |= {f"measures {name}" for name in near}
        if speaks_of_scale(claim):
            filed.add("scale")
            sought.add("scale")
    loosely_filed, loosely_sought = doubt_keys(gist(text))
    return loosely_filed | filed, tuple(sorted(sought)), loosely_sought


def _subjects(claim: Claim, names: Names) -> set[str]:
    known = vocabulary()
    return {
        *(known.measured_as.get(name, name) for name in names),
        *(f"set {choice.name}" for name in names for choice in known.choices_with.get(name, ())),
        *(f"pair {side.pair}" for name in names for side in known.sides.get(name, ())),
        *(f"kind {measure.kind}" for measure in claim.measures),
    }
