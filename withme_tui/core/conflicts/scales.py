"""Conflicts of scale: one statement pictures a small product and the other a large one."""

from withme_tui.core.conflicts.claims import Claim, with_related
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.measures import Measure, disagree
from withme_tui.core.conflicts.reasons import Clash
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    OVERSEERS,
    USING,
    about_different_people,
    are_alike,
    in_the_same_case,
    stand_in_contrast,
)
from withme_tui.core.conflicts.vocabulary import vocabulary

# Amounts this many times apart describe different products, not different estimates.
_ANOTHER_SCALE = 20
# From this many times apart, the smaller is not just a part of the larger.
_BEYOND_A_PART = 200
_A_COUPLE = 2
# From here up, nobody would call it "tiny".
_LARGE = {"size": 1e11, "count": 1e4, "rate": 10}
_BULK = frozenset({"data", "records", "request", "database"})
# Subjects whose count is that of the whole product.
_WHOLES = frozenset({"company", "shop", "club", "school", "project", "database", "tiny", "huge"})
# What a product does with everything it has, so that a count of it is a count of the whole.
_OF_THE_WHOLE = USING | set("track keep import see visit control search process coordinate".split())
# Counting these counts people.
_ONE_A_HEAD = USING | {"account", "session", "internet", "install", "seat"}
_NEVER_A_SCALE = ("", "character", "digit", "time")


def different_scales(one: Claim, other: Claim) -> Clash | None:
    """Counts, rates or sizes that are orders of magnitude apart."""
    for small, large in (one, other), (other, one):
        for many in large.measures:
            if (few := _far_smaller(small, large, many)) and _are_firm(small, large):
                return Clash("scales", (few, many.typed) if small is one else (many.typed, few))
    return None


def speaks_of_scale(claim: Claim) -> bool:
    """Whether a claim could be one side of such a conflict."""
    return "tiny" in claim.asserted or any(measure.kind in _LARGE for measure in claim.measures)


def _far_smaller(small: Claim, large: Claim, many: Measure) -> str:
    """The words in which the small claim puts the same thing far lower."""
    for few in small.measures:
        if _is_far_below(few, many) and _count_the_same(small, large, few, many):
            return few.typed
    is_large = many.value >= _LARGE.get(many.kind, float("inf"))
    if is_large and "tiny" in small.asserted and _is_tiny_overall(small, large, many):
        return small.typed["tiny"]
    return ""


def _are_firm(small: Claim, large: Claim) -> bool:
    """A typical small amount leaves room for a large one; a large hope leaves none."""
    if "soft" in large.marks:
        return small.conditions <= large.conditions and in_the_same_case(small, large)
    return "soft" not in small.marks and in_the_same_case(small, large)


def _is_far_below(few: Measure, many: Measure) -> bool:
    if (few.kind, many.kind) == ("count", "rate"):
        # "A million visitors a month" is at least a million visitors.
        many = many._replace(kind="count", value=many.value * many.per)
    is_comparable = few.kind == many.kind and few.kind in _LARGE
    return is_comparable and many.value >= few.value * _ANOTHER_SCALE and disagree(few, many)


def _is_tiny_overall(small: Claim, large: Claim, many: Measure) -> bool:
    """Whether "tiny" describes the product or its data, and not a button or a fee."""
    described = small.topic - {"tiny", "private"} - vocabulary().roles - USING
    if described & _BULK and (large.topic & _BULK or many.kind == "rate"):
        return True
    if many.kind == "size":
        return False
    return _counts_people(many) and described <= _WHOLES | vocabulary().groups


def _count_the_same(small: Claim, large: Claim, few: Measure, many: Measure) -> bool:
    # "The staff is 3 people" and "the customers are 200 people".
    if {few.unit, many.unit} == ANY_USER and about_different_people(small, large):
        return False
    if few.kind == "size":
        return _weigh_the_same(small, large)
    # Few at once leaves room for many in all.
    if "concurrent" in small.topic - large.topic and few.kind == "count":
        return False
    if _is_whole_audience(small, few) and _is_an_audience(large, many, few):
        return True
    return _count_one_thing(small, large, few, many)


