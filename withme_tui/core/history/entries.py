"""An interview as the derived tables see it, whoever ran it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from withme_tui.core.frozen import Json
from withme_tui.core.history.records import dimension_name, record_of
from withme_tui.core.history.withdrawn import without_withdrawn
from withme_tui.core.interview.summary import Summary, summarise
from withme_tui.core.model.dimensions import Dimension, Uncertainties
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.turns import Trait, Turn
from withme_tui.core.scoring.uncertainty import information_gain, is_resolved

Origin = Literal["withme", "recorded", "imported"]
"""Run by withme, written to by `withme session`, or only ever read from a feedback file."""

MILLIONTHS = 1_000_000


class TurnRow(NamedTuple):
    """A row of `turns`, with its reward and gain in millionths where they are known."""

    number: int
    dimension: str
    question: str
    wording: str
    skipped: bool
    reward: int | None
    gain: int | None
    answer: str
    added: str = ""
    """Statements of this turn that are not in its answer: those read from a reference."""


class Entry(NamedTuple):
    """Everything that is derived from one interview."""

    id: str
    origin: Origin
    title: str
    started_at: str
    completed_at: str | None
    summary: Summary
    to_resolve: dict[Dimension, int]
    turns: list[TurnRow]
    record: Json | None
    """Its part of the feedback file. withme's own interviews have none until they are complete."""
    traits: tuple[Trait, ...] = ()


def entry_of(state: Interview) -> Entry:
    state = without_withdrawn(state)
    said: dict[int, list[str]] = defaultdict(list)
    for statement in state.live:
        said[statement.turn].append(statement.quotation)
    return Entry(
        id=state.session_id,
        origin="withme",
        title=state.title,
        started_at=state.started_at,
        completed_at=state.completed_at,
        summary=summarise(state),
        to_resolve=questions_to_resolve(
            (dimension_name(turn) if turn.reward else "", turn.after) for turn in state.turns
        ),
        turns=[_row_of(turn, said[turn.number]) for turn in state.turns],
        record=record_of(state) if state.done else None,
        traits=state.traits,
    )


def questions_to_resolve(turns: Iterable[tuple[str, Uncertainties]]) -> dict[Dimension, int]:
    """How many questions on each dimension were asked until it was first resolved.

    >>> questions_to_resolve([("data", {"data": 0.5}), ("data", {"data": 0.3, "quality": 0.4})])
    {'data': 2}
    """
    asked: Counter[str] = Counter()
    needed: dict[Dimension, int] = {}
    for subject, after in turns:
        asked[subject] += 1
        for dimension, value in after.items():
            if dimension not in needed and is_resolved(value):
                needed[dimension] = asked[dimension]
    return needed


def millionths(value: float) -> int:
    """
    >>> millionths(0.7 - 0.4)
    300000
    """
    return round(value * MILLIONTHS)


def _row_of(turn: Turn, statements: list[str]) -> TurnRow:
    return TurnRow(
        number=turn.number,
        dimension=dimension_name(turn),
        question=turn.question.text if turn.question else "",
        wording=turn.question.wording if turn.question else "",
        skipped=turn.reply == "skipped",
        reward=millionths(turn.reward.total_reward) if turn.reward else None,
        gain=millionths(information_gain(turn.before, turn.after)),
        answer=turn.answer,
        added="\n".join(_not_in(turn.answer, statements)),
    )


def _not_in(answer: str, statements: list[str]) -> Iterable[str]:
    # Statements come in the answer's order, so one pass over it finds them all.
    position = 0
    for text in statements:
        if (found := answer.find(text, position)) < 0:
            yield text
        else:
            position = found
