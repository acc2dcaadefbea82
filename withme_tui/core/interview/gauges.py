"""What the ledger adds up to: uncertainty and stuck dimensions."""

from collections import Counter
from collections.abc import Sequence

from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import PLANNED_KINDS
from withme_tui.core.model.scores import Evidence
from withme_tui.core.model.statements import Statement
from withme_tui.core.scoring.uncertainty import is_resolved, uncertainty

STUCK_AFTER = 3


def with_uncertainties(state: Interview) -> Interview:
    """Only the person's own decisions count: no open question, and nothing of a model's."""
    contested = {
        state.statement(name).dimension
        for conflict in state.open_conflicts
        if conflict.author == "withme" and conflict.kind == "conflict"
        for name in conflict.statements
    }
    said: dict[Dimension, list[Statement]] = {dimension: [] for dimension in DIMENSIONS}
    for statement in state.live:
        if statement.author == "person" and statement.role != "open":
            said[statement.dimension].append(statement)
    evidence = {d: _evidence(statements, d in contested) for d, statements in said.items()}
    uncertainties = {dimension: uncertainty(found) for dimension, found in evidence.items()}
    assumed = tuple(d for d in state.assumed if not is_resolved(uncertainties[d]))
    return state.but(evidence=evidence, uncertainties=uncertainties, assumed=assumed)


def fruitless(state: Interview) -> set[Dimension]:
    """The dimensions where three questions have added no statement."""
    empty = Counter(
        turn.question.dimension
        for turn in state.turns[state.deepened_at or 0 :]
        if turn.question and turn.question.kind in PLANNED_KINDS
        if turn.reply != "choice" and not turn.statements
    )
    return {dimension for dimension in DIMENSIONS if empty[dimension] >= STUCK_AFTER}


def _evidence(statements: Sequence[Statement], contested: bool) -> Evidence:
    return Evidence(
        answered=bool(statements),
        words=sum(statement.words for statement in statements),
        examples=sum(statement.examples for statement in statements),
        contradictions=contested,
        vague=any(statement.hedged for statement in statements),
    )
