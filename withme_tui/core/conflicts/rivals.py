"""Two technologies, formats or settings named for one job."""

from withme_tui.core.conflicts.assertions import Assertion
from withme_tui.core.conflicts.terms import Term, is_one_of
from withme_tui.core.language.patterns import Pattern

ADDS = Pattern("also|as-well|aswell|additionally|in-addition|another", "too $|,", "にも|でも|追加")
_ONE_OF_SEVERAL = Pattern("can|could|may|support|offer|either|or|choose|there-is")
_EVERYTHING = frozenset("all every everything".split())


def rival_pairs(one: Assertion, other: Assertion) -> list[tuple[Term, Term]]:
    """Members of one set, each affirmed by one assertion, when the two share no member of it."""
    ours, theirs = ([t for t in a.terms if t.sets and not t.negated] for a in (one, other))
    shared = {rivals for term in ours if term.name in other.names for rivals in term.sets}
    return [(a, b) for a in ours for b in theirs if (a.sets & b.sets) - shared]


def are_options(one: Assertion, other: Assertion) -> bool:
    """Whether the two only offer a choice: "You can book 30 minutes", "You can book an hour"."""
    sentences = (one.sentence, other.sentence)
    return any(map(ADDS.fits, sentences)) or all(map(_ONE_OF_SEVERAL.fits, sentences))


def rival_names(one: Assertion, other: Assertion) -> tuple[str, str] | None:
    """ "The database is Postgres" against "The database is MySQL"."""
    if one.is_denial or other.is_denial or one.conditions != other.conditions:
        return None
    for ours, theirs in rival_pairs(one, other):
        job, their_job = one.names - {ours.name}, other.names - {theirs.name}
        is_single = any(map(is_one_of, ours.sets & theirs.sets))
        # Several formats may be exported, but the export's format is one.
        is_defined = bool(job) and _is_defined_as(one, ours) and _is_defined_as(other, theirs)
        covers = _covers(one, job, their_job) or _covers(other, their_job, job)
        is_same_job = (is_single and covers) or (job == their_job and (is_single or is_defined))
        has_same_amounts = [q.value for q in one.amounts] == [q.value for q in other.amounts]
        if is_same_job and has_same_amounts and not are_options(one, other):
            return one.typed(ours), other.typed(theirs)
    return None


def _is_defined_as(assertion: Assertion, term: Term) -> bool:
    clause = assertion.clause
    return clause.verb == "be" and clause.object == assertion.typed(term).lower()


def _covers(assertion: Assertion, job: frozenset[str], other_job: frozenset[str]) -> bool:
    return bool(assertion.words & _EVERYTHING and job) and job <= other_job
