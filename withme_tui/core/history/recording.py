"""Recording an interview that another tool conducts, as the with-me plugin's commands do."""

import json
from datetime import timedelta
from sqlite3 import Connection
from typing import Annotated, Any, NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from withme_tui.core.clock import now, timestamp
from withme_tui.core.errors import WithmeError, first_problem
from withme_tui.core.frozen import Frozen, Json
from withme_tui.core.history import tables
from withme_tui.core.history.database import Database
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.foreign import (
    asked_in,
    entry_of_record,
    is_complete,
    questions_of,
    table,
)
from withme_tui.core.history.names import find_id
from withme_tui.core.language.clean import clean
from withme_tui.core.language.scripts import is_unspaced
from withme_tui.core.language.words import count_words
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.scoring.reward import reward, target_dimension
from withme_tui.core.secrets.masking import masked

_Uncertainties = dict[str, Annotated[float, Field(ge=0, le=1, strict=True)]]


class _Context(Frozen):
    dimension: str | None = None
    uncertainties_before: _Uncertainties = Field(default_factory=dict)
    uncertainties_after: _Uncertainties = Field(default_factory=dict)


class _Answer(Frozen):
    text: str = ""
    word_count: int | None = Field(default=None, ge=0)
    has_examples: bool = False


class _Item(Frozen):
    question: str = Field(pattern=r"\S")
    dimension: str | None = None
    context: _Context
    answer: _Answer


class Recorded(NamedTuple):
    """The questions as they were stored."""

    questions: list[Json]
    late: bool
    """The interview was already complete, so its summary changed and the mirror is behind."""


@past_damage
def start(store: Database) -> str:
    """Begin an interview, and return its id."""
    with store.transaction() as db:
        moment = now()
        while tables.key_of(db, timestamp(moment)) or tables.is_deleted(db, timestamp(moment)):
            moment += timedelta(milliseconds=1)
        session_id = timestamp(moment)
        opening = {"session_id": session_id, "started_at": session_id, "completed_at": None}
        _save(db, opening | {"questions": [], "summary": None})
    return session_id


@past_damage
def record(store: Database, name: str, items: object) -> Recorded:
    """Score and store a list of `question`, `dimension`, `context` and `answer`: all or none."""
    if not isinstance(items, list):
        raise WithmeError("The batch must be a JSON list of question, context and answer objects.")
    checked = [
        _checked(_Item, item, f"Item {number}" if len(items) > 1 else "The record")
        for number, item in enumerate(items, start=1)
    ]
    with store.transaction() as db:
        stored = _open(db, name)
        history = [asked.question for asked in asked_in(stored)]
        added = []
        for item, given in zip(checked, items, strict=True):
            added.append(_scored(item, given, history))
            history.append(item.question)
        _save(db, stored | {"questions": questions_of(stored) + added})
    return Recorded(added, late=is_complete(stored))


@past_damage
def complete(store: Database, name: str, uncertainties: object) -> Json:
    """Complete an interview with its final uncertainties, and return its summary."""
    final = _checked(_Uncertainties, uncertainties, "The uncertainties")
    with store.transaction() as db:
        stored = _open(db, name)
        # Completing again with nothing new must not forget how the interview ended.
        final = final or stored.get("final_uncertainties") or final
        completed_at = stored.get("completed_at") or timestamp(now())
        saved = _save(db, stored | {"completed_at": completed_at, "final_uncertainties": final})
    return dict(saved["summary"])


def _checked(shape: Any, value: object, name: str) -> Any:
    try:
        return TypeAdapter(shape).validate_python(value)
    except ValidationError as error:
        problem = first_problem(error).partition(" or instance of")[0]
        raise WithmeError(f"{name}: {problem}. Nothing was recorded.") from error


def _open(db: Connection, name: str) -> Json:
    session_id = find_id(db, name, "recorded")
    row = db.execute(
        "SELECT record FROM interviews JOIN records ON interview = key "
        "WHERE id = ? AND origin != 'withme'",
        (session_id,),
    ).fetchone()
    if row is None:
        raise WithmeError(
            f"Interview {session_id} is one of withme's own. Continue it with `withme resume`."
        )
    return dict(json.loads(row[0]))


def _scored(item: _Item, given: Json, history: list[str]) -> Json:
    """The question as the feedback file lists it. Fields that withme does not know are kept."""
    question, answer = masked(clean(item.question)).text, item.answer
    named = item.dimension or item.context.dimension or target_dimension(question) or "unknown"
    words = answer.word_count
    # A caller that splits on spaces takes a whole Japanese answer for one word.
    if words is None or is_unspaced(answer.text):
        words = max(words or 0, count_words(answer.text))
    before = item.context.uncertainties_before
    scores = reward(
        question,
        {dimension: before[dimension] for dimension in DIMENSIONS if dimension in before},
        history,
        dimension=next((dimension for dimension in DIMENSIONS if dimension == named), None),
        answer_words=words,
    )
    return given | {
        "question": question,
        "dimension": named,
        "timestamp": timestamp(now()),
        "answer": given["answer"] | {"text": masked(clean(answer.text)).text, "word_count": words},
        "reward_scores": scores.model_dump(),
    }


def _save(db: Connection, stored: Json) -> Json:
    if is_complete(stored):
        earlier = table(stored.get("summary"))
        # With the final uncertainties at hand, an earlier count of resolved dimensions is not used.
        basis = stored | {"summary": None} if stored.get("final_uncertainties") else stored
        summary = entry_of_record(basis, "recorded").summary
        stored = stored | {"summary": earlier | summary.model_dump()}
    tables.save(db, entry_of_record(stored, "recorded"))
    return stored
