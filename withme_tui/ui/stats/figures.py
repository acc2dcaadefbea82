"""The overview's charts, drawn from the statistics."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from textual.content import Content

from withme_tui.core.history.stats import DimensionStats, Pattern, Period, Totals, Trend, timeline
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.ui.drawing.gauges import bar
from withme_tui.ui.drawing.text import fitted, muted, one_line, spread
from withme_tui.ui.stats.charts import beside, columns, number, step_for

NOTHING_FINISHED = "These figures start with the first finished interview."

_GAP = 3
_ROOM_FOR_FOUR_CHARTS = 100
_NAME_WIDTH = 13
_ROOM_FOR_REWARD_BAR = 70


class _Chart(NamedTuple):
    title: str
    value: Callable[[Trend], float]
    shape: str
    colour: str
    top: float = 0
    """Zero for a figure with no natural limit, which is scaled to its highest value."""


_CHARTS = (
    _Chart("Interviews", lambda trend: trend.interviews, ",.0f", "$primary"),
    _Chart("Gain a question", lambda trend: trend.efficiency, ".3f", "$success"),
    _Chart("Mean reward", lambda trend: trend.avg_reward, ".2f", "$secondary", top=1),
    _Chart("Questions each", lambda trend: trend.avg_questions, ".1f", "$accent"),
)


def headline(totals: Totals) -> dict[str, str]:
    """Each total under its label."""
    return {
        "finished": f"{totals.total_sessions}",
        "questions": f"{totals.total_questions}",
        "questions each": f"{totals.avg_questions_per_session:.1f}",
        "mean reward": f"{totals.avg_reward:.2f}",
        f"of {len(DIMENSIONS)} resolved": f"{totals.avg_dimensions_resolved:.1f}",
    }


def roomy_columns(width: int) -> int:
    """How many periods a chart can show with a gap between them."""
    return _chart_width(width) // 2


def _chart_width(width: int) -> int:
    count = len(_shown(width))
    return max(1, (width - _GAP * (count - 1)) // count)


def trend_charts(series: Sequence[Trend], period: Period, width: int, height: int) -> list[Content]:
    """A chart for each figure, `height` lines tall with its title and its dates."""
    if not series:
        return [muted(NOTHING_FINISHED)]
    each = _chart_width(width)
    shown = timeline(series, period, each)
    blocks = [_chart(chart, shown, period, each, max(1, height - 2)) for chart in _shown(width)]
    return beside(blocks, each, _GAP)


def _shown(width: int) -> Sequence[_Chart]:
    return _CHARTS if width >= _ROOM_FOR_FOUR_CHARTS else _CHARTS[:2]


def _chart(
    chart: _Chart, shown: Sequence[Trend], period: Period, width: int, height: int
) -> list[Content]:
    values = [chart.value(trend) if trend.interviews else None for trend in shown]
    top = chart.top or max(value or 0 for value in values)
    step = step_for(len(shown), width)
    first, last = (
        f"{t.start:%b %Y}" if period == "month" else _day(t) for t in (shown[0], shown[-1])
    )
    dates = Content(first)
    if len(shown) > 1:
        span = max(step * len(shown) - (step > 1), len(first) + len(last) + 1)
        dates = spread(dates, Content(last), span)
    return [
        Content.assemble(chart.title, muted(f"  0–{top:{chart.shape}}")),
        *columns(values, top, step, height, chart.colour),
        dates.stylize("$muted"),
    ]


def _day(trend: Trend) -> str:
    return f"{trend.start.day} {trend.start:%b}"


def dimension_bars(stats: Mapping[Dimension, DimensionStats], width: int) -> list[Content]:
    """Two bars for each dimension, each scaled to the longest of its kind."""
    if not stats:
        return [muted(NOTHING_FINISHED)]
    half = (width - _NAME_WIDTH - _GAP) // 2
    most_gain = max(row.avg_info_gain for row in stats.values())
    most_asked = max(row.avg_questions_to_resolve for row in stats.values())
    heads = [[muted("gain a question")], [muted("questions to resolve")]]
    lines = [Content(" " * _NAME_WIDTH) + beside(heads, half, _GAP)[0]]
    for dimension, row in stats.items():
        needed = row.avg_questions_to_resolve if row.times_resolved else None
        cells = [
            [_share(row.avg_info_gain, most_gain, "6.3f", half, "$success")],
            [_share(needed, most_asked, "5.1f", half, "$primary")],
        ]
        name = fitted(Content(dimension.capitalize()), _NAME_WIDTH)
        lines.append(name + beside(cells, half, _GAP)[0])
    return lines


def _share(value: float | None, most: float, shape: str, width: int, colour: str) -> Content:
    if value is None:
        return muted("never resolved")
    figure = number(value, shape)
    return bar(value / most if most > 0 else 0, max(1, width - len(figure)), colour) + figure


def pattern_heading(width: int) -> Content:
    return spread(muted("question"), muted("reward  asked"), width)


def pattern_line(pattern: Pattern, width: int) -> Content:
    figures = Content.assemble(
        bar(pattern.avg_reward, 10, "$secondary") if width >= _ROOM_FOR_REWARD_BAR else "",
        number(pattern.avg_reward, "5.2f"),
        muted(f"{pattern.times_used:>7,}"),
    )
    return spread(Content(one_line(pattern.question)), figures, width)
