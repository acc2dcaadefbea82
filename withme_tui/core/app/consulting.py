"""When a session turns to its model, and what it does with the reply."""

from collections.abc import Callable

from withme_tui.core.assist.assistant import Assistant
from withme_tui.core.assist.leading import advised
from withme_tui.core.interview.listen.remarks import asks_for_recommendation
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.interview import Interview

Progress = Callable[[str], None]


class Consultation:
    """Each method returns the next state, and leaves the storing to the session."""

    def __init__(self, assistant: Assistant, skip_key: str) -> None:
        self._assistant, self._skip_key = assistant, skip_key

    def wait_for_question(self, state: Interview, progress: Progress | None) -> None:
        self._assistant.consult(state, self._telling(progress, "takes the offline question"))

    def with_advice(
        self, state: Interview, world: Callable[[Interview], Surroundings], is_shown: bool
    ) -> Interview:
        # Accepting the read-back accepts its proposals, so none may join one that is being read.
        if state.question is None or (is_shown and state.question.kind == "validation"):
            return state
        for advice in self._assistant.take():
            state = advised(state, advice, world(state), is_shown)
        return state

    def with_recommendation(
        self, state: Interview, said: str, progress: Progress | None
    ) -> Interview:
        """When the person asks what is recommended, and the question came with nothing."""
        question = state.question
        if (
            not question
            or question.recommendation
            or question.choices
            or not asks_for_recommendation(said)
        ):
            return state
        text, reason = self._assistant.recommendation(state, self._telling(progress, "stops"))
        return state.but(question=question.but(recommendation=text, recommendation_reason=reason))

    def _telling(self, progress: Progress | None, effect: str) -> Callable[[float], None]:
        key = f" {self._skip_key} {effect}." if self._skip_key else ""
        tell = progress or (lambda text: None)
        return lambda seconds: tell(f"Waiting up to {seconds:g} s for the model…{key}")


def has_moved_on(before: Interview, after: Interview) -> bool:
    """Whether a question is about to be shown: a new one, or the read-back over again."""
    old, new = before.question, after.question
    if new is None or old is None:
        return new is not None
    is_reread = new.kind == "validation" and len(after.statements) > len(before.statements)
    return is_reread or (new.text != old.text and not new.check == old.check == "anything_missed")
