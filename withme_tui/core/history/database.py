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
_SUFFIXES = ("", "-wal", "-shm")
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
        with suppress(IndexError):
            while True:
                self._idle.pop()[0].close()

    @abstractmethod
    def _recover(self, aside: Path) -> str:
        """Carry what can be saved into the new database, and say how that went."""

    @abstractmethod
    def _after_first_release(self, db: sqlite3.Connection) -> None:
        """Derive again what 1.0.0 derived differently, within the migration's transaction."""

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
                self._close_after(error, db, inode)
                raise
            self._idle.append((db, inode))
        except (sqlite3.OperationalError, OSError) as error:
            raise explained(error, self.path) from error

    def _inode(self) -> int | None:
        """None when there is no database: no file, or an empty one."""
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino if status.st_size else None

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
        """A new database appears whole, so an empty file is always one that lost its content."""
        make_private_folder(self.path.parent)
        with self._lock():
            if inode := self._inode():
                return inode
            self.close()
            draft = self.path.with_name(f"{FILE_NAME}.new")
            for suffix in (*_SUFFIXES, "-journal"):
                Path(f"{draft}{suffix}").unlink(missing_ok=True)
            # SQLite gives the log and its index the same permissions.
            draft.touch(mode=OWNER_ONLY_FILE)
            with closing(sqlite3.connect(draft, isolation_level=None)) as db:
                with db:
                    db.execute("BEGIN")
                    schema.migrate(db)
                db.execute("PRAGMA journal_mode = WAL")
            was_emptied = self.path.exists()
            # A log that was left behind must not be played into the new file.
            aside = self._move_aside()
            draft.rename(self.path)
            if was_emptied:
                self._notices.append(
                    f"The database had been emptied, and is kept as {aside}. A new one was "
                    "started. Restore a backup to get your interviews back; otherwise the "
                    "answers of completed ones return from the feedback file."
                )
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
                if frozen:
                    return self._migrated_copy(db)
                # Of two processes that change the journal mode at once, SQLite fails one at once.
                with self._lock():
                    self._migrate(db)
        except BaseException as error:
            self._close_after(error, db, inode)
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
        with db:
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("BEGIN IMMEDIATE")
            was = schema.version_of(db)
            schema.migrate(db)
            if was == 1:
                self._after_first_release(db)

    def _migrated_copy(self, old: sqlite3.Connection) -> sqlite3.Connection:
        """An older release's database that cannot be written is brought up to date in memory."""
        db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        old.backup(db)
        old.close()
        self._migrate(db)
        db.execute("PRAGMA query_only = ON")
        return db

    def _refuse_newer(self, db: sqlite3.Connection) -> None:
        if schema.version_of(db) > len(schema.MIGRATIONS):
            raise WithmeError(
                f"{self.path} was written by a newer release of withme and has been left as it "
                "is. Upgrade withme, or set WITHME_HOME to another folder."
            )

    def _close_after(self, error: BaseException, db: sqlite3.Connection, inode: int) -> None:
        """Close a connection that failed. If the file is damaged, replace it."""
        if not is_damage(error):
            db.close()
            return
        with self._lock():
            if self._inode() != inode:
                db.close()
                raise Damaged(f"{self.path} was damaged and has been replaced. Try again.")
            # Windows cannot rename an open file. But the last connection to close folds the log
            # into the file, so the last is one that cannot write.
            with closing(self._connect("mode=ro")) as last:
                with suppress(sqlite3.Error):
                    schema.version_of(last)
                db.close()
                self.close()
            try:
                aside = self._move_aside()
            except PermissionError:
                raise WithmeError(
                    f"{self.path} is damaged and cannot be moved aside. Close any other program "
                    "that has it open, check that its folder is writable, and try again."
                ) from error
        notice = f"The database was damaged and is kept as {aside}. {self._recover(aside)}"
        self._notices.append(notice)
        raise Damaged(f"{notice} Try again.") from error

    def _move_aside(self) -> Path:
        aside = place_aside(self.path)
        for suffix in _SUFFIXES:
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        return aside

    def _lock(self) -> AbstractContextManager[object]:
        from filelock import FileLock

        return FileLock(f"{self.path}.lock", timeout=LOCK_WAIT_SECONDS, mode=OWNER_ONLY_FILE)
