"""Choosing the next question, phase by phase."""

from collections.abc import Callable, Mapping

from withme_tui.core.interview import checks, phrases
from withme_tui.core.interview.ask import closing, curiosity
from withme_tui.core.interview.ask.budget import offers_tiny, questions_left
from withme_tui.core.interview.ask.drafts import Candidate, by_priority, candidates, scored
from withme_tui.core.interview.ask.progress import asked_turns, continues_a_spec
from withme_tui.core.interview.ask.shortlist import SHORTLIST, shortlist, with_alternatives
from withme_tui.core.interview.ask.topics import with_facets
from withme_tui.core.interview.ask.versions import is_tiny
from withme_tui.core.interview.ask.worth import (
    COSTLY,
    affordable,
    follow_up_to_ask,
    has_room_for_a_why,
    has_room_to_spare,
)
from withme_tui.core.interview.gauges import fruitless
from withme_tui.core.interview.opening import opening_question
from withme_tui.core.interview.phases import moved
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import PLANNED_KINDS, Question
from withme_tui.core.model.statements import IDEA
from withme_tui.core.model.turns import Phase
from withme_tui.core.packs.model import Facet
from withme_tui.core.scoring.dag import askable, select
from withme_tui.core.scoring.uncertainty import is_resolved

_TURNS_BETWEEN_HEDGE_CHECKS = 6
_SURVEY_LEAD = 10.0
_SMALL_CHANGE = Phrase(
    "This looks like a small change. Type “tiny” to keep it to five questions, or just answer.",
    "小さな変更のようです。5問で終えるなら「tiny」と入力し、続けるならそのままお答えください。",
)

Ranked = list[Candidate]


def plan(state: Interview, world: Surroundings) -> Interview:
    """Put the next question, moving on through any phase that has none left."""
    state = state.but(phase=state.interrupted or state.phase, interrupted=None)
    if state.depth == "tiny":
        # Choosing that depth, or going deeper than it, changes which facets there are.
        state = with_facets(state, (), world)
    ranked = candidates(state, world.packs)
    state = _with_assumed(state, ranked)
    if new := [c for c in state.open_conflicts if c.is_due]:
        question = checks.pair_question(state, new[0])
        return asking(state.but(phase="2-3", interrupted=state.phase), [question])
    while state.phase != "4" and not (questions := _QUESTIONS[state.phase](state, ranked, world)):
        state = moved(state, "next")
        if state.phase == "3":
            state = state.telling(_convergence(state))
        elif state.phase == "4" and any(facet.status == "unknown" for facet in state.facets):
            # What the person did not know is offered again only now.
            ranked = candidates(state, world.packs)
    if state.phase == "4":
        state, questions = closing.next_questions(state, ranked, world)
    elif state.phase == "2-1" and offers_tiny(state) and not asked_turns(state):
        state = state.telling(_SMALL_CHANGE.said(state.language))
    return asking(state, _after_any_follow_up(questions, state, ranked, world))


def after_answer(state: Interview, world: Surroundings) -> Interview:
    """The question after an answer: a follow-up, or else why, or else the next one planned."""
    state, trigger = curiosity.after_turn(state, world)
    state = plan(state, world)
    question = state.question
    if not trigger or not question or question.kind not in PLANNED_KINDS:
        return state
    is_heartfelt = trigger in ("emotional", "decision")
    if question.check or (question.follow_up and not is_heartfelt):
        return state
    if has_room_for_a_why(state, candidates(state, world.packs), is_heartfelt):
        return asking(*curiosity.inquire(state, trigger, world.now))
    return state


def asking(state: Interview, questions: list[Question]) -> Interview:
    """Put the first of these. They are drafts to choose from unless the question is a fixed one."""
    drafts = [question if question.reward else scored(question, state) for question in questions]
    return state.but(question=drafts[0], drafts=tuple(drafts) if drafts[0].is_budgeted else ())


def about(dimension: Dimension, state: Interview, world: Surroundings) -> list[Question]:
    """Drafts about one dimension."""
    ranked = [c for c in candidates(state, world.packs) if c.dimension == dimension]
    return shortlist(ranked, "gap" if state.phase == "4" else "probe", state, world)


def still_stands(state: Interview, question: Question) -> bool:
    """Whether a question still needs asking after a note or an edit."""
    if question.kind == "why" or question.author != "withme":
        return True
    if question.follow_up:
        waiting = (f for f in state.follow_ups if not f.answered and f.id not in state.dismissed)
        return any(follow_up.id == question.follow_up for follow_up in waiting)
    facet = next((facet for facet in state.facets if facet.id == question.facet), None)
    if facet is None or facet.id in state.dismissed:
        return False
    # One that asks what else there is was settled before it was put, so only a note can answer it.
    noted = state.turns[-1].statements if state.turns and not state.turns[-1].question else ()
    settled = {name for statement in noted for name in state.statement(statement).reading.settles}
    return facet.is_open or not settled & {facet.id, facet.general}


