"""Which dimensions are clear, and whether the spec is ready to build from."""

from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.scoring.uncertainty import is_resolved


def with_readiness(state: Interview) -> Interview:
    clear = tuple(d for d in DIMENSIONS if is_resolved(state.uncertainties[d]))
    return state.but(clear=clear, ready=clear == DIMENSIONS and not state.open_conflicts)
