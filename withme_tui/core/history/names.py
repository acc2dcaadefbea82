"""Finding the interview that a person means by an id, a prefix or `last`."""

from sqlite3 import Connection

from withme_tui.core.errors import WithmeError
from withme_tui.core.history.entries import Origin
from withme_tui.core.language.clean import clean, shorten

_LONGEST_SHOWN = 60
_LAST_CHARACTER = "\U0010ffff"


def find_id(
    db: Connection, name: str | None, origin: Origin = "withme", *, unfinished: bool = False
) -> str:
    """The full id. `origin` and `unfinished` say which interviews `last` chooses from."""
    if name is None or name == "last":
        return _latest(db, origin, unfinished)
    prefix = clean(name).strip()
    matches: list[str] = [
        found
        for (found,) in db.execute(
            "SELECT id FROM interviews WHERE id BETWEEN ? AND ? ORDER BY id LIMIT 2",
            (prefix, prefix + _LAST_CHARACTER),
        )
    ]
    if not prefix or not matches:
        raise unknown(prefix)
    if len(matches) > 1 and matches[0] != prefix:
        raise WithmeError(
            f"More than one interview starts with '{prefix}', such as {' and '.join(matches)}. "
            "Give more of the id."
        )
    return matches[0]


def unknown(name: str) -> WithmeError:
    return WithmeError(
        f"No interview has the id '{shorten(name, _LONGEST_SHOWN)}'. "
        "`withme stats` lists the recent ones."
    )


def _latest(db: Connection, origin: Origin, unfinished: bool) -> str:
    row = db.execute(
        "SELECT id FROM interviews WHERE origin = ? AND (completed_at ISNULL OR NOT ?) "
        "ORDER BY touched DESC LIMIT 1",
        (origin, unfinished),
    ).fetchone()
    if row is None:
        what = "unfinished interview" if unfinished else "interview"
        command = "withme" if origin == "withme" else "withme session start"
        raise WithmeError(f"There is no {what} from `{command}`. Run `{command}` to start one.")
    return str(row[0])
