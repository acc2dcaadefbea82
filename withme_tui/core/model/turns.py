"""What happened in each turn, and what was learned about the person."""

from typing import Literal

from withme_tui.core.frozen import Stored
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.questions import Question
from withme_tui.core.model.scores import Reward

Phase = Literal["0", "1", "2-1", "2-2", "2-3", "3", "4", "4.5", "5"]
Reply = Literal["statement", "choice", "none", "no_preference", "unknown", "noise", "skipped"]


class Turn(Stored):
    """One question and its answer, or a note, with the scores at that moment."""

    number: int
    at: str
    phase: Phase
    question: Question | None
    """None for a note."""
    answer: str
    reply: Reply
    statements: tuple[str, ...] = ()
    before: dict[Dimension, float]
    after: dict[Dimension, float]
    reward: Reward | None = None
    """The reward after the answer."""
    has_examples: bool = False
    complained: bool = False
    """The person objected to the question: it was asked already, or off the topic."""


class Trait(Stored):
    """Something learned about the person from an answer to a "why" question."""

    kind: Literal["value", "preference", "policy", "motivation"]
    text: str
    quotation: str
    confidence: float
    turn: int
    author: Literal["withme", "model"] = "withme"
