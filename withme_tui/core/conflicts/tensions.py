"""The five things that can pull two statements apart, each with the signs of how hard it pulls."""

from collections.abc import Collection, Iterator
from itertools import pairwise, product, starmap
from math import log10

from withme_tui.core.conflicts.claims import with_related
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.doers import done_by_another, is_one_of_us
from withme_tui.core.conflicts.measures import COUNTED, LIMITS, Measure, disagree
from withme_tui.core.conflicts.overlaps import Overlap
from withme_tui.core.conflicts.sketches import Sketch
from withme_tui.core.conflicts.subjects import ANY_USER, are_alike
from withme_tui.core.conflicts.vocabulary import Side, vocabulary

Signs = dict[str, float]

# "Never show ads" and "no ads" say the same, and "location data" is a location.
_GOES_UNSAID = frozenset({"send", "see", "create", "collect", "keep", "data"})
# Amounts this many powers of ten apart are as far apart as matters.
_FAR = 3
_FEW, _MANY, _VAST = 60, 200, 5000
_MANY_BYTES = 1e11


def could_pull_apart(one: Sketch, other: Sketch) -> bool:
    """A quick test that spares most pairs the matching of their words."""
    pair, sided = (one, other), vocabulary().sided
    if any(said.denied or said.only or "tiny" in said.roots for said in pair):
        return True
    return all(said.measures for said in pair) or not any(sided.isdisjoint(s.roots) for s in pair)


def tensions(one: Overlap, other: Overlap) -> Iterator[tuple[str, Signs]]:
    """Each kind of tension found, with its signs. A kind may be found in both directions."""
    for first, second in (one, other), (other, one):
        for kind, find in ("denial", _denial), ("only", _only), ("scale", _scale):
            if found := find(first, second):
                yield kind, found
    # An addition or a default leaves room for a second amount, or for both sides.
    ours, theirs = one.said.marks, other.said.marks
    if "also" not in ours | theirs and "soft" not in ours ^ theirs:
        if found := _amounts(one, other):
            yield "amounts", found
        if found := _opposites(one, other):
            yield "opposites", found


def _denial(denying: Overlap, other: Overlap) -> Signs:
    ours, theirs = denying.said, other.said
    met = ours.denied & denying.met
    if not met or theirs.denied & other.shared:
        return {}
    # "Cashiers can't" agrees with "only managers can".
    if denying.own & ours.actors and other.own & theirs.only & theirs.actors:
        return {}
    if any(starmap(done_by_another, product(ours.claims, theirs.claims))):
        return {}
    unmet = _least_unmet(denying) - vocabulary().packaging - _GOES_UNSAID
    waives = any(c.typed.get("must", "must") != "must" or "needs" in c.marks for c in ours.claims)
    # "You don't have to" agrees with "it is optional".
    if waives and "optional" in theirs.roots:
        return {}
    is_aside = all(denial.is_aside for claim in ours.claims for denial in claim.denials)
    # "I never take a deposit" leaves no room for "a 20 percent deposit".
    is_sweeping = ours.roots.keys() <= ours.denied & theirs.roots.keys() and not ours.measures
    return {
        "share_met": len(met) / len(met | unmet),
        "another_verb": bool(unmet & ours.verbs and other.own & theirs.verbs),
        "subject_unmet": bool(denying.own_subject),
        "condition_unmet": bool(denying.own_conditions),
        "conditional": "when" in ours.marks,
        "for_lack_of": any(c.startswith("not ") for claim in ours.claims for c in claim.conditions),
        "with_an_amount": bool(ours.measures),
        "aside_to_something_else": is_aside and bool(denying.own - ours.denied),
        "waives": waives,
        "others_condition": bool(other.own_conditions),
        "others_amount": not is_sweeping and any(m.kind != "period" for m in theirs.measures),
        "other_is_general": not other.own and bool(denying.own),
        "other_restricts": bool(theirs.only or theirs.denied),
    }


