"""Carrying what can still be read from a damaged database into a new one."""

import json
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from withme_tui.core.errors import WithmeError
from withme_tui.core.history import tables
from withme_tui.core.history.database import Database
from withme_tui.core.history.entries import entry_of
from withme_tui.core.history.foreign import entry_of_record
from withme_tui.core.history.log import add_events, read_events
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.events import replay

# A damaged row can hold anything at all.
_UNREADABLE = (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError)
_EXPORT = "format, path, is_main, text, exported_at"


def salvage(damaged: Path, store: Database) -> str:
    """Copy every readable interview, and say how many there were."""
    saved = 0
    with suppress(OSError, WithmeError, sqlite3.Error), TemporaryDirectory() as folder:
        # Even reading can change a database, so work on a copy.
        copy = Path(folder, "copy")
        for suffix in ("", "-wal"):
            with suppress(FileNotFoundError):
                shutil.copy(f"{damaged}{suffix}", f"{copy}{suffix}")
        with closing(sqlite3.connect(copy)) as old:
            # This makes SQLite read a file that is shorter than its header says.
            old.execute("PRAGMA writable_schema = ON")
            with store.transaction() as db:
                _copy_tables(old, db)
            for row in _readable(old, "interviews", "key, id, origin, revision, unsent"):
                with suppress(*_UNREADABLE):
                    _copy_interview(old, store, *row)
                    saved += 1
    if not saved:
        return "No interview could be read from it, and a new one was started."
    return f"A new one was started with the {counted(saved, 'interview')} that could be read."


def _copy_tables(old: sqlite3.Connection, db: sqlite3.Connection) -> None:
    with suppress(*_UNREADABLE):
        for row in old.execute("SELECT id FROM tombstones"):
            db.execute("INSERT OR IGNORE INTO tombstones VALUES (?)", row)
    with suppress(*_UNREADABLE):
        tables.write_memo(db, tables.MIRROR_PLACES, _forgetting_counts(old))
    runs = _readable(old, "dharma_runs", "id, started_at, session_id, record")
    db.executemany("INSERT OR IGNORE INTO dharma_runs VALUES (?, ?, ?, ?)", runs)


def _forgetting_counts(old: sqlite3.Connection) -> str:
    """The mirror's places. The new database counts its withdrawals from the start."""
    return json.dumps(dict.fromkeys(json.loads(tables.read_memo(old, tables.MIRROR_PLACES)), ""))


def _copy_interview(
    old: sqlite3.Connection,
    store: Database,
    old_key: int,
    session_id: str,
    origin: Any,
    revision: int,
    unsent: str,
) -> None:
    events = read_events(old, old_key) if origin == "withme" else []
    if events:
        entry = entry_of(replay(events))
    else:
        (text,) = old.execute(
            "SELECT record FROM records WHERE interview = ?", (old_key,)
        ).fetchone()
        entry = entry_of_record(json.loads(text), origin)
    forgotten = []
    with suppress(*_UNREADABLE):
        forgotten = old.execute(
            "SELECT digest FROM traits WHERE interview = ? AND trait ISNULL", (old_key,)
        ).fetchall()
    exports = []
    with suppress(*_UNREADABLE):
        exports = old.execute(
            f"SELECT {_EXPORT} FROM exports WHERE interview = ?", (old_key,)
        ).fetchall()
    with store.transaction() as db:
        # Another window may have written its own, later copy in the meantime.
        if db.execute(
            "SELECT 1 FROM interviews WHERE id = ? AND origin != 'imported'", (session_id,)
        ).fetchone():
            return
        key = tables.save(db, entry)
        add_events(db, key, 0, events)
        db.execute(
            "UPDATE interviews SET revision = ?, unsent = ? WHERE key = ?", (revision, unsent, key)
        )
        db.executemany(
            "UPDATE traits SET trait = NULL WHERE interview = ? AND digest = ?",
            [(key, digest) for (digest,) in forgotten],
        )
        db.executemany(
            f"INSERT OR IGNORE INTO exports (interview, {_EXPORT}) VALUES (?, ?, ?, ?, ?, ?)",
            [(key, *row) for row in exports],
        )


def _readable(old: sqlite3.Connection, table: str, columns: str) -> list[Any]:
    """The rows on either side of the damage."""
    rows: dict[Any, None] = {}
    for direction in ("ASC", "DESC"):
        with suppress(*_UNREADABLE):
            for row in old.execute(f"SELECT {columns} FROM {table} ORDER BY rowid {direction}"):
                rows[row] = None
    return list(rows)
