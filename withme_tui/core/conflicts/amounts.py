"""Conflicts of quantity: two amounts for one thing."""

from withme_tui.core.conflicts.claims import Claim
from withme_tui.core.conflicts.measures import COUNTED, LIMITS, Measure, as_period, disagree
from withme_tui.core.conflicts.reasons import Clash, Kind
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    about_different_people,
    about_the_same,
    are_alike,
    both_brief,
    in_the_same_case,
)

_WITHOUT_LIMIT = {"unlimited": ("count", "size", "rate"), "forever": ("time",)}


def different_amounts(one: Claim, other: Claim) -> Clash | None:
    """Two amounts for one thing."""
    if not one.measures or not other.measures or not _comparable(one, other):
        return None
    ours, theirs = _restated(one, other), _restated(other, one)
    # In a brief statement, a bare number counts whatever both claims are about.
    counts_the_subject = both_brief(one, other) and not one.topic.isdisjoint(other.topic)
    pairs = [(a, b) for a in ours for b in theirs if _alike(a, b, counts_the_subject)]
    agreed = {a.kind for a, b in pairs if not disagree(a, b)}
    pairs = [(a, b) for a, b in pairs if a.kind not in agreed]
    # Differing in two ways, they are two tiers: "5 seats for $10" and "50 seats for $80".
    if len({a.kind for a, _ in pairs}) != 1:
        return None
    first, second = pairs[0]
    if not _same_subject(one, other, first, second):
        return None
    are_limits = {first.bound, second.bound} & LIMITS
    kind: Kind = "limits" if are_limits else "times" if "clock" in first.kind else "amounts"
    return Clash(kind, (first.typed, second.typed))


def limit_or_none(limited: Claim, boundless: Claim) -> Clash | None:
    """A limit, against "unlimited" or "forever"."""
    for measure in limited.measures:
        for name, kinds in _WITHOUT_LIMIT.items():
            if name not in boundless.asserted or measure.kind not in kinds:
                continue
            is_limit = measure.bound == "at most" or (
                name == "forever" and measure.bound != "at least"
            )
            same = about_the_same(limited, boundless, frozenset({name}), measured=True)
            if is_limit and same and _comparable(limited, boundless):
                return Clash("no limit", (measure.typed, boundless.typed[name]))
    return None


def _comparable(one: Claim, other: Claim) -> bool:
    firm, soft = sorted((one, other), key=lambda claim: "soft" in claim.marks)
    is_as_firm = ("soft" in firm.marks) == ("soft" in soft.marks)
    return (is_as_firm or _binds_the_usual(firm, soft)) and in_the_same_case(one, other)


def _binds_the_usual(firm: Claim, soft: Claim) -> bool:
    """A usual amount may differ from a fixed one, but it must still keep within a limit."""
    limits, usual = ({m.bound for m in claim.measures} for claim in (firm, soft))
    return limits <= LIMITS and usual.isdisjoint(LIMITS) and not firm.conditions


def _restated(claim: Claim, other: Claim) -> list[Measure]:
    """A claim's amounts, in the terms that the other claim uses where those say the same."""
    kinds = {measure.kind for measure in other.measures}

    def restate(measure: Measure) -> Measure:
        if (
            measure.kind == "rate"
            and kinds == {"period"}
            and measure.value
            and both_brief(claim, other)
        ):
            return as_period(measure)
        is_clear_out = "delete" in claim.topic and "keep" in other.topic
        if measure.kind == "period" and kinds == {"time"} and is_clear_out:
            return measure._replace(kind="time")
        return measure

    return [restate(measure) for measure in claim.measures]


def _alike(one: Measure, other: Measure, bare_will_do: bool) -> bool:
    if one.kind != other.kind or (one.kind != "rate" and one.per != other.per):
        return False
    if one.kind not in COUNTED:
        return True
    if one.unit and other.unit:
        return are_alike(one.unit, other.unit)
    return bare_will_do


def _same_subject(one: Claim, other: Claim, first: Measure, second: Measure) -> bool:
    if about_different_people(one, other):
        return False
    for_each = (one.each - other.implied) | (other.each - one.implied)
    if for_each and first.kind in ("size", "count", "money"):
        return False
    if first.kind == "percent" and one.topic - other.implied and other.topic - one.implied:
        return False
    units = frozenset({first.unit, second.unit} if first.kind in COUNTED else ())
    if units - {""} and not (one.topic | other.topic) - units - ANY_USER:
        return True
    if units == ANY_USER and one.topic == other.topic:
        return True
    # Members "get" 5 GB or 9 GB of one thing, but hours can be those of any unnamed activity.
    if first.kind not in ("time", "count") and one.actors and one.topic == other.topic:
        return True
    # "Lock after 3 attempts" and "10 attempts before it locks".
    is_reversed = one.topic & other.conditions and other.topic & one.conditions
    return bool(is_reversed) or about_the_same(one, other, units, measured=True)
