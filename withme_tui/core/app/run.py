"""A run: one answer and its revisions, each checked, scored, stored and logged."""

from __future__ import annotations

import uuid
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from withme_tui.core.app.answers import Scored, read_answer, scored
from withme_tui.core.clock import now, timestamp
from withme_tui.core.dharma import telemetry
from withme_tui.core.dharma.convergence import StopReason, progress, reason_to_stop
from withme_tui.core.dharma.feedback import feedback
from withme_tui.core.dharma.model_step import ModelStep
from withme_tui.core.dharma.scorer import mean
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.runs import PastRun, PastStep, save_run
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.findings import Finding, Judge, Verdict
from withme_tui.core.plans.comparison import compare
from withme_tui.core.plans.nearness import Progress
from withme_tui.core.plans.revisions import with_changes, with_settled
from withme_tui.core.plans.rulings import Ruling, settled, with_rulings

if TYPE_CHECKING:
    from withme_tui.core.app.workspace import Workspace
    from withme_tui.core.model.interview import Interview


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
        """Those of the steps that have prose."""
        return [step.mean for step in self.steps if step.mean is not None]

    @property
    def best(self) -> float | None:
        return max(self.means, default=None)

    @property
    def stop_sentence(self) -> str:
        """Why the run stopped, or nothing while it goes on."""
        if self.stop_reason is None:
            return ""
        of = " for the writing" if self.against else ""
        reasons = {
            "model": "the model gave its final answer",
            "target": f"the target of {self.settings.target:.2f}{of} was reached",
            "patience": f"the best score{of} stood for {counted(self.settings.patience, 'step')}",
            "max_steps": f"the limit is {counted(self.settings.max_steps, 'step')}",
        }
        return f"Stopped at step {self._stopped_at}: {reasons[self.stop_reason]}."

    def add(self, text: str, watch: Progress = lambda *_: None) -> list[Step]:
        """Score a paste: plain text, or a model's step JSON. After an error nothing is added."""
        return self.add_scored(read_answer(text, bool(self.against)), watch)

    def add_step(self, step: ModelStep, latency: float | None = None) -> Step:
        """Score one step of a model, which took `latency` seconds to write it."""
        timed = scored(step, bool(self.against))
        return self.add_scored([timed if latency is None else timed._replace(latency=latency)])[0]

    def add_scored(self, read: Sequence[Scored], watch: Progress = lambda *_: None) -> list[Step]:
        """Add what `read_answer` returned, for a caller that checks several answers first."""
        first = len(self.steps)
        for answer in read:
            self.steps.append(self._step(answer, watch))
        self._bring_up_to_date(first)
        self._save([answer.latency for answer in read])
        return self.steps[first:]

    def rule(self, rulings: Sequence[Ruling], by: Judge, index: int = -1) -> list[str]:
        """Take a model's or an agent's verdicts on a step. Returns why any was dropped."""
        step = self.steps[index]
        if not step.comparison:
            raise WithmeError("There is no spec to give verdicts on. Name one to check against.")
        findings, dropped = with_rulings(step.comparison, rulings, step.text, by)
        self._revise(step.but(comparison=findings, warnings=(*step.warnings, *dropped)))
        return dropped

    def settle(self, requirement: str, verdict: Verdict, index: int = -1) -> None:
        """Take the person's verdict on one line."""
        step = self.steps[index]
        if all(finding.requirement != requirement for finding in step.comparison):
            raise WithmeError(f"The spec has no line {requirement}.")
        found = (
            settled(f, verdict) if f.requirement == requirement else f for f in step.comparison
        )
        self._revise(step.but(comparison=tuple(found)))

    def warn(self, warning: str, index: int = -1) -> None:
        self.steps[index] = self.steps[index].but(warnings=(*self.steps[index].warnings, warning))

    def end(self, reason: str = "closed") -> None:
        """Log the ending, with this reason if the run had not stopped by itself."""
        if self.steps and not self._ended:
            with suppress(OSError):
                self._log_end(self.stop_reason or reason)

    def _step(self, answer: Scored, watch: Progress) -> Step:
        said, result = answer.said, answer.result
        findings: tuple[Finding, ...] = ()
        if self.against:
            findings = compare(self.against, answer.layout, self._workspace.likeness, watch)
        step = Step(
            number=len(self.steps) + 1,
            title=said.title,
            text=said.content,
            comparison=findings,
            self_scores=said.scores,
            self_mean=mean(said.scores) if said.scores else None,
            rationale=said.rationale,
            decision=said.decision,
            warnings=said.problems,
        )
        if result is None:
            patience = self.steps[-1].patience if self.steps else 0
            warnings = (*said.problems, answer.why_no_score)
            return step.but(best=self.best, patience=patience, warnings=warnings)
        return step.but(
            scores=result.scores,
            mean=result.mean,
            certainty=result.certainty,
            evidence=result.evidence,
            suggestions=result.suggestions,
            warnings=(*said.problems, *self._floor_warning(said, result.mean)),
            **progress([*self.means, result.mean], self.settings.epsilon)._asdict(),
        )

    def _floor_warning(self, said: ModelStep, score: float) -> list[str]:
        if said.decision != "finalAnswer" or score >= self.settings.min_score:
            return []
        means = [*(step.mean for step in self.steps), score]
        stops = reason_to_stop(means, said.decision, self.settings)
        return [
            f"The model wants to stop at {score:.2f}, "
            f"under the floor of {self.settings.min_score:.2f}."
            + ("" if stops else " It is overruled, so the run goes on.")
        ]

    def _revise(self, step: Step) -> None:
        self.steps[step.number - 1] = step
        self._bring_up_to_date(step.number - 1)
        self._save()

    def _bring_up_to_date(self, first: int) -> None:
        """All that follows from the verdicts, which may change after a step was added."""
        for index, step in enumerate(self.steps[first:], first):
            before = self.steps[index - 1].comparison if index else ()
            step = step.but(comparison=with_changes(with_settled(step.comparison, before), before))
            self.steps[index] = step.but(feedback=feedback(step, self.settings.target))
        means = [step.mean for step in self.steps]
        for step in self.steps:
            is_broken = any(each.findings("contradicted") for each in (step, self.steps[-1]))
            self._stopped_at = step.number
            self.stop_reason = reason_to_stop(
                means[: step.number], step.decision, self.settings, is_broken
            )
            if self.stop_reason:
                return

    def _save(self, latencies: Sequence[float] = ()) -> None:
        """Store the run, and log its newest steps, which took this long."""
        newest = self.steps[len(self.steps) - len(latencies) :]
        try:
            for step, latency in zip(newest, latencies, strict=True):
                self._log_step(step, latency)
            save_run(self._workspace.store, self._record())
        except (WithmeError, OSError) as error:
            self.warn(f"The run was not saved: {error}")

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
        # A later verdict can undo a stop, so a run with a spec logs its ending when it is left.
        if self.stop_reason and step.number == self._stopped_at and not self.against:
            self._log_end(self.stop_reason)

    def _log_end(self, reason: str) -> None:
        self._ended = True
        telemetry.log(self._workspace.folders.data, self.id, "end", reason=reason)

    def _record(self) -> PastRun:
        return PastRun(
            id=self.id,
            started_at=self._started_at,
            session_id=(self.against and self.against.session_id) or None,
            source=self._source,
            settings=self.settings,
            steps=tuple(PastStep.model_validate(s, from_attributes=True) for s in self.steps),
            stop_reason=self.stop_reason,
        )
