"""What an interview is waiting for, which decides what a front end puts forward."""

from typing import Literal

from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Aside

Stage = Literal["answer", "facts", "read_back", "finished"]

ACCEPT, GO_DEEPER = 1, 3
"""A validation's choices."""
_LATER, _BOTH = 2, 3


def stage_of(state: Interview) -> Stage:
    question = state.question
    if question is None:
        return "finished"
    if question.kind == "references" and state.proposed_facts:
        return "facts"
    if question.kind == "validation" and question.check != "correction":
        return "read_back"
    return "answer"


def just_set_aside(state: Interview) -> list[Aside]:
    return [aside for aside in state.set_aside if aside.turn == len(state.turns)]


def confirming_choice(state: Interview) -> int | None:
    """The choice that says yes to a pair's question: the change stands, or both still hold."""
    question = state.question
    if question is None or question.check != "pair":
        return None
    kinds = {pair.kind for pair in state.open_pairs if pair.statements == question.about}
    return _BOTH if kinds == {"related"} else _LATER
