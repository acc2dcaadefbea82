"""Taking the interviews of a feedback file into the store."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Literal, NamedTuple

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import MEGABYTE, decode, parse_json, read_bytes, to_text
from withme_tui.core.frozen import Json
from withme_tui.core.history import tables
from withme_tui.core.history.database import Database
from withme_tui.core.history.envelope import drop_deleted_questions, remember_envelope
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.foreign import entry_of_record, id_of, is_complete, questions_of
from withme_tui.core.history.records import as_json, digest_of

_LARGEST_FILE = 1000 * MEGABYTE
# A long import commits this many interviews at a time, which lets other writers in.
_BATCH = 100

Progress = Callable[[int, int], None]
"""Told how many interviews are done, and how many there are."""

_Outcome = Literal["added", "updated", "unchanged", "deleted"]


class NotFeedback(WithmeError):
    """The file could be read, but is damaged or is some other kind of file."""


class Taken(NamedTuple):
    """What became of a file's interviews."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    """Left out because the person deleted them earlier."""


def read_feedback(path: Path) -> Json:
    """A feedback file in any of its known shapes, checked as a whole before anything is stored."""
    data = read_bytes(path, _LARGEST_FILE)
    try:
        document = _parse(data, str(path))
    except WithmeError as error:
        raise NotFeedback(str(error)) from error
    if problem := _problem(document):
        raise NotFeedback(f"{path} is not a question_feedback.json: {problem}. Check the file.")
    return dict(document)


@past_damage
def take_in(store: Database, document: Json, progress: Progress | None = None) -> Taken:
    """Store a checked file's interviews. Doing it again changes nothing."""
    records = list({id_of(record): record for record in document["sessions"]}.values())
    outcomes: Counter[str] = Counter()
    digests: list[str] = []
    for start in range(0, len(records), _BATCH):
        batch = [(record, digest_of(as_json(record))) for record in records[start : start + _BATCH]]
        with store.transaction() as db:
            outcomes.update(_take(db, record, digest) for record, digest in batch)
        digests += [digest for _, digest in batch]
        if progress:
            progress(len(digests), len(records))
    with store.transaction() as db:
        remember_envelope(db, document, digests)
        if outcomes["deleted"]:
            drop_deleted_questions(db)
    return Taken(**outcomes)


def _parse(data: bytes, name: str) -> Any:
    # Records go back out unchanged, so the text is cleaned only if it will not parse as it is.
    with suppress(WithmeError):
        return parse_json(to_text(data, name), name)
    return parse_json(decode(data, name), name)


def _problem(document: object) -> str | None:
    if not isinstance(document, dict) or not isinstance(document.get("sessions"), list):
        return 'it has no "sessions" list'
    seen: dict[str, Json] = {}
    for number, record in enumerate(document["sessions"], start=1):
        if not (session_id := id_of(record)):
            return f'session {number} has no "session_id"'
        if not isinstance(record.get("questions") or [], list):
            return f'the "questions" of session {number} are not a list'
        if seen.setdefault(session_id, record) != record:
            return f"session {number} has the id of an earlier, different one"
    return None


def _take(db: Connection, record: Json, digest: str) -> _Outcome:
    session_id = id_of(record)
    if tables.is_deleted(db, session_id):
        return "deleted"
    row = db.execute(
        "SELECT origin, digest, record FROM interviews LEFT JOIN records ON interview = key "
        "WHERE id = ?",
        (session_id,),
    ).fetchone()
    if row is None:
        tables.save(db, entry_of_record(record, "imported"))
        return "added"
    origin, stored_digest, stored_text = row
    if origin == "withme" or stored_digest == digest:
        return "unchanged"
    stored = json.loads(stored_text)
    if origin == "recorded":
        record = _with_our_additions(record, stored)
    if record == stored or _is_earlier_stage(record, stored):
        return "unchanged"
    tables.save(db, entry_of_record(record, origin))
    return "updated"


def _is_earlier_stage(record: Json, stored: Json) -> bool:
    """Whether a record is an old copy, made while the stored interview was still under way."""
    theirs, ours = questions_of(record), questions_of(stored)
    behind = len(theirs) < len(ours) or is_complete(stored)
    return not is_complete(record) and behind and theirs == ours[: len(theirs)]


def _with_our_additions(record: Json, stored: Json) -> Json:
    """Their copy, plus what `withme session` has recorded since that copy was made."""
    theirs = {_identity(question) for question in questions_of(record)}
    added = [question for question in questions_of(stored) if _identity(question) not in theirs]
    ours_is_later = is_complete(stored) and (added or not is_complete(record))
    merged = record | stored if ours_is_later else stored | record
    return merged | {"questions": questions_of(record) + added}


def _identity(question: object) -> str:
    if isinstance(question, dict) and question.get("timestamp"):
        return as_json([question["timestamp"], question.get("question")])
    return as_json(question)
