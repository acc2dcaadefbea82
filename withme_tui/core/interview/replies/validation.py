"""The reply to the read-back. Only a plain yes ends the interview."""

from withme_tui.core.interview import checks, phrases, steering
from withme_tui.core.interview.ask.planner import asking, plan
from withme_tui.core.interview.listen.choices import (
    ACCEPT,
    CORRECT,
    DEEPER,
    Chosen,
    verdict_on_spec,
)
from withme_tui.core.interview.listen.ledger import hear_after_choice
from withme_tui.core.interview.proposals import accept_all
from withme_tui.core.interview.replies.given import Given
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import close_turn, refreshed
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question


def to_read_back(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    is_correcting = question.check == "correction"
    if given.choice == CORRECT and not is_correcting:
        return asking(before, [checks.validation_question(before, correcting=True)])
    chosen = verdict_on_spec(given.words) if given.words else Chosen(given.choice)
    heard = hear_after_choice(before, chosen, None, world)
    state = close_turn(before, heard, question, given.text, world)
    if not given.text:
        return steering.finished(state)
    if chosen.choice == DEEPER:
        return steering.going_deeper(state, world)
    # With something added there is a new read-back to accept.
    if heard.said or (is_correcting and given.choice == CORRECT):
        return plan(state, world)
    if chosen.choice == ACCEPT:
        return steering.finished(_accepted(state, world))
    if chosen.choice == CORRECT:
        state = state.telling(phrases.HOW_TO_CORRECT.said(state.language))
        return asking(state, [checks.validation_question(state, correcting=True)])
    if not is_correcting:
        state = state.telling(phrases.NOTHING_CHANGED.said(state.language))
    return asking(state, [checks.validation_question(state)])


def _accepted(state: Interview, world: Surroundings) -> Interview:
    """The person has seen every line, with its doubts and the proposals for it."""
    state = accept_all(state, world)
    state = state.revised(*(s.but(hedged=False).reread(doubt="") for s in state.live))
    return refreshed(state.but(accepted=True), (), world)
