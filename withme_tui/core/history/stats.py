"""Statistics of the completed interviews, read from running totals."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from sqlite3 import Connection
from typing import Literal

from withme_tui.core.frozen import Frozen, Json
from withme_tui.core.history.database import Database
from withme_tui.core.history.entries import MILLIONTHS
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.listings import Listing, latest_listings
from withme_tui.core.language.inflect import plural, with_article
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.packs.model import SLOT
from withme_tui.core.scoring.bands import exact

_BEST_SHOWN = 10
_RECENT_SHOWN = 10

Period = Literal["day", "week", "month"]


class Overview(Frozen):
    """The totals."""

    total_sessions: int
    total_questions: int
    avg_questions_per_session: float


class Totals(Overview):
    """The overview, and what the screen adds to it."""

    avg_reward: float
    avg_dimensions_resolved: float


class Pattern(Frozen):
    """A question, with a name in angle brackets where the person's own noun would go."""

    question: str
    avg_reward: float
    times_used: int
    dimension: str


class DimensionStats(Frozen):
    """How the questions about one dimension have fared."""

    questions: int
    avg_info_gain: float
    times_resolved: int
    avg_questions_to_resolve: float
    """Over the interviews in which it was resolved, and 0 when there are none."""


class Stats(Frozen):
    """What `withme stats --json` prints."""

    overview: Overview
    best_questions: list[Pattern]
    dimension_stats: dict[Dimension, DimensionStats]
    recent_sessions: list[Listing]
    """The latest interviews, finished or not."""


class Trend(Frozen):
    """The completed interviews that were started in one period."""

    start: date
    interviews: int
    avg_questions: float
    avg_reward: float
    avg_info_gain: float
    avg_dimensions_resolved: float
    efficiency: float


@past_damage
def stats(store: Database) -> Stats:
    with store.reading() as db:
        return Stats(
            overview=_overview(db),
            best_questions=_best_questions(db),
            dimension_stats=_dimension_stats(db),
            recent_sessions=latest_listings(db, _RECENT_SHOWN),
        )


@past_damage
def trends(store: Database, period: Period = "day") -> list[Trend]:
    """The periods that have a completed interview, oldest first. Days are in UTC."""
    with store.reading() as db:
        days = db.execute(
            "SELECT day, interviews, questions, reward, gain, resolved FROM days "
            "WHERE day != '' ORDER BY day"
        ).fetchall()
    periods = groupby(days, lambda row: _start_of(period, date.fromisoformat(row[0])))
    return [
        _trend(start, *map(sum, zip(*(row[1:] for row in rows), strict=True)))
        for start, rows in periods
    ]


def timeline(series: Sequence[Trend], period: Period, longest: int) -> list[Trend]:
    """The latest periods of a series, with the quiet ones between them put back.

    >>> series = [_trend(date(2026, month, 1), 2, 0, 0, 0, 0) for month in (1, 3, 6)]
    >>> [(trend.start.month, trend.interviews) for trend in timeline(series, "month", 5)]
    [(3, 2), (4, 0), (5, 0), (6, 2)]
    """
    known = {trend.start: trend for trend in series}
    filled = list(series[-1:])
    while filled and len(filled) < longest and filled[-1].start > series[0].start:
        start = _start_of(period, filled[-1].start - timedelta(days=1))
        filled.append(known.get(start) or _trend(start, 0, 0, 0, 0, 0))
    while filled and not filled[-1].interviews:
        filled.pop()
    return filled[::-1]


def fitting_period(days: Sequence[Trend], columns: int) -> Period:
    """The shortest period that shows all of history in so many columns, or else months.

    >>> days = [_trend(date(2026, month, 1), 1, 0, 0, 0, 0) for month in (1, 3)]
    >>> [fitting_period(days, columns) for columns in (60, 10, 2)]
    ['day', 'week', 'month']
    """
    if not days or (days[-1].start - days[0].start).days < columns:
        return "day"
    weeks = (days[-1].start - _start_of("week", days[0].start)).days // 7
    return "week" if weeks < columns else "month"


