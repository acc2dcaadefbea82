"""The nine phases and every way from one to another.

A new conflict is not in the table. It interrupts any phase with one question, shown as 2-3, and
the interview then returns to where it was.
"""

from collections.abc import Mapping
from typing import Literal

from withme_tui.core.model.interview import Interview
from withme_tui.core.model.turns import Phase

Signal = Literal["next", "attach", "wrap_up", "deeper", "finish"]

PHASE_NAMES: Mapping[Phase, str] = {
    "0": "References",
    "1": "Your idea",
    "2-1": "Survey",
    "2-2": "Deep dive",
    "2-3": "Conflicts",
    "3": "Convergence",
    "4": "Gaps",
    "4.5": "Verification",
    "5": "Spec",
}

TRANSITIONS: Mapping[Phase, Mapping[Signal, Phase]] = {
    "0": {"next": "1", "attach": "0", "wrap_up": "4", "finish": "4.5"},
    "1": {"next": "2-1", "attach": "0", "wrap_up": "4", "finish": "4.5"},
    "2-1": {"next": "2-2", "attach": "0", "wrap_up": "4", "finish": "4.5"},
    "2-2": {"next": "2-3", "attach": "0", "wrap_up": "4", "finish": "4.5"},
    "2-3": {"next": "3", "attach": "0", "wrap_up": "4", "finish": "4.5"},
    "3": {"next": "4"},
    "4": {"next": "4.5", "attach": "0", "wrap_up": "4", "finish": "4.5", "deeper": "2-2"},
    "4.5": {"next": "5"},
    "5": {"deeper": "2-2"},
}


def moved(state: Interview, signal: Signal) -> Interview:
    return state.but(phase=TRANSITIONS[state.phase][signal], interrupted=None)
