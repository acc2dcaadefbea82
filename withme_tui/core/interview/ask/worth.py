"""Spending the questions: a detour is taken only if it is worth more than what it pushes out."""

import math
from collections.abc import Sequence

from withme_tui.core.interview.ask.budget import questions_left
from withme_tui.core.interview.ask.drafts import ESSENTIAL_WORTH, FREE_FOLLOW_UPS, Candidate
from withme_tui.core.interview.ask.follow_ups import latest
from withme_tui.core.interview.ask.progress import asked_turns, follow_ups_in_a_row
from withme_tui.core.interview.ask.thin import thin_dimensions
from withme_tui.core.interview.ask.versions import is_thorough
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FollowUp

MOST_IN_A_ROW = 2
# "Anything missed?", and the follow-up on its answer.
KEPT_FOR_THE_END = 2
_LEAST_WORTH, _LEAST_WHEN_THOROUGH, _LEAST_FOR_A_DETOUR = 3.4, 1.0, 4.8
COSTLY = 4.8
# Someone who has had to repeat themselves would rather finish than be asked a lesser question.
_PER_COMPLAINT, _MOST_COMPLAINTS = 0.5, 2
_DETOURS_IN_A_SKETCH, _WORTH_IN_A_SKETCH = 2, 5.5
_SECOND_IN_A_ROW = 0.2


def room(state: Interview) -> int:
    """How many questions are left before the closing ones."""
    return questions_left(state) - KEPT_FOR_THE_END


def affordable(state: Interview, ranked: Sequence[Candidate]) -> list[Candidate]:
    """The candidates that are worth a question, as many as there is room for."""
    least = _LEAST_WHEN_THOROUGH if is_thorough(state) else _LEAST_WORTH
    least += _PER_COMPLAINT * min(sum(turn.complained for turn in state.turns), _MOST_COMPLAINTS)
    return [c for c in ranked if c.priority >= least or c.is_second_offer][: max(0, room(state))]


def has_room_to_spare(state: Interview, ranked: Sequence[Candidate]) -> bool:
    """Whether a lesser question would leave room for every costly one, and for follow-ups."""
    expected = max(1, FREE_FOLLOW_UPS - sum(follow_up.asked for follow_up in state.follow_ups))
    return room(state) > expected + sum(c.priority >= COSTLY and not c.is_narrow for c in ranked)


def follow_up_to_ask(state: Interview, ranked: Sequence[Candidate]) -> list[Candidate]:
    """The follow-ups on the latest answer that should come before the planned question."""
    in_a_row, recent = follow_ups_in_a_row(state), latest(state)
    fresh = [c for c in ranked if isinstance(c.subject, FollowUp) and c.subject.statement in recent]
    if in_a_row >= MOST_IN_A_ROW or not fresh:
        return []
    least = _pushed_out(state, ranked) + _SECOND_IN_A_ROW * in_a_row
    return [candidate for candidate in fresh if candidate.priority >= least]


def has_room_for_a_why(state: Interview, ranked: Sequence[Candidate], is_heartfelt: bool) -> bool:
    """A feeling or a dilemma gives way only to the essentials, and mere curiosity to much more."""
    if follow_ups_in_a_row(state) >= MOST_IN_A_ROW:
        return False
    if is_heartfelt:
        return _pushed_out(state, ranked) < ESSENTIAL_WORTH
    return has_room_to_spare(state, ranked)


def _pushed_out(state: Interview, ranked: Sequence[Candidate]) -> float:
    """The worth of the last facet that there is room for."""
    asked = [question for question, _ in asked_turns(state)]
    surveyed = sum(question.kind == "survey" for question in asked)
    detours = sum(bool(question.follow_up) or question.kind == "why" for question in asked)
    kept = len(thin_dimensions(state)) if state.phase == "4" else 0
    if room(state) <= (len(DIMENSIONS) - surveyed if state.phase == "2-1" else kept):
        return math.inf
    if state.depth == "quick" and detours < _DETOURS_IN_A_SKETCH:
        # A sketch has no room for every essential anyway, and should still listen.
        return _WORTH_IN_A_SKETCH
    facets = [c.priority for c in ranked if not isinstance(c.subject, FollowUp)]
    return max([_LEAST_FOR_A_DETOUR, *facets[room(state) - 1 : room(state)]])
