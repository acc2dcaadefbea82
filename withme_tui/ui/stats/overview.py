"""The statistics at a glance: totals, trends, the dimensions, and what else there is room for."""

from typing import ClassVar, NamedTuple, get_args

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Digits, Label

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.stats import (
    Period,
    Stats,
    Totals,
    Trend,
    fitting_period,
    stats,
    totals,
    trends,
)
from withme_tui.ui.drawing.text import clickable, muted
from withme_tui.ui.stats import figures
from withme_tui.ui.stats.charts import labelled
from withme_tui.ui.stats.interviews import InterviewTable, Shown
from withme_tui.ui.stats.projects import welcome
from withme_tui.ui.widgets.panel import Panel

_PERIODS: tuple[Period, ...] = get_args(Period)
_TILES = 5
_BEST_SHOWN = 5
_BEST_COLUMNS = 110
_RECENT_ROWS = 32
_TILE_ROWS = 40
_FRAME = 4


class _Figures(NamedTuple):
    totals: Totals
    stats: Stats
    trends: dict[Period, list[Trend]]


class Overview(InterviewTable):
    """With no history it says how to begin."""

    DEFAULT_CSS = """
    Overview {
        & #welcome { display: none; width: 72; max-width: 100%; padding: 1 3; }
        & #figures { display: none; }
        & #tiles { height: auto; display: none; padding: 0 2; margin-bottom: 1; }
        & #tiles Vertical { height: auto; }
        & Digits { color: $accent; text-align: center; }
        & Label { color: $text-muted; width: 1fr; text-align: center; }
        & #totals { padding: 1 2; }
        & #trends { height: 1fr; max-height: 16; }
        & Rows { max-height: 13; }
        & #middle, & #middle Panel { height: 8; }
        & #dimensions { width: 6fr; min-width: 60; }
        & #best { width: 7fr; }
        &.-tall #tiles { display: block; }
        &.-tall #totals { display: none; }
        &.-loaded #figures { display: block; }
        &.-empty { align: center middle; }
        &.-empty #welcome { display: block; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "period", "period", tooltip="Show trends by day, week or month"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Recent interviews")
        self._figures: _Figures | None = None
        self._chosen: Period | None = None
        self._trends = Panel(self._draw_trends, "Trends", "trends")
        self._best = Panel(self._draw_best, "Best questions", "best")

    def compose(self) -> ComposeResult:
        yield Panel(welcome, "No interviews yet", "welcome")
        with Vertical(id="figures"):
            yield Horizontal(*(Vertical(Digits(), Label()) for _ in range(_TILES)), id="tiles")
            yield Panel(self._draw_totals, id="totals")
            yield self._trends
            dimensions = Panel(self._draw_dimensions, "By dimension", "dimensions")
            yield Horizontal(dimensions, self._best, id="middle")
            yield self.rows

    def on_resize(self) -> None:
        columns, rows = self.app.size
        self._best.display = columns >= _BEST_COLUMNS
        self.rows.display = rows >= _RECENT_ROWS
        self.set_class(rows >= _TILE_ROWS and columns >= _BEST_COLUMNS, "-tall")
        self._redraw()

    async def load(self) -> None:
        if (found := await self.call(self._read)) is None:
            return
        self._figures = found
        recent = found.stats.recent_sessions
        self.set_class(bool(recent), "-loaded")
        self.set_class(not recent, "-empty")
        self.show([Shown(interview) for interview in recent])
        tiles = zip(self.query(Digits), self.query(Label), strict=True)
        headline = figures.headline(found.totals).items()
        for (digits, label), (name, figure) in zip(tiles, headline, strict=True):
            digits.update(figure)
            label.update(name)
        self._redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "period":
            return bool(self._figures and self._figures.trends["day"])
        return self.rows.display and super().check_action(action, parameters)

    def action_period(self, period: Period | None = None) -> None:
        self._chosen = period or _PERIODS[(_PERIODS.index(self._period()) + 1) % len(_PERIODS)]
        self._redraw()

    def _read(self) -> _Figures:
        store = self.workspace.store
        return _Figures(totals(store), stats(store), {p: trends(store, p) for p in _PERIODS})

    def _period(self) -> Period:
        days = self._figures.trends["day"] if self._figures else []
        return self._chosen or fitting_period(days, figures.roomy_columns(self.size.width - _FRAME))

    def _redraw(self) -> None:
        self._trends.border_title = Content(f"Trends by {self._period()}")
        for panel in self.query(Panel):
            panel.redraw()
        self.refresh_bindings()

    def _draw_totals(self, width: int) -> list[Content]:
        return labelled(figures.headline(self._figures.totals), width) if self._figures else []

    def _draw_trends(self, width: int) -> list[Content]:
        period = self._period()
        series = self._figures.trends[period] if self._figures else []
        lines = figures.trend_charts(series, period, width, self._trends.size.height)
        return [clickable(line, "app.simulate_key('p')") for line in lines]

    def _draw_dimensions(self, width: int) -> list[Content]:
        by_dimension = self._figures.stats.dimension_stats if self._figures else {}
        return figures.dimension_bars(by_dimension, width)

    def _draw_best(self, width: int) -> list[Content]:
        best = self._figures.stats.best_questions[:_BEST_SHOWN] if self._figures else []
        if not best:
            return [muted(figures.NOTHING_FINISHED)]
        lines = [figures.pattern_heading(width), *(figures.pattern_line(p, width) for p in best)]
        return [clickable(line, "screen.page('Questions')") for line in lines]
