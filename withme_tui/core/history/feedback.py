"""Writing interviews as a `question_feedback.json`."""

import json
from contextlib import closing
from sqlite3 import Connection, connect

from withme_tui.core.frozen import Json
from withme_tui.core.history.database import Database
from withme_tui.core.history.envelope import envelope_for
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.foreign import entry_of_record
from withme_tui.core.history.log import read_events
from withme_tui.core.history.names import unknown
from withme_tui.core.history.records import as_json, digest_of, record_of
from withme_tui.core.history.schema import migrate
from withme_tui.core.history.stats import statistics_json
from withme_tui.core.history.tables import save
from withme_tui.core.model.events import replay

_RECORDS = "SELECT key, digest, record FROM interviews LEFT JOIN records ON interview = key"


@past_damage
def feedback_text(store: Database, session_id: str | None) -> str:
    """Every interview, or the one with this full id. The statistics cover what is written."""
    with store.reading() as db:
        if session_id is None:
            rows = db.execute(f"{_RECORDS} ORDER BY key")
            return _whole_file(db, [_with_digest(db, *row) for row in rows])
        row = db.execute(f"{_RECORDS} WHERE id = ?", (session_id,)).fetchone()
        if row is None:
            raise unknown(session_id)
        _, record = _with_digest(db, *row)
    return _document([record], {"statistics": _statistics_of(record)})


def mirror_text(db: Connection) -> str:
    """The same without withme's unfinished interviews. It only joins text that is stored."""
    rows = db.execute("SELECT digest, record FROM records ORDER BY interview").fetchall()
    return _whole_file(db, rows)


def _with_digest(db: Connection, key: int, digest: str, record: str | None) -> tuple[str, str]:
    if record is not None:
        return digest, record
    unfinished = as_json(record_of(replay(read_events(db, key))))
    return digest_of(unfinished), unfinished


def _statistics_of(record: str) -> Json:
    """One interview's statistics, by the same rules as everyone's and with none of their text."""
    with closing(connect(":memory:")) as db:
        migrate(db)
        save(db, entry_of_record(json.loads(record), "imported"))
        return statistics_json(db)


def _whole_file(db: Connection, rows: list[tuple[str, str]]) -> str:
    envelope = envelope_for(db, (digest for digest, _ in rows))
    return _document([record for _, record in rows], envelope)


def _document(records: list[str], envelope: Json) -> str:
    """One interview a line, so that the file can be searched and compared with line tools."""
    fields = "".join(f",\n{as_json(name)}: {as_json(value)}" for name, value in envelope.items())
    lines = [part for record in records for part in (",\n", record)][1:]
    return "".join(['{"sessions": [\n', *lines, "\n]", fields, "}\n"])
