"""A run: one answer and its revisions, each scored, stored and logged."""

from __future__ import annotations

import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from withme_tui.core.clock import now, timestamp
from withme_tui.core.dharma import telemetry
from withme_tui.core.dharma.convergence import StopReason, progress, reason_to_stop
from withme_tui.core.dharma.feedback import feedback
from withme_tui.core.dharma.model_step import ModelStep, steps_in
from withme_tui.core.dharma.scorer import Score, mean, score
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import MEGABYTE, too_large
from withme_tui.core.history.runs import PastRun, PastStep, save_run
from withme_tui.core.language.clean import clean
from withme_tui.core.language.inflect import counted
from withme_tui.core.plans.comparison import compare

if TYPE_CHECKING:
    from withme_tui.core.app.workspace import Workspace
    from withme_tui.core.model.interview import Interview

LONGEST_ANSWER = 2 * MEGABYTE
MOST_STEPS_AT_ONCE = 500


class Scored(NamedTuple):
    """A step that has been read but belongs to no run yet."""

    said: ModelStep
    result: Score
    latency: float
    """Seconds."""


class Run:
    """Steps may still be added after a stop. The first reason to stop is the one that is kept."""

    def __init__(
        self, workspace: Workspace, against: Interview | None = None, source: str = "paste"
    ) -> None:
        self.id = uuid.uuid4().hex
        self.settings = workspace.settings.dharma
        self.against = against
        self.steps: list[Step] = []
        self.stop_reason: StopReason | None = None
        self._workspace = workspace
        self._source = source
        self._started_at = timestamp(now())
        self._stopped_at = 0
        self._ended = False

    @property
    def means(self) -> list[float]:
        return [step.mean for step in self.steps]

    @property
    def best(self) -> float:
        return self.steps[-1].best if self.steps else 0.0

    @property
    def stop_sentence(self) -> str:
        """Why the run stopped, or nothing while it goes on."""
        if self.stop_reason is None:
            return ""
        reasons = {
            "model": "the model gave its final answer",
            "target": f"the target of {self.settings.target:.2f} was reached",
            "patience": f"the best score stood for {counted(self.settings.patience, 'step')}",
            "max_steps": f"the limit is {counted(self.settings.max_steps, 'step')}",
        }
        return f"Stopped at step {self._stopped_at}: {reasons[self.stop_reason]}."

    def add(self, text: str) -> list[Step]:
        """Score a paste: plain text, or a model's step JSON. After an error nothing is added."""
        return self.add_scored(read_answer(text))

    def add_step(self, step: ModelStep, latency: float | None = None) -> Step:
        """Score one step of a model, which took `latency` seconds to write it."""
        timed = _timed(step)
        return self.add_scored([timed if latency is None else timed._replace(latency=latency)])[0]

    def add_scored(self, scored: Sequence[Scored]) -> list[Step]:
        """Add what `read_answer` returned, for a caller that checks several answers first."""
        first = len(self.steps)
        for said, result, _ in scored:
            self._append(said, result)
        try:
            for step, (_, _, latency) in zip(self.steps[first:], scored, strict=True):
                self._log_step(step, latency)
            save_run(self._workspace.store, self._record())
        except (WithmeError, OSError) as error:
            last = self.steps[-1]
            self.steps[-1] = last.but(warnings=(*last.warnings, f"The run was not saved: {error}"))
        return self.steps[first:]

    def end(self, reason: str = "closed") -> None:
        """Log why a run ended that had not stopped by itself, such as `closed` or `error`."""
        if self.steps and not self._ended:
            with suppress(OSError):
                self._log_end(reason)

    def _append(self, said: ModelStep, result: Score) -> None:
        means = [*self.means, result.mean]
        reason = reason_to_stop(means, said.decision, self.settings)
        statements = self.against.live if self.against else []
        step = Step(
            number=len(means),
            title=said.title,
            text=said.content,
            scores=result.scores,
            mean=result.mean,
            certainty=result.certainty,
            evidence=result.evidence,
            suggestions=result.suggestions,
            comparison=compare(statements, said.content, result.passages),
            self_scores=said.scores,
            self_mean=mean(said.scores) if said.scores else None,
            rationale=said.rationale,
            decision=said.decision,
            warnings=(*said.problems, *self._warnings(said, result, reason)),
            **progress(means, self.settings.epsilon)._asdict(),
        )
        self.steps.append(step.but(feedback=feedback(step, self.settings.target)))
        if reason and not self.stop_reason:
            self.stop_reason, self._stopped_at = reason, step.number

    def _warnings(self, said: ModelStep, result: Score, reason: StopReason | None) -> list[str]:
        warnings = [] if result.passages else ["There is no prose to judge: code is not scored."]
        if said.decision == "finalAnswer" and result.mean < self.settings.min_score:
            warnings.append(
                f"The model wants to stop at {result.mean:.2f}, "
                f"under the floor of {self.settings.min_score:.2f}."
                + ("" if reason else " It is overruled, so the run goes on.")
            )
        return warnings

    def _log_step(self, step: Step, latency: float) -> None:
        telemetry.log(
            self._workspace.folders.data,
            self.id,
            "step",
            step=step.number,
            score=step.mean,
            self_score=step.self_mean,
            change=step.change,
            decision=step.decision,
            latency_ms=round(latency * 1000, 1),
        )
        if self.stop_reason and step.number == self._stopped_at:
            self._log_end(self.stop_reason)

    def _log_end(self, reason: str) -> None:
        self._ended = True
        telemetry.log(self._workspace.folders.data, self.id, "end", reason=reason)

    def _record(self) -> PastRun:
        return PastRun(
            id=self.id,
            started_at=self._started_at,
            session_id=self.against.session_id if self.against else None,
            source=self._source,
            settings=self.settings,
            steps=tuple(PastStep.model_validate(s, from_attributes=True) for s in self.steps),
            stop_reason=self.stop_reason,
        )


def read_answer(text: str) -> list[Scored]:
    """Score each step in a text, without storing anything."""
    if len(text) > LONGEST_ANSWER:
        raise too_large("The answer", LONGEST_ANSWER)
    text = clean(text)
    if not text.strip():
        raise WithmeError("There is no text to score. Give an LLM's answer.")
    steps = steps_in(text) or [ModelStep(content=text)]
    if len(steps) > MOST_STEPS_AT_ONCE:
        raise WithmeError(f"There are over {MOST_STEPS_AT_ONCE} steps. Give one run at a time.")
    return [_timed(step) for step in steps]


def _timed(step: ModelStep) -> Scored:
    started = time.perf_counter()
    return Scored(step, score(step.content), time.perf_counter() - started)
