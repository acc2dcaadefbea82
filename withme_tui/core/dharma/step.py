"""One scored step of a run, with everything that a front end shows about it."""

from withme_tui.core.dharma.convergence import Trajectory
from withme_tui.core.dharma.evidence import Evidence
from withme_tui.core.dharma.model_step import Decision
from withme_tui.core.frozen import Frozen
from withme_tui.core.model.findings import Change, Finding, Verdict


class Step(Frozen):
    """An answer or a revision of it. Every offset counts characters of `text`."""

    number: int
    """Counted from 1."""
    title: str = ""
    text: str
    """The answer as it was scored. For a model's step, its `content`."""

    scores: dict[str, float] | None = None
    """How it is written. Code or a diff with no prose has no scores, mean or certainty."""
    mean: float | None = None
    certainty: float | None = None
    evidence: tuple[Evidence, ...] = ()
    suggestions: tuple[str, ...] = ()
    comparison: tuple[Finding, ...] = ()
    """One finding for each numbered line of the spec, when there is a spec."""

    self_scores: dict[str, float] | None = None
    self_mean: float | None = None
    rationale: str = ""
    decision: Decision | None = None

    change: float | None = None
    trajectory: Trajectory | None = None
    best: float | None = None
    patience: int = 0
    """Steps since the best was last beaten, out of the `patience` setting."""
    warnings: tuple[str, ...] = ()
    feedback: str = ""
    """What to copy back to the model."""

    def findings(self, verdict: Verdict) -> list[Finding]:
        return [finding for finding in self.comparison if finding.verdict == verdict]

    def changed(self, change: Change) -> list[str]:
        """The numbers of the lines that this revision fixed, or broke."""
        return [finding.requirement for finding in self.comparison if finding.change == change]
