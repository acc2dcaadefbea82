"""The places where the mirror used to be. What is deleted or taken back goes from them too."""

import json
from collections.abc import Iterable
from pathlib import Path
from sqlite3 import Connection

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.saving import write_atomically
from withme_tui.core.frozen import Json
from withme_tui.core.history import tables
from withme_tui.core.history.database import Database
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.feedback import document_text
from withme_tui.core.history.foreign import asked_in, id_of, table
from withme_tui.core.history.intake import NotFeedback, read_feedback
from withme_tui.core.history.mirror_file import locked
from withme_tui.core.history.plugin import has_plugins_shape, with_names
from withme_tui.core.history.records import as_json


@past_damage
def remember_place(store: Database, path: Path) -> None:
    """Note a place before anything is written to it."""
    with store.reading() as db:
        if str(path) in _places(db):
            return
    with store.transaction() as db:
        tables.write_memo(db, tables.MIRROR_PLACES, as_json(_places(db) | {str(path): ""}))


@past_damage
def clear_old_mirrors(store: Database, current: Path | None, usual: Iterable[Path]) -> None:
    """Bring each of them up to date with what has gone, and add nothing.

    The `usual` places are always looked at, because 1.0.0 did not note where it wrote.
    """
    with store.reading() as db:
        places = dict.fromkeys(map(str, usual), "") | _places(db)
        withdrawals = tables.read_memo(db, tables.WITHDRAWALS)
    problems = []
    for name, cleared_at in places.items():
        path = Path(name)
        try:
            # A file that is absent may be on a drive that comes back.
            if cleared_at == withdrawals or path == current or not path.is_file():
                continue
            with locked(path):
                _clear(store, path)
        except (WithmeError, OSError) as error:
            problems.append(f"An earlier copy is in {path}. {error}")
            continue
        with store.transaction() as db:
            cleared = _places(db) | {name: withdrawals}
            tables.write_memo(db, tables.MIRROR_PLACES, as_json(cleared))
    if problems:
        raise WithmeError(" ".join(problems))


def _places(db: Connection) -> dict[str, str]:
    """Each place, with the count of withdrawals at which it was last cleared."""
    return dict(json.loads(tables.read_memo(db, tables.MIRROR_PLACES) or "{}"))


def _clear(store: Database, path: Path) -> None:
    try:
        document = read_feedback(path)
    except NotFeedback:
        if path.stat().st_size:
            raise
        return
    old = document.pop("sessions")
    named = has_plugins_shape(old)
    with store.reading() as db:
        new = [now for record in old if (now := _as_it_stands(db, record, named))]
    if new == old:
        return
    statistics, gone = table(document.get("statistics")), _questions(old) - _questions(new)
    if isinstance(best := statistics.get("best_questions"), list):
        best[:] = [entry for entry in best if str(table(entry).get("question")) not in gone]
    write_atomically(path, document_text(list(map(as_json, new)), document), private=True)


def _as_it_stands(db: Connection, record: Json, named: bool) -> Json | None:
    if tables.is_deleted(db, id_of(record)):
        return None
    own = db.execute(
        "SELECT record FROM interviews LEFT JOIN records ON interview = key "
        "WHERE id = ? AND origin = 'withme'",
        (id_of(record),),
    ).fetchone()
    if own is None:
        return record
    if own[0] is None:
        return None
    return with_names(json.loads(own[0])) if named else dict(json.loads(own[0]))


def _questions(records: list[Json]) -> set[str]:
    return {asked.question for record in records for asked in asked_in(record)}
