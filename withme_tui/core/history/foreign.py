"""Reading records that other tools wrote. Any field may be missing, or of another type."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from withme_tui.core.clock import timestamp
from withme_tui.core.frozen import Json
from withme_tui.core.history.entries import Entry, Origin, TurnRow, millionths, questions_to_resolve
from withme_tui.core.interview.summary import Summary, summary_of
from withme_tui.core.language.clean import clean, shorten
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.scoring.bands import clamp
from withme_tui.core.scoring.uncertainty import information_gain

_LONGEST_TITLE = 60
# No score comes near this, and sums of anything under it fit SQLite's integers.
_LARGEST_SCORE = 1000
_NUMERIC = (float, int, str)


@dataclass(frozen=True)
class Asked:
    """What can be made out of one of a record's questions."""

    question: str
    dimension: str
    answer: str
    before: dict[Dimension, float]
    after: dict[Dimension, float]
    reward: float | None
    components: dict[str, float]
    gain: float | None


def id_of(record: object) -> str:
    """A record's id, or nothing when it has none."""
    session_id = table(record).get("session_id")
    return clean(str(session_id)).strip() if type(session_id) in (str, int) else ""


def is_complete(record: Json) -> bool:
    return bool(record.get("completed_at") or record.get("summary"))


def questions_of(record: Json) -> list[object]:
    return list(record.get("questions") or [])


def asked_in(record: Json) -> Iterator[Asked]:
    for item in map(table, questions_of(record)):
        context, scores = table(item.get("context")), table(item.get("reward_scores"))
        answer = item.get("answer")
        before = _uncertainties(context.get("uncertainties_before"))
        after = _uncertainties(context.get("uncertainties_after"))
        yield Asked(
            question=_text(item.get("question")),
            dimension=_text(item.get("dimension") or context.get("dimension")),
            answer=_text(table(answer).get("text", answer)),
            before=before,
            after=after,
            reward=_number(scores.get("total_reward")),
            components=_scores(scores.get("components")),
            gain=_gain(before, after),
        )


def entry_of_record(record: Json, origin: Origin) -> Entry:
    asked = list(asked_in(record))
    openings = [turn.answer for turn in asked if turn.dimension == "initial_assessment"]
    answers = [turn.answer for turn in asked if turn.dimension != "reference_collection"]
    started_at = _moment(record.get("started_at")) or _moment(record["session_id"])
    completed_at = _moment(record.get("completed_at")) or started_at
    return Entry(
        id=id_of(record),
        origin=origin,
        title=shorten(next(filter(None, openings + answers), ""), _LONGEST_TITLE),
        started_at=started_at,
        completed_at=completed_at if is_complete(record) else None,
        summary=_summary(record, asked),
        to_resolve=questions_to_resolve((turn.dimension, turn.after) for turn in asked),
        turns=[_row_of(number, turn) for number, turn in enumerate(asked, start=1)],
        record=record,
    )


def table(value: object) -> Json:
    """The value if it is a JSON object, and otherwise an empty one."""
    return value if isinstance(value, dict) else {}


def final_uncertainties(record: Json) -> dict[Dimension, float]:
    """As the record gives them, or else as they stood after its last questions."""
    contexts = (table(table(item).get("context")) for item in questions_of(record))
    afters = (_uncertainties(context.get("uncertainties_after")) for context in contexts)
    given = _uncertainties(record.get("final_uncertainties"))
    return given or {dimension: value for after in afters for dimension, value in after.items()}


def _summary(record: Json, asked: list[Asked]) -> Summary:
    final = final_uncertainties(record)
    summary = summary_of([t.reward or 0 for t in asked], [t.gain or 0 for t in asked], final)
    # The tool that completed the interview knew the final uncertainties, which few records keep.
    resolved = table(record.get("summary")).get("dimensions_resolved")
    count = sum(d in resolved for d in DIMENSIONS) if type(resolved) is list else _number(resolved)
    if count is not None and 0 <= count <= len(DIMENSIONS):
        return summary.but(dimensions_resolved=int(count))
    return summary


def _gain(before: dict[Dimension, float], after: dict[Dimension, float]) -> float | None:
    """The real fall in uncertainty, where a record says enough to tell.

    >>> _gain({"data": 1.0}, {"data": 0.5, "quality": 0.2}), _gain({}, {"data": 0})
    (0.1, None)
    """
    if not before or not after:
        return None
    # A dimension that is named on one side only has not moved.
    return information_gain(after | before, before | after)


def _row_of(number: int, turn: Asked) -> TurnRow:
    return TurnRow(
        number=number,
        dimension=turn.dimension,
        question=turn.question,
        wording="",
        skipped=False,
        reward=None if turn.reward is None else millionths(turn.reward),
        gain=None if turn.gain is None else millionths(turn.gain),
        answer=turn.answer,
    )


def _text(value: object) -> str:
    return clean(value) if isinstance(value, str) else ""


def _scores(value: object) -> dict[str, float]:
    """
    >>> _scores({"a": 1, "b": "0.5", "c": "high", "d": True, "e": "nan"})
    {'a': 1.0, 'b': 0.5}
    """
    return {
        name: number
        for name, score in table(value).items()
        if name.isprintable() and (number := _number(score)) is not None
    }


def _number(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, _NUMERIC):
        return None
    try:
        number = float(value)
    except (ValueError, OverflowError):
        return None
    return number if abs(number) <= _LARGEST_SCORE else None


def _uncertainties(value: object) -> dict[Dimension, float]:
    scores = _scores(value)
    return {dimension: clamp(scores[dimension]) for dimension in DIMENSIONS if dimension in scores}


def _moment(value: object) -> str:
    """A time in withme's own shape, or nothing. The plugin writes local time, with no zone.

    >>> _moment("2026-12-25T19:30:00+09:00"), _moment("session-1")
    ('2026-12-25T10:30:00.000Z', '')
    """
    try:
        return timestamp(datetime.fromisoformat(_text(value)))
    except (ValueError, OverflowError, OSError):
        return ""
