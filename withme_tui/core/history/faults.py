"""What can go wrong with the store, in words a person can act on."""

import sqlite3
from collections.abc import Callable
from functools import wraps
from itertools import count
from pathlib import Path
from typing import ParamSpec, TypeVar

from withme_tui.core.clock import now
from withme_tui.core.errors import WithmeError

_LOCKED = "another program has it locked. Close that program and try again"
_NOT_WRITABLE = "it or its folder is read-only. Make it writable, or set WITHME_HOME to another"
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: _NOT_WRITABLE,
    sqlite3.SQLITE_PERM: _NOT_WRITABLE,
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check its permissions and its folder's",
    sqlite3.SQLITE_FULL: "the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "the disk is full or failing. Free some space and try again",
}

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class IdTaken(WithmeError):
    """An interview has, or once had, this id."""


class Stale(WithmeError):
    """The interview changed in the store since it was loaded."""


class Damaged(WithmeError):
    """The database was damaged and has been replaced, so trying again can succeed."""


class Garbled(sqlite3.DatabaseError):
    """Damage inside a row's text, which SQLite does not notice."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def past_damage(action: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Run an action a second time when the first found the database damaged and replaced it."""

    @wraps(action)
    def run(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Result:
        try:
            return action(*arguments, **options)
        except Damaged:
            return action(*arguments, **options)

    return run


def is_damage(error: BaseException) -> bool:
    if isinstance(error, sqlite3.OperationalError) and "decode to UTF-8" in str(error):
        return True
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def explained(error: sqlite3.Error | OSError, path: Path) -> WithmeError:
    """A fault of the disk or the database as one line, with its remedy."""
    if isinstance(error, TimeoutError):
        cause = _LOCKED
    elif isinstance(error, PermissionError):
        cause = _NOT_WRITABLE
    elif isinstance(error, OSError):
        cause = f"{error.strerror or error}. Fix that, or set WITHME_HOME to another folder"
    else:
        cause = _CAUSES.get(_code(error), f"{error}. If this goes on, move the file away")
    return WithmeError(f"Cannot use {path}: {cause}. What was saved before is safe.")


def place_aside(path: Path) -> Path:
    """An unused name beside a damaged file. The caller holds the file's lock."""
    stem = f"{path.name}.damaged-{now():%Y%m%d-%H%M%S}"
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(aside for aside in map(path.with_name, names) if not aside.exists())


def _code(error: BaseException) -> int:
    # An extended result code holds the primary one in its low byte.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
