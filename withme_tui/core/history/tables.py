"""Keeping the derived tables in step with one interview, at a cost that history does not raise."""

import json
import unicodedata
from collections import Counter
from collections.abc import Sequence
from sqlite3 import Connection

from withme_tui.core.frozen import Json
from withme_tui.core.history.entries import Entry, TurnRow, millionths
from withme_tui.core.history.records import as_json, digest_of
from withme_tui.core.language.scripts import is_unspaced
from withme_tui.core.language.sentence import read
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.turns import Trait

WITHDRAWALS = "withdrawals"
"""The memo that counts how often a record was changed or deleted after it could be mirrored."""
MIRROR_PLACES = "mirror places"

_TURN_COLUMNS = ", ".join(TurnRow._fields)
_INSERT_TURN = (
    f"INSERT INTO turns (interview, keywords, {_TURN_COLUMNS}) "
    f"VALUES (?, ?{', ?' * len(TurnRow._fields)})"
)
# The columns that identify a row of each total, then the columns that are summed.
_TOTALS = {
    "keywords": ("keyword", "turns"),
    "wordings": ("wording", "asked helped skipped"),
    "days": ("day", "interviews questions reward gain resolved"),
    "patterns": ("question dimension", "asked reward"),
    "dimensions": ("dimension", "asked measured gain resolved asked_to_resolve"),
}


def key_of(db: Connection, session_id: str) -> int | None:
    row = db.execute("SELECT key FROM interviews WHERE id = ?", (session_id,)).fetchone()
    return int(row[0]) if row else None


