"""How many questions are left, and what changes that."""

from withme_tui.core.interview.depths import QUESTIONS, deep_dive_end
from withme_tui.core.model.interview import Interview
from withme_tui.core.settings import Depth

GOING_DEEPER = 10
# One answer that settles this many facets is a brief, and each then saves part of a question.
BRIEF_FACETS = 6
SAVED_PER_FACET = 2 / 3
LEAST_LEFT_AFTER_BRIEF = 4


def questions_left(state: Interview) -> int:
    return state.budget - state.questions_asked


def offers_tiny(state: Interview) -> bool:
    """Whether the idea looks like a small change, and five questions could still be all."""
    is_small = any(topic.signal == "small_change" and topic.weight for topic in state.topics)
    return is_small and state.depth != "tiny" and state.phase == "2-1"


def at_depth(state: Interview, depth: Depth) -> Interview:
    """The same interview with another depth's cap. Follow-ups never cut the survey short."""
    questions = (turn.question for turn in state.turns if turn.question)
    detours = sum(q.is_budgeted and q.kind != "survey" for q in questions)
    budget = max(QUESTIONS[depth], QUESTIONS["tiny"] + detours)
    return state.but(depth=depth, budget=budget, deep_dive_until=deep_dive_end(budget))


def extended(state: Interview) -> Interview:
    """Ten more questions, starting with a new deep dive."""
    return state.but(
        budget=state.questions_asked + GOING_DEEPER,
        deep_dive_until=state.questions_asked + deep_dive_end(GOING_DEEPER),
    )


def shortened(state: Interview, facets_settled: int) -> Interview:
    """Fewer questions, down to half, after an answer that settled many facets at once."""
    if facets_settled < BRIEF_FACETS or state.deepened_at is not None:
        return state
    budget = max(
        state.budget - round(facets_settled * SAVED_PER_FACET),
        QUESTIONS[state.depth] // 2,
        QUESTIONS["quick"],
        state.questions_asked + LEAST_LEFT_AFTER_BRIEF,
    )
    if budget >= state.budget:
        return state
    return state.but(budget=budget, deep_dive_until=deep_dive_end(budget))