def _count_one_thing(small: Claim, large: Claim, few: Measure, many: Measure) -> bool:
    units = frozenset({few.unit, many.unit})
    # In "few tickets, five a day" what is counted was named earlier.
    unit = few.unit or (many.unit if few.kind == "rate" and many.unit in small.topic else "")
    # In "one robot arm" it is the arm that is counted.
    is_same_unit = are_alike(unit, many.unit) or (unit, many.unit) in small.compounds
    if unit in _NEVER_A_SCALE or not is_same_unit or few.kind != many.kind:
        return False
    if stand_in_contrast(small, large, units | _WHOLES) or (small.conditions and not small.topic):
        return False
    if few.kind == "rate":
        return True
    if small.each != large.each:
        return False
    is_plain = small.measures[0] == few and small.topic & vocabulary().roles <= units
    if is_plain and large.is_brief and _dwarfs(small, many, few):
        return True
    return _counts_them_all(small, few, with_related(large.topic) | units)


def _weigh_the_same(small: Claim, large: Claim) -> bool:
    known = vocabulary()
    if small.each - large.topic or large.each - small.topic:
        return False
    things = small.topic - known.verbs - known.magnitudes
    is_bulk = bool(small.topic & _BULK) and things <= _BULK
    return is_bulk and not stand_in_contrast(small, large, _BULK)


def _counts_them_all(claim: Claim, few: Measure, shared: Names) -> bool:
    """ "We have 3 vans" counts them all; "invite 3 users" counts a part."""
    rest = claim.topic - shared - {few.unit}
    if claim.marks & {"only", "alone"} and "can" not in claim.marks and claim.is_brief:
        return True
    if not claim.is_brief and rest:
        return False
    if "is" in claim.marks and not claim.subject and claim.marks.isdisjoint({"can", "in"}):
        return True
    return not rest & (claim.verbs - _OF_THE_WHOLE | claim.subject - _WHOLES - vocabulary().groups)


def _counts_people(measure: Measure) -> bool:
    known = vocabulary()
    return any(measure.unit in names for names in (known.roles, known.groups, _ONE_A_HEAD))


def _is_whole_audience(claim: Claim, few: Measure) -> bool:
    """Whether these are all who will use it, as in "a small tool for three nurses"."""
    if few.kind != "count" or few.unit in OVERSEERS or claim.each:
        return False
    known = vocabulary()
    rest = claim.topic - {few.unit} - known.groups - known.roles
    if rest & ((claim.verbs - _OF_THE_WHOLE) | (claim.subject - _WHOLES)):
        return False
    before = claim.wording[: claim.wording.index("amount")]
    if "to" in before and claim.typed["to"] == "for":
        return True
    is_one_group = claim.is_brief and claim.subject & known.groups and "speaker" not in claim.marks
    says_so = claim.marks & {"only", "alone", "use"} or claim.topic & (USING | {"tiny"})
    return _counts_people(few) and bool(is_one_group or says_so or few.unit == "user")


def _is_an_audience(claim: Claim, many: Measure, few: Measure) -> bool:
    """Staff or customers are the users only where the statement says so, or they are a crowd."""
    if not _counts_people(many):
        return False
    if claim.marks & {"use", "wish"} or claim.topic & USING:
        return True
    only_uses_it = claim.verbs <= USING | {many.unit}
    if many.unit == "user" or (few.value <= _A_COUPLE and few.unit == "user"):
        return only_uses_it or _dwarfs(claim, many, few)
    return _dwarfs(claim, many, few)


def _dwarfs(claim: Claim, many: Measure, few: Measure) -> bool:
    """Whether a brief statement gives a number too far beyond the other for a part and a whole."""
    count = many.value * (many.per or 1)
    is_vast = count >= max(few.value * _BEYOND_A_PART, _LARGE["count"])
    return is_vast and claim.is_brief and "can" not in claim.marks
