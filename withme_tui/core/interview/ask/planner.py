"""Choosing the next question, phase by phase."""

from collections.abc import Callable, Mapping

from withme_tui.core.interview import checks, phrases
from withme_tui.core.interview.ask.budget import questions_left, questions_owed
from withme_tui.core.interview.ask.drafts import (
    SHORTLIST,
    Candidate,
    by_priority,
    candidates,
    dimensions_with_questions,
    scored,
    shortlist,
)
from withme_tui.core.interview.gauges import fruitless
from withme_tui.core.interview.opening import opening_question
from withme_tui.core.interview.phases import TRANSITIONS
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.understanding import REFLECTIVE_FACETS, weakest_first
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.turns import Phase
from withme_tui.core.packs.model import ESSENTIAL, Facet
from withme_tui.core.scoring.dag import askable, select
from withme_tui.core.scoring.uncertainty import is_resolved

_TURNS_BETWEEN_HEDGE_CHECKS = 6
_UNRESOLVED_LEAD = 1.5
# No spec is complete without these, however many questions its topics have.
_ALWAYS_ASKED = ("users", "out_of_scope", "priority", "example")
_DUE_LEAD = 2.0
_SECOND_OFFERS = 2
_SURVEY_LEAD = 10.0
_ROUNDING = 0.25


def plan(state: Interview, world: Surroundings) -> Interview:
    """Put the next question, moving on through any phase that has none left."""
    state = _with_assumed(
        state.but(phase=state.interrupted or state.phase, interrupted=None), world
    )
    if new := [conflict for conflict in state.open_conflicts if not conflict.times_asked]:
        question = checks.conflict_question(state, new[0])
        return asking(state.but(phase="2-3", interrupted=state.phase), [question])
    while not (questions := _QUESTIONS[state.phase](state, world)):
        state = state.but(phase=TRANSITIONS[state.phase]["next"])
        if state.phase == "3":
            state = state.telling(_convergence(state))
    return asking(state, questions)


def asking(state: Interview, questions: list[Question]) -> Interview:
    """Put the first of these. They are drafts to choose from unless the question is a fixed one."""
    drafts = [question if question.reward else scored(question, state) for question in questions]
    is_fixed = drafts[0].kind in ("references", "opening", "conflict", "validation")
    return state.but(question=drafts[0], drafts=() if is_fixed else tuple(drafts))


def about(dimension: Dimension, state: Interview, world: Surroundings) -> list[Question]:
    """Drafts about one dimension."""
    ranked = [c for c in candidates(state, world.packs) if c.dimension == dimension]
    return shortlist(ranked, "gap" if state.phase == "4" else "probe", state, world)


def _references(state: Interview, world: Surroundings) -> list[Question]:
    return [checks.facts_question(state)] if state.proposed_facts else []


def _opening(state: Interview, world: Surroundings) -> list[Question]:
    asked = any(turn.question and turn.question.kind == "opening" for turn in state.turns)
    return [] if asked else [opening_question(state.language)]


def _survey(state: Interview, world: Surroundings) -> list[Question]:
    surveyed = {
        t.question.dimension for t in state.turns if t.question and t.question.kind == "survey"
    }
    ranked = by_priority(
        candidate._replace(priority=candidate.priority + _SURVEY_LEAD * _is_light(candidate, world))
        for candidate in candidates(state, world.packs)
    )
    for dimension in DIMENSIONS if questions_left(state) > 0 else ():
        fitting = [candidate for candidate in ranked if candidate.dimension == dimension]
        if dimension not in surveyed and (drafts := shortlist(fitting, "survey", state, world)):
            return drafts
    return []


def _is_light(candidate: Candidate, world: Surroundings) -> bool:
    facet = candidate.subject
    if not isinstance(facet, Facet):
        return False
    general = world.packs.facet(facet.covers) if facet.covers else None
    return facet.survey or bool(general and general.survey)


def _deep_dive(state: Interview, world: Surroundings) -> list[Question]:
    if state.questions_asked >= state.deep_dive_until:
        return []
    passed_over = {*state.assumed, *fruitless(state)}
    while dimension := _focus(state, passed_over):
        drafts = about(dimension, state, world)
        if state.evidence[dimension].vague and not _checked_hedges_lately(state):
            return [checks.hedge_question(state, "probe", dimension), *drafts][:SHORTLIST]
        if drafts:
            return drafts
        passed_over.add(dimension)
    return []


def _focus(state: Interview, passed_over: set[Dimension]) -> Dimension | None:
    chosen = select(state.uncertainties, passed_over)
    if chosen or state.deepened_at is None:
        return chosen
    # Someone who asks to go deeper when all is clear is asked where the most is left open.
    allowed = askable(state.uncertainties, passed_over)
    return min(allowed, key=lambda d: state.coverage(d)[0] - state.coverage(d)[1], default=None)


