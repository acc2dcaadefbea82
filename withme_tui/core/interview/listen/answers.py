"""What a reply does, for each kind of question."""

from typing import NamedTuple

from withme_tui.core.conflicts.detect import conflict_between
from withme_tui.core.interview import checks, phrases
from withme_tui.core.interview.ask import curiosity
from withme_tui.core.interview.ask.planner import asking, plan
from withme_tui.core.interview.disagreements import claim
from withme_tui.core.interview.listen.choices import selected_facts
from withme_tui.core.interview.listen.ledger import Heard, confirm, hear
from withme_tui.core.interview.listen.statements import as_the_idea, overrule
from withme_tui.core.interview.opening import opening_question
from withme_tui.core.interview.steering import finished, going_deeper, resumed, with_redirection
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import close_turn
from withme_tui.core.language.replies import is_bare, non_answer, polarity
from withme_tui.core.language.words import keywords, words
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import PLANNED_KINDS, Question
from withme_tui.core.model.statements import Statement

_SAYS_ONE_THING = 14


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
    has_more = question.facet == checks.ANYTHING_MISSED and _is_plain_yes(given)
    if has_more and question.text not in phrases.GO_ON:
        return asking(state, [question.but(text=phrases.GO_ON.said(state.language), reward=None)])
    return _to_open_question(state, question, given, world)


def _is_plain_yes(given: Given) -> bool:
    return is_bare(given.text) and bool(polarity(given.text))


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
    if trigger and state.question and state.question.kind in PLANNED_KINDS:
        return asking(*curiosity.inquire(state, trigger, world.now))
    return state


def _to_references(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    facts = before.proposed_facts
    if not facts:
        if _is_plain_yes(given) and question.text not in phrases.WHICH_REFERENCES:
            which = phrases.WHICH_REFERENCES.said(before.language)
            return asking(before, [question.but(text=which, reward=None)])
        if not given.text or is_bare(given.text) or non_answer(given.text, question.text):
            return plan(before, world)
        # People often lead with their idea, whatever the first question is.
        opening = opening_question(before.language)
        return _to_open_question(before.but(phase="1"), opening, given, world)
    chosen = None if given.choice else selected_facts(given.text, len(facts))
    is_selection = bool(given.choice) or chosen is not None
    if given.choice == 1 or (not is_selection and polarity(given.text)):
        chosen = list(range(len(facts)))
    state = confirm(before, [facts[position] for position in chosen or ()], world.packs)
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
    given = given._replace(choice=given.choice or _side_named(earlier, later, given.text))
    state, reply, _ = _heard(before, given, _about(later), world)
    if given.choice:
        overruled: list[Statement] | None = [[later], [earlier], []][given.choice - 1]
    else:
        overruled = _overruled(earlier, later, state.statements[len(before.statements) :])
    conflicts = tuple(
        c.but(times_asked=c.times_asked + 1, resolved=overruled is not None)
        if c.statements == names and not c.resolved
        else c
        for c in state.conflicts
    )
    state = state.but(conflicts=conflicts, notices=() if overruled else state.notices)
    winner = given.text if not given.choice else claim(earlier if given.choice == 1 else later)
    for statement in overruled or ():
        if state.statement(statement.id).status == "live":
            state = overrule(state, statement, winner, world.packs)
            if not given.choice:
                state = state.telling(
                    phrases.REPLACED.said(state.language, text=statement.quotation)
                )
    if (
        given.choice == 2
        and earlier.facet == "idea"
        and not any(s.facet == "idea" for s in state.live)
    ):
        state = as_the_idea(state, later, world.packs)
    return plan(close_turn(before, state, question, given.text, reply, world), world)


def _about(statement: Statement) -> Question:
    """A stand-in question, so that words about a statement are filed beside it."""
    return Question(
        text="", kind="probe", facet=statement.facet if statement.facet != "idea" else ""
    )


def _side_named(earlier: Statement, later: Statement, text: str) -> int | None:
    """The choice made by quoting one side, as when "30 seconds" is only in the later."""
    said = set(words(text))
    sides = [n for n, s in enumerate((earlier, later), 1) if said <= set(words(s.sentence.text))]
    return sides[0] if keywords(text) and len(sides) == 1 else None


def _overruled(
    earlier: Statement, later: Statement, fresh: tuple[Statement, ...]
) -> list[Statement] | None:
    """Which of the two a reply in words does away with. None when it speaks of neither."""
    pair = (earlier, later)
    contradicted = [s for s in pair if any(conflict_between(claim(s), new.text) for new in fresh)]
    # A long sentence says many things, and only the person's own choice may take them all away.
    contradicted = [s for s in contradicted if len(words(s.sentence.text)) <= _SAYS_ONE_THING]
    said = {word for new in fresh for word in keywords(new.text)}
    is_related = any(said.intersection(keywords(statement.sentence.text)) for statement in pair)
    return contradicted if contradicted or is_related else None


def _to_hedge(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    state, reply, _ = _heard(before, given, _about(checks.hedged(before)[-1]), world)
    objects = polarity(given.text) is False or given.text.endswith(("?", "？"))
    confirms = given.choice == 1 or (reply == "statement" and not objects)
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
