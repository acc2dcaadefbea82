"""Whether a series of revisions is improving, and when it should stop."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from withme_tui.core.dharma.model_step import Decision
from withme_tui.core.settings import DharmaSettings

Trajectory = Literal["improving", "plateau", "declining"]
StopReason = Literal["model", "target", "patience", "max_steps"]

ARROWS: dict[Trajectory, str] = {"improving": "↑", "plateau": "→", "declining": "↓"}
# Differences are compared as decimals: 0.52 − 0.50 is not more than 0.02.
_PLACES = 9


class Progress(NamedTuple):
    """Where a series stands after its latest step."""

    change: float | None
    trajectory: Trajectory | None
    best: float
    patience: int
    """Steps since the best was last beaten by more than epsilon."""


def progress(means: Sequence[float], epsilon: float) -> Progress:
    """
    >>> progress([0.4, 0.5, 0.52], epsilon=0.02)
    Progress(change=0.02, trajectory='plateau', best=0.52, patience=1)
    """
    best, patience = means[0], 0
    for mean in means[1:]:
        patience = 0 if round(mean - best, _PLACES) > epsilon else patience + 1
        best = max(best, mean)
    if len(means) == 1:
        return Progress(None, None, best, patience)
    change = round(means[-1] - means[-2], _PLACES)
    if abs(change) <= epsilon:
        return Progress(change, "plateau", best, patience)
    return Progress(change, "improving" if change > 0 else "declining", best, patience)


def reason_to_stop(
    means: Sequence[float | None],
    decision: Decision | None,
    settings: DharmaSettings,
    has_violation: bool = False,
) -> StopReason | None:
    """A model that states a decision is obeyed. For plain text, the scores decide.

    A step with no prose has no mean. Fine writing is no reason to stop while the spec is broken.

    >>> [reason_to_stop([0.95], said, DharmaSettings()) for said in (None, "continue")]
    ['target', None]
    """
    last, scored = means[-1], [mean for mean in means if mean is not None]
    forced_on = settings.overrides and last is not None and last < settings.min_score
    stalled = last is not None and progress(scored, settings.epsilon).patience >= settings.patience
    if decision == "finalAnswer" and not forced_on:
        return "model"
    if decision is None and last is not None and last >= settings.target and not has_violation:
        return "target"
    if stalled and (decision is None or settings.overrides):
        return "patience"
    return "max_steps" if len(means) >= settings.max_steps else None
