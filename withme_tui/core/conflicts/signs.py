"""Coarse signs for and against a conflict between two short statements."""

from math import log10

from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.measures import Measure, disagree
from withme_tui.core.conflicts.sketches import Sketch
from withme_tui.core.conflicts.subjects import (
    about_different_people,
    are_alike,
    in_different_situations,
    stand_in_contrast,
)
from withme_tui.core.conflicts.vocabulary import vocabulary

Signs = dict[str, float]

# More of anything than this says nothing further.
_PLENTY = 3
_LARGE = 1000


def signs(one: Sketch, other: Sketch) -> Signs:
    """The strength of each sign, from 0 to 1. None at all unless something pulls the two apart.

    >>> from withme_tui.core.conflicts.sketches import sketch
    >>> signs(sketch("Never email guests."), sketch("Email each guest."))["denial_fully_met"]
    1.0
    >>> signs(sketch("It exports CSV."), sketch("It exports PDF."))
    {}
    """
    ours, theirs = one.shared_with(other), other.shared_with(one)
    if not ours or not theirs:
        ours = theirs = frozenset()
    tensions = _amounts(one, other) if ours else {}
    for first, second, shared in (one, other, ours), (other, one, theirs):
        for found in _denial(first, second, shared), _exclusion(first, second, shared):
            tensions |= {name: max(value, tensions.get(name, 0)) for name, value in found.items()}
    if ours and _take_opposite_sides(one, other):
        tensions["opposites"] = 1
    if not tensions:
        return {}
    found = tensions | _likeness(one, other, ours, theirs) | _differences(one, other)
    return {name: float(value) for name, value in found.items() if value}


def _denial(denying: Sketch, other: Sketch, shared: Names) -> Signs:
    met = denying.denied & shared
    # "You don't have to" agrees with "it is optional".
    if not met or other.denied & other.shared_with(denying) or "optional" in other.roots:
        return {}
    # A denial with an amount is a limit, and "never on Sundays" leaves the rest of the week.
    if denying.measures or not denying.conditions <= other.conditions | other.roots.keys():
        return {}
    return {
        "denial": 1,
        "denial_share_met": len(met) / len(denying.denied),
        "denial_fully_met": met == denying.denied,
        "denial_narrower": bool(denying.denied - met)
        and other.roots.keys() <= other.shared_with(denying),
        "denial_for_another_role": bool(denying.roles - shared and other.roles - denying.echoes),
    }


def _exclusion(exclusive: Sketch, other: Sketch, shared: Names) -> Signs:
    kept = exclusive.only - shared
    if not kept or other.denied & other.shared_with(exclusive):
        return {}
    added = other.roots.keys() - other.shared_with(exclusive) - other.denied
    is_rival = any(kept & c.options and added & c.options for c in vocabulary().choices)
    if not added or not (shared - exclusive.roles or is_rival):
        return {}
    rest = exclusive.roots.keys() - exclusive.only
    return {
        "only": 1,
        "only_and_another_role": bool(kept & exclusive.roles and added & other.roles),
        "only_and_another_option": is_rival,
        "only_share_met": len(rest & shared) / len(rest) if rest else 0,
        "only_for_another_deed": bool(exclusive.verbs - shared and other.verbs & added),
        "only_and_also": not other.marks.isdisjoint({"also", "anyone", "each"}),
    }


def _amounts(one: Sketch, other: Sketch) -> Signs:
    pairs = [(a, b) for a in one.measures for b in other.measures if _are_of_a_kind(a, b)]
    if pairs and all(disagree(a, b) for a, b in pairs):
        first, second = max(pairs, key=lambda pair: _count_alike(*pair))
        low, high = sorted((first.value, second.value))
        return {
            "amounts": 1,
            "amounts_far_apart": min(log10(high / low) / _PLENTY, 1) if low else 0,
            "amounts_with_a_limit": bool({first.bound, second.bound} & {"at most", "at least"}),
            "amounts_of_other_things": not _count_alike(first, second),
        }
    if _is_dwarfed(one, other) or _is_dwarfed(other, one):
        return {"small_against_large": 1}
    return {}


def _are_of_a_kind(one: Measure, other: Measure) -> bool:
    """A bare number could count anything."""
    return one.kind == other.kind and (one.kind != "count" or bool(one.unit and other.unit))


def _count_alike(one: Measure, other: Measure) -> bool:
    if one.kind not in ("count", "rate") or not one.unit or not other.unit:
        return True
    units = {one.unit, other.unit}
    return are_alike(one.unit, other.unit) or ("user" in units and units <= vocabulary().roles)


def _is_dwarfed(small: Sketch, large: Sketch) -> bool:
    sounds_small = "tiny" in small.roots and "tiny" not in large.roots and not small.measures
    return sounds_small and any(
        measure.kind in ("count", "size") and measure.value >= _LARGE for measure in large.measures
    )


def _take_opposite_sides(one: Sketch, other: Sketch) -> bool:
    def sides(said: Sketch) -> set[tuple[str, bool]]:
        asserted = (said.roots.keys() - said.denied) & vocabulary().sided
        return {(side.pair, side.is_first) for n in asserted for side in vocabulary().sides[n]}

    ours, theirs = sides(one), sides(other)
    return any((pair, not is_first) in theirs - ours for pair, is_first in ours - theirs)


def _likeness(one: Sketch, other: Sketch, ours: Names, theirs: Names) -> Signs:
    known = vocabulary()
    # Roles and opposites have signs of their own.
    aside = known.roles | known.sided
    own = min(len(s.roots.keys() - n - aside) for s, n in ((one, ours), (other, theirs)))
    things = min(len(names - known.verbs - known.roles) for names in (ours, theirs))
    return {
        "shared_things": min(things, _PLENTY) / _PLENTY,
        "share_of_words": (len(ours) + len(theirs)) / (len(one.roots) + len(other.roots)),
        "own_words": min(own, _PLENTY) / _PLENTY,
        "both_brief": one.claims[0].is_brief and other.claims[0].is_brief,
    }


def _differences(one: Sketch, other: Sketch) -> Signs:
    pairs = [(a, b) for a in one.claims for b in other.claims]
    restricts = one.only | other.only | one.denied | other.denied
    ours, theirs = one.conditions - other.echoes, other.conditions - one.echoes
    return {
        "other_situations": any(in_different_situations(a, b) for a, b in pairs),
        "one_has_a_condition": bool(ours or theirs),
        "other_people": any(about_different_people(a, b) for a, b in pairs),
        "other_subjects": any(stand_in_contrast(a, b, frozenset()) for a, b in pairs),
        "adds_a_way": "also" in one.marks | other.marks and not restricts,
        "one_pattern": _follow_one_pattern(one, other),
        "softened": "soft" in one.marks | other.marks,
        "several_clauses": len(pairs) > 1,
    }


def _follow_one_pattern(one: Sketch, other: Sketch) -> bool:
    """The same grammar about other things: "Books go out for a week", "Films go out for a day"."""

    def grammar(said: Sketch) -> list[str]:
        return [name for claim in said.claims for name in claim.wording if name not in said.roots]

    ours, theirs = one.roots.keys(), other.roots.keys()
    return grammar(one) == grammar(other) and bool(ours - theirs and theirs - ours)
