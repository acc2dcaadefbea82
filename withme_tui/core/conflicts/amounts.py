"""Conflicts of quantity and of scale."""

from withme_tui.core.conflicts.claims import Claim
from withme_tui.core.conflicts.measures import Measure, disagree
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    OVERSEERS,
    USING,
    about_different_people,
    about_the_same,
    in_different_situations,
    modify_differently,
)
from withme_tui.core.conflicts.vocabulary import vocabulary

# Amounts this many times apart describe different products, not different estimates.
_ANOTHER_SCALE = 20
_COUNTED = ("count", "rate")
_WITHOUT_LIMIT = {"unlimited": ("count", "size", "rate"), "forever": ("time",)}
_BULK = frozenset({"data", "records", "request", "database"})
# Subjects whose count is that of the whole product.
_WHOLES = frozenset({"company", "shop", "club", "school", "project", "database", "tiny", "huge"})
# From here up, nobody would call it "tiny".
_LARGE = {"size": 1e11, "count": 1e6, "rate": 100}


def different_amounts(one: Claim, other: Claim) -> str | None:
    """Two amounts for one thing."""
    if not one.measures or not other.measures or not _comparable(one, other):
        return None
    pairs = [(a, b) for a in one.measures for b in other.measures if _alike(a, b)]
    agreed = {a.kind for a, b in pairs if not disagree(a, b)}
    pairs = [(a, b) for a, b in pairs if a.kind not in agreed]
    # Differing in two ways, they are two tiers: "5 seats for $10" and "50 seats for $80".
    if len({a.kind for a, _ in pairs}) != 1:
        return None
    first, second = pairs[0]
    if not _same_subject(one, other, first, second):
        return None
    are_limits = {first.bound, second.bound} & {"at most", "at least"}
    noun = "limits" if are_limits else "times" if first.kind.endswith("clock") else "amounts"
    return f"They give different {noun}: {first.typed} and {second.typed}."


def different_scales(one: Claim, other: Claim) -> str | None:
    """Counts, rates or sizes that are orders of magnitude apart."""
    if not one.measures or not other.measures:
        return None
    for a in one.measures:
        for b in other.measures:
            small, large, few, many = (
                (one, other, a, b) if a.value < b.value else (other, one, b, a)
            )
            far_apart = many.value >= few.value * _ANOTHER_SCALE and disagree(a, b)
            # A typical small amount leaves room for a large one; a large hope leaves none.
            is_firm = "soft" not in small.marks or "soft" in large.marks
            is_firm &= "soft" not in large.marks or small.conditions <= large.conditions
            if (
                far_apart
                and is_firm
                and _same_case(one, other)
                and _count_the_same(small, large, few, many)
            ):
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
                said = boundless.typed[name]
                return f'One sets a limit of {measure.typed}; the other says "{said}".'
        is_large = measure.value >= _LARGE.get(measure.kind, float("inf"))
        about_bulk = limited.topic & _BULK and boundless.topic & _BULK
        if is_large and "tiny" in boundless.asserted and about_bulk:
            said = boundless.typed["tiny"]
            return f'They assume very different scales: "{said}" and {measure.typed}.'
    return None


def _comparable(one: Claim, other: Claim) -> bool:
    return ("soft" in one.marks) == ("soft" in other.marks) and _same_case(one, other)


def _same_case(one: Claim, other: Claim) -> bool:
    if "also" in one.marks | other.marks or one.cases != other.cases:
        return False
    return not in_different_situations(one, other)


def _alike(one: Measure, other: Measure) -> bool:
    if one.kind != other.kind or (one.kind != "rate" and one.per != other.per):
        return False
    return one.kind not in _COUNTED or one.unit == other.unit or "" in (one.unit, other.unit)


def _same_subject(one: Claim, other: Claim, first: Measure, second: Measure) -> bool:
    if about_different_people(one, other):
        return False
    for_each = (one.each - other.topic) | (other.each - one.topic)
    if for_each and first.kind in ("size", "count", "money"):
        return False
    if first.kind == "percent" and one.topic - other.topic and other.topic - one.topic:
        return False
    units = frozenset({first.unit, second.unit} if first.kind in _COUNTED else ())
    if units - {""} and not (one.topic | other.topic) - units - ANY_USER:
        return True
    # Members "get" 5 GB or 9 GB of one thing, but hours can be those of any unnamed activity.
    if first.kind not in ("time", "count") and one.actors and one.topic == other.topic:
        return True
    # "Lock after 3 attempts" and "10 attempts before it locks".
    is_reversed = one.topic & other.conditions and other.topic & one.conditions
    return bool(is_reversed) or about_the_same(one, other, units, measured=True)


def _count_the_same(small: Claim, large: Claim, few: Measure, many: Measure) -> bool:
    if few.kind == many.kind == "size":
        rest = (small.topic | large.topic) - _BULK - vocabulary().actions - vocabulary().magnitudes
        return bool(small.topic & _BULK and large.topic & _BULK) and not rest
    # In "few tickets, five a day" what is counted was named earlier.
    if few.kind == "rate" and not few.unit and many.unit in small.topic:
        few = few._replace(unit=many.unit)
    if few.kind != many.kind or few.kind not in _COUNTED or few.unit in ("", "character"):
        return False
    # In "one robot arm" it is the arm that is counted.
    is_same_unit = few.unit == many.unit or (few.unit, many.unit) in small.compounds
    if not is_same_unit and not _both_count_users(small, large, few, many):
        return False
    units = frozenset({few.unit, many.unit})
    ours, theirs = small.topic - large.topic - units, large.topic - small.topic - units
    if modify_differently(small, large, ours, theirs):
        return False
    if few.kind == "rate":
        return not (ours & small.subject and theirs & large.subject)
    # "Invite 3 users" and "a table seats 6 people" count a part of the whole.
    is_part = small.each != large.each or ours & (vocabulary().actions | small.subject - _WHOLES)
    # "There is one server to watch" counts them all, whatever is done to them.
    if "is" in small.marks and not small.subject and small.marks.isdisjoint({"can", "in"}):
        return small.each == large.each and "concurrent" not in ours
    if few.value <= 2 and few.unit == "user":
        return not is_part and not theirs & vocabulary().actions - USING
    return not is_part and "concurrent" not in ours


def _both_count_users(small: Claim, large: Claim, few: Measure, many: Measure) -> bool:
    """Staff or customers are the users only where the statement says so."""
    people = vocabulary().roles | {"company"}
    are_all = (
        few.unit == "user" or _is_meant_for(small, few.unit) or small.marks & {"only", "alone"}
    )
    use_it = many.unit == "user" or large.typed.keys() & USING
    return bool(are_all and use_it) and {few.unit, many.unit} <= people


def _is_meant_for(claim: Claim, role: str) -> bool:
    """Whether the whole product is for them, as in "a small tool for three nurses"."""
    if role not in claim.qualifiers - OVERSEERS or claim.typed.get("to") != "for":
        return False
    is_whole = claim.subject <= _WHOLES | {role} or "tiny" in claim.asserted
    return is_whole and claim.topic.isdisjoint(vocabulary().actions)
