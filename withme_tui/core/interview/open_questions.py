"""The few things that a builder would still have to ask."""

from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.requirements import OpenQuestion

_MOST_FACETS = 5


def with_open_questions(state: Interview, world: Surroundings) -> Interview:
    undecided = [OpenQuestion(id=s.id, text=s.quotation) for s in state.live if s.role == "open"]
    facets = [f for f in state.facets if f.status in ("open", "unknown") and f.importance > 3]
    unasked = [
        OpenQuestion(id=facet.id, text=facet.question)
        for facet in sorted(facets, key=lambda facet: -facet.importance)
        if facet.id not in state.dismissed
    ]
    return state.but(open_questions=(*undecided, *unasked[:_MOST_FACETS]))
