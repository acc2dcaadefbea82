"""The plain evidence on which a passage keeps or breaks a line of the spec.

Nearness says that the two are about the same thing. Only an amount, a name or a denial says more.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from withme_tui.core.conflicts.evidence import disagreement
from withme_tui.core.conflicts.terms import Term, is_one_of, terms_of
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Quantity, read
from withme_tui.core.plans.amounts import amount_in_its_place, has_amount, no_limit_in
from withme_tui.core.plans.mentions import Mentions
from withme_tui.core.plans.modes import opposite_mode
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
    "absent|revoke|write-once|append-only|private|own|instead|rather|separate|copy",
)
_UNDECIDED = Pattern("might|maybe|perhaps|whether|alternative|alternatively|considered|tbd", "?")
_AS_IT_WAS = Pattern("currently|today|previously|legacy|formerly|used-to")
_SET_ASIDE = Pattern("alternative|considered|open-question|background|current|today|problem")
_THE_WORK = Pattern("test|fixture|mock|stub|estimate|milestone|sprint|pilot", "take me|us")
_ADDS = Pattern("also|as-well|additionally|in-addition|fallback|fall-back|cache")
_ONLY_SOME = Pattern("^ {who: only ..3} can|may|should|must|is|are")
_ANYONE = Pattern("+anyone|anybody|everyone|everybody|whoever", "^ any|every|all ..3 can|may")
_HALF = 0.5
# A longer line of code is data, in which anything may stand.
_MOST_WORDS_IN_CODE = 25
# A format or a product turns up all through a plan, so alone it shows little.
_ALIKE = 0.45
# From here on, part of a line's words is enough to show that a passage is about its very point.
_CLOSE = 0.5
_ONE_AT_A_TIME = frozenset("format sound picture protocol units".split())
_WITHHOLDS = Pattern(
    "+strip|redact|mask|scrub|block|reject|refuse|prevent|hide|hidden|absent|omit|revoke|exclude",
    "+untouched|unchanged|read-only|immutable|write-once|append-only",
)


class Evidence(NamedTuple):
    """Why a passage keeps or breaks a line, in words for the person."""

    breaks: bool
    reason: str


def evidence_in(line: Wanted, near: Near, others: Sequence[Near]) -> Evidence | None:
    """`others` are the nearest passages, which may hold what this one lacks."""
    if _UNDECIDED.fits(near.said.sentence) or _AS_IT_WAS.fits(near.said.sentence):
        return None
    if near.passage.is_code and len(near.said.sentence.words) > _MOST_WORDS_IN_CODE:
        return None
    if not near.passage.is_code and _SET_ASIDE.fits(read(near.passage.under)):
        return None
    if words := _in_the_other_mode(line, near):
        return Evidence(True, _differ(*words))
    if line.forbids:
        return _on_a_prohibition(line, near)
    if _is_under_left_out(near):
        reason = f"The plan lists it under “{near.passage.under.rstrip(':')}”."
        is_it = near.share >= _HALF and near.said.topics <= line.topics
        return Evidence(True, reason) if is_it else None
    is_about_the_work = _THE_WORK.fits(near.said.sentence) and not _THE_WORK.fits(line.sentence)
    if reason := next(_clashes(line, near, others), ""):
        return None if is_about_the_work else Evidence(True, reason)
    return _agreement(line, near)


def takes_a_rival(line: Wanted, near: Near) -> bool:
    """A system has one database, so naming another speaks to the line in any words."""
    pairs = ((ours, theirs) for ours in line.required_names for theirs in near.said.names)
    return any(is_one_of(job) for ours, theirs in pairs for job in ours.sets & theirs.sets)


def _in_the_other_mode(line: Wanted, near: Near) -> tuple[str, str] | None:
    sentence = near.said.sentence
    if line.is_exclusion or near.passage.is_code or _is_under_left_out(near):
        return None
    if near.nearness < _CLOSE or _THE_WORK.fits(sentence) or _WITHHOLDS.fits(sentence):
        return None
    return opposite_mode(line.sentence, sentence)


def _clashes(line: Wanted, near: Near, others: Sequence[Near]) -> Iterator[str]:
    said = near.said
    # What the code does is not excused by what the prose promises.
    others = [other for other in others if other.passage.is_code or not near.passage.is_code]
    for ours in line.amounts or line.periods:
        if any(has_amount(line, ours, other) for other in others):
            continue
        if theirs := amount_in_its_place(line, ours, near):
            yield _differ(line.typed(ours), said.typed(theirs))
        if endless := no_limit_in(ours, near):
            yield _differ(line.typed(ours), endless)
    for name in line.required_names:
        if any(name.name in other.said.affirmed for other in others):
            continue
        if name.name in said.denied and not near.passage.is_code:
            yield f"The spec asks for “{line.typed(name)}”, and the plan rules it out."
        for rival in said.names:
            if _is_rival(line, name, rival, near) and not _ADDS.fits(said.sentence):
                yield _differ(line.typed(name), said.typed(rival))
    if near.passage.is_code:
        return
    found = disagreement(line.sentence, said.sentence)
    if (found and found.kind in ("denial", "only")) or _denies_it(line, near):
        yield "The plan rules out what the spec asks for."
    if words := _opened_to_all(line, near):
        yield _differ(*words)
    does_it = line.denied and line.denied <= said.affirmed - line.affirmed
    if does_it and line.affirmed & said.affirmed and _is_unguarded(near):
        yield "The plan does what the spec rules out."


def _differ(ours: str, theirs: str) -> str:
    return f"The spec says “{ours}”, and the plan “{theirs}”."


def _is_rival(line: Wanted, name: Term, rival: Term, near: Near) -> bool:
    """A product may well have several formats or channels, so these must be for the same job."""
    jobs = name.sets & rival.sets
    is_same_job = any(map(is_one_of, jobs)) or near.likeness >= _ALIKE
    is_same_job |= bool(jobs & _ONE_AT_A_TIME) and bool(near.share or near.nearness >= _CLOSE)
    return bool(jobs) and is_same_job and not rival.negated and rival.name not in line.all_names


def _opened_to_all(line: Wanted, near: Near) -> tuple[str, str] | None:
    """Anyone does the very thing that only some may do."""
    sentence = near.said.sentence
    only, anyone = _ONLY_SOME.first(line.sentence), _ANYONE.first(sentence)
    deed = Mentions(read(line.sentence.main.verb)).topics
    is_done = bool(deed) and deed <= near.said.affirmed and not _GUARDS.fits(sentence)
    return (only["who"], anyone.text) if only and anyone and is_done else None


def _denies_it(line: Wanted, near: Near) -> bool:
    """A clause denies nothing but what the line asks for: "There will be no drafts"."""
    clauses = near.said.sentence.clauses
    if line.denied or any(clause.is_condition or clause.link == "but" for clause in clauses):
        return False
    for clause in clauses:
        denied = {term.name for term in terms_of(clause.tokens) if term.negated}
        is_whole = clause.negated and clause.link in ("", "and", "so")
        is_same_actor = Mentions(read(clause.actor)).topics <= line.topics
        if is_whole and is_same_actor and denied and denied <= line.asked_for - near.said.affirmed:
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
    is_more = (line.topics - names) & said.topics or near.likeness >= _ALIKE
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
    is_close = near.nearness >= _CLOSE
    is_named = line.is_exclusion and any(name.name in shared for name in line.names)
    is_most = len(shared) >= max(2, _HALF * len(line.unwanted))
    is_enough = is_named or is_most or shared == line.unwanted
    is_put_off = line.is_exclusion and _LEAVES_OUT.fits(said.sentence)
    if is_enough and (_is_under_left_out(near) or is_put_off or shared <= said.denied):
        return Evidence(False, "The plan rules it out too.")
    held = _WITHHOLDS.first(said.sentence)
    is_denying = any(token.denies for token in said.sentence.tokens)
    if held and not is_denying and (is_enough or line.is_exclusion):
        return Evidence(False, f"The plan guards against it: “{held.text}”.")
    is_it = line.topics <= said.topics or (is_enough and line.rules_out_a_thing)
    is_it |= is_close and line.is_exclusion and _ADDS.fits(said.sentence)
    is_it |= is_close and _does_the_act(line, near)
    if _is_unguarded(near) and (is_it or disagreement(line.sentence, said.sentence)):
        return Evidence(True, "The plan does what the spec rules out.")
    return None


def _does_the_act(line: Wanted, near: Near) -> bool:
    """All that the ban protects is named, whatever the verb. A part of it may be harmless."""
    protected = line.unwanted - Mentions(read(line.sentence.main.verb)).topics
    return len(protected) > 1 and protected <= near.said.affirmed


def _is_unguarded(near: Near) -> bool:
    """Nothing in the passage could be holding back what it names."""
    sentence = near.said.sentence
    is_denying = any(token.denies for token in sentence.tokens) or _is_under_left_out(near)
    return not (is_denying or _LEAVES_OUT.fits(sentence) or _GUARDS.fits(sentence))


def _is_under_left_out(near: Near) -> bool:
    headings = () if near.passage.is_code else near.passage.under.split(": ")
    return any(_LEFT_OUT_HEADING.fits(read(heading)) for heading in headings)
