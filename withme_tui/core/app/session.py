"""The one object that every front end drives: the engine, with each step stored."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Self

from withme_tui.core import clock
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Json
from withme_tui.core.interview.opening import begin
from withme_tui.core.language.clean import clean
from withme_tui.core.limits import MAX_ANSWER_CHARACTERS, MAX_QUESTION_CHARACTERS
from withme_tui.core.model.actions import Action, Answer, Note, Pick
from withme_tui.core.model.events import Event, action_record, outcome_of, replay
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.settings import Depth

if TYPE_CHECKING:
    from withme_tui.core.assist.assistant import Assistant
    from withme_tui.core.interview.surroundings import Surroundings

Progress = Callable[[str], None]

_START, _MODEL = "start", "model"
# About a quarter of a second's work.
_SLOW_TO_READ = 4000


class Session:
    """One interview. An action either is stored and returns, or raises and changes nothing.

    The engine and the store are imported on first use, so the first question does not wait.
    """

    def __init__(self, workspace: Workspace, state: Interview, revision: int | None = None) -> None:
        self.workspace = workspace
        self.state = state
        self.unsent = ""
        self.assistant: Assistant | None = None
        self._stored = state
        self._revision = revision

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
        session = cls(workspace, begin(settings, clock.now(), seed, ask_references and not idea))
        workspace.check_packs()
        if idea:
            session.act(Answer(text=idea))
        if not lazy:
            session._create([])
        return session

    @classmethod
    def resume(cls, workspace: Workspace, name: str | None = None) -> Self:
        """The interview with this id or prefix, or else the latest unfinished one."""
        stored = workspace.store.load(workspace.store.resolve(name, unfinished=name is None))
        session = cls(workspace, replay(stored.events), stored.revision)
        session.unsent = stored.unsent
        return session

    def act(self, action: Action, progress: Progress | None = None) -> Interview:
        """Do one thing, and store it."""
        if isinstance(action, Answer) and (locations := self._locations_in(action.text)):
            from withme_tui.core.references.locations import says_more

            if says_more(action.text, locations):
                self._take(action, progress)
            return self.attach(locations, progress)
        return self._take(action, progress)

    def enlist(self, on_news: Callable[[], object] = lambda: None, is_shown: bool = False) -> None:
        """Let the model help, if one is set up. `on_news` is called from the model's thread."""
        self.assistant = self.workspace.new_assistant(on_news)
        if self.assistant:
            self.assistant.follow(self.state)
            if not is_shown:
                self._helped()

    def take_help(self, is_shown: bool = True) -> Interview:
        """Store what the model has finished. A question that has been shown stays as it is."""
        if self.assistant is None:
            return self.state
        from withme_tui.core.assist.contributions import with_contribution

        state = self.state
        for given in self.assistant.take(state):
            state = with_contribution(state, given, self._surroundings(""), is_shown)
        if state != self.state:
            self._record({"op": _MODEL, "turn": len(state.turns)}, state, self._stored)
        return self.state

    def decide(self, proposal: str, accept: bool) -> Interview:
        """Accept or decline one of the model's proposals."""
        from withme_tui.core.interview.proposals import decided

        state = decided(self.state, proposal, accept, self._surroundings(""))
        return self._record({"op": "decide", "accept": accept}, state, self._stored)

    def share_references(self, consent: bool) -> None:
        """Give or withdraw consent to send what references said. It lasts while this is open."""
        self.workspace.required_model()
        if self.assistant:
            self.assistant.share_references(consent)

    def attach(self, locations: Sequence[str], progress: Progress | None = None) -> Interview:
        """Read references, and ask the person to confirm what they say."""
        from withme_tui.core.references.gather import gather

        return self.act(gather(locations, self.workspace.fetch, progress))

    def undo(self) -> Interview:
        """Take back the last thing the person did."""
        store = self.workspace.store
        events = [] if self._revision is None else store.load(self.state.session_id).events
        own = [index for index, event in enumerate(events) if _is_undoable(event)]
        if self._revision is None or not own:
            raise WithmeError("There is nothing to undo yet.")
        state, revision = replay(events[: own[-1]]), self._revision
        return self._commit(state, lambda: store.truncate(state, own[-1], revision))

    def save_unsent(self, text: str) -> None:
        """Keep a half-typed answer for the next time this interview is opened."""
        if text != self.unsent:
            self._create([])
            self.workspace.store.save_unsent(self.state.session_id, text)
            self.unsent = text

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

    def _take(self, action: Action, progress: Progress | None) -> Interview:
        self.take_help()
        if progress and isinstance(action, Answer | Note) and len(action.text) > _SLOW_TO_READ:
            progress(f"Reading {len(action.text):,} characters…")
        before = self.state
        state = self._next_state(action)
        if state.but(notices=()) == self.state.but(notices=()):
            # An explanation changes nothing, so there is nothing for undo to take back.
            self.state = state
            return state
        if state.phase == "4.5":
            return self._complete(action, state)
        self._record(action_record(action), state, self._stored)
        is_same = before.question and state.question and before.question.text == state.question.text
        return self.state if is_same or isinstance(action, Pick) else self._helped(progress)

    def _locations_in(self, text: str) -> list[str]:
        question = self.state.question
        if not question or question.kind != "references" or self.state.proposed_facts:
            return []
        from withme_tui.core.references.locations import locations_in

        return locations_in(clean(text))

    def _helped(self, progress: Progress | None = None) -> Interview:
        """Before a new question is shown, a draft of the model's may still take its place."""
        if self.assistant:
            self.assistant.wait_for_draft(progress)
            # The person's action is stored already, so it must not seem to have failed.
            with suppress(WithmeError):
                self.take_help(is_shown=False)
        return self.state

    def _next_state(self, action: Action) -> Interview:
        from withme_tui.core.interview.engine import apply

        text = action.text[:MAX_ANSWER_CHARACTERS] if isinstance(action, Answer | Note) else ""
        return apply(self.state, action, self._surroundings(text))

    def _surroundings(self, text: str) -> Surroundings:
        from withme_tui.core.interview.surroundings import Surroundings
        from withme_tui.core.language.words import keywords

        return Surroundings(
            packs=self.workspace.packs,
            now=clock.now(),
            # Seeded by the turn, so that a resumed interview goes on as it would have.
            random=random.Random(f"{self.state.seed}:{len(self.state.turns)}"),
            recall=self.workspace.store.recall(set(keywords(text))),
            likeness=self.workspace.likeness,
        )

    def _complete(self, action: Action, state: Interview) -> Interview:
        """Phase 4.5: read the interview back, and store it whole again if it differs."""
        from withme_tui.core.interview.engine import completed

        state, record = completed(state, clock.now()), action_record(action)
        if self._revision is None or not self._store_differs():
            return self._record(record, state, self._stored)
        notice = "The stored interview differed from the one on screen, so I stored it again."
        return self._record(record, state.telling(notice), None)

    def _store_differs(self) -> bool:
        """A change made in another window is no difference: storing refuses it as stale."""
        try:
            stored = self.workspace.store.load(self.state.session_id, hold=False)
            if stored.revision > (self._revision or 0):
                return False
            return replay(stored.events).model_dump_json() != self._stored.model_dump_json()
        except WithmeError:
            return True

    def _record(self, action: Json, state: Interview, since: Interview | None) -> Interview:
        event = Event(action, outcome_of(since, state))
        uses_text = action["op"] in ("answer", "note")
        if (revision := self._revision) is None:
            self._create([event], state)
        else:
            store = self.workspace.store
            self._commit(
                state, lambda: store.append(state, event, revision, keep_unsent=not uses_text)
            )
        self.unsent = "" if uses_text else self.unsent
        return self.state

    def _create(self, events: list[Event], state: Interview | None = None) -> None:
        """Store a new interview. Two that start in the same millisecond get neighbouring ids."""
        from withme_tui.core.history.faults import IdTaken

        first, state = self._stored, state or self._stored
        while self._revision is None:
            start = Event({"op": _START}, outcome_of(None, first))
            try:
                self._commit(state, partial(self.workspace.store.create, state, [start, *events]))
            except IdTaken:
                later = datetime.fromisoformat(first.session_id) + timedelta(milliseconds=1)
                first, state = (s.but(session_id=clock.timestamp(later)) for s in (first, state))

    def _commit(self, state: Interview, write: Callable[[], int]) -> Interview:
        from withme_tui.core.history.faults import Stale

        was_done = self.state.done
        try:
            self._revision = write()
        except Stale:
            stored = self.workspace.store.load(self.state.session_id)
            self.state = self._stored = replay(stored.events)
            self._revision = stored.revision
            raise WithmeError(
                "This interview was changed in another window, and now shows that change. "
                "Check the question, then try again."
            ) from None
        self.state = self._stored = state
        if self.assistant:
            self.assistant.follow(state)
        if was_done or state.done:
            self.workspace.mirror.refresh()
        return state


def _is_undoable(event: Event) -> bool:
    return event.action["op"] not in (_START, _MODEL)
