"""Which dimensions must be clear before another is worth asking about."""

from collections.abc import Collection, Mapping
from typing import Literal

from withme_tui.core.model.dimensions import DIMENSIONS, Dimension, Uncertainties
from withme_tui.core.scoring.uncertainty import VALIDATION_AVERAGE, average, is_resolved

PREREQUISITES: Mapping[Dimension, tuple[Dimension, ...]] = {
    "purpose": (),
    "data": ("purpose",),
    "behavior": ("purpose",),
    "constraints": ("data", "behavior"),
    "quality": ("behavior",),
}
PREREQUISITE_MET = 0.4

NodeState = Literal["resolved", "assumed", "blocked", "open"]


def blockers(
    dimension: Dimension, uncertainties: Uncertainties, assumed: Collection[Dimension] = ()
) -> tuple[Dimension, ...]:
    """The prerequisites that are not clear enough yet. An assumed one no longer blocks.

    >>> blockers("constraints", {"data": 0.4, "behavior": 0.5})
    ('behavior',)
    """
    return tuple(
        needed
        for needed in PREREQUISITES[dimension]
        if uncertainties.get(needed, 1.0) > PREREQUISITE_MET and needed not in assumed
    )


def redirect(
    dimension: Dimension, uncertainties: Uncertainties, assumed: Collection[Dimension] = ()
) -> Dimension:
    """The dimension itself, or the nearest prerequisite that can be asked about now.

    >>> redirect("quality", {"purpose": 0.7, "behavior": 1.0})
    'purpose'
    """
    waiting_for = blockers(dimension, uncertainties, assumed)
    if not waiting_for:
        return dimension
    return redirect(max(waiting_for, key=lambda d: uncertainties[d]), uncertainties, assumed)


def askable(uncertainties: Uncertainties, assumed: Collection[Dimension] = ()) -> list[Dimension]:
    """The dimensions that are neither assumed nor waiting for a prerequisite.

    >>> askable({"purpose": 0.7}, assumed=["purpose"])
    ['data', 'behavior']
    """
    return [d for d in DIMENSIONS if d not in assumed and not blockers(d, uncertainties, assumed)]


def select(uncertainties: Uncertainties, assumed: Collection[Dimension] = ()) -> Dimension | None:
    """The dimension that the deep dive asks about next, or None when it has nothing left.

    >>> select(dict(zip(DIMENSIONS, (0.2, 0.5, 0.7, 1.0, 1.0))))
    'behavior'
    >>> select(dict(zip(DIMENSIONS, (0.2, 0.3, 0.3, 0.3, 0.2))))
    'data'
    >>> select(dict.fromkeys(DIMENSIONS, 0.2)) is None
    True
    """
    allowed = askable(uncertainties, assumed)
    unresolved = [d for d in allowed if not is_resolved(uncertainties[d])]
    if not unresolved and average(uncertainties) < VALIDATION_AVERAGE:
        return None
    return max(unresolved or allowed, key=lambda d: uncertainties[d], default=None)


def node_state(
    dimension: Dimension, uncertainties: Uncertainties, assumed: Collection[Dimension] = ()
) -> NodeState:
    """How the graph shows a dimension.

    >>> node_state("data", {"purpose": 0.7, "data": 1.0}, assumed=["purpose"])
    'open'
    """
    if is_resolved(uncertainties[dimension]):
        return "resolved"
    if dimension in assumed:
        return "assumed"
    return "blocked" if blockers(dimension, uncertainties, assumed) else "open"
