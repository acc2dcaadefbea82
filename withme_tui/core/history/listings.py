"""Past interviews, one line each."""

from sqlite3 import Connection
from typing import Any

from withme_tui.core.frozen import Frozen
from withme_tui.core.history.database import Database
from withme_tui.core.history.entries import Origin
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.names import unknown
from withme_tui.core.interview.summary import Summary

_SELECT = "SELECT id, title, origin, started_at, completed_at, summary FROM interviews"


class Listing(Frozen):
    """An interview and its five figures so far. Only withme's own can be resumed or has a spec."""

    session_id: str
    title: str
    origin: Origin
    started_at: str
    """Empty when an imported interview does not say."""
    completed_at: str | None
    summary: Summary

    @property
    def done(self) -> bool:
        return self.completed_at is not None

    @property
    def is_ours(self) -> bool:
        return self.origin == "withme"


@past_damage
def recent(store: Database, limit: int = 50, offset: int = 0) -> list[Listing]:
    """Interviews, finished or not, the latest started first."""
    with store.reading() as db:
        return latest_listings(db, limit, offset)


@past_damage
def listing(store: Database, session_id: str) -> Listing:
    with store.reading() as db:
        return listing_of(db, session_id)


def latest_listings(db: Connection, limit: int, offset: int = 0) -> list[Listing]:
    rows = db.execute(f"{_SELECT} ORDER BY started_at DESC LIMIT ? OFFSET ?", (limit, offset))
    return [_listing(row) for row in rows]


def listing_of(db: Connection, session_id: str) -> Listing:
    row = db.execute(f"{_SELECT} WHERE id = ?", (session_id,)).fetchone()
    if row is None:
        raise unknown(session_id)
    return _listing(row)


def _listing(row: tuple[Any, ...]) -> Listing:
    session_id, title, origin, started_at, completed_at, summary = row
    return Listing(
        session_id=session_id,
        title=title,
        origin=origin,
        started_at=started_at,
        completed_at=completed_at,
        summary=Summary.model_validate_json(summary),
    )