def _least_unmet(denying: Overlap) -> Names:
    """What the other statement lacks of the denial it comes nearest to asserting."""
    denied, met = denying.said.denied, denying.met
    lacking = (
        frozenset(name for part in denial.parts if part.isdisjoint(met) for name in part) & denied
        for claim in denying.said.claims
        for denial in claim.denials
        if any(part & met & denied for part in denial.parts)
    )
    return min(lacking, key=len)


def _only(exclusive: Overlap, other: Overlap) -> Signs:
    ours, theirs, known = exclusive.said, other.said, vocabulary()
    if not ours.only or theirs.denied & other.shared:
        return {}
    if any(starmap(is_one_of_us, product(ours.claims, theirs.claims))):
        return {}
    kept, added = ours.only - exclusive.shared, other.own - theirs.denied
    is_rival = any(added & c.options for name in kept for c in known.choices_with.get(name, ()))
    rest = ours.roots.keys() - kept
    is_reserved = bool(kept & known.roles or kept & ours.subject or "speaker" in kept)
    # A deed is met by the same word anywhere, or by another verb that means as much.
    deeds = ours.verbs - theirs.roots.keys() - with_related(theirs.verbs)
    # To "issue a refund" is to refund.
    if theirs.verbs & ours.roots.keys() - ours.subject:
        deeds = frozenset()
    things = added - theirs.verbs - theirs.subject - theirs.actors - theirs.conditions
    # Something must stand in the place of what "only" keeps.
    has_a_doer = bool(added & (theirs.actors | theirs.subject) or "anyone" in theirs.marks)
    does_the_same = bool(ours.verbs - deeds) and not ours.measures and not theirs.measures
    is_widened = has_a_doer if is_reserved else things and does_the_same
    is_added = added and "also" in theirs.marks
    if not is_rival and not (kept and exclusive.shared and (is_widened or is_added)):
        return {}
    return {
        "rival": is_rival,
        "thing_and_another": not is_reserved and bool(things),
        "subject_kept": bool(kept & ours.subject),
        "own_kept": "own" in kept,
        "share_met": len(rest & exclusive.met) / len(rest) if rest else 0,
        "another_verb": bool(deeds and theirs.verbs - ours.roots.keys()),
        "condition_unmet": bool(exclusive.own_conditions),
        "also": "also" in theirs.marks,
        "everyone": not theirs.marks.isdisjoint({"anyone", "each"}),
        "deed_in_a_condition": bool(ours.verbs & theirs.conditions),
        "other_can": "can" in theirs.marks,
        "other_reserves": bool(theirs.only),
    }


def _scale(small: Overlap, large: Overlap) -> Signs:
    ours, theirs = small.said, large.said
    many = max(theirs.measures, key=_how_many, default=None)
    if not many or _how_many(many) < _MANY or any(_how_many(m) > _FEW for m in ours.measures):
        return {}
    # A minimum is no sign of smallness.
    few = [m for m in ours.measures if m.kind in (*COUNTED, "size") and m.bound != "at least"]
    is_all = not ours.marks.isdisjoint({"only", "alone"})
    is_small_circle = bool(ours.only & (vocabulary().roles | vocabulary().groups) - small.shared)
    if not few and not is_small_circle and "tiny" not in ours.roots:
        return {}
    # With no word in common, only an audience or a stated whole can be the same thing.
    is_audience = _counts_people(many) and (not few or any(map(_counts_people, few)))
    if not small.shared and not is_audience and not is_all and "tiny" not in ours.roots:
        return {}
    return {
        "tiny": "tiny" in ours.roots,
        "that_is_all": is_all,
        "many_people": _counts_people(many),
        "few_users": is_audience and any(measure.unit in ANY_USER for measure in few),
        "same_unit": any(_count_alike(measure, many) for measure in few),
        "vast": _how_many(many) >= _VAST,
        "other_roles": any(_count_other_roles(measure, many) for measure in few),
        "few_each": "each" in ours.marks,
        "few_can": "can" in ours.marks,
        "few_is_a_limit": any(measure.bound in LIMITS for measure in few),
        "further_amounts": _has_several_counts(ours) or _has_several_counts(theirs),
        "speaker": "speaker" in ours.marks | theirs.marks,
    }