def _checked_hedges_lately(state: Interview) -> bool:
    lately = state.turns[-_TURNS_BETWEEN_HEDGE_CHECKS:]
    return any(turn.question and turn.question.facet == checks.HEDGE for turn in lately)


def _skipped_conflicts(state: Interview, world: Surroundings) -> list[Question]:
    return [checks.conflict_question(state, c) for c in state.open_conflicts if c.times_asked == 1][
        :1
    ]


def _gaps(state: Interview, world: Surroundings) -> list[Question]:
    """Open facets, keeping room for a reflection, the hedges and "anything missed?"."""
    left = questions_left(state)
    if state.asked_anything_missed or left <= 0:
        return [checks.validation_question(state)]
    ranked = by_priority(_for_gaps(c, state) for c in candidates(state, world.packs))
    closing = _reflection(ranked, state, world)
    if hedged := checks.hedged(state):
        closing.append(checks.hedge_question(state, "gap", hedged[0].dimension))
    closing.append(checks.anything_missed_question(state))
    room = left - len(closing)
    second_offers = [candidate for candidate in ranked if candidate.is_second_offer]
    if 0 < room <= min(len(second_offers), _SECOND_OFFERS - _offered_again(state)):
        ranked = [second_offers[0]._replace(priority=_SURVEY_LEAD), *ranked]
    owed = [name for name in questions_owed(state) if name != closing[0].facet]
    if 0 < room <= len(owed):
        ranked = by_priority(
            c._replace(priority=c.priority + 2 * _SURVEY_LEAD * (c.subject.id in owed))
            for c in ranked
        )
    least = ESSENTIAL - (state.depth == "thorough" or state.deepened_at is not None) - _ROUNDING
    essential = [
        candidate
        for candidate in ranked
        if candidate.is_second_offer or max(candidate.priority, candidate.importance) >= least
        if candidate.subject.id != closing[0].facet
    ]
    if room > 0 and (drafts := shortlist(essential, "gap", state, world)):
        return drafts
    first = closing[max(0, -room)]
    others = [q for q in shortlist(ranked, "gap", state, world) if q.facet != first.facet]
    return [first, *others][:SHORTLIST]


def _for_gaps(candidate: Candidate, state: Interview) -> Candidate:
    dimension = candidate.dimension
    lagging = not is_resolved(state.uncertainties[dimension]) and dimension not in state.assumed
    subject = candidate.subject
    if isinstance(subject, Facet):
        is_due = subject.general_id in _ALWAYS_ASKED and not candidate.is_second_offer
    else:
        is_due = subject.reason == "vague"
    lead = _UNRESOLVED_LEAD * lagging + _DUE_LEAD * is_due
    return candidate._replace(priority=candidate.priority + lead)


def _offered_again(state: Interview) -> int:
    return sum(facet.times_asked > 1 for facet in state.facets)


def _reflection(ranked: list[Candidate], state: Interview, world: Surroundings) -> list[Question]:
    """One question for the weakest dharma dimension."""
    if any(turn.question and turn.question.reason in phrases.REFLECTION for turn in state.turns):
        return []
    for quality in weakest_first(state):
        fitting = [c for c in ranked if c.subject.id in REFLECTIVE_FACETS[quality]][:1]
        if drafts := shortlist(fitting, "gap", state, world):
            return [drafts[0].but(reason=phrases.REFLECTION.said(state.language))]
    return []


def _with_assumed(state: Interview, world: Surroundings) -> Interview:
    """Record stuck dimensions as assumed, and say so."""
    if not state.facets:
        return state
    with_questions = dimensions_with_questions(state, world.packs)
    stuck = {*state.assumed, *fruitless(state), *(set(DIMENSIONS) - with_questions)}
    assumed = tuple(d for d in DIMENSIONS if d in stuck and not is_resolved(state.uncertainties[d]))
    language = state.language
    notices = [
        phrases.ASSUMED.said(language, dimension=phrases.named([dimension], language))
        for dimension in assumed
        if dimension not in state.assumed
    ]
    return state.but(assumed=assumed).telling(*notices)


def _convergence(state: Interview) -> str:
    clear = [d for d in DIMENSIONS if is_resolved(state.uncertainties[d])]
    groups = (
        (phrases.CLEAR, clear),
        (phrases.NOT_CLEAR, [d for d in DIMENSIONS if d not in clear]),
    )
    return " ".join(
        phrase.said(state.language, dimensions=phrases.named(dimensions, state.language))
        for phrase, dimensions in groups
        if dimensions
    )


_QUESTIONS: Mapping[Phase, Callable[[Interview, Surroundings], list[Question]]] = {
    "0": _references,
    "1": _opening,
    "2-1": _survey,
    "2-2": _deep_dive,
    "2-3": _skipped_conflicts,
    "3": lambda state, world: [],
    "4": _gaps,
}
