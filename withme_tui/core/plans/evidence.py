"""The plain evidence on which a passage keeps or breaks a line of the spec.

Nearness says that the two are about the same thing. Only an amount, a name or a denial says more.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from withme_tui.core.conflicts.evidence import disagreement
from withme_tui.core.conflicts.terms import Term, is_one_of, terms_of
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Quantity, read
from withme_tui.core.plans.amounts import amount_in_its_place, has_amount
from withme_tui.core.plans.nearness import Near
from withme_tui.core.plans.wanted import Wanted

# A plan has many ways to leave a thing out that are no denial in grammar.
_OUT = "out-of-scope|non-goal|non-goals|unsupported|defer|postpone|exclude|exclusions"
_LEAVES_OUT = Pattern(
    _OUT,
    "omit|leave-out|left-out|someday|eventually|follow-up",
    "(later|future|next|separate) (version|release|phase|milestone|work|project|change)",
    "for later",
)
_LEFT_OUT_HEADING = Pattern(
    _OUT, "^ not|future|later", "@not ..2 do|doing|build|building|include|cover"
)
_GUARDS = Pattern(
    "strip|redact|mask|hash|encrypt|scrub|filter|block|reject|refuse|deny|denied|prevent|forbid",
    "disable|hide|hidden|guard|protect|only|unless|except|error|fail|avoid|stop|ignore|read-only",
    "test|assert|verify|check|ensure|confirm|remove|drop|lock|immutable|restrict|anonymi*",
    "skip|untouched|unchanged|alone|stay|remain|outside|elsewhere|manual|by-hand",
)
_UNDECIDED = Pattern("might|maybe|perhaps|whether|alternative|alternatively|considered|tbd", "?")
_AS_IT_WAS = Pattern("currently|today|previously|legacy|formerly|used-to")
_ADDS = Pattern("also|as-well|additionally|in-addition|fallback|fall-back|cache|test|fixture")
_HALF = 0.5
# A format or a product turns up all through a plan, so alone it shows little.
_LIKE_ENOUGH_FOR_A_NAME = 0.45


class Evidence(NamedTuple):
    """Why a passage keeps or breaks a line, in words for the person."""

    breaks: bool
    reason: str


def evidence_in(line: Wanted, near: Near, others: Sequence[Near]) -> Evidence | None:
    """`others` are the nearest passages, which may hold what this one lacks."""
    if _UNDECIDED.fits(near.said.sentence) or _AS_IT_WAS.fits(near.said.sentence):
        return None
    if line.forbids:
        return _on_a_prohibition(line, near)
    if _is_under_left_out(near):
        reason = f"The plan lists it under “{near.passage.under.rstrip(':')}”."
        return Evidence(True, reason) if near.share >= _HALF else None
    if reason := next(_clashes(line, near, others), ""):
        return Evidence(True, reason)
    return _agreement(line, near)


def takes_a_rival(line: Wanted, near: Near) -> bool:
    """A system has one database, so naming another speaks to the line in any words."""
    pairs = ((ours, theirs) for ours in line.required_names for theirs in near.said.names)
    return any(is_one_of(job) for ours, theirs in pairs for job in ours.sets & theirs.sets)


def _clashes(line: Wanted, near: Near, others: Sequence[Near]) -> Iterator[str]:
    said = near.said
    for ours in line.amounts:
        is_given = any(has_amount(line, ours, other) for other in others)
        if not is_given and (theirs := amount_in_its_place(line, ours, near)):
            yield _differ(line.typed(ours), said.typed(theirs))
    for name in line.required_names:
        if any(name.name in other.said.affirmed for other in others):
            continue
        if name.name in said.denied and not near.passage.is_code:
            yield f"The spec asks for “{line.typed(name)}”, and the plan rules it out."
        for rival in said.names:
            if _is_rival(line, name, rival) and not _ADDS.fits(said.sentence):
                yield _differ(line.typed(name), said.typed(rival))
    if near.passage.is_code:
        return
    found = disagreement(line.sentence, said.sentence)
    if (found and found.kind in ("denial", "only")) or _denies_it(line, near):
        yield "The plan rules out what the spec asks for."
    if line.denied and line.denied <= said.affirmed - line.affirmed and _is_unguarded(near):
        yield "The plan does what the spec rules out."


def _differ(ours: str, theirs: str) -> str:
    return f"The spec says “{ours}”, and the plan “{theirs}”."


def _is_rival(line: Wanted, name: Term, rival: Term) -> bool:
    return bool(name.sets & rival.sets) and not rival.negated and rival.name not in line.all_names


def _denies_it(line: Wanted, near: Near) -> bool:
    """A clause denies nothing but what the line asks for: "There will be no drafts"."""
    clauses = near.said.sentence.clauses
    if line.denied or any(clause.is_condition or clause.link == "but" for clause in clauses):
        return False
    for clause in clauses:
        denied = {term.name for term in terms_of(clause.tokens) if term.negated}
        is_whole = clause.negated and clause.link in ("", "and", "so")
        if is_whole and denied and denied <= line.asked_for - near.said.affirmed:
            return True
    return False


def _agreement(line: Wanted, near: Near) -> Evidence | None:
    """Every amount and name of the line is there, or else every one of its words."""
    said = near.said
    denies_a_part = (line.asked_for & said.denied) - said.affirmed - line.denied
    allows_a_part = (line.denied & said.affirmed) - line.affirmed
    if denies_a_part or allows_a_part or _LEAVES_OUT.fits(said.sentence):
        return None
    names = {name.name for name in line.required_names}
    if not (all(has_amount(line, ours, near) for ours in line.amounts) and names <= said.affirmed):
        return None
    is_more = (line.topics - names) & said.topics or near.likeness >= _LIKE_ENOUGH_FOR_A_NAME
    if line.amounts or (names and (is_more or takes_a_rival(line, near))):
        parts: list[Quantity | Term] = [*line.amounts, *line.required_names]
        shown = dict.fromkeys(f"“{line.typed(part)}”" for part in parts)
        return Evidence(False, f"It matches {' and '.join(shown)}.")
    if (
        len(line.topics) > 1
        and line.topics <= said.affirmed | line.denied
        and not near.passage.is_code
    ):
        return Evidence(False, "It says the same, in the same words.")
    return None


def _on_a_prohibition(line: Wanted, near: Near) -> Evidence | None:
    """In code a "not" is a test, and a name may be there to be refused, so only prose counts."""
    said = near.said
    shared = line.unwanted & said.topics
    if near.passage.is_code or not shared:
        return None
    is_named = line.is_exclusion and any(name.name in shared for name in line.names)
    is_enough = is_named or len(shared) >= _HALF * len(line.unwanted)
    is_put_off = line.is_exclusion and _LEAVES_OUT.fits(said.sentence)
    if is_enough and (_is_under_left_out(near) or is_put_off or shared <= said.denied):
        return Evidence(False, "The plan rules it out too.")
    is_it = (is_enough and line.is_exclusion) or line.topics <= said.topics
    if _is_unguarded(near) and (is_it or disagreement(line.sentence, said.sentence)):
        return Evidence(True, "The plan does what the spec rules out.")
    return None


def _is_unguarded(near: Near) -> bool:
    """Nothing in the passage could be holding back what it names."""
    sentence = near.said.sentence
    is_denying = any(token.denies for token in sentence.tokens) or _is_under_left_out(near)
    return not (is_denying or _LEAVES_OUT.fits(sentence) or _GUARDS.fits(sentence))


def _is_under_left_out(near: Near) -> bool:
    headings = () if near.passage.is_code else near.passage.under.split(": ")
    return any(_LEFT_OUT_HEADING.fits(read(heading)) for heading in headings)
