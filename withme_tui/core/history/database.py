"""The SQLite file: opening it, lending connections to threads, and surviving its faults."""

import os
import sqlite3
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.folders import OWNER_ONLY_FILE, make_private_folder
from withme_tui.core.history import schema
from withme_tui.core.history.faults import Damaged, explained, is_damage, place_aside

FILE_NAME = "withme.db"
LOCK_WAIT_SECONDS = 15.0
_LARGEST_TO_REBUILD = 256 * 2**20


class Database(ABC):
    """One database file, opened on first use. Any thread or process may use it at any time."""

    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder.absolute() / FILE_NAME
        # Each idle connection, with the inode of the file that it opened.
        self._idle: deque[tuple[sqlite3.Connection, int]] = deque()
        self._notices: deque[str] = deque()

    def transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        """Write all or nothing, on disk when the block ends. Pass it down: it does not nest."""
        return self._begin("BEGIN IMMEDIATE")

    def reading(self) -> AbstractContextManager[sqlite3.Connection]:
        """Read one consistent snapshot, without holding up any writer."""
        return self._begin("BEGIN")

    def scrub(self) -> None:
        """Clear what deleted rows left behind in the database and its log."""
        with self._connection() as db:
            # `secure_delete` zeroes a row, but not the copies left when pages were split.
            if self.path.stat().st_size <= _LARGEST_TO_REBUILD:
                db.execute("VACUUM")
            busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if busy:
            self._notices.append(
                f"Another program is reading {self.path}, so traces of the deleted text stay in "
                "it until that program closes."
            )

    def take_notices(self) -> list[str]:
        """What there has been to report since the last call."""
        return [self._notices.popleft() for _ in range(len(self._notices))]

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[0].close()

    @abstractmethod
    def _recover(self, aside: Path) -> str:
        """Carry what can be saved into the new database, and say how that went."""

    @contextmanager
    def _begin(self, statement: str) -> Iterator[sqlite3.Connection]:
        with self._connection() as db, db:
            db.execute(statement)
            self._refuse_newer(db)
            yield db

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            inode = self._inode() or self._create()
            db = self._reuse(inode) or self._open(inode)
            try:
                yield db
            except BaseException as error:
                with closing(db):
                    self._check_for_damage(error, inode)
                raise
            self._idle.append((db, inode))
        except (sqlite3.OperationalError, OSError) as error:
            raise explained(error, self.path) from error

    def _inode(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            return None

    def _reuse(self, inode: int) -> sqlite3.Connection | None:
        with suppress(IndexError):
            while True:
                db, opened = self._idle.pop()
                if opened == inode:
                    return db
                # Another process has moved that file aside.
                db.close()
        return None

    def _create(self) -> int:
        make_private_folder(self.path.parent)
        with self._lock():
            # SQLite gives the log and its index the same permissions.
            with suppress(FileExistsError):
                self.path.touch(mode=OWNER_ONLY_FILE, exist_ok=False)
            return self.path.stat().st_ino

    def _open(self, inode: int) -> sqlite3.Connection:
        has_log = Path(f"{self.path}-wal").exists()
        # With no log to read and no way to make one, the past can still be looked at.
        frozen = not has_log and not os.access(self.path.parent, os.W_OK)
        db = self._connect("mode=ro&immutable=1" if frozen else "mode=rw")
        try:
            if has_log:
                # A connection that may write would fold the log into the file on closing.
                with closing(self._connect("mode=ro")) as look:
                    self._refuse_newer(look)
            self._refuse_newer(db)
            for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                db.execute(f"PRAGMA {pragma}")
            if schema.version_of(db) < len(schema.MIGRATIONS):
                self._migrate(db)
        except BaseException as error:
            with closing(db):
                self._check_for_damage(error, inode)
            raise
        return db

    def _connect(self, options: str) -> sqlite3.Connection:
        return sqlite3.connect(
            f"{self.path.as_uri()}?{options}",
            uri=True,
            timeout=LOCK_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )

    def _migrate(self, db: sqlite3.Connection) -> None:
        # Of two processes that change the journal mode at once, SQLite fails one without waiting.
        with self._lock(), db:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("BEGIN IMMEDIATE")
            schema.migrate(db)

    def _refuse_newer(self, db: sqlite3.Connection) -> None:
        if schema.version_of(db) > len(schema.MIGRATIONS):
            raise WithmeError(
                f"{self.path} was written by a newer release of withme and has been left as it "
                "is. Upgrade withme, or set WITHME_HOME to another folder."
            )

    def _check_for_damage(self, error: BaseException, inode: int) -> None:
        """Move a damaged file aside while it is still open, as SQLite then never writes to it."""
        if not is_damage(error):
            return
        with self._lock():
            if self._inode() != inode:
                raise Damaged(f"{self.path} was damaged and has been replaced. Try again.")
            aside = place_aside(self.path)
            for suffix in ("", "-wal", "-shm"):
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        notice = f"The database was damaged and is kept as {aside}. {self._recover(aside)}"
        self._notices.append(notice)
        raise Damaged(f"{notice} Try again.") from error

    def _lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        return FileLock(f"{self.path}.lock", timeout=LOCK_WAIT_SECONDS, mode=OWNER_ONLY_FILE)
