"""Reading and rewriting the mirror, under a lock that every copy of withme honours."""

from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.folders import OWNER_ONLY_FILE, make_private_folder
from withme_tui.core.files.saving import write_atomically
from withme_tui.core.history.database import Database
from withme_tui.core.history.faults import past_damage, place_aside
from withme_tui.core.history.feedback import mirror_text
from withme_tui.core.history.intake import NotFeedback, read_feedback, take_in
from withme_tui.core.history.plugin import has_plugins_shape
from withme_tui.core.history.tables import read_memo, write_memo

_LOCK_WAIT_SECONDS = 60
_ATTEMPTS = 5
_LAST_SEEN, _SHAPE = "mirror last seen", "mirror shape"

Report = Callable[[str], None]


def catch_up(store: Database, path: Path, report: Report) -> None:
    """Take in what other tools wrote to the file."""
    with locked(path):
        _take_in_changes(store, path, report)


@past_damage
def rewrite(store: Database, path: Path, report: Report) -> None:
    """Take in what other tools wrote to the file, then write everything to it."""
    with locked(path):
        for _ in range(_ATTEMPTS):
            seen = _take_in_changes(store, path, report)
            with store.reading() as db:
                text = mirror_text(db, named=read_memo(db, _SHAPE) == "plugin")
                # A database that replaced a damaged one just now has not taken the file in.
                taken_in = read_memo(db, _LAST_SEEN) == seen
            # The plugin takes no lock, so it may have written since.
            if taken_in and _signature(path) == seen:
                write_atomically(path, text, private=True)
                _note_seen(store, _signature(path))
                return
    raise WithmeError(f"Another program keeps writing to {path}.")


def _take_in_changes(store: Database, path: Path, report: Report) -> str:
    """Returns the signature of the file that is now known to the store."""
    seen = _signature(path)
    with store.reading() as db:
        if read_memo(db, _LAST_SEEN) == seen and read_memo(db, _SHAPE):
            return seen
    is_plugins = False
    try:
        if seen:
            document = read_feedback(path)
            take_in(store, document)
            is_plugins = has_plugins_shape(document["sessions"])
    except NotFeedback as error:
        if _signature(path) != seen:
            # It was caught halfway through another program's write.
            return seen
        aside = path.resolve().rename(place_aside(path.resolve()))
        report(f"The feedback file is kept as {aside}, and a new one takes its place. {error}")
        seen = ""
    with store.transaction() as db:
        write_memo(db, _LAST_SEEN, seen)
        write_memo(db, _SHAPE, "plugin" if is_plugins else "withme")
    return seen


def _note_seen(store: Database, signature: str) -> None:
    with store.transaction() as db:
        write_memo(db, _LAST_SEEN, signature)


def _signature(path: Path) -> str:
    """What changes when anyone writes to the file. It saves parsing a file that nobody has."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return ""
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def locked(path: Path) -> FileLock:
    make_private_folder(path.parent)
    lock = path.with_name(f".{path.name}.lock")
    return FileLock(lock, timeout=_LOCK_WAIT_SECONDS, mode=OWNER_ONLY_FILE)
