"""One interview's steps in the store: writing them, checking them and taking them back."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Self

from withme_tui.core import clock
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Json
from withme_tui.core.model.events import Event, outcome_of, replay
from withme_tui.core.model.interview import Interview

_START = "start"
# Undo takes back what the person did, and with it whatever a model or an agent did since.
_NOT_THE_PERSONS = (_START, "model")


class ChangedElsewhere(WithmeError):
    """Another window got there first. The journal now holds what that one stored."""


class Journal:
    """`stored` is the interview exactly as its events replay, before any upgrade."""

    def __init__(
        self, workspace: Workspace, stored: Interview, revision: int | None = None
    ) -> None:
        self.stored = stored
        self.unsent = ""
        self._workspace = workspace
        self._revision = revision

    @classmethod
    def opened(cls, workspace: Workspace, name: str | None) -> Self:
        found = workspace.store.load(workspace.store.resolve(name, unfinished=name is None))
        journal = cls(workspace, replay(found.events), found.revision)
        journal.unsent = found.unsent
        return journal

    def create(self, events: tuple[Event, ...] = (), state: Interview | None = None) -> None:
        """Store a new interview. Two that start in the same millisecond get neighbouring ids."""
        from withme_tui.core.history.faults import IdTaken

        first, state = self.stored, state or self.stored
        while self._revision is None:
            start = Event({"op": _START}, outcome_of(None, first))
            try:
                self._commit(state, partial(self._workspace.store.create, state, [start, *events]))
            except IdTaken:
                later = datetime.fromisoformat(first.session_id) + timedelta(milliseconds=1)
                first, state = (s.but(session_id=clock.timestamp(later)) for s in (first, state))

    def record(self, action: Json, state: Interview, whole: bool = False) -> None:
        """Store one step. A `whole` one makes every earlier step irrelevant to a replay."""
        event = Event(action, outcome_of(None if whole else self.stored, state))
        uses_text = action["op"] in ("answer", "note")
        if (revision := self._revision) is None:
            self.create((event,), state)
        else:
            append = partial(self._workspace.store.append, keep_unsent=not uses_text)
            self._commit(state, partial(append, state, event, revision))
        self.unsent = "" if uses_text else self.unsent

    def undo(self) -> None:
        store, revision = self._workspace.store, self._revision
        events = [] if revision is None else store.load(self.stored.session_id).events
        own = [index for index, event in enumerate(events) if _is_the_persons(event)]
        if revision is None or not own:
            raise WithmeError("There is nothing to undo yet.")
        state = replay(events[: own[-1]])
        self._commit(state, lambda: store.truncate(state, own[-1], revision))

    def save_unsent(self, text: str) -> None:
        self.create()
        self._workspace.store.save_unsent(self.stored.session_id, text)
        self.unsent = text

    def differs(self) -> bool:
        """A change made in another window is no difference: storing refuses it as stale."""
        if self._revision is None:
            return False
        try:
            found, revision = self._workspace.store.replayed(self.stored.session_id)
            if revision > self._revision:
                return False
            return found.model_dump_json() != self.stored.model_dump_json()
        except WithmeError:
            return True

    def _commit(self, state: Interview, write: Callable[[], int]) -> None:
        from withme_tui.core.history.faults import Stale

        try:
            self._revision = write()
        except Stale:
            found = self._workspace.store.load(self.stored.session_id)
            self.stored, self._revision = replay(found.events), found.revision
            raise ChangedElsewhere(
                "This interview was changed in another window, and now shows that change. "
                "Check the question, then try again."
            ) from None
        was_done, self.stored = self.stored.done, state
        if was_done or state.done:
            self._workspace.mirror.refresh()


def _is_the_persons(event: Event) -> bool:
    return event.action["op"] not in _NOT_THE_PERSONS and "author" not in event.action
