"""Past dharma runs: their figures, decisions and verdicts. No answer's text is kept."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from pydantic import ValidationError

from withme_tui.core.dharma.convergence import StopReason, Trajectory
from withme_tui.core.dharma.model_step import Decision
from withme_tui.core.frozen import Frozen
from withme_tui.core.history.faults import past_damage
from withme_tui.core.model.findings import Judge, Verdict
from withme_tui.core.settings import DharmaSettings

if TYPE_CHECKING:
    from withme_tui.core.history.store import Store

_RECENT_RUNS = 200


class PastFinding(Frozen):
    """The verdict on one line of the spec, by its number."""

    requirement: str
    verdict: Verdict
    by: Judge


class PastStep(Frozen):
    """The figures of one step. One with no prose has no scores."""

    scores: dict[str, float] | None
    mean: float | None
    certainty: float | None
    self_scores: dict[str, float] | None = None
    self_mean: float | None = None
    decision: Decision | None = None
    trajectory: Trajectory | None = None
    patience: int = 0
    comparison: tuple[PastFinding, ...] = ()


class PastRun(Frozen):
    """A run, with the settings that it was judged by."""

    id: str
    started_at: str
    session_id: str | None = None
    """The interview whose spec it was compared with."""
    source: str
    settings: DharmaSettings
    steps: tuple[PastStep, ...]
    stop_reason: StopReason | None = None

    @property
    def means(self) -> list[float]:
        return [step.mean for step in self.steps if step.mean is not None]

    @property
    def best(self) -> float | None:
        return max(self.means, default=None)

    @property
    def self_gap(self) -> float | None:
        """How far the model's own means were above ours, on average."""
        return _average(list(_gaps(self)))

    @property
    def stopped_early(self) -> bool:
        """The model wanted to stop under the floor."""
        means = (step.mean for step in self.steps if step.decision == "finalAnswer")
        return any(mean is not None and mean < self.settings.min_score for mean in means)

    @property
    def ran_on(self) -> bool:
        """The model wanted to go on at the target, or after patience had run out."""
        return any(
            step.mean >= self.settings.target or step.patience >= self.settings.patience
            for step in self.steps
            if step.decision == "continue" and step.mean is not None
            if not any(finding.verdict == "contradicted" for finding in step.comparison)
        )


class Agreement(NamedTuple):
    """How models' own scores and decisions compared with ours."""

    self_scored_steps: int
    self_gap: float | None
    """Their mean less ours, on average."""
    decided_runs: int
    """Runs in which a model said whether to stop. The next two count some of these."""
    stopped_early: int
    ran_on: int


@past_damage
def save_run(store: Store, run: PastRun) -> None:
    """Store a run, in place of any earlier state of it."""
    with store.transaction() as db:
        db.execute(
            "INSERT OR REPLACE INTO dharma_runs (id, started_at, session_id, record) "
            "VALUES (?, ?, ?, ?)",
            (run.id, run.started_at, run.session_id, run.model_dump_json(exclude={"session_id"})),
        )


@past_damage
def past_runs(store: Store) -> list[PastRun]:
    """The latest runs, newest first. A record that cannot be read is left out."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT session_id, record FROM dharma_runs ORDER BY started_at DESC LIMIT ?",
            (_RECENT_RUNS,),
        ).fetchall()
    runs = []
    for session_id, record in rows:
        with suppress(ValidationError):
            runs.append(PastRun.model_validate_json(record).but(session_id=session_id))
    return runs


def agreement(runs: Sequence[PastRun]) -> Agreement:
    """
    >>> step = PastStep(scores={}, mean=0.3, certainty=1, self_mean=0.8, decision="finalAnswer")
    >>> run = PastRun(id="1", started_at="", source="ask", settings={}, steps=[step])
    >>> agreement([run])
    Agreement(self_scored_steps=1, self_gap=0.5, decided_runs=1, stopped_early=1, ran_on=0)
    """
    gaps = [gap for run in runs for gap in _gaps(run)]
    return Agreement(
        self_scored_steps=len(gaps),
        self_gap=_average(gaps),
        decided_runs=sum(any(step.decision for step in run.steps) for run in runs),
        stopped_early=sum(run.stopped_early for run in runs),
        ran_on=sum(run.ran_on for run in runs),
    )


def _gaps(run: PastRun) -> Iterator[float]:
    pairs = ((step.self_mean, step.mean) for step in run.steps)
    return (own - ours for own, ours in pairs if own is not None and ours is not None)


def _average(values: Sequence[float]) -> float | None:
    return round(sum(values) / len(values), 4) if values else None
