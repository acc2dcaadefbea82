"""Conflicts of quantity and of scale."""

from withme_tui.core.conflicts.claims import Claim
from withme_tui.core.conflicts.measures import Measure, disagree
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    about_different_people,
    about_the_same,
    contrast,
    in_different_situations,
)
from withme_tui.core.conflicts.vocabulary import vocabulary

# Amounts this many times apart describe different products, not different estimates.
_ANOTHER_SCALE = 20
_WITHOUT_LIMIT = {"unlimited": ("count", "size", "rate"), "forever": ("time",)}
_BULK = frozenset({"data", "records", "request", "database"})
_LARGE = {"size": 1e11, "count": 1e6, "rate": 100}


def different_amounts(one: Claim, other: Claim) -> str | None:
    """Two amounts for one thing."""
    if not one.measures or not other.measures or not _comparable(one, other):
        return None
    pairs = [(a, b) for a in one.measures for b in other.measures if _alike(a, b)]
    if not pairs or not all(disagree(a, b) for a, b in pairs):
        return None
    first, second = pairs[0]
    if not _same_subject(one, other, first, second):
        return None
    are_limits = {first.bound, second.bound} & {"at most", "at least"}
    noun = "limits" if are_limits else "times" if first.kind == "clock" else "amounts"
    return f"They give different {noun}: {first.typed} and {second.typed}."


def different_scales(one: Claim, other: Claim) -> str | None:
    """Counts, rates or sizes that are orders of magnitude apart."""
    if not one.measures or not other.measures or not _comparable(one, other):
        return None
    for a in one.measures:
        for b in other.measures:
            small, large = sorted((a, b), key=lambda measure: measure.value)
            far_apart = large.value >= small.value * _ANOTHER_SCALE and disagree(a, b)
            if far_apart and _count_the_same(one, other, a, b):
                return f"They assume very different scales: {a.typed} and {b.typed}."
    return None


def limit_or_none(limited: Claim, boundless: Claim) -> str | None:
    """A limit, against "unlimited" or "forever"; or a large amount, against "tiny"."""
    for measure in limited.measures:
        for name, kinds in _WITHOUT_LIMIT.items():
            if name not in boundless.asserted or measure.kind not in kinds:
                continue
            is_limit = measure.bound == "at most" or (
                name == "forever" and measure.bound != "at least"
            )
            same = about_the_same(limited, boundless, frozenset({name}), measured=True)
            if is_limit and same and _comparable(limited, boundless):
                return f'One sets a limit of {measure.typed}; the other says "{boundless.typed[name]}".'
        is_large = measure.value >= _LARGE.get(measure.kind, float("inf"))
        about_bulk = limited.topic & _BULK and boundless.topic & _BULK
        if is_large and "tiny" in boundless.asserted and about_bulk:
            return f'They assume very different scales: "{boundless.typed["tiny"]}" and {measure.typed}.'
    return None


def _comparable(one: Claim, other: Claim) -> bool:
    if one.cases != other.cases or ("soft" in one.marks) != ("soft" in other.marks):
        return False
    return not in_different_situations(one, other)


def _alike(one: Measure, other: Measure) -> bool:
    if one.kind != other.kind or (one.kind != "rate" and one.per != other.per):
        return False
    return (
        one.kind not in ("count", "rate") or one.unit == other.unit or "" in (one.unit, other.unit)
    )


def _same_subject(one: Claim, other: Claim, first: Measure, second: Measure) -> bool:
    if about_different_people(one, other):
        return False
    if one.each != other.each and not (one.each <= other.topic and other.each <= one.topic):
        return False
    if first.kind == "percent" and one.topic - other.topic and other.topic - one.topic:
        return False
    is_count = first.kind in ("count", "rate")
    units = frozenset({first.unit, second.unit} if is_count else ())
    if is_count and first.unit and not (one.topic | other.topic) - units - ANY_USER:
        return True
    return about_the_same(one, other, units, measured=True)


def _count_the_same(one: Claim, other: Claim, a: Measure, b: Measure) -> bool:
    if a.kind != b.kind or a.kind not in ("count", "rate") or not a.unit:
        return False
    units = frozenset({a.unit, b.unit})
    if len(units) > 1 and not (units <= vocabulary().roles and "user" in units):
        return False
    if a.kind == "count" and one.each != other.each:
        return False
    ours, theirs = one.topic - other.topic - units, other.topic - one.topic - units
    if "concurrent" in ours | theirs and min(a, b, key=lambda m: m.value).value > 1:
        return False
    # "Invite 3 users" and "show 10 records" count a part of the whole.
    smaller = ours if a.value < b.value else theirs
    return not smaller & vocabulary().actions and not contrast(one, other, ours, theirs)
