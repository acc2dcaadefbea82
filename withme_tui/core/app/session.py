"""The one object that every front end drives: the engine, with each step stored."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Self

from withme_tui.core import clock
from withme_tui.core.app.journal import Journal
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Json
from withme_tui.core.interview.opening import begin
from withme_tui.core.language.clean import clean
from withme_tui.core.limits import MAX_ANSWER_CHARACTERS, MAX_QUESTION_CHARACTERS
from withme_tui.core.model.actions import (
    Action,
    Answer,
    Attach,
    Edit,
    Keep,
    Note,
    Reopen,
    Settle,
    Skip,
    WrapUp,
)
from withme_tui.core.model.events import action_record
from withme_tui.core.model.interview import FORMAT, Interview
from withme_tui.core.model.proposals import Ask, Contribution, Decide, Propose
from withme_tui.core.model.questions import Question
from withme_tui.core.references.repositories import repository_here
from withme_tui.core.settings import Depth

if TYPE_CHECKING:
    from withme_tui.core.app.consulting import Consultation
    from withme_tui.core.assist.assistant import Assistant
    from withme_tui.core.references.reader import Reader

Progress = Callable[[str], None]

# About a quarter of a second's work.
_SLOW_TO_READ = 4000
# After any other action the next question is one that the person chose, or is looking at.
_TURNS = (Answer, Skip, Keep, WrapUp, Reopen)


class Session:
    """One interview. An action either is stored and returns, or raises and changes nothing.

    The engine and the store are imported on first use, so the first question does not wait.
    """

    def __init__(self, workspace: Workspace, journal: Journal) -> None:
        self.workspace = workspace
        self.assistant: Assistant | None = None
        self._journal = journal
        self._consultation: Consultation | None = None
        self._masked: Action | Contribution | None = None
        """The last action as it was typed, if a secret in it was hidden. It is never stored."""
        self.state = self._upgraded(journal.stored)

    @classmethod
    def start(
        cls,
        workspace: Workspace,
        idea: str | None = None,
        depth: Depth | None = None,
        seed: int | None = None,
        ask_references: bool = False,
        lazy: bool = False,
    ) -> Self:
        """A new interview. A lazy one is not stored until something is typed into it."""
        settings = workspace.settings.but(depth=depth or workspace.settings.depth)
        idea = clean(idea or "").strip()
        seed = random.getrandbits(32) if seed is None else seed
        is_invited = ask_references and not idea
        state = begin(
            settings, clock.now(), seed, is_invited, repository_here() if is_invited else ""
        )
        session = cls(workspace, Journal(workspace, state))
        workspace.check_packs()
        if idea:
            session.act(Answer(text=idea))
        elif not lazy:
            with session._storing():
                session._journal.create()
        return session

    @classmethod
    def resume(cls, workspace: Workspace, name: str | None = None) -> Self:
        """The interview with this id or prefix, or else the latest unfinished one."""
        return cls(workspace, Journal.opened(workspace, name))

    @property
    def unsent(self) -> str:
        return self._journal.unsent

    @property
    def can_unmask(self) -> bool:
        return self._masked is not None

    @property
    def is_waiting(self) -> bool:
        """Whether `act` is waiting for the model, on another thread."""
        return self.assistant is not None and self.assistant.is_waiting

    def act(self, action: Action | Contribution, progress: Progress | None = None) -> Interview:
        """Do one thing, and store it."""
        before = self.state
        if before.question and before.question.kind in ("references", "opening"):
            self._take_with_references(action, progress)
        else:
            self._take(action, progress)
        if self._consultation and isinstance(action, _TURNS):
            from withme_tui.core.app.consulting import has_moved_on

            if has_moved_on(before, self.state):
                self._lead(progress)
        return self.state

    def attach(self, locations: Sequence[str], progress: Progress | None = None) -> Interview:
        """Read references, and ask the person to confirm what they say."""
        return self._take(self._reader.read(locations, self.state, progress), progress)

    def undo(self) -> Interview:
        """Take back the last thing the person did."""
        with self._storing():
            self._journal.undo()
        self._masked = None
        return self.state

    def unmask(self) -> Interview:
        """Do the last thing again, keeping what was taken for a secret."""
        if (action := self._masked) is None:
            raise WithmeError("Nothing was hidden in the last step.")
        self.undo()
        return self.act(action.but(keep_secrets=True))

    def save_unsent(self, text: str) -> None:
        """Keep a half-typed answer for the next time this interview is opened."""
        if text != self.unsent:
            from withme_tui.core.secrets.masking import masked

            self._journal.save_unsent(masked(text).text)
            if self._journal.stored.session_id != self.state.session_id:
                self.state = self.state.but(session_id=self._journal.stored.session_id)

    def score_question(self, text: str) -> Question:
        """What a question of the person's own would score now. Nothing changes."""
        from withme_tui.core.interview.steering import own_question

        return own_question(self.state, clean(text[:MAX_QUESTION_CHARACTERS]).strip())

    def warm_up(self) -> None:
        """Load what the first answer will need, while the person is still typing it."""
        self.workspace.warm_up()
        if self.workspace.store.path.exists():
            # A database that cannot be used is better reported now than after an answer.
            self.workspace.store.recall(())

    def enlist(
        self,
        on_news: Callable[[], object] = lambda: None,
        is_shown: bool = False,
        skip_key: str = "",
        progress: Progress | None = None,
    ) -> None:
        """Let the model lead, if one is set up. `on_news` is called from the model's thread."""
        self.assistant, self._consultation = self.workspace.new_assistant(on_news), None
        if self.assistant:
            from withme_tui.core.app.consulting import Consultation

            self._consultation = Consultation(self.assistant, skip_key)
            self.assistant.follow(self.state)
            if is_shown:
                self.assistant.consult(self.state)
            else:
                self._lead(progress)

    def stop_waiting(self) -> None:
        """Take the offline question now. Any thread may call this."""
        if self.assistant:
            self.assistant.stop_waiting()

    def take_help(self, is_shown: bool = True) -> Interview:
        """Store what the model has finished. A question that has been shown stays as it is."""
        if self._consultation:
            world = self.workspace.surroundings
            self._record_help(self._consultation.with_advice(self.state, world, is_shown))
        return self.state

    def share_references(self, consent: bool) -> None:
        """Give or withdraw consent to send what references said. It lasts while this is open."""
        self.workspace.required_model()
        if self.assistant:
            self.assistant.share_references(consent)

    @cached_property
    def _reader(self) -> Reader:
        from withme_tui.core.references.reader import Reader

        return Reader(self.workspace.fetch)

    def _take_with_references(
        self, action: Action | Contribution, progress: Progress | None
    ) -> None:
        """Only what was plainly given as a reference is read. A link in a sentence is offered."""
        from withme_tui.core.references.given import references_in

        before = self.state
        given = None if isinstance(action, Contribution) else references_in(before, action)
        if given is None or given.is_also_an_answer:
            self._take(action, progress)
        if given and given.to_offer:
            self._take(Attach(offered=given.to_offer), progress)
        elif given:
            self.attach(given.to_read, progress)
        elif found := self._reader.after_idea(before, self.state):
            self._take(found, progress)

    def _take(self, typed: Action | Contribution, progress: Progress | None) -> Interview:
        from withme_tui.core.app.masking import masked_action, masking_notice

        if progress and isinstance(typed, Answer | Note) and len(typed.text) > _SLOW_TO_READ:
            progress(f"Reading {len(typed.text):,} characters…")
        is_too_long = len(getattr(typed, "text", None) or "") > MAX_ANSWER_CHARACTERS
        action, hidden = (typed, ()) if is_too_long else masked_action(typed)
        if self._consultation and isinstance(action, Answer) and not is_too_long:
            self._record_help(
                self._consultation.with_recommendation(self.state, action.text, progress)
            )
        before, state = self.state, self._next_state(action)
        if hidden:
            state = state.telling(masking_notice(hidden, state.language))
        if state.but(notices=()) == before.but(notices=()):
            # An explanation changes nothing, so there is nothing for undo to take back.
            self.state = state
            return state
        record = _record_of(action)
        if state.phase == "4.5":
            self._complete(record, state)
        else:
            self._record(record, state)
        if "author" not in record:
            can_keep = hidden and isinstance(typed, Answer | Note | Edit | Settle)
            self._masked = typed if can_keep else None
        return self.state

    def _lead(self, progress: Progress | None) -> None:
        """Before a new question is shown, one of the model's may still take its place."""
        if self._consultation:
            self._consultation.wait_for_question(self.state, progress)
            # The person's action is stored already, so it must not seem to have failed.
            with suppress(WithmeError):
                self.take_help(is_shown=False)

    def _record_help(self, state: Interview) -> None:
        if state != self.state:
            self._record({"op": "model", "turn": len(state.turns)}, state)

    def _next_state(self, action: Action | Contribution) -> Interview:
        from withme_tui.core.interview.engine import apply

        text = action.text[:MAX_ANSWER_CHARACTERS] if isinstance(action, Answer | Note) else ""
        if isinstance(action, Ask | Propose | Decide):
            from withme_tui.core.interview.door import contributed

            return contributed(self.state, action, self.workspace.surroundings(self.state, text))
        if isinstance(action, Edit) and self.state.proposals:
            from withme_tui.core.interview.worded_lines import edited_as_shown

            return edited_as_shown(self.state, action, self.workspace.surroundings(self.state))
        return apply(self.state, action, self.workspace.surroundings(self.state, text))

    def _upgraded(self, stored: Interview) -> Interview:
        """The journal keeps what 1.0.0 stored, so the first step taken stores the upgrade too."""
        if stored.format == FORMAT:
            return stored
        from withme_tui.core.interview.upgrade import upgraded

        return upgraded(stored, self.workspace.surroundings(stored))

    def _complete(self, record: Json, state: Interview) -> None:
        """Phase 4.5: read the interview back, and store it whole again if it differs."""
        from withme_tui.core.interview.engine import completed

        state = completed(state, clock.now())
        if differs := self._journal.differs():
            state = state.telling(
                "The stored interview differed from the one on screen, so I stored it again."
            )
        self._record(record, state, whole=differs)

    def _record(self, action: Json, state: Interview, whole: bool = False) -> None:
        with self._storing():
            self._journal.record(action, state, whole)

    @contextmanager
    def _storing(self) -> Iterator[None]:
        """Show whatever the journal holds afterwards, even if that is another window's change."""
        before = self._journal.stored
        try:
            yield
        finally:
            if self._journal.stored is not before:
                self.state = self._upgraded(self._journal.stored)
                if self.assistant:
                    self.assistant.follow(self.state)


def _record_of(action: Action | Contribution) -> Json:
    """A contribution's words are in the outcome, so they are not kept twice."""
    if isinstance(action, Contribution):
        return action.model_dump(include={"op", "author", "proposal", "accept"})
    return action_record(action)
