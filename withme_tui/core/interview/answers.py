"""What a reply does, for each kind of question."""

from typing import NamedTuple

from withme_tui.core.conflicts.detect import conflict_between
from withme_tui.core.interview import checks, curiosity, phrases
from withme_tui.core.interview.choices import selected_facts
from withme_tui.core.interview.gauges import claim
from withme_tui.core.interview.ledger import Heard, confirm, hear
from withme_tui.core.interview.opening import opening_question
from withme_tui.core.interview.planner import asking, plan
from withme_tui.core.interview.records import Question, Statement
from withme_tui.core.interview.state import Interview
from withme_tui.core.interview.steering import finished, going_deeper, resumed, with_redirection
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import close_turn
from withme_tui.core.language.replies import is_bare, non_answer, polarity
from withme_tui.core.language.words import keywords


class Given(NamedTuple):
    """A reply: words, a choice counted from 1 with its words, or neither for a skip."""

    text: str = ""
    choice: int | None = None


def respond(state: Interview, question: Question, given: Given, world: Surroundings) -> Interview:
    """The state after a reply to the question on screen."""
    if question.kind == "references":
        return _to_references(state, question, given, world)
    if question.kind == "conflict":
        return _to_conflict(state, question, given, world)
    if question.kind == "validation":
        return _to_validation(state, question, given, world)
    if question.facet == checks.HEDGE:
        return _to_hedge(state, question, given, world)
    if question.facet == checks.ANYTHING_MISSED and is_bare(given.text) and polarity(given.text):
        return state.telling(phrases.GO_ON.said(state.language))
    return _to_open_question(state, question, given, world)


def _heard(state: Interview, given: Given, asked: Question | None, world: Surroundings) -> Heard:
    if given.choice or not given.text:
        return Heard(state, "choice" if given.choice else "skipped")
    return hear(state, given.text, asked, world.packs)


def _to_open_question(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    state, reply, only_corrected = _heard(before, given, question, world)
    if only_corrected:
        return resumed(close_turn(before, state, None, given.text, reply, world), world)
    state = with_redirection(close_turn(before, state, question, given.text, reply, world))
    state, trigger = curiosity.after_turn(state, world)
    state = plan(state, world)
    if trigger and state.question and state.question.kind in ("survey", "probe", "gap"):
        return asking(*curiosity.inquire(state, trigger, world.now))
    return state


def _to_references(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    facts = before.proposed_facts
    if not facts:
        if is_bare(given.text) and polarity(given.text):
            return before.telling(question.reason)
        if not given.text or is_bare(given.text) or non_answer(given.text, question.text):
            return plan(before, world)
        # People often lead with their idea, whatever the first question is.
        opening = opening_question(before.language)
        return _to_open_question(before.but(phase="1"), opening, given, world)
    chosen = None if given.choice else selected_facts(given.text, len(facts))
    if given.choice == 1 or (chosen is None and not given.choice and polarity(given.text)):
        chosen = list(range(len(facts)))
    state = confirm(before, [facts[position] for position in chosen or ()], world.packs)
    is_selection = given.choice or selected_facts(given.text, len(facts)) is not None
    state, reply, _ = Heard(state, "choice") if is_selection else _heard(state, given, None, world)
    if chosen is None and not given.choice and reply == "statement":
        # A remark is neither a yes nor a no, so the facts are still waiting.
        return resumed(close_turn(before, state, None, given.text, reply, world), world)
    state = close_turn(before, state.but(proposed_facts=()), question, given.text, reply, world)
    return plan(state, world)


def _to_conflict(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    names = tuple(question.facet.partition(":")[2].split(","))
    earlier, later = (before.statement(name) for name in names)
    state, reply, _ = _heard(before, given, None, world)
    fresh = state.statements[len(before.statements) :]
    if given.choice:
        overruled: list[Statement] | None = [[later], [earlier], []][given.choice - 1]
    else:
        overruled = _overruled(earlier, later, fresh, given.text)
    conflicts = tuple(
        c.but(times_asked=c.times_asked + 1, resolved=overruled is not None)
        if c.statements == names and not c.resolved
        else c
        for c in state.conflicts
    )
    state = state.but(conflicts=conflicts, notices=() if overruled else state.notices)
    state = state.revised(*(statement.but(status="replaced") for statement in overruled or ()))
    return plan(close_turn(before, state, question, given.text, reply, world), world)


def _overruled(
    earlier: Statement, later: Statement, fresh: tuple[Statement, ...], text: str
) -> list[Statement] | None:
    """Which of the two a reply in words does away with. None when it speaks of neither."""
    pair = [earlier, later]
    said = set(keywords(text))
    # Only one of them has these words, as when "30 seconds" answers "2 minutes or 30 seconds?".
    having = [s for s in pair if said and said <= set(keywords(s.reading))]
    if len(having) == 1:
        return [statement for statement in pair if statement not in having]
    contradicted = [s for s in pair if any(conflict_between(claim(s), new.text) for new in fresh)]
    is_related = bool(fresh) and any(said & set(keywords(s.reading)) for s in pair)
    return contradicted if contradicted or is_related else None


def _to_hedge(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    state, reply, _ = _heard(before, given, None, world)
    confirms = given.choice == 1 or (reply == "statement" and polarity(given.text) is not False)
    asked_about = {statement.id for statement in checks.hedged(before)}
    state = state.revised(
        *(
            s.but(
                hedged=False, status="doubted" if s.id in asked_about and not confirms else "live"
            )
            for s in checks.hedged(state)
        )
    )
    state = close_turn(before, state, question, given.text, reply, world)
    return plan(curiosity.after_turn(state, world)[0], world)


def _to_validation(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    is_correcting = question.facet == checks.CORRECTION
    if given.choice == 2 and not is_correcting:
        return asking(before, [checks.validation_question(before, correcting=True)])
    state, reply, _ = _heard(before, given, None, world)
    if given.choice == 1:
        state = state.revised(*(s.but(hedged=False) for s in checks.hedged(state)))
    has_changed = state.statements != before.statements and not given.choice
    state = close_turn(before, state, question, given.text, reply, world)
    if given.choice == 3:
        return going_deeper(state, world)
    return (
        plan(state, world) if has_changed or given.choice == 2 else finished(state.but(notices=()))
    )
