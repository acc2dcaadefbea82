"""Closing a turn: everything that follows from the ledger is brought up to date."""

from collections.abc import Sequence

from withme_tui.core.clock import timestamp
from withme_tui.core.interview import checks, phrases
from withme_tui.core.interview.ask.budget import shortened
from withme_tui.core.interview.ask.drafts import scored
from withme_tui.core.interview.ask.follow_ups import with_follow_ups
from withme_tui.core.interview.ask.topics import with_facets
from withme_tui.core.interview.disagreements import with_conflicts
from withme_tui.core.interview.gauges import with_uncertainties
from withme_tui.core.interview.readiness import with_readiness
from withme_tui.core.interview.requirements import with_requirements
from withme_tui.core.interview.subjects import with_subjects
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.titles import title_of
from withme_tui.core.interview.understanding import with_dharma
from withme_tui.core.language.words import count_words
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetStatus, Question
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Reply, Turn

_STATUS_AFTER: dict[Reply, FacetStatus] = {
    "none": "not_applicable",
    "no_preference": "left_to_builder",
    "unknown": "unknown",
}


def close_turn(
    before: Interview,
    state: Interview,
    question: Question | None,
    answer: str,
    reply: Reply,
    world: Surroundings,
) -> Interview:
    """Add the turn that led from `before` to `state`, with its scores."""
    fresh = [s for s in state.statements[len(before.statements) :] if s.status == "live"]
    if question:
        state = _marked_as_asked(state, question, reply, bool(fresh))
    state = refreshed(state, fresh, world)
    answer_words = count_words(answer) if fresh else 0
    turn = Turn(
        number=len(before.turns) + 1,
        at=timestamp(world.now),
        phase=before.phase,
        question=question,
        answer=answer,
        reply=reply,
        statements=tuple(statement.id for statement in fresh),
        before=before.uncertainties,
        after=state.uncertainties,
        reward=scored(question, before, answer_words).reward if question else None,
        has_examples=any(statement.examples for statement in fresh),
    )
    state = _after_brief(before, state.but(turns=(*state.turns, turn)))
    covered = {f.id: facet.covers for f in state.facets if (facet := world.packs.facet(f.id))}
    return with_dharma(state, covered)


def refreshed(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """All that follows from the ledger. `fresh` holds the statements that are new or changed."""
    state = with_follow_ups(with_facets(state, fresh, world), fresh, world)
    state = with_uncertainties(with_conflicts(state, fresh, world))
    # Someone who passed over the opening still gets a title, from what they said first.
    live = state.live
    naming = [s for s in live if s.facet == "idea"] or [
        s for s in live if not s.asked and not s.source
    ]
    state = with_readiness(with_requirements(with_subjects(state, fresh, world)))
    return state.but(title=title_of(naming[0].quotation) if naming else "")


def _marked_as_asked(state: Interview, question: Question, reply: Reply, said: bool) -> Interview:
    facets = tuple(
        facet.but(
            times_asked=facet.times_asked + 1,
            status=_STATUS_AFTER.get(reply, facet.status),
            question=question.text,
        )
        if facet.id == question.facet
        else facet
        for facet in state.facets
    )
    is_dealt_with = said or reply in ("none", "no_preference")
    follow_ups = tuple(
        f.but(asked=True, answered=is_dealt_with) if f.id == question.facet else f
        for f in state.follow_ups
    )
    missed = state.asked_anything_missed or question.facet == checks.ANYTHING_MISSED
    return state.but(facets=facets, follow_ups=follow_ups, asked_anything_missed=missed)


def _after_brief(before: Interview, state: Interview) -> Interview:
    def settled(interview: Interview) -> int:
        return sum(facet.status == "settled" for facet in interview.facets)

    count = settled(state) - settled(before)
    shorter = shortened(state, count) if len(state.turns[-1].statements) > 3 else state
    if shorter is state:
        return state
    return shorter.telling(phrases.SHORTER.said(state.language, count=count))