def _how_many(measure: Measure) -> float:
    if measure.kind == "size":
        return measure.value / _MANY_BYTES * _MANY
    return measure.value * (measure.per or 1) if measure.kind in COUNTED else 0


def _has_several_counts(said: Sketch) -> bool:
    return sum(measure.kind in COUNTED for measure in said.measures) > 1


def _counts_people(measure: Measure) -> bool:
    return measure.unit in vocabulary().roles or measure.unit in vocabulary().groups


def _count_other_roles(one: Measure, other: Measure) -> bool:
    return len({one.unit, other.unit} & vocabulary().roles - ANY_USER) > 1


def _amounts(one: Overlap, other: Overlap) -> Signs:
    ours, theirs = one.said.measures, other.said.measures
    pairs = [(a, b) for a in ours for b in theirs if a.kind == b.kind]
    if not pairs or not one.shared or not other.shared or not all(disagree(*p) for p in pairs):
        return {}
    first, second = max(pairs, key=lambda pair: (_count_alike(*pair), _distance(*pair)))
    if not _count_alike(first, second):
        return {}
    return {
        "distance": _distance(first, second),
        "limit": bool({first.bound, second.bound} & LIMITS),
        "same_bound": first.bound == second.bound,
        "vague": first.vague or second.vague,
        "other_periods": first.per != second.per,
        "size": first.kind == "size",
        "further_amounts": len(ours) > 1 or len(theirs) > 1,
        "one_for_each": ("each" in one.said.marks) != ("each" in other.said.marks),
    }


def _described(said: Sketch, names: Collection[str]) -> Names:
    """What some meanings stand before: "pool" in "an indoor pool"."""
    pairs = (pair for claim in said.claims for pair in pairwise(claim.wording))
    nouns = said.roots.keys() - said.verbs
    return frozenset(noun for name, noun in pairs if name in names and noun in nouns)


def _distance(one: Measure, other: Measure) -> float:
    low, high = sorted((one.value, other.value))
    return min(log10(high / low) / _FAR, 1) if low else 0


def _count_alike(one: Measure, other: Measure) -> bool:
    if one.kind not in COUNTED:
        return True
    units = {one.unit, other.unit}
    # A bare number could count anything, but "five a day" is of what was just named.
    if "" in units:
        return one.kind == other.kind == "rate"
    return are_alike(one.unit, other.unit) or ("user" in units and units <= vocabulary().roles)


def _opposites(one: Overlap, other: Overlap) -> Signs:
    # Two things that people "can" do leave room for both.
    if "can" in one.said.marks & other.said.marks:
        return {}
    ours, theirs = _sides(one.said), _sides(other.said)
    facing = [(side, side._replace(is_first=not side.is_first)) for side in ours.keys() - theirs]
    facing = [(a, b) for a, b in facing if b in theirs and b not in ours]
    is_product_wide = any(side.product_wide for side, _ in facing)
    if not facing or not (is_product_wide or (one.shared and other.shared)):
        return {}
    taken = [(one.said, {ours[a] for a, _ in facing}), (other.said, {theirs[b] for _, b in facing})]
    return {
        "product_wide": is_product_wide,
        "both_subjects": all(names <= said.subject for said, names in taken),
        "an_action": any(names <= vocabulary().actions for _, names in taken),
        "two_varieties": bool(_described(*taken[0]) & _described(*taken[1])),
    }


def _sides(said: Sketch) -> dict[Side, str]:
    # In "names aren't shown" the subject is denied too.
    denied = (part for claim in said.claims for denial in claim.denials for part in denial.parts)
    asserted = sorted(vocabulary().sided.intersection(said.roots).difference(*denied))
    return {side: name for name in asserted for side in vocabulary().sides[name]}
