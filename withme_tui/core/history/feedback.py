"""Writing interviews as a `question_feedback.json`."""

import json
from contextlib import closing
from sqlite3 import Connection, connect

from withme_tui.core.frozen import Json
from withme_tui.core.history.database import Database
from withme_tui.core.history.entries import Origin
from withme_tui.core.history.envelope import envelope_for
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.foreign import entry_of_record
from withme_tui.core.history.log import read_events
from withme_tui.core.history.names import unknown
from withme_tui.core.history.plugin import with_names
from withme_tui.core.history.records import as_json, digest_of, record_of
from withme_tui.core.history.schema import migrate
from withme_tui.core.history.stats import statistics_json
from withme_tui.core.history.tables import save
from withme_tui.core.history.withdrawn import without_withdrawn
from withme_tui.core.model.events import replay

_RECORDS = "SELECT key, origin, digest, record FROM interviews LEFT JOIN records ON interview = key"


@past_damage
def feedback_text(store: Database, session_id: str | None) -> str:
    """Every interview, or the one with this full id, as the plugin can read them.

    The statistics cover what is written.
    """
    with store.reading() as db:
        if session_id is None:
            rows = db.execute(f"{_RECORDS} ORDER BY key")
            return _whole_file(db, [_written(db, *row, named=True) for row in rows])
        row = db.execute(f"{_RECORDS} WHERE id = ?", (session_id,)).fetchone()
        if row is None:
            raise unknown(session_id)
        _, record = _written(db, *row, named=True)
    return document_text([record], {"statistics": _statistics_of(record)})


def mirror_text(db: Connection, named: bool) -> str:
    """The same without withme's unfinished interviews. Unless `named`, it only joins text."""
    rows = db.execute(f"{_RECORDS} WHERE record NOTNULL ORDER BY key")
    return _whole_file(db, [_written(db, *row, named=named) for row in rows])


def _written(
    db: Connection, key: int, origin: Origin, digest: str, record: str | None, *, named: bool
) -> tuple[str, str]:
    """A record's digest and its text. An imported one goes back out as it came."""
    if record is None:
        record = as_json(record_of(without_withdrawn(replay(read_events(db, key)))))
        return digest_of(record), record
    if named and origin != "imported":
        return digest, as_json(with_names(json.loads(record)))
    return digest, record


def _statistics_of(record: str) -> Json:
    """One interview's statistics, by the same rules as everyone's and with none of their text."""
    with closing(connect(":memory:")) as db:
        migrate(db)
        save(db, entry_of_record(json.loads(record), "imported"))
        return statistics_json(db)


def _whole_file(db: Connection, rows: list[tuple[str, str]]) -> str:
    envelope = envelope_for(db, (digest for digest, _ in rows))
    return document_text([record for _, record in rows], envelope)


def document_text(records: list[str], envelope: Json) -> str:
    """One interview a line, so that the file can be searched and compared with line tools."""
    fields = "".join(f",\n{as_json(name)}: {as_json(value)}" for name, value in envelope.items())
    lines = [part for record in records for part in (",\n", record)][1:]
    return "".join(['{"sessions": [\n', *lines, "\n]", fields, "}\n"])