@past_damage
def totals(store: Database) -> Totals:
    with store.reading() as db:
        reward, resolved = db.execute("SELECT total(reward), total(resolved) FROM days").fetchone()
        overview = _overview(db)
    return Totals(
        **dict(overview),
        avg_reward=_mean(reward / MILLIONTHS, overview.total_questions),
        avg_dimensions_resolved=_mean(resolved, overview.total_sessions),
    )


def statistics_json(db: Connection) -> Json:
    """The `statistics` of a feedback file."""
    return _overview(db).model_dump() | {
        "best_questions": [pattern.model_dump() for pattern in _best_questions(db)],
        "dimension_stats": {d: s.model_dump() for d, s in _dimension_stats(db).items()},
    }


def _overview(db: Connection) -> Overview:
    interviews, questions = db.execute(
        "SELECT coalesce(sum(interviews), 0), coalesce(sum(questions), 0) FROM days"
    ).fetchone()
    return Overview(
        total_sessions=interviews,
        total_questions=questions,
        avg_questions_per_session=_mean(questions, interviews),
    )


def _best_questions(db: Connection) -> list[Pattern]:
    rows = db.execute(
        "SELECT question, dimension, patterns.asked, reward, wording NOTNULL "
        "FROM patterns LEFT JOIN wordings ON wording = question "
        "ORDER BY reward / patterns.asked DESC, patterns.asked DESC LIMIT ?",
        (_BEST_SHOWN,),
    )
    return [
        Pattern(
            question=_readable(question) if is_ours else question,
            avg_reward=_mean(reward / MILLIONTHS, asked),
            times_used=asked,
            dimension=dimension,
        )
        for question, dimension, asked, reward, is_ours in rows
    ]


def _readable(wording: str) -> str:
    """
    >>> _readable("May {buyer.plural} return {order_item.a} to the {shop}?")
    'May ‹buyers› return ‹an order item› to the ‹shop›?'
    """

    def name(slot: re.Match[str]) -> str:
        noun = slot[1].replace("_", " ")
        forms = {"plural": plural(noun), "a": with_article(noun)}
        return f"‹{forms.get(slot[2], noun)}›"

    return SLOT.sub(name, wording)


def _dimension_stats(db: Connection) -> dict[Dimension, DimensionStats]:
    rows = db.execute(
        "SELECT dimension, asked, measured, gain, resolved, asked_to_resolve FROM dimensions"
    )
    found = {
        dimension: DimensionStats(
            questions=asked,
            avg_info_gain=_mean(gain / MILLIONTHS, measured),
            times_resolved=resolved,
            avg_questions_to_resolve=_mean(asked_to_resolve, resolved),
        )
        for dimension, asked, measured, gain, resolved, asked_to_resolve in rows
    }
    return {dimension: found[dimension] for dimension in DIMENSIONS if dimension in found}


def _trend(
    start: date, interviews: int, questions: int, reward: int, gain: int, resolved: int
) -> Trend:
    return Trend(
        start=start,
        interviews=interviews,
        avg_questions=_mean(questions, interviews),
        avg_reward=_mean(reward / MILLIONTHS, questions),
        avg_info_gain=_mean(gain / MILLIONTHS, interviews),
        avg_dimensions_resolved=_mean(resolved, interviews),
        efficiency=_mean(gain / MILLIONTHS, questions),
    )


def _start_of(period: Period, day: date) -> date:
    """
    >>> [str(_start_of(period, date(2026, 12, 25))) for period in ("day", "week", "month")]
    ['2026-12-25', '2026-12-21', '2026-12-01']
    """
    if period == "week":
        return day - timedelta(days=day.weekday())
    return day.replace(day=1) if period == "month" else day


def _mean(total: float, count: int) -> float:
    """
    >>> _mean(3, 4), _mean(0, 0)
    (0.75, 0.0)
    """
    return exact(total / count) if count else 0.0