def _after_any_follow_up(
    planned: list[Question], state: Interview, ranked: Ranked, world: Surroundings
) -> list[Question]:
    first = planned[0]
    is_free = first.is_budgeted and not first.follow_up
    chosen = follow_up_to_ask(state, ranked) if is_free else []
    if not (drafts := shortlist(chosen, first.kind, state, world)):
        return planned
    others = [question if question.reward else scored(question, state) for question in planned]
    waiting = {draft.follow_up for draft in drafts}
    return with_alternatives(
        drafts[0], [*drafts[1:], *(q for q in others if q.follow_up not in waiting)]
    )


def _references(state: Interview, ranked: Ranked, world: Surroundings) -> list[Question]:
    return [checks.facts_question(state)] if state.proposed_facts else []


def _opening(state: Interview, ranked: Ranked, world: Surroundings) -> list[Question]:
    asked = any(turn.question and turn.question.kind == "opening" for turn in state.turns)
    is_told = continues_a_spec(state) and any(statement.facet == IDEA for statement in state.live)
    return [] if asked or is_told else [opening_question(state.language)]


def _survey(state: Interview, ranked: Ranked, world: Surroundings) -> list[Question]:
    if questions_left(state) <= 0:
        return []
    surveyed = {
        question.dimension for question, _ in asked_turns(state) if question.kind == "survey"
    }
    light = by_priority(
        candidate._replace(
            priority=candidate.priority + _SURVEY_LEAD * _lightness(candidate, world)
        )
        for candidate in ranked
        if isinstance(candidate.subject, Facet) and candidate.dimension not in surveyed
    )
    for dimension in DIMENSIONS:
        fitting = [candidate for candidate in light if candidate.dimension == dimension]
        others = [c for c in light if c.dimension != dimension and not c.is_narrow]
        if drafts := shortlist(fitting[: SHORTLIST - 1], "survey", state, world, others):
            return drafts
    return []


def _lightness(candidate: Candidate, world: Surroundings) -> int:
    """One that is meant for the survey comes before one that only covers such a facet."""
    facet = candidate.subject
    if not isinstance(facet, Facet) or (candidate.is_narrow and not candidate.is_essential):
        return 0
    return facet.survey + (facet.always or world.packs.general(facet).survey)


def _deep_dive(state: Interview, ranked: Ranked, world: Surroundings) -> list[Question]:
    if state.questions_asked >= state.deep_dive_until or is_tiny(state):
        return []
    passed_over = {*state.assumed, *fruitless(state)}
    worthy, has_room = affordable(state, ranked), has_room_to_spare(state, ranked)
    if not has_room:
        worthy = [candidate for candidate in worthy if candidate.priority >= COSTLY]
    chosen = {candidate.subject.id for candidate in worthy}
    allowed = askable(state.uncertainties, passed_over)
    while dimension := _focus(state, passed_over):
        if dimension not in allowed:
            # Passing over a dimension for lack of room does not free those that build on it.
            passed_over.add(dimension)
            continue
        # What is asked about later often resolves a dimension, so its lesser questions can wait.
        is_urgent = has_room and not is_resolved(state.uncertainties[dimension])
        pool = (
            [c for c in ranked if not c.is_narrow or c.subject.id in chosen]
            if is_urgent
            else worthy
        )
        fitting = [c for c in pool if c.dimension == dimension and isinstance(c.subject, Facet)]
        taken = {c.subject.id for c in fitting}
        others = [
            c
            for c in ranked
            if not c.is_narrow and c.dimension in allowed and c.subject.id not in taken
        ]
        drafts = shortlist(fitting, "probe", state, world, others)
        is_hedged = any(statement.dimension == dimension for statement in checks.hedged(state))
        if is_hedged and not _checked_hedges_lately(state):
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
    return any(turn.question and turn.question.check == "hedge" for turn in lately)


def _skipped_conflicts(state: Interview, ranked: Ranked, world: Surroundings) -> list[Question]:
    skipped = [c for c in state.open_conflicts if c.times_asked == 1 and not c.listed_only]
    return [checks.pair_question(state, conflict) for conflict in skipped[:1]]


def _with_assumed(state: Interview, ranked: Ranked) -> Interview:
    """Record stuck dimensions as assumed, and say so."""
    if not state.facets or is_tiny(state) or continues_a_spec(state):
        return state
    exhausted = set(DIMENSIONS) - {candidate.dimension for candidate in ranked}
    stuck = {*state.assumed, *fruitless(state), *exhausted}
    assumed = tuple(d for d in DIMENSIONS if d in stuck and not is_resolved(state.uncertainties[d]))
    language = state.language
    notices = [
        phrases.ASSUMED.said(language, dimension=phrases.named([dimension], language))
        for dimension in assumed
        if dimension not in state.assumed
    ]
    return state.but(assumed=assumed).telling(*notices)


def _convergence(state: Interview) -> str:
    groups = (
        (phrases.CLEAR, list(state.clear)),
        (phrases.NOT_CLEAR, [d for d in DIMENSIONS if d not in state.clear]),
    )
    return " ".join(
        phrase.said(state.language, dimensions=phrases.named(dimensions, state.language))
        for phrase, dimensions in groups
        if dimensions
    )


_QUESTIONS: Mapping[Phase, Callable[[Interview, Ranked, Surroundings], list[Question]]] = {
    "0": _references,
    "1": _opening,
    "2-1": _survey,
    "2-2": _deep_dive,
    "2-3": _skipped_conflicts,
    "3": lambda state, ranked, world: [],
}
