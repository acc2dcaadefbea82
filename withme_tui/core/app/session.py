"""The one object that every front end drives: the engine, with each step stored."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Self

from withme_tui.core import clock
from withme_tui.core.app.journal import Journal
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Json
from withme_tui.core.interview.opening import begin
from withme_tui.core.language.clean import clean
from withme_tui.core.limits import MAX_ANSWER_CHARACTERS, MAX_QUESTION_CHARACTERS
from withme_tui.core.model.actions import Action, Answer, Note, Reopen, Skip
from withme_tui.core.model.events import action_record
from withme_tui.core.model.interview import FORMAT, Interview
from withme_tui.core.model.proposals import Ask, Contribution, Decide, Propose
from withme_tui.core.model.questions import Question
from withme_tui.core.settings import Depth

if TYPE_CHECKING:
    from withme_tui.core.assist.assistant import Assistant

Progress = Callable[[str], None]

# About a quarter of a second's work.
_SLOW_TO_READ = 4000


class Session:
    """One interview. An action either is stored and returns, or raises and changes nothing.

    The engine and the store are imported on first use, so the first question does not wait.
    """

    def __init__(self, workspace: Workspace, journal: Journal) -> None:
        self.workspace = workspace
        self.assistant: Assistant | None = None
        self._journal = journal
        self._skip_key = ""
        self._masked: Action | None = None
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
        state = begin(settings, clock.now(), seed, ask_references and not idea)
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
        if isinstance(action, Answer) and (locations := self._locations_in(action.text)):
            from withme_tui.core.references.locations import says_more

            if says_more(action.text, locations):
                self._take(action, progress)
            return self.attach(locations, progress)
        return self._take(action, progress)

    def attach(self, locations: Sequence[str], progress: Progress | None = None) -> Interview:
        """Read references, and ask the person to confirm what they say."""
        from withme_tui.core.references.gather import gather

        return self.act(gather(locations, self.workspace.fetch, progress))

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
        self.assistant, self._skip_key = self.workspace.new_assistant(on_news), skip_key
        if self.assistant:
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
        question = self.state.question
        # Accepting the read-back accepts its proposals, so none may join one that is being read.
        if (
            self.assistant is None
            or question is None
            or (is_shown and question.kind == "validation")
        ):
            return self.state
        from withme_tui.core.assist.leading import advised

        state = self.state
        for advice in self.assistant.take():
            state = advised(state, advice, self.workspace.surroundings(state), is_shown)
        if state != self.state:
            self._record({"op": "model", "turn": len(state.turns)}, state)
        return self.state

    def share_references(self, consent: bool) -> None:
        """Give or withdraw consent to send what references said. It lasts while this is open."""
        self.workspace.required_model()
        if self.assistant:
            self.assistant.share_references(consent)

    def _take(self, typed: Action | Contribution, progress: Progress | None) -> Interview:
        from withme_tui.core.app.masking import masked_action, masking_notice

        if progress and isinstance(typed, Answer | Note) and len(typed.text) > _SLOW_TO_READ:
            progress(f"Reading {len(typed.text):,} characters…")
        is_too_long = len(getattr(typed, "text", None) or "") > MAX_ANSWER_CHARACTERS
        action, hidden = (typed, ()) if is_too_long else masked_action(typed)
        if isinstance(action, Answer):
            self._fetch_recommendation(action, progress)
        before, state = self.state, self._next_state(action)
        if hidden:
            state = state.telling(masking_notice(hidden, state.language))
        if state.but(notices=()) == before.but(notices=()):
            # An explanation changes nothing, so there is nothing for undo to take back.
            self.state = state
            return state
        is_guest = isinstance(action, Ask | Propose)
        record = action.model_dump(include={"op", "author"}) if is_guest else action_record(action)
        if state.phase == "4.5":
            self._complete(record, state)
        else:
            self._record(record, state)
        if not is_guest:
            self._masked = typed if hidden and hasattr(typed, "keep_secrets") else None
        if _has_moved_on(before, self.state) and isinstance(action, Answer | Skip | Reopen):
            self._lead(progress)
        return self.state

    def _lead(self, progress: Progress | None) -> None:
        """Before a new question is shown, one of the model's may still take its place."""
        if self.assistant:
            self.assistant.consult(self.state, self._waiting(progress, "asks mine now"))
            # The person's action is stored already, so it must not seem to have failed.
            with suppress(WithmeError):
                self.take_help(is_shown=False)

    def _fetch_recommendation(self, answer: Answer, progress: Progress | None) -> None:
        question = self.state.question
        if not (self.assistant and question and answer.text) or question.recommendation:
            return
        from withme_tui.core.interview.listen.remarks import asks_for_recommendation

        if not question.choices and asks_for_recommendation(answer.text):
            text, reason = self.assistant.recommendation(
                self.state, self._waiting(progress, "stops")
            )
            if text:
                question = question.but(recommendation=text, recommendation_reason=reason)
                self._record(
                    {"op": "model", "turn": len(self.state.turns)},
                    self.state.but(question=question),
                )

    def _waiting(self, progress: Progress | None, effect: str) -> Callable[[float], None]:
        key = f" {self._skip_key} {effect}." if self._skip_key else ""
        tell = progress or (lambda text: None)
        return lambda seconds: tell(f"Waiting up to {seconds:g} s for the model…{key}")

    def _locations_in(self, text: str) -> list[str]:
        question = self.state.question
        if not question or question.kind != "references" or self.state.proposed_facts:
            return []
        from withme_tui.core.references.locations import locations_in

        return locations_in(clean(text))

    def _next_state(self, action: Action | Contribution) -> Interview:
        from withme_tui.core.interview.engine import apply

        text = action.text[:MAX_ANSWER_CHARACTERS] if isinstance(action, Answer | Note) else ""
        if isinstance(action, Ask | Propose | Decide):
            from withme_tui.core.interview.door import contributed

            return contributed(self.state, action, self.workspace.surroundings(self.state, text))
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


def _has_moved_on(before: Interview, after: Interview) -> bool:
    """Whether a question is about to be shown: a new one, or the read-back over again."""
    old, new = before.question, after.question
    if new is None or old is None:
        return new is not None
    return new.text != old.text or (
        new.kind == "validation" and after.statements != before.statements
    )
