"""Runs a session's calls one at a time, in order, on a thread of their own."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from textual.message import Message

from withme_tui.core.errors import WithmeError
from withme_tui.core.model.actions import Action
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Decide

if TYPE_CHECKING:
    from withme_tui.core.app.exporting import Export
    from withme_tui.core.app.session import Session
    from withme_tui.core.settings import Settings


@dataclass
class Outcome(Message):
    """What a call left behind, whether it worked or not."""

    state: Interview
    notices: list[str]
    error: str = ""
    is_change: bool = True


@dataclass
class Progress(Message):
    """A line about long work."""

    text: str


@dataclass
class Crash(Message):
    """A bug, carried over to be raised where it ends the app."""

    error: Exception


class Runner:
    """Keeps the disk off the UI thread, and holds typed text until it is safely stored."""

    def __init__(self, session: Session) -> None:
        self.state = session.state
        """The state on screen."""
        self.unsent = session.unsent
        """The text in the answer box."""
        self.workspace = session.workspace
        self.saved_to: list[Path] = []
        self.post: Callable[[Message], object] = lambda message: None
        self._session = session
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="session")
        self._waiting: deque[str] = deque()
        self._refused: list[str] = []
        # Changes queued behind a refused one were meant for a question that never came. They
        # share its batch, and are refused with it.
        self._batch = 0
        self._failed_batch = -1

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    @property
    def can_unmask(self) -> bool:
        return self._session.can_unmask

    @property
    def is_waiting(self) -> bool:
        """Whether the next question waits for the model."""
        return self._session.is_waiting

    def stop_waiting(self) -> None:
        self._session.stop_waiting()

    @property
    def pending(self) -> list[str]:
        """What was sent and has not come back yet."""
        return [typed for typed in self._waiting if typed]

    @property
    def busy(self) -> bool:
        """Whether the question on screen may be about to change."""
        return bool(self._waiting)

    def change(self, call: Callable[[Session], object], typed: str = "") -> None:
        """Queue a change. If it is refused, `settle` hands back `typed`."""
        self.stop_waiting()
        self._waiting.append(typed)
        self._thread.submit(self._change, call, typed, self._batch)

    def act(self, action: Action | Decide | None, typed: str = "") -> None:
        """Queue an action. None is what a dialog gives when it is closed."""
        if action is not None:
            self.change(lambda session: session.act(action, self.report), typed)

    async def take_in(self, export: Export) -> Export:
        """Apply a file's hand edits, and give what there is to write now."""
        from withme_tui.core.app.exporting import take_in

        try:
            return await asyncio.wrap_future(self._thread.submit(take_in, self._session, export))
        finally:
            self.change(lambda session: None)

    def run(self, call: Callable[[Session], object]) -> None:
        """Queue a call that leaves the question as it is. It reports only if it has news."""
        self._thread.submit(self._run, call)

    def report(self, text: str) -> None:
        self.post(Progress(text))

    def settle(self, outcome: Outcome) -> str:
        """Take in an outcome on the UI thread, and return any text that was not stored."""
        self.state = outcome.state
        if not outcome.is_change:
            return ""
        if not outcome.error:
            self._waiting.popleft()
            # Those files hold an earlier spec.
            self.saved_to.clear()
            return ""
        returned = "\n".join(filter(None, self._waiting))
        self._waiting.clear()
        self._thread.submit(self._refused.clear)
        self._batch += 1
        return returned

    def save_unsent(self, text: str) -> None:
        self.unsent = text
        self.run(self._store_unsent)

    def close(self) -> str:
        """Finish what is queued and store the half-typed answer. Returns the error, if any."""
        self.post = lambda message: None
        self.stop_waiting()
        self.workspace.dismiss_assistant()
        self._thread.shutdown()
        self.state = self._session.state
        self.unsent = "\n".join(filter(None, [*self._refused, self.unsent]))
        try:
            self._store_unsent(self._session)
        except WithmeError as error:
            return str(error) if self.unsent else ""
        return ""

    def _store_unsent(self, session: Session) -> None:
        session.save_unsent(self.unsent)

    def _change(self, call: Callable[[Session], object], typed: str, batch: int) -> None:
        if batch != self._failed_batch:
            error = self._attempt(call)
            self.post(Outcome(self._session.state, self._session.workspace.take_notices(), error))
            if not error:
                return
            self._failed_batch = batch
        self._refused.append(typed)

    def _run(self, call: Callable[[Session], object]) -> None:
        before = self._session.state
        error = self._attempt(call)
        notices = self._session.workspace.take_notices()
        if error or notices or self._session.state is not before:
            self.post(Outcome(self._session.state, notices, error, is_change=False))

    def _attempt(self, call: Callable[[Session], object]) -> str:
        try:
            call(self._session)
        except WithmeError as error:
            return str(error)
        except Exception as error:
            self.post(Crash(error))
            return type(error).__name__
        return ""
