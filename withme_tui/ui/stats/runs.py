"""Past dharma runs, and how models' own scores and decisions compared with ours."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.dharma.convergence import ARROWS, StopReason
from withme_tui.core.dharma.qualities import CAVEAT, NAMES
from withme_tui.core.history.runs import PastRun, PastStep, agreement, past_runs
from withme_tui.core.model.findings import VERDICTS
from withme_tui.ui.drawing.gauges import bar, sparkline
from withme_tui.ui.drawing.text import fitted, muted, wrap
from withme_tui.ui.score.marks import MARKS
from withme_tui.ui.stats.charts import labelled, local_time, number
from withme_tui.ui.stats.page import Page
from withme_tui.ui.stats.rows import Marked, Rows, cursor_keys
from withme_tui.ui.widgets.panel import Panel

_STOPS: dict[StopReason | None, str] = {
    "model": "the model chose",
    "target": "target reached",
    "patience": "out of patience",
    "max_steps": "step limit",
    None: "no stop",
}
_DECISIONS = {"continue": "go on", "finalAnswer": "stop", None: ""}
_EMPTY = (
    "No runs yet.\n\nScore an LLM's answers with `withme score`, or let `withme ask` improve one "
    "step by step. The figures of each run are kept here, and its text is not."
)
_ROOM_FOR_DETAIL = 100
_LABEL_WIDTH = 16
_VERDICT_ROWS = 3
_STEP_FIGURES = _LABEL_WIDTH + 26


class Runs(Page):
    """The comparison over all runs, the runs, and the marked one's steps."""

    DEFAULT_CSS = """
    Runs #agreement { padding: 0 2; margin-top: 1; }
    Runs #steps { height: 1fr; max-height: 19; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [*cursor_keys("Mark a run")]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.rows: Rows[PastRun] = Rows("Dharma runs", _heading, _row)
        self._agreement = Panel(self._draw_agreement, id="agreement")
        self._steps = Panel(self._draw_steps, "Steps", "steps")
        self._steps.border_subtitle = Content(CAVEAT)

    def compose(self) -> ComposeResult:
        yield self._agreement
        yield self.rows
        yield self._steps

    async def load(self) -> None:
        if (runs := await self.call(lambda: past_runs(self.workspace.store))) is not None:
            self.rows.show(runs, _EMPTY)
            self._agreement.display = self._steps.display = bool(runs)
            self._agreement.redraw()

    def on_marked(self, event: Marked) -> None:
        self._steps.redraw()

    def _draw_agreement(self, width: int) -> list[Content]:
        found = agreement(self.rows.items)
        of = f" of {found.decided_runs}"
        figures = {
            "runs": str(len(self.rows.items)),
            "self-score vs ours": "–" if found.self_gap is None else f"{found.self_gap:+.2f}",
            "stopped too early": f"{found.stopped_early}{of}" if found.decided_runs else "–",
            "ran on too long": f"{found.ran_on}{of}" if found.decided_runs else "–",
        }
        return labelled(figures, width)

    def _draw_steps(self, width: int) -> list[Content]:
        if not (run := self.rows.marked):
            return []
        room = max(1, (width - _STEP_FIGURES) // 2)
        heading = f"{'':<{_LABEL_WIDTH}}{'our score':<{room + 10}}{'its own':<{room + 8}}it said"
        lines = [_step(place, step, room) for place, step in enumerate(run.steps, 1)]
        qualities = _qualities(run.steps[-1], room) if run.steps else []
        verdicts = _verdicts(run.steps[-1], width) if run.steps else []
        rows = max(1, self._steps.size.height - 1 - len(verdicts))
        if len(lines) + len(qualities) <= rows:
            lines += qualities
        # The last steps hold the decision to stop.
        return [*verdicts, muted(heading), *lines[-rows:]]


def _step(place: int, step: PastStep, room: int) -> Content:
    arrow = ARROWS[step.trajectory] if step.trajectory else ""
    if step.mean is None:
        return fitted(Content(f"Step {place}"), _LABEL_WIDTH) + muted("no prose, so no score")
    line = _compared(f"Step {place}", step.mean, step.self_mean, room, arrow)
    return line + _DECISIONS[step.decision]


def _verdicts(step: PastStep, width: int) -> list[Content]:
    """How the last step stood with the spec, and what the person settled."""
    parts = []
    for verdict in VERDICTS:
        if found := [finding for finding in step.comparison if finding.verdict == verdict]:
            numbers = (f.requirement + " (by you)" * (f.by == "person") for f in found)
            parts.append(Content.assemble((f"{verdict} ", MARKS[verdict][1]), ", ".join(numbers)))
    return wrap(muted(" · ").join(parts), width)[:_VERDICT_ROWS] if parts else []


def _qualities(step: PastStep, room: int) -> list[Content]:
    own, scores = step.self_scores or {}, step.scores or {}
    lines = [_compared(NAMES.get(q, q), ours, own.get(q), room) for q, ours in scores.items()]
    return [Content(), muted("In the last step"), *lines] if lines else []


def _compared(label: str, ours: float, own: float | None, room: int, arrow: str = "") -> Content:
    theirs = muted("not given") if own is None else bar(own, room, "$accent") + f"{own:5.2f}"
    return Content.assemble(
        fitted(Content(label), _LABEL_WIDTH),
        bar(ours, room, "$secondary"),
        f"{ours:5.2f} {arrow:<4}",
        fitted(theirs, room + 8),
    )


def _heading(width: int) -> Content:
    source = f"{'from':<8}" if width >= _ROOM_FOR_DETAIL else ""
    scores = f"{'scores':<{_spark_width(width)}}"
    return muted(f"{'started':<18}{source}{scores}  best   self  how it ended")


def _row(run: PastRun, width: int) -> list[Content]:
    roomy = width >= _ROOM_FOR_DETAIL
    faults = ["stopped too early"] * run.stopped_early + ["ran on too long"] * run.ran_on
    ending = [Content.styled(fault, "$warning") for fault in faults]
    verdicts = [finding.verdict for step in run.steps[-1:] for finding in step.comparison]
    if broken := verdicts.count("contradicted"):
        ending.insert(0, Content.styled(f"{broken} contradicted", "$error"))
    if roomy or not ending:
        ending.insert(0, Content(_STOPS[run.stop_reason]))
    return [
        Content.assemble(
            muted(f"{local_time(run.started_at):<18}"),
            fitted(Content(run.source), 8 * roomy),
            sparkline(run.means, _spark_width(width))[0],
            number(run.best, "6.2f"),
            number(run.self_gap, "+7.2f"),
            "  ",
            muted(" · ").join(ending),
        )
    ]


def _spark_width(width: int) -> int:
    return 30 if width >= _ROOM_FOR_DETAIL else 15
