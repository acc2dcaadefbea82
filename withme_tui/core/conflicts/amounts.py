"""Two amounts for the same thing."""

from math import isclose

from withme_tui.core.conflicts.assertions import Assertion, names_in
from withme_tui.core.conflicts.rivals import are_options
from withme_tui.core.language.sentence import Quantity, read

# "About 200" covers 160 to 250, and "a few hundred" covers 100 to 900.
_ABOUT, _VAGUE = 1.25, 3.5
# A month is not quite four weeks, nor a year twelve times 30 days.
_ROUNDING = 0.04
_MOST_WORDS_MORE = 2


def different_amounts(one: Assertion, other: Assertion) -> tuple[str, str] | None:
    """The two amounts as typed, when nothing else tells the assertions apart."""
    if len(one.amounts) != len(other.amounts) or one.has_exception or other.has_exception:
        return None
    pairs = list(zip(one.amounts, other.amounts, strict=True))
    if not all(measure_alike(*pair) for pair in pairs):
        return None
    # "Under 200" and "over 200" pick out two cases, and the other amount may then differ.
    if any({a.bound, b.bound} == {"at most", "at least"} and a.value == b.value for a, b in pairs):
        return None
    differing = [pair for pair in pairs if differ(*pair)]
    if len(differing) != 1:
        return None
    ours, theirs = differing[0]
    is_same_thing = (
        _is_same_thing(one, other, ours)
        or _is_case_of(other, theirs, one, ours)
        or _is_case_of(one, ours, other, theirs)
    )
    if not is_same_thing or _denies(one, ours) or _denies(other, theirs):
        return None
    if ours.bound == theirs.bound == "exactly" and are_options(one, other):
        return None
    return one.typed(ours), other.typed(theirs)


def measure_alike(one: Quantity, other: Quantity) -> bool:
    """Whether two amounts can be compared at all: 3 vans and 4 drivers cannot."""
    if one.kind != other.kind or (one.kind != "rate" and one.per != other.per):
        return False
    return one.kind not in ("count", "rate") or _counted(one) == _counted(other)


def differ(one: Quantity, other: Quantity) -> bool:
    """Whether they cannot both be meant. A value inside a limit agrees with it.

    Two limits on one side do differ, though the stricter would satisfy both.
    """
    low, high = sorted((one, other), key=lambda amount: amount.value)
    if one.kind == "time" and isclose(low.value, high.value, rel_tol=_ROUNDING):
        return False
    is_rough = "about" in (low.bound, high.bound) and one.kind != "clock"
    slack = _VAGUE if low.vague or high.vague else _ABOUT if is_rough else 1
    if high.value <= low.value * slack or isclose(low.value, high.value):
        return False
    return low.bound == high.bound or (low.bound != "at least" and high.bound != "at most")


def _is_same_thing(one: Assertion, other: Assertion, amount: Quantity) -> bool:
    """One may say more than the other, as long as that picks out no case of its own."""
    ours, theirs = _about(one), _about(other)
    if ours == theirs:
        return bool(ours) or amount.kind == "rate"
    fuller, more = (one, ours - theirs) if ours > theirs else (other, theirs - ours)
    picks_a_case = more & (fuller.narrowing | fuller.conditions | fuller.subject)
    # One thing has many durations: how long it lasts is not how long it is kept.
    verbs = {one.clause.verb, other.clause.verb} - {"", "be"}
    if amount.kind == "time" and len(ours & theirs) == 1 and len(verbs) > 1:
        return False
    is_within = (ours < theirs or theirs < ours) and len(ours & theirs) > (amount.kind == "count")
    return is_within and not picks_a_case and len(more) <= _MOST_WORDS_MORE


def _is_case_of(case: Assertion, value: Quantity, rule: Assertion, limit: Quantity) -> bool:
    """A limit holds for each case that it covers, though a case may have a limit of its own."""
    is_limit = limit.bound in ("at most", "at least") and value.bound != limit.bound
    is_covered = len(_about(rule)) > (limit.kind == "count") and _about(rule) <= _about(case)
    return is_limit and is_covered and len(_about(case) - _about(rule)) <= _MOST_WORDS_MORE


def _about(assertion: Assertion) -> frozenset[str]:
    amounts = {amount.start for amount in assertion.amounts if amount.kind == "time"}
    names = {term.name for term in assertion.terms if term.start not in amounts}
    names |= assertion.conditions
    # "Deleted after 90 days" says how long something is kept.
    if {"=delet", "after"} <= names:
        names = names - {"=delet", "after"} | {"=keep"}
    # A size is a file's, whether or not that is said.
    if any(amount.kind == "size" for amount in assertion.amounts) and len(names) > 1:
        names -= {"file"}
    return frozenset(names)


def _denies(assertion: Assertion, amount: Quantity) -> bool:
    """ "It must not take 5 seconds" gives no amount, but "not more than 5" is a limit."""
    tokens = (t for t in assertion.clause.tokens if amount.start <= t.start < amount.end)
    if amount.bound in ("exactly", "about"):
        return any(token.negated for token in tokens)
    # "Files over 100 MB get no preview" sets no limit.
    return assertion.is_denial and not any(token.negated for token in tokens)


def _counted(amount: Quantity) -> frozenset[str]:
    return names_in(read(amount.unit).tokens)
