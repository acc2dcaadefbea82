"""Deleting an interview for good."""

from withme_tui.core.errors import WithmeError
from withme_tui.core.history import tables
from withme_tui.core.history.database import Database
from withme_tui.core.history.envelope import drop_deleted_questions
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.mirror import Mirror
from withme_tui.core.history.names import unknown


def delete_interview(store: Database, mirror: Mirror, session_id: str) -> None:
    """Remove an interview with its traits and runs, leaving only its id.

    This rebuilds the database and waits for the mirror, so a screen calls it from a worker.
    """
    _remove(store, session_id)
    mirror.refresh()
    mirror.wait()
    try:
        store.scrub()
    except WithmeError as error:
        raise WithmeError(
            f"The interview is deleted, but traces of it remain until the next deletion. {error}"
        ) from error
    if mirror.fault:
        raise WithmeError(
            "The interview is deleted from the database, but a feedback file may still hold it. "
            f"{mirror.fault}."
        )


@past_damage
def _remove(store: Database, session_id: str) -> None:
    with store.transaction() as db:
        key = tables.key_of(db, session_id)
        if key is None:
            raise unknown(session_id)
        tables.remove(db, key)
        db.execute("DELETE FROM dharma_runs WHERE session_id = ?", (session_id,))
        db.execute("INSERT OR IGNORE INTO tombstones VALUES (?)", (session_id,))
        drop_deleted_questions(db)
        # The search index only marks words as deleted until its segments are merged.
        db.execute("INSERT INTO search (search) VALUES ('optimize')")
