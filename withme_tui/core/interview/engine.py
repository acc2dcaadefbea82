"""The engine's one door: a state and an action in, the next state out."""

from datetime import datetime

from withme_tui.core.clock import timestamp
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview import phrases, steering
from withme_tui.core.interview.ask.planner import plan
from withme_tui.core.interview.editing import edited
from withme_tui.core.interview.listen.answers import Given, respond
from withme_tui.core.interview.listen.choices import choice_before_more
from withme_tui.core.interview.listen.ledger import hear
from withme_tui.core.interview.listen.screening import screen
from withme_tui.core.interview.phases import TRANSITIONS
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import close_turn, refreshed
from withme_tui.core.language.clean import clean
from withme_tui.core.language.replies import asks_for_explanation, requested_dimension
from withme_tui.core.language.words import is_japanese, is_unspaced, words
from withme_tui.core.limits import MAX_ANSWER_CHARACTERS, MAX_QUESTION_CHARACTERS
from withme_tui.core.model import actions
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question

_WORDS_TO_SWITCH_BACK = 8


def apply(state: Interview, action: actions.Action, world: Surroundings) -> Interview:
    """The next state. An action that makes no sense here raises WithmeError."""
    state = state.but(notices=())
    if not state.facets:
        state = refreshed(state, (), world)
    match action:
        case actions.Edit():
            text = None if action.text is None else _accepted(action.text, allow_empty=True)
            state = edited(state, action.statement, text, action.dimension, world)
            return steering.resumed(state, world)
        case actions.Reopen():
            if not state.done:
                raise WithmeError("This interview is still going, so there is nothing to reopen.")
            return steering.going_deeper(state, world)
    if state.question is None:
        raise WithmeError("This interview is finished. Reopen it to go deeper, or start another.")
    return _while_asking(state, state.question, action, world)


def completed(state: Interview, now: datetime) -> Interview:
    """Phase 5, once the session has checked the record."""
    return state.but(phase=TRANSITIONS[state.phase]["next"], completed_at=timestamp(now))


def _while_asking(
    state: Interview, question: Question, action: actions.Action, world: Surroundings
) -> Interview:
    match action:
        case actions.Answer():
            return _answered(state, question, action, world)
        case actions.Skip():
            return respond(state, question, Given(), world)
        case actions.Note():
            return _noted(state, _accepted(action.text), world)
        case actions.Explain():
            return steering.explained(state, question)
        case actions.Pick():
            return steering.picked(state, action.draft)
        case actions.AskOwn():
            text = " ".join(_accepted(action.text, MAX_QUESTION_CHARACTERS).split())
            return steering.asked_own(state, text, world)
        case actions.Focus():
            return steering.focused(state, action.dimension, world)
        case actions.Attach():
            return _attached(state, action, world)
        case _:
            return steering.finished(state)


def _answered(
    state: Interview, question: Question, answer: actions.Answer, world: Surroundings
) -> Interview:
    if answer.choice is not None:
        if answer.text.strip():
            raise WithmeError("An answer is words or a choice, not both. Send the words as a note.")
        if not 1 <= answer.choice <= len(question.choices):
            remedy = f"Choose 1 to {len(question.choices)}." if question.choices else "Use words."
            raise WithmeError(f"This question has no choice {answer.choice}. {remedy}")
        choice: int | None = answer.choice
        text = more = ""
    else:
        text = _accepted(answer.text)
        choice, more = choice_before_more(text, question)
    if choice:
        state = respond(state, question, Given(question.choices[choice - 1], choice), world)
        return _noted(state, more, world) if more else state
    state = _following_language(state, text)
    if _only_asks_back(text, question):
        return steering.explained(state, question)
    if dimension := requested_dimension(text):
        return steering.focused(state, dimension, world)
    return respond(state, question, Given(text), world)


def _only_asks_back(text: str, question: Question) -> bool:
    """Whatever follows "What do you mean?" may be an answer, and is then recorded as one."""
    if not asks_for_explanation(text, question.text):
        return False
    return all(kept.text.endswith(("?", "？")) for kept in screen(text, question.text, ()).kept)


def _noted(before: Interview, text: str, world: Surroundings) -> Interview:
    state, reply, _ = hear(_following_language(before, text), text, None, world.packs)
    state = close_turn(before, state, None, text, reply, world)
    return steering.resumed(steering.with_redirection(state), world)


def _attached(state: Interview, found: actions.Attach, world: Surroundings) -> Interview:
    if state.questions_asked:
        raise WithmeError("References are read before the first question. Paste the text instead.")
    state = state.telling(*found.problems)
    if not found.facts and not found.problems:
        state = state.telling(phrases.NO_FACTS.said(state.language))
    return plan(state.but(phase="0", interrupted=None, proposed_facts=found.facts), world)


def _accepted(text: str, limit: int = MAX_ANSWER_CHARACTERS, allow_empty: bool = False) -> str:
    if len(text) > limit:
        raise WithmeError(
            f"That is {len(text):,} characters, and the limit is {limit:,}. Send it in parts."
        )
    text = clean(text).strip()
    if not text and not allow_empty:
        raise WithmeError("There is no text to record. Type something, or skip the question.")
    return text


def _following_language(state: Interview, text: str) -> Interview:
    """Ask in Japanese when the person writes in it. A name or a term alone changes nothing."""
    if not state.follows_language:
        return state
    found = words(text[:500])
    unspaced = sum(map(is_unspaced, found))
    if is_japanese(text) and unspaced > 1 and unspaced * 2 > len(found):
        return state.but(language="ja")
    if not unspaced and len(found) >= _WORDS_TO_SWITCH_BACK:
        return state.but(language="en")
    return state