def is_deleted(db: Connection, session_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM tombstones WHERE id = ?", (session_id,)).fetchone())


def read_memo(db: Connection, name: str) -> str:
    row = db.execute("SELECT value FROM memos WHERE name = ?", (name,)).fetchone()
    return str(row[0]) if row else ""


def write_memo(db: Connection, name: str, value: str) -> None:
    db.execute("REPLACE INTO memos VALUES (?, ?)", (name, value))


def count_withdrawal(db: Connection) -> None:
    write_memo(db, WITHDRAWALS, str(int(read_memo(db, WITHDRAWALS) or 0) + 1))


def save(db: Connection, entry: Entry) -> int:
    """Make the tables say what the entry says, and return the interview's key."""
    if (known := key_of(db, entry.id)) is not None:
        _tally_interview(db, known, -1)
    (key,) = db.execute(
        """INSERT INTO interviews
            (id, origin, title, started_at, completed_at, summary, to_resolve, touched)
        VALUES (:id, :origin, :title, :started_at, :completed_at, :summary, :to_resolve,
            (SELECT coalesce(max(touched), 0) + 1 FROM interviews WHERE origin = :origin))
        ON CONFLICT (id) DO UPDATE SET
            origin = :origin, title = :title, started_at = :started_at,
            completed_at = :completed_at, summary = :summary, to_resolve = :to_resolve,
            touched = excluded.touched
        RETURNING key""",
        entry._asdict()
        | {"summary": entry.summary.model_dump_json(), "to_resolve": as_json(entry.to_resolve)},
    ).fetchone()
    _save_turns(db, key, entry.turns)
    _save_traits(db, key, entry.traits)
    if _save_record(db, key, entry.record) and entry.origin == "withme":
        count_withdrawal(db)
    _tally_interview(db, key, +1)
    return int(key)


def remove(db: Connection, key: int) -> None:
    """Take an interview out of every table and total."""
    _tally_interview(db, key, -1)
    _save_turns(db, key, [])
    count_withdrawal(db)
    db.execute("DELETE FROM interviews WHERE key = ?", (key,))


def searchable(text: str) -> str:
    """Text as the index holds it. Where words have no spaces, each character is a token.

    >>> searchable("ＣＳＶで予約").split()
    ['CSV', 'で', '予', '約']
    """
    text = unicodedata.normalize("NFKC", text)
    if not is_unspaced(text):
        return text
    return "".join(f" {letter} " if is_unspaced(letter) else letter for letter in text)


def _save_turns(db: Connection, interview: int, turns: Sequence[TurnRow]) -> None:
    rows = db.execute(
        f"SELECT key, keywords, {_TURN_COLUMNS} FROM turns WHERE interview = ?", (interview,)
    )
    stored = {row[2:]: row[:2] for row in rows}
    gone = [TurnRow(*columns) for columns in stored.keys() - set(turns)]
    if gone:
        keys = [(stored[turn][0],) for turn in gone]
        db.executemany("DELETE FROM turns WHERE key = ?", keys)
        db.executemany("DELETE FROM search WHERE rowid = ?", keys)
        _tally_turns(db, {turn: stored[turn][1] for turn in gone}, -1)
    # Keywords are stored with the turn, so that a later stemmer cannot unbalance their counts.
    new = {t: " ".join(sorted(set(read(t.answer).keywords))) for t in turns if t not in stored}
    texts = []
    for turn, stems in new.items():
        key = db.execute(_INSERT_TURN, (interview, stems, *turn)).lastrowid
        texts.append((key, searchable(turn.question), searchable(f"{turn.answer}\n{turn.added}")))
    # Together, because the index writes a new segment whenever another statement comes between.
    db.executemany("REPLACE INTO search (rowid, question, answer) VALUES (?, ?, ?)", texts)
    _tally_turns(db, new, +1)


def _save_traits(db: Connection, interview: int, traits: Sequence[Trait]) -> None:
    # A deleted trait leaves its digest behind, which keeps it from being inserted again.
    wanted = {digest_of(as_json([t.turn, t.kind, t.text])): t for t in traits}
    stored = dict(db.execute("SELECT digest, trait FROM traits WHERE interview = ?", (interview,)))
    db.executemany(
        "DELETE FROM traits WHERE interview = ? AND digest = ? AND trait NOTNULL",
        [(interview, digest) for digest in stored if digest not in wanted],
    )
    db.executemany(
        "INSERT INTO traits (interview, digest, trait) VALUES (?, ?, ?)",
        [(interview, d, trait.model_dump_json()) for d, trait in wanted.items() if d not in stored],
    )


def _save_record(db: Connection, interview: int, record: Json | None) -> bool:
    """Returns whether there was one before."""
    replaced = db.execute("DELETE FROM records WHERE interview = ?", (interview,)).rowcount
    if record is not None:
        text = as_json(record)
        db.execute("INSERT INTO records VALUES (?, ?, ?)", (interview, digest_of(text), text))
    return replaced > 0


def _tally_turns(db: Connection, turns: dict[TurnRow, str], sign: int) -> None:
    """Add turns, each with its keywords, to what an interview recalls, or take them out."""
    _add(db, "keywords", list(Counter(" ".join(turns.values()).split()).items()), sign)
    worded = [(t.wording, 1, (t.gain or 0) > 0, t.skipped) for t in turns if t.wording]
    _add(db, "wordings", worded, sign)


def _tally_interview(db: Connection, key: int, sign: int) -> None:
    """Add a completed interview to the statistics, or take it out of them."""
    row = db.execute(
        "SELECT started_at, summary, to_resolve FROM interviews "
        "WHERE key = ? AND completed_at NOTNULL",
        (key,),
    ).fetchone()
    if row is None:
        return
    day, summary, to_resolve = row[0].partition("T")[0], json.loads(row[1]), json.loads(row[2])
    questions = summary["total_questions"]
    reward = millionths(summary["avg_reward"] * questions)
    gain = millionths(summary["total_info_gain"])
    _add(db, "days", [(day, 1, questions, reward, gain, summary["dimensions_resolved"])], sign)

    turns = db.execute(
        "SELECT iif(wording = '', question, wording), dimension, reward, gain FROM turns "
        "WHERE interview = ? AND reward NOTNULL",
        (key,),
    ).fetchall()
    _add(db, "patterns", [(text, d, 1, reward) for text, d, reward, _ in turns if text], sign)
    asked = Counter(dimension for _, dimension, *_ in turns)
    totals = []
    for dimension in DIMENSIONS:
        gains = [gain for _, d, _, gain in turns if d == dimension and gain is not None]
        resolution = (dimension in to_resolve, to_resolve.get(dimension, 0))
        totals.append((dimension, asked[dimension], len(gains), sum(gains), *resolution))
    _add(db, "dimensions", [row for row in totals if any(row[1:])], sign)


def _add(db: Connection, table: str, rows: Sequence[Sequence[str | int]], sign: int) -> None:
    """Add rows to a total, or subtract them. A row that falls to nothing goes, with its text."""
    names, sums = (columns.split() for columns in _TOTALS[table])
    values = ", ".join(["?"] * len(names) + [f"{sign} * ?"] * len(sums))
    updates = ", ".join(f"{total} = {total} + excluded.{total}" for total in sums)
    db.executemany(
        f"INSERT INTO {table} VALUES ({values}) "
        f"ON CONFLICT ({', '.join(names)}) DO UPDATE SET {updates}",
        rows,
    )
    if sign < 0:
        emptied = [f"{name} = ?" for name in names] + [f"{total} = 0" for total in sums]
        db.executemany(
            f"DELETE FROM {table} WHERE {' AND '.join(emptied)}",
            [row[: len(names)] for row in rows],
        )
