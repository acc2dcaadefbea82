"""The model's side of one interview, worked in the background.

Its thread only reads immutable states and leaves contributions to be taken. The session takes
them on its own thread, so the two never share anything that changes.
"""

import threading
import time
from collections.abc import Callable
from typing import Literal, NamedTuple

from withme_tui.core.assist.chat import Cancel, Cancelled, Model, ModelError, Reply, Request
from withme_tui.core.assist.contributions import Contribution
from withme_tui.core.assist.jobs import Job, Reading, jobs_for, wants_draft
from withme_tui.core.assist.privacy import withheld
from withme_tui.core.model.interview import Interview
from withme_tui.core.packs.library import PackLibrary
from withme_tui.core.settings import LlmSettings

# Turns that follow one another faster than this are not worth a request each.
QUIET_SECONDS = 0.1
FIRST_PAUSE, LONGEST_PAUSE = 20.0, 600.0

Activity = Literal["idle", "sending", "paused", "off"]


class Status(NamedTuple):
    """What a front end shows about the model."""

    place: str
    activity: Activity
    withheld: int
    """Statements from references that wait for consent."""
    shares_references: bool


class _Done(NamedTuple):
    job: Job
    basis: Interview
    contribution: Contribution


class Assistant:
    """`tell` gets each notice, and `on_news` a call when the status or the inbox has changed."""

    def __init__(
        self,
        model: Model,
        settings: LlmSettings,
        packs: PackLibrary,
        tell: Callable[[str], None],
        on_news: Callable[[], object],
    ) -> None:
        self._model, self._settings, self._packs = model, settings, packs
        self._tell, self._on_news = tell, on_news
        self._changed = threading.Condition()
        self._state: Interview | None = None
        self._consent = settings.send_references
        self._activity: Activity = "idle"
        self._start_at: float | None = None
        """When to look for work next, or None until the interview moves."""
        self._tried: set[tuple[int, str]] = set()
        self._finished: set[tuple[int, str]] = set()
        self._read: set[Reading] = set()
        self._inbox: list[_Done] = []
        self._cancel = Cancel()
        self._paused_until, self._failures = 0.0, 0
        self._told: set[str] = set()
        # A daemon, so that a server which never answers cannot hold up quitting.
        threading.Thread(target=self._work, name="model", daemon=True).start()

    @property
    def status(self) -> Status:
        waiting = withheld(self._state, self._consent) if self._state else 0
        return Status(self._model.place, self._activity, waiting, self._consent)

    @property
    def is_active(self) -> bool:
        """Whether text is going out, or is about to."""
        return self._start_at is not None

    def follow(self, state: Interview) -> None:
        """Take note of where the interview stands. This never waits for the model."""
        with self._changed:
            if self._state and not _builds_on(state, self._state):
                self._start_afresh()
                said = {(statement.id, statement.text) for statement in state.live}
                self._read = {reading for reading in self._read if reading[1:] in said}
            self._state = state
            if state.done:
                self._cancel()
            self._wake(QUIET_SECONDS)

    def share_references(self, consent: bool) -> None:
        with self._changed:
            if consent != self._consent:
                self._consent = consent
                self._start_afresh()
                self._wake(0)
        self._on_news()

    def wait_for_draft(self, progress: Callable[[str], None] | None = None) -> None:
        """Give the model the seconds that the `wait` setting allows it for the coming question."""
        with self._changed:
            state = self._state
            if not (self._settings.wait and state and state.question and wants_draft(state)):
                return
            key = (len(state.turns), state.question.facet)
            self._wake(0)
            if progress and self.is_active and key not in self._finished:
                progress(f"Waiting up to {self._settings.wait:g} s for the model…")
            self._changed.wait_for(
                lambda: key in self._finished or self._start_at is None, self._settings.wait
            )

    def take(self, state: Interview) -> list[Contribution]:
        """The work for this turn. That for a later one is kept, and the rest is dropped."""
        with self._changed:
            sound = [done for done in self._inbox if _builds_on(state, done.basis)]
            self._inbox = [done for done in sound if done.job.turn > len(state.turns)]
            due = [done for done in sound if done.job.turn == len(state.turns)]
            self._read.update(*(done.job.covers for done in due))
        return [done.contribution for done in due]

    def close(self) -> None:
        with self._changed:
            self._on_news = lambda: None
            self._activity, self._start_at = "off", None
            self._cancel()
            self._changed.notify_all()

    def _wake(self, delay: float) -> None:
        now = time.monotonic()
        if self._activity != "off" and now >= self._paused_until:
            self._start_at = now + delay
            self._changed.notify_all()

    def _start_afresh(self) -> None:
        """After an undo, an edit or a change of consent, work in hand rests on the wrong words."""
        self._cancel()
        self._inbox, self._tried, self._finished = [], set(), set()

    def _work(self) -> None:
        while state := self._next_state():
            try:
                self._step(state)
            except Cancelled:
                continue
            except ModelError as error:
                self._fail(error)
            except Exception as error:
                # The model is optional, so not even a bug in its help may end an interview.
                self._fail(ModelError(f"Unexpected {type(error).__name__}.", "settings"))

    def _next_state(self) -> Interview | None:
        with self._changed:
            while self._activity != "off":
                left = None if self._start_at is None else self._start_at - time.monotonic()
                if left is not None and left <= 0:
                    self._cancel = Cancel()
                    return self._state
                self._changed.wait(left)
        return None

    def _step(self, state: Interview) -> None:
        """Do the most pressing job, or go idle."""
        cancel, started_for = self._cancel, self._start_at
        jobs = jobs_for(state, self._consent, self._read, self._packs)
        job = next((job for job in jobs if (job.turn, job.subject) not in self._tried), None)
        with self._changed:
            cancel.check()
            if self._state is not state or self._start_at != started_for:
                return
            if job is None:
                self._rest("paused" if self._failures else "idle")
            else:
                self._activity = "sending"
                self._tried.add((job.turn, job.subject))
        self._on_news()
        if job:
            self._run(job, state, cancel)

    def _run(self, job: Job, basis: Interview, cancel: Cancel) -> None:
        def check_wanted(_: Reply | None = None) -> None:
            # A silent request is left to time out, so that a stall is noticed and reported.
            if self._state and not _is_wanted(job, self._state):
                self._tried.discard((job.turn, job.subject))
                raise Cancelled

        def ask(request: Request) -> Reply:
            check_wanted()
            return self._model.reply(request, cancel, check_wanted)

        contribution = job.run(ask)
        with self._changed:
            cancel.check()
            self._failures = 0
            self._inbox.append(_Done(job, basis, contribution))
            self._finished.add((job.turn, job.subject))
            self._changed.notify_all()
        self._on_news()

    def _fail(self, error: ModelError) -> None:
        with self._changed:
            if self._activity == "off":
                return
            if error.fault == "settings" or not (self._failures or str(error) in self._told):
                self._tell(f"{error} The interview goes on without the model.")
                self._told.add(str(error))
            pause = min(FIRST_PAUSE * 2 ** min(self._failures, 10), LONGEST_PAUSE)
            self._paused_until = time.monotonic() + (error.retry_after or pause)
            self._failures += 1
            self._rest("off" if error.fault == "settings" else "paused")
        self._on_news()

    def _rest(self, activity: Activity) -> None:
        self._activity, self._start_at = activity, None
        self._changed.notify_all()


def _builds_on(state: Interview, earlier: Interview) -> bool:
    """Whether everything said by then still stands."""
    live = {statement.id: statement.text for statement in state.live}
    return state.turns[: len(earlier.turns)] == earlier.turns and all(
        live.get(statement.id) == statement.text for statement in earlier.live
    )


def _is_wanted(job: Job, state: Interview) -> bool:
    if job.turn != len(state.turns):
        return job.turn > len(state.turns)
    return bool(job.covers) or bool(state.question and state.question.facet == job.subject)
