"""Replies in the person's own words: answers, notes, and the remarks among them."""

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview import phrases, steering
from withme_tui.core.interview.ask.budget import offers_tiny, questions_left
from withme_tui.core.interview.ask.planner import after_answer, asking
from withme_tui.core.interview.ask.progress import marked_as_asked
from withme_tui.core.interview.listen.ledger import Heard, hear
from withme_tui.core.interview.listen.remarks import Remark, requested_dimension
from withme_tui.core.interview.open_questions import question_for
from withme_tui.core.interview.replies.given import Given
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import close_turn
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.sentence import read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question

# With one of these and no answer, the question is still waiting.
_KEEPS_THE_QUESTION: frozenset[Remark] = frozenset(
    {"explain", "recommend", "progress", "courtesy", "unclear_pick", "jump", "small_change"}
)


def to_question(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    heard = hear(before, given.text, question, world, given.takes_recommendation)
    remarks = heard.remarks
    has_more = question.check == "anything_missed" and remarks == {"yes"} and not heard.said
    if has_more and question.text not in phrases.GO_ON:
        go_on = question.but(text=phrases.GO_ON.said(before.language), reward=None)
        return asking(close_turn(before, heard, None, given.text, world), [go_on])
    if heard.reply == "noise" and remarks & _KEEPS_THE_QUESTION and "finish" not in remarks:
        state = answering_back(close_turn(before, heard, None, given.text, world), question, heard)
        if "small_change" in remarks and offers_tiny(state):
            return steering.with_depth(state, "tiny", world)
        if "jump" in remarks and (dimension := requested_dimension(read(given.text))):
            return steering.focused(state, dimension, world)
        return state
    state = steering.with_redirection(close_turn(before, heard, question, given.text, world))
    if "said_before" in remarks and not heard.said:
        state = steering.dismissing(state, question.follow_up or question.facet, world)
    state = answering_back(state, None, heard)
    if "finish" in remarks and question.kind != "opening":
        return steering.wrapping_up(state, world)
    return after_answer(state, world)


def to_note(before: Interview, text: str, world: Surroundings) -> Interview:
    heard = hear(before, text, None, world)
    state = steering.with_redirection(close_turn(before, heard, None, text, world))
    return steering.resumed(state, world)


def to_open_point(before: Interview, name: str, text: str, world: Surroundings) -> Interview:
    """Answer one of the spec's open questions, or with no text dismiss it."""
    point = next((p for p in before.open_questions if p.id.lower() == name.lower()), None)
    if point is None:
        names = ", ".join(point.id for point in before.open_questions)
        remedy = f"Choose from {names}." if names else "None is open."
        raise WithmeError(f"There is no open question {shorten(name, 30)}. {remedy}")
    state, asked = before, next((s for s in before.live if s.id == point.id), None)
    if text:
        question = question_for(before, point.id, world)
        heard = hear(before, text, question, world)
        marked = heard._replace(
            state=marked_as_asked(heard.state, question, heard.reply, bool(heard.said))
        )
        # It is no question of the interviewer's, so it is kept as a note and costs no budget.
        state = close_turn(before, marked, None, text, world)
        if heard.reply not in ("statement", "none", "no_preference"):
            return steering.resumed(state, world)
    if asked:
        state = state.revised(asked.but(status="replaced" if text else "removed"))
    return steering.resumed(steering.dismissing(state, point.id, world), world)


def answering_back(state: Interview, waiting: Question | None, heard: Heard) -> Interview:
    """Say what the remarks call for. `waiting` is the question, if it is still to be answered."""
    language, remarks = state.language, heard.remarks
    if "progress" in remarks:
        state = state.telling(phrases.LEFT.said(language, count=max(1, questions_left(state))))
    if "said_before" in remarks:
        state = state.telling(phrases.SORRY_TO_REPEAT.said(language))
    if "off_topic" in remarks:
        state = state.telling(phrases.SORRY_OFF_TOPIC.said(language))
    if waiting and "explain" in remarks:
        state = steering.explained(state, waiting)
    if waiting and "recommend" in remarks:
        state = state.telling(_recommendation(waiting, language))
    if waiting and "unclear_pick" in remarks:
        state = state.telling(phrases.WHICH_SUGGESTION.said(language))
    return state


def _recommendation(question: Question, language: str) -> str:
    if question.recommendation:
        said = phrases.RECOMMENDED.said(
            language, text=question.recommendation, reason=question.recommendation_reason
        )
        return " ".join(said.split())
    if not question.ideas:
        return phrases.NO_RECOMMENDATION.said(language)
    ideas = " ".join(f"({number}) {idea}" for number, idea in enumerate(question.ideas, 1))
    return phrases.USUAL_ANSWERS.said(language, ideas=ideas)
