"""Which dimensions are clear, and whether the spec is ready to build from."""

from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetState
from withme_tui.core.scoring.uncertainty import is_resolved


def with_readiness(state: Interview) -> Interview:
    uncovered = {facet.dimension for facet in open_essentials(state)}
    clear = tuple(d for d in DIMENSIONS if d not in uncovered and is_told(state, d))
    ready = state.accepted and clear == DIMENSIONS and not state.open_conflicts
    return state.but(clear=clear, ready=ready)


def open_essentials(state: Interview) -> list[FacetState]:
    """The essential facets of which no version has been answered or dismissed."""
    dealt_with = {f.general for f in state.facets if not f.is_open or f.id in state.dismissed}
    answered = _surveyed(state) if state.depth == "tiny" else set()
    return [
        facet
        for facet in state.facets
        if facet.essential and facet.general not in dealt_with
        if facet.dimension not in answered and facet.dimension not in state.dismissed
    ]


def is_told(state: Interview, dimension: Dimension) -> bool:
    """Whether enough was said about a dimension, or the person said that it does not apply."""
    if is_resolved(state.uncertainties[dimension]) or dimension in state.dismissed:
        return True
    return state.depth == "tiny" and dimension in _surveyed(state)


def _surveyed(state: Interview) -> set[Dimension]:
    """The dimensions whose survey question has a real answer, which "nothing" can be."""
    decided = {statement.id for statement in state.live if statement.role != "open"}
    answered = {
        turn.question.dimension
        for turn in state.turns
        if turn.question and turn.question.kind == "survey" and turn.question.dimension
        if decided.intersection(turn.statements) and turn.reply == "statement"
    }
    answered |= {f.dimension for f in state.facets if f.essential and decided & set(f.answers)}
    # A change with nothing to leave alone is possible. One that does nothing is not.
    none = {f.dimension for f in state.facets if f.essential and f.status == "not_applicable"}
    return answered | (none - {"behavior"})
