"""What pulls two sentences apart. It is a reason to ask whether both hold, and no evidence."""

from collections.abc import Iterator
from typing import Literal

from withme_tui.core.conflicts.amounts import differ, measure_alike
from withme_tui.core.conflicts.assertions import PARTICLES, Assertion, names_in
from withme_tui.core.conflicts.exclusives import ANYONE
from withme_tui.core.conflicts.opposites import is_common
from withme_tui.core.conflicts.outlines import Outline, are_different_cases
from withme_tui.core.conflicts.rivals import ADDS
from withme_tui.core.conflicts.terms import Term, is_one_of
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Quantity, read

Pull = Literal[
    "opposite",
    "contrary",
    "denial",
    "exception",
    "only",
    "amount",
    "rival",
    "alternative",
    "ruled out",
]

_WE = frozenset(("we", "our"))
_WHEN = frozenset(("day", "part_of_week"))
_IN_AND_OUT = (
    Pattern("import|input|accept|read|upload|ingest|receive|source"),
    Pattern("export|output|write|generate|produce|download|emit"),
)


def pulls(one: Outline, other: Outline) -> Iterator[Pull]:
    rivals = rivals_in(one, other)
    named = frozenset(term.name for pair in rivals for term in pair if not term.sets & _WHEN)
    if are_different_cases(one, other, apart_from=named):
        return
    if rivals and (one.is_exclusive or other.is_exclusive):
        yield "rival"
    elif rivals and not ADDS.fits(other.sentence):
        is_single = any(is_one_of(name) for a, b in rivals for name in a.sets & b.sets)
        yield "rival" if is_single else "alternative"
    if _has_another_amount(one, other):
        yield "amount"
    for rule, case in ((one, other), (other, one)):
        for row in rule.sides[0] & case.sides[1]:
            yield "contrary" if is_common(row) else "opposite"
        for assertion in rule.assertions:
            yield from _against(assertion, rule, case)


def _against(assertion: Assertion, rule: Outline, case: Outline) -> Iterator[Pull]:
    """Sharing a noun is not enough: the other has to do what this one forbids or reserves."""
    deed = assertion.verb & assertion.names
    doers = [other for other in case.assertions if other.verb & deed and not other.is_denial]
    denied = assertion.names & rule.denied
    in_denials = {name for other in case.assertions if other.is_denial for name in other.names}
    touched = denied & case.affirmed - in_denials
    limits = (assertion.narrowing | assertion.conditions) - case.names
    if touched and not limits and not any(_are_others(assertion, other) for other in doers):
        is_mostly_said = len(assertion.names & case.names) > len(assertion.names) / 2
        if assertion.names <= case.names:
            # "No tokens" is not about every sentence that has a token in it.
            is_whole_point = len(assertion.names) > max(2, len(case.names - assertion.names))
            yield "denial" if is_whole_point else "ruled out"
        elif denied <= touched or (is_mostly_said and (deed & touched or not deed & denied)):
            yield "denial"
    is_by_others = not assertion.words & _WE and any(_are_others(assertion, a) for a in doers)
    is_of_others = bool(doers) and not assertion.subject and not assertion.names <= case.names
    rest = assertion.names - assertion.subject - deed
    is_same_deed = len(rest) <= 1 or bool(rest & case.names)
    if rule.is_exclusive and is_same_deed and (is_by_others or is_of_others):
        yield "only"
    if rule.is_sweeping and not rule.denied:
        is_restricted = case.is_exclusive and bool(deed & case.affirmed or case.people & rule.names)
        if is_restricted or (case.denied and (deed & case.denied or not _forbids(case))):
            yield "exception"


def _are_others(one: Assertion, other: Assertion) -> bool:
    """Whether the second has people of its own do what the first speaks of."""
    is_named = other.is_active and other.clause.actor not in {*ANYONE, "it"}
    return bool(one.subject) and one.is_active and is_named and not one.subject & other.subject


def _forbids(case: Outline) -> bool:
    """A prohibition is a rule of its own. Doing without something is an exception to one."""
    return any(a.is_denial and (a.clause.modal or not a.clause.actor) for a in case.assertions)


def rivals_in(one: Outline, other: Outline) -> list[tuple[Term, Term]]:
    ours, theirs = ([t for t in o.terms if t.sets and t.name in o.affirmed] for o in (one, other))
    if not ours or not theirs:
        return []
    directions = [{p for p in _IN_AND_OUT if p.fits(o.sentence)} for o in (one, other)]
    if all(directions) and directions[0].isdisjoint(directions[1]):
        return []
    shared = {rivals for term in ours if term.name in other.names for rivals in term.sets}
    has_a_job = bool(one.names & other.names)
    return [
        (a, b)
        for a in ours
        for b in theirs
        if (a.sets & b.sets) - shared - _BY_OPPOSITES - (frozenset() if has_a_job else _WHEN)
    ]


_BY_OPPOSITES = frozenset(("effort", "connection", "audience"))


def _has_another_amount(one: Outline, other: Outline) -> bool:
    """Amounts of one kind, with none in common, where one says most of what the other does."""
    pairs = [(a, b) for a in one.amounts for b in other.amounts if _compare(a, b)]
    if not pairs or not all(differ(a, b) for a, b in pairs) or ADDS.fits(other.sentence):
        return False
    if len(one.names ^ other.names) == 1 and (one.names ^ other.names) & PARTICLES:
        return False
    for a, b in pairs:
        counted = names_in(read(a.unit).tokens) if a.kind in ("count", "rate") else ()
        ours, theirs = _measured(one, a) - set(counted), _measured(other, b) - set(counted)
        is_said = [
            2 * len(own & o.names) >= len(own) > 0 for own, o in ((ours, other), (theirs, one))
        ]
        if any(is_said) or (counted and len(ours | theirs) <= 1):
            return True
    return False


def _compare(one: Quantity, other: Quantity) -> bool:
    """People leave out the "a year" when they give a price again."""
    is_money = one.kind == other.kind == "money" and not (one.per and other.per)
    return is_money or measure_alike(one, other)


def _measured(whole: Outline, amount: Quantity) -> set[str]:
    """The terms of the clause that the amount stands in."""
    clause = next(
        c
        for c in reversed(whole.sentence.clauses)
        if c.start <= amount.start or c is whole.sentence.clauses[0]
    )
    own = {
        t.name
        for t in whole.terms
        if clause.start <= t.start < clause.end and not t.sets and not t.period
    }
    return own or set(whole.names)
