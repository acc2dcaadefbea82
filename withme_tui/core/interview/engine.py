"""The engine's one door: a state and an action in, the next state out."""

from datetime import datetime

from withme_tui.core.clock import timestamp
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview import steering
from withme_tui.core.interview.editing import edited
from withme_tui.core.interview.phases import moved
from withme_tui.core.interview.readiness import with_readiness
from withme_tui.core.interview.replies import facts, free, hedges, pairs, validation
from withme_tui.core.interview.replies.given import Given
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import refreshed
from withme_tui.core.language.clean import clean
from withme_tui.core.language.scripts import is_japanese, is_unspaced
from withme_tui.core.language.sentence import read
from withme_tui.core.limits import MAX_ANSWER_CHARACTERS, MAX_QUESTION_CHARACTERS
from withme_tui.core.model import actions
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question

_WORDS_TO_SWITCH_BACK = 8
_CHARACTERS_TO_TELL_THE_LANGUAGE = 500


def apply(state: Interview, action: actions.Action, world: Surroundings) -> Interview:
    """The next state. An action that makes no sense here raises WithmeError."""
    state = state.but(notices=())
    if not state.facets:
        state = refreshed(state, (), world)
    # These also work on a finished interview, which stays finished.
    match action:
        case actions.Edit():
            text = None if action.text is None else _accepted(action.text, allow_empty=True)
            subject = action.subject and clean(action.subject).strip()
            state = edited(state, action.but(text=text, subject=subject), world)
            return steering.resumed(state, world)
        case actions.Note():
            text = _accepted(action.text)
            return free.to_note(_following_language(state, text), text, world)
        case actions.Settle():
            text = _accepted(action.text, allow_empty=True)
            return free.to_open_point(state, action.question, text, world)
        case actions.Reopen():
            if not state.done:
                raise WithmeError("This interview is still going, so there is nothing to reopen.")
            return steering.going_deeper(state, world)
    if state.question is None:
        raise WithmeError(
            "This interview is finished. Edit it, add a note, or reopen it to go deeper."
        )
    return _while_asking(state, state.question, action, world)


def completed(state: Interview, now: datetime) -> Interview:
    """Phase 5, once the session has checked the record."""
    return with_readiness(moved(state, "next").but(completed_at=timestamp(now)))


def _while_asking(
    state: Interview, question: Question, action: actions.Action, world: Surroundings
) -> Interview:
    match action:
        case actions.Answer():
            given = _given(action, question)
            state = state if given.choice else _following_language(state, given.text)
            return _replied(state, question, given, world)
        case actions.Skip():
            return _replied(state, question, Given(), world)
        case actions.Keep():
            return facts.to_ticks(state, question, action.facts, world)
        case actions.Explain():
            return steering.explained(state, question)
        case actions.Pick():
            return steering.picked(state, action.draft)
        case actions.AskOwn():
            text = " ".join(_accepted(action.text, MAX_QUESTION_CHARACTERS).split())
            return steering.asked_own(state, text, world)
        case actions.Focus():
            return steering.focused(state, action.dimension, world)
        case actions.SetDepth():
            return steering.with_depth(state, action.depth, world)
        case actions.WrapUp():
            if question.kind in ("references", "opening") or state.done:
                raise WithmeError("This question has to come first. Answer it or skip it.")
            return steering.wrapping_up(state, world)
        case actions.Attach():
            return facts.attached(state, action, world)
        case _:
            return steering.finished(state)


def _replied(state: Interview, question: Question, given: Given, world: Surroundings) -> Interview:
    if question.kind == "references":
        return facts.to_references(state, question, given, world)
    if question.kind == "validation":
        return validation.to_read_back(state, question, given, world)
    if question.check == "pair":
        return pairs.to_pair(state, question, given, world)
    if question.check == "hedge":
        return hedges.to_hedge(state, question, given, world)
    return free.to_question(state, question, given, world)


def _given(answer: actions.Answer, question: Question) -> Given:
    if answer.takes_recommendation:
        if not question.recommendation:
            raise WithmeError("This question came with no recommendation. Send the words alone.")
        return Given(_accepted(answer.text), takes_recommendation=True)
    if answer.choice is None:
        return Given.typed(_accepted(answer.text), question)
    if answer.text.strip():
        raise WithmeError("An answer is words or a choice, not both. Send the words as a note.")
    if not 1 <= answer.choice <= len(question.choices):
        remedy = f"Choose 1 to {len(question.choices)}." if question.choices else "Use words."
        raise WithmeError(f"This question has no choice {answer.choice}. {remedy}")
    return Given(question.choices[answer.choice - 1], answer.choice)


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
    if not state.follows_language or (text.isascii() and state.language == "en"):
        return state
    found = read(text[:_CHARACTERS_TO_TELL_THE_LANGUAGE]).words
    unspaced = sum(map(is_unspaced, found))
    if is_japanese(text) and unspaced > 1 and unspaced * 2 > len(found):
        return state.but(language="ja")
    if not unspaced and len(found) >= _WORDS_TO_SWITCH_BACK:
        return state.but(language="en")
    return state
