"""An interview's state as the JSON that programs receive."""

from collections.abc import Sequence

from withme_tui.core.frozen import Json
from withme_tui.core.interview import read_back
from withme_tui.core.interview.listen.receipt import receipt
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Statement

_QUESTION_FIELDS = {
    *("text", "kind", "dimension", "choices", "ideas", "quotes", "reason", "author"),
    *("check", "about", "reward", "label", "recommendation", "recommendation_reason"),
}
_STATEMENT_FIELDS = "id text turn lead_in asked source author recommended_by rewording".split()
_READING_FIELDS = "dimension facet role strength subject read_by doubt".split()


def state_reply(state: Interview, notices: Sequence[str] = ()) -> Json:
    """The state, with any notices from outside the interview after its own."""
    return {
        "session_id": state.session_id,
        "phase": state.phase,
        "done": state.done,
        "ready": state.ready,
        "question": question_reply(state.question) if state.question else None,
        "read_as": receipt(state),
        "read_back": read_back_reply(state),
        "drafts": [_draft(draft) for draft in state.drafts],
        "uncertainties": state.uncertainties,
        "clear": list(state.clear),
        "assumed": list(state.assumed),
        "statements": [statement_reply(statement) for statement in state.live],
        "asides": [aside.model_dump(include={"id", "text"}) for aside in state.set_aside],
        "requirements": [r.model_dump(mode="json", exclude={"retired"}) for r in state.numbered],
        "open_questions": [q.model_dump(mode="json") for q in state.open_questions],
        "conflicts": [
            conflict.model_dump(mode="json", exclude={"times_asked", "spans"})
            for conflict in state.conflicts
            if conflict.kind != "related"
        ],
        "proposals": [p.model_dump(mode="json", exclude={"status"}) for p in state.open_proposals],
        "dharma": list(state.dharma),
        "notices": [*state.notices, *notices],
    }


def question_reply(question: Question) -> Json:
    return question.model_dump(mode="json", include=_QUESTION_FIELDS)


def read_back_reply(state: Interview) -> list[Json]:
    """The lines as they will be exported, while the person is asked to accept them."""
    is_due = state.question is not None and state.question.kind == "validation"
    return [
        line.model_dump(mode="json") | {"proposals": [p.id for p in line.proposals]}
        for line in (read_back.lines(state) if is_due else ())
    ]


def statement_reply(statement: Statement) -> Json:
    own, reading = vars(statement), vars(statement.reading)
    return {n: own[n] for n in _STATEMENT_FIELDS} | {n: reading[n] for n in _READING_FIELDS}


def _draft(draft: Question) -> Json:
    reward = draft.reward.model_dump() if draft.reward else {}
    return draft.model_dump(include={"text", "dimension", "author"}) | reward
