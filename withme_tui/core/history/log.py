"""The events of withme's own interviews, as rows."""

import json
from collections.abc import Iterator, Sequence
from sqlite3 import Connection

from withme_tui.core.history.faults import Garbled
from withme_tui.core.history.records import as_json
from withme_tui.core.model.events import Event


def read_events(db: Connection, interview: int) -> list[Event]:
    return list(each_event(db, interview))


def each_event(db: Connection, interview: int) -> Iterator[Event]:
    rows = db.execute(
        "SELECT action, outcome FROM events WHERE interview = ? ORDER BY number", (interview,)
    )
    try:
        for action, outcome in rows:
            yield Event(json.loads(action), json.loads(outcome))
    except ValueError as error:
        raise Garbled(error) from error


def add_events(db: Connection, interview: int, keep: int, events: Sequence[Event]) -> None:
    """Replace whatever follows the first `keep` events."""
    db.execute("DELETE FROM events WHERE interview = ? AND number >= ?", (interview, keep))
    db.executemany(
        "INSERT INTO events VALUES (?, ?, ?, ?)",
        [
            (interview, number, as_json(event.action), as_json(event.outcome))
            for number, event in enumerate(events, start=keep)
        ],
    )
