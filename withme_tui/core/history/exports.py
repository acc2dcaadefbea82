"""Where each interview was exported, and what was written there."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from withme_tui.core.clock import now, timestamp
from withme_tui.core.history.database import Database
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.names import unknown
from withme_tui.core.history.tables import key_of


class Place(NamedTuple):
    """One export. `path` is absolute, and is the main file where the format has several."""

    format: str
    path: Path
    at: str


def places(store: Database, session_id: str) -> list[Place]:
    """The latest first."""
    return places_by_interview(store, [session_id]).get(session_id, [])


@past_damage
def places_by_interview(store: Database, session_ids: Collection[str]) -> dict[str, list[Place]]:
    found: dict[str, list[Place]] = defaultdict(list)
    with store.reading() as db:
        for session_id in session_ids:
            for format_name, path, at in db.execute(
                "SELECT format, path, exported_at FROM exports "
                "JOIN interviews ON interviews.key = interview "
                "WHERE id = ? AND is_main ORDER BY exports.key DESC",
                (session_id,),
            ):
                found[session_id].append(Place(format_name, Path(path), at))
    return dict(found)


@past_damage
def written(store: Database, session_id: str, format_name: str) -> dict[Path, str]:
    """The text of each file as withme last wrote it, to tell a hand edit by."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT path, text FROM exports JOIN interviews ON interviews.key = interview "
            "WHERE id = ? AND format = ? ORDER BY exports.key DESC",
            (session_id, format_name),
        )
        return {Path(path): text for path, text in rows}


@past_damage
def taken_by_others(store: Database, session_id: str) -> set[Path]:
    """The files that hold another interview's spec."""
    with store.reading() as db:
        rows = db.execute(
            "SELECT path FROM exports JOIN interviews ON interviews.key = interview WHERE id != ?",
            (session_id,),
        )
        return {Path(path) for (path,) in rows}


@past_damage
def remember(
    store: Database, session_id: str, format_name: str, main: Path, files: Mapping[Path, str]
) -> None:
    """Record an export, in place of whatever was recorded for those files."""
    with store.transaction() as db:
        if (key := key_of(db, session_id)) is None:
            raise unknown(session_id)
        db.executemany(
            "REPLACE INTO exports (interview, format, path, is_main, text, exported_at) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            [
                (key, format_name, str(path), path == main, text, timestamp(now()))
                for path, text in files.items()
            ],
        )
