"""Closing a turn: everything that follows from the ledger is brought up to date."""

from collections.abc import Sequence

from withme_tui.core.clock import timestamp
from withme_tui.core.interview import phrases
from withme_tui.core.interview.ask.budget import shortened
from withme_tui.core.interview.ask.drafts import scored
from withme_tui.core.interview.ask.follow_ups import with_follow_ups
from withme_tui.core.interview.ask.progress import marked_as_asked
from withme_tui.core.interview.ask.topics import with_facets
from withme_tui.core.interview.disagreements import with_conflicts
from withme_tui.core.interview.gauges import with_uncertainties
from withme_tui.core.interview.listen.ledger import Heard
from withme_tui.core.interview.open_questions import with_open_questions
from withme_tui.core.interview.proposals import without_broken_splits
from withme_tui.core.interview.readiness import with_readiness
from withme_tui.core.interview.requirements import with_requirements
from withme_tui.core.interview.subjects import with_subjects
from withme_tui.core.interview.supplements import without_stale
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.titles import titled
from withme_tui.core.interview.understanding import with_dharma
from withme_tui.core.language.words import count_words
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Turn

_MOST_IN_AN_ANSWER = 3


def close_turn(
    before: Interview, heard: Heard, question: Question | None, answer: str, world: Surroundings
) -> Interview:
    """Add the turn that led from `before` to what was heard, with its scores."""
    state = heard.state
    fresh = [s for s in state.statements[len(before.statements) :] if s.status == "live"]
    if question:
        state = marked_as_asked(state, question, heard.reply, bool(fresh))
    turn = Turn(
        number=len(before.turns) + 1,
        at=timestamp(world.now),
        phase=before.phase,
        question=question,
        answer=answer,
        reply=heard.reply,
        statements=tuple(statement.id for statement in fresh),
        before=before.uncertainties,
        after=before.uncertainties,
        reward=scored(question, before, count_words(answer) if fresh else 0).reward
        if question
        else None,
        has_examples=any(statement.examples for statement in fresh),
        complained=not heard.remarks.isdisjoint(("said_before", "off_topic")),
    )
    state = refreshed(state.but(turns=(*before.turns, turn)), fresh, world)
    state = state.but(turns=(*before.turns, turn.but(after=state.uncertainties)))
    settled = (facet.id for facet in state.facets if facet.status == "settled")
    covered = {name: facet.covers for name in settled if (facet := world.packs.facet(name))}
    return with_dharma(_after_brief(before, state), covered)


def refreshed(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """All that follows from the ledger. `fresh` holds the statements that are new or changed."""
    state = without_broken_splits(without_stale(state, {statement.id for statement in fresh}))
    state = with_follow_ups(with_facets(state, fresh, world), fresh, world)
    state = with_uncertainties(with_conflicts(state, fresh, world))
    state = with_requirements(with_subjects(state, fresh, world))
    return titled(with_readiness(with_open_questions(state, world)))


def _after_brief(before: Interview, state: Interview) -> Interview:
    def settled(interview: Interview) -> int:
        return sum(facet.status == "settled" for facet in interview.facets)

    if len(state.turns[-1].statements) <= _MOST_IN_AN_ANSWER or state.done:
        return state
    count = settled(state) - settled(before)
    shorter = shortened(state, count)
    if shorter is state:
        return state
    return shorter.telling(phrases.SHORTER.said(state.language, count=count))
