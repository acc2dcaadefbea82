"""A throwaway interview, run while the person types, so that their first turn is quick too."""

from random import Random

from withme_tui.core import clock
from withme_tui.core.interview.disagreements import next_related
from withme_tui.core.interview.engine import apply
from withme_tui.core.interview.opening import begin
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.actions import Answer
from withme_tui.core.model.events import outcome_of
from withme_tui.core.packs.library import PackLibrary
from withme_tui.core.settings import Settings

_ANSWERS = (
    "A way to keep notes.",
    "It must be fast, and maybe keep 20 files, because I worry.",
    "Actually, we can't keep more than 10 files, so it isn't for anyone else.",
    "I'm assuming that only staff can delete files, and the rest are kept for a year.",
    "No preference.",
)


def rehearse(settings: Settings, packs: PackLibrary) -> None:
    """Fill the caches of patterns, word lists and validators. Nothing is stored."""
    world = Surroundings(packs, clock.now(), Random(0))
    state = begin(settings, world.now, seed=0, ask_references=False)
    for text in _ANSWERS:
        state = apply(state, Answer(text=text), world)
    next_related(state, world)
    outcome_of(None, state)
