"""What a reply needs from the planner."""

from withme_tui.core.interview.ask import curiosity
from withme_tui.core.interview.ask.planner import asking, plan
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import PLANNED_KINDS, FacetStatus, Question
from withme_tui.core.model.turns import Reply

_STATUS_AFTER: dict[Reply, FacetStatus] = {
    "none": "not_applicable",
    "no_preference": "left_to_builder",
    "unknown": "unknown",
}


def marked_as_asked(state: Interview, question: Question, reply: Reply, said: bool) -> Interview:
    facets = tuple(
        f.but(times_asked=f.times_asked + 1, status=_STATUS_AFTER.get(reply, f.status))
        if f.id == question.facet
        else f
        for f in state.facets
    )
    follow_ups = tuple(
        f.but(asked=True, answered=said) if f.id == question.facet else f for f in state.follow_ups
    )
    missed = state.asked_anything_missed or question.check == "anything_missed"
    return state.but(facets=facets, follow_ups=follow_ups, asked_anything_missed=missed)


def still_stands(state: Interview, question: Question) -> bool:
    return not any(f.id == question.facet and f.status == "settled" for f in state.facets)


def after_answer(state: Interview, world: Surroundings) -> Interview:
    state, trigger = curiosity.after_turn(state, world)
    state = plan(state, world)
    if trigger and state.question and state.question.kind in PLANNED_KINDS:
        return asking(*curiosity.inquire(state, trigger, world.now))
    return state


def offers_tiny(state: Interview) -> bool:
    return not state.questions_asked


def question_for(state: Interview, name: str, world: Surroundings) -> Question:
    return Question(
        text=next(q.text for q in state.open_questions if q.id == name), kind="gap", facet=name
    )
