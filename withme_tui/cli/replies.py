"""An interview's state as the JSON that programs receive."""

from collections.abc import Sequence
from typing import Any

from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question

_QUESTION_FIELDS = {"text", "kind", "dimension", "choices", "ideas", "quotes", "reason", "author"}
_STATEMENT_FIELDS = {"id", "text", "dimension", "facet", "turn", "asked", "source", "rewording"}


def state_reply(state: Interview, notices: Sequence[str] = ()) -> dict[str, Any]:
    """The state, with any notices from outside the interview after its own."""
    question = state.question
    return {
        "session_id": state.session_id,
        "phase": state.phase,
        "done": state.done,
        "ready": state.ready,
        "question": question.model_dump(mode="json", include=_QUESTION_FIELDS)
        if question
        else None,
        "drafts": [_draft(draft) for draft in state.drafts],
        "uncertainties": state.uncertainties,
        "assumed": list(state.assumed),
        "statements": [s.model_dump(include=_STATEMENT_FIELDS) for s in state.live],
        "conflicts": [c.model_dump(mode="json", exclude={"times_asked"}) for c in state.conflicts],
        "proposals": [p.model_dump(mode="json", exclude={"status"}) for p in state.open_proposals],
        "dharma": list(state.dharma),
        "notices": [*state.notices, *notices],
    }


def _draft(draft: Question) -> dict[str, Any]:
    reward = draft.reward.model_dump() if draft.reward else {}
    return draft.model_dump(include={"text", "dimension", "author"}) | reward
