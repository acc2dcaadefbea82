"""Everything in a feedback file but its interviews: the statistics, and any unknown fields."""

import json
from collections.abc import Iterable
from sqlite3 import Connection

from withme_tui.core.frozen import Json
from withme_tui.core.history.foreign import table
from withme_tui.core.history.records import as_json, digest_of
from withme_tui.core.history.stats import statistics_json
from withme_tui.core.history.tables import read_memo, write_memo
from withme_tui.core.model.dimensions import DIMENSIONS

_FIELDS = "feedback fields"
_DESCRIBES = "feedback statistics describe"


def remember_envelope(db: Connection, document: Json, digests: Iterable[str]) -> None:
    """Keep a file's other fields, with a note of which records its statistics describe."""
    known, fields = _known(db), {k: v for k, v in document.items() if k != "sessions"}
    merged = _overlay(known, fields)
    write_memo(db, _FIELDS, as_json(merged))
    write_memo(db, _DESCRIBES, _fingerprint(digests) if "statistics" in fields else "")


def envelope_for(db: Connection, digests: Iterable[str]) -> Json:
    """The fields to write beside these records. Statistics that still hold stay as they were."""
    known = _known(db)
    if read_memo(db, _DESCRIBES) == _fingerprint(digests):
        return known
    theirs, ours = table(known.get("statistics")), statistics_json(db)
    questions = {as_json(best.get("question")): best for best in _best_questions(known)}
    ours["best_questions"] = [
        questions.get(as_json(best["question"]), {}) | best for best in ours["best_questions"]
    ]
    statistics = _overlay(theirs, ours)
    for dimension in set(DIMENSIONS) - set(ours["dimension_stats"]):
        statistics["dimension_stats"].pop(dimension, None)
    return known | {"statistics": statistics}


def drop_deleted_questions(db: Connection) -> None:
    """Forget the best questions that no stored interview asked."""
    known = _known(db)
    if best_questions := _best_questions(known):
        known["statistics"]["best_questions"] = [
            best
            for best in best_questions
            if db.execute(
                "SELECT 1 FROM patterns WHERE question = ?", (str(best.get("question")),)
            ).fetchone()
        ]
        write_memo(db, _FIELDS, as_json(known))


def _known(db: Connection) -> Json:
    return table(json.loads(read_memo(db, _FIELDS) or "{}"))


def _best_questions(fields: Json) -> list[Json]:
    best = table(fields.get("statistics")).get("best_questions")
    return list(map(table, best)) if isinstance(best, list) else []


def _overlay(under: Json, over: Json) -> Json:
    """
    >>> _overlay({"data": {"gain": 1, "note": "x"}}, {"data": {"gain": 2}})
    {'data': {'gain': 2, 'note': 'x'}}
    """
    return under | {
        name: _overlay(table(under.get(name)), value) if isinstance(value, dict) else value
        for name, value in over.items()
    }


def _fingerprint(digests: Iterable[str]) -> str:
    return digest_of("".join(sorted(digests)))
