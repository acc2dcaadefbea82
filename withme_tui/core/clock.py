"""Timestamps, in the one shape that ids and records use."""

from datetime import UTC, datetime


def now() -> datetime:
    return datetime.now(UTC)


def timestamp(moment: datetime) -> str:
    """
    >>> timestamp(datetime(2026, 12, 25, 10, 30, tzinfo=UTC))
    '2026-12-25T10:30:00.000Z'
    """
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
