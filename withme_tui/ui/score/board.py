"""Where the score screen's panels go, and which of them a terminal has room for."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from withme_tui.core.dharma.qualities import CAVEAT
from withme_tui.ui.drawing.text import muted, wrap
from withme_tui.ui.score import panels, trend
from withme_tui.ui.score.view import View
from withme_tui.ui.widgets.panel import Panel

_SIDE_COLUMNS = 104
_SIDE_ROWS = 22
_ROOMY_ROWS = 36


class ScoreBoard(Widget):
    """Everything above the key bar. `foot` goes under the page."""

    DEFAULT_CSS = """
    ScoreBoard {
        height: 1fr;
        & #header { padding: 0 1; height: 1; }
        & #tabs { padding: 0 1; height: 1; }
        & #page { margin-left: 2; overflow-y: auto; }
        & #notices { padding: 0 2; }
        & #side { width: 51; margin-left: 1; }
        & #chart { height: 1fr; }
        &.-roomy { padding: 0 1; }
        &.-roomy #header { margin: 1 0 0 0; padding: 0 2 1 2; height: 2; }
        &.-roomy #tabs { margin: 0 1 1 1; padding: 0 1 0 0; }
        &.-roomy #page { margin: 0 0 1 2; }
        &.-roomy #scores, &.-roomy #chart { padding: 1 1 0 1; }
    }
    """

    def __init__(self, view: View, pages: Sequence[Widget], foot: Widget) -> None:
        super().__init__()
        self._view, self._pages, self._foot = view, pages, foot
        self._compact = Panel(lambda w: panels.compact(view, w), "How it is written")
        self._compact.border_subtitle = Content(CAVEAT)
        self._scores = Panel(self._draw_scores, "How it is written", "scores")
        self._chart = Panel(self._draw_chart, "Convergence of the writing", "chart")
        self._side = Vertical(self._scores, self._chart, id="side")
        self._tabs = Panel(lambda w: panels.tabs(view, w), id="tabs")
        self._advice = Panel(lambda w: panels.suggestions(view.step, w), "Tell the model next")
        self._advice.border_subtitle = Content("^F copies the feedback")

    def compose(self) -> ComposeResult:
        self._arrange()
        notices = Panel(lambda w: panels.notices(self._view, w), id="notices")
        yield Panel(lambda w: panels.header(self._view, w), id="header")
        yield self._compact
        main = Vertical(self._tabs, *self._pages, self._advice, notices, self._foot)
        yield Horizontal(main, self._side)

    def on_resize(self) -> None:
        self._arrange()

    def redraw(self) -> None:
        self._arrange()
        for panel in self.query(Panel):
            panel.redraw()

    def _arrange(self) -> None:
        (columns, rows), step = self.app.size, self._view.step
        side = columns >= _SIDE_COLUMNS and rows >= _SIDE_ROWS
        view = self._view
        # With a spec the check comes first, and the scores only where they take no room from it.
        has_scores = step.scores is not None if step else not view.has_spec
        self._side.display = has_scores and side
        self._compact.display = has_scores and not side and view.page != "Check"
        self._tabs.display = step is not None
        wants_advice = bool(step) and view.page not in ("Check", "Feedback", "Final answer")
        self._advice.display = rows >= _ROOMY_ROWS and wants_advice
        self.set_class(side and rows >= _ROOMY_ROWS, "-roomy")
        title = "How it is written"
        if step and step.self_scores:
            title += ": ours │ the model's own"
        elif step and step.comparison:
            title += " (no verdict on the plan)"
        self._scores.border_title = self._compact.border_title = Content(title)

    def _draw_scores(self, width: int) -> list[Content]:
        *qualities, mean, certainty = panels.scores(self._view.step, width)
        gap = [Content()] * self.has_class("-roomy")
        return [*qualities, *gap, mean, certainty, *gap, *wrap(muted(CAVEAT), width), *gap]

    def _draw_chart(self, width: int) -> list[Content]:
        return trend.convergence(self._view, width, self._chart.size.height)
