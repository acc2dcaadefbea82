"""The model's side of one interview: one request at a time, in the background.

Its thread only reads immutable states and leaves advice to be taken. The session takes it on its
own thread, so the two never share anything that changes.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from withme_tui.core.assist import prompts
from withme_tui.core.assist.advice import Advice, advice_in, distrusted, recommendation_in
from withme_tui.core.assist.briefing import suspected
from withme_tui.core.assist.chat import Cancel, Cancelled, Model, ModelError, Request, object_in
from withme_tui.core.assist.leading import is_replaceable
from withme_tui.core.assist.privacy import shareable, withheld
from withme_tui.core.frozen import Json
from withme_tui.core.model.interview import Interview
from withme_tui.core.settings import LlmSettings

FIRST_PAUSE, LONGEST_PAUSE = 20.0, 600.0
_STATEMENTS_AT_ONCE = 10
_REVIEW_WAITS = 3
_MOST_UNSOUND, _LONGEST_MEMORY = 2, 4

Activity = Literal["idle", "sending", "paused", "off"]


class Status(NamedTuple):
    """What a front end shows about the model."""

    place: str
    activity: Activity
    withheld: int
    """Statements from references that wait for consent."""
    shares_references: bool


@dataclass
class _Flight:
    """One request."""

    basis: Interview
    seen: Interview
    request: Request
    task: Literal["turn", "review", "recommendation"]
    fresh: frozenset[str] = frozenset()
    cancel: Cancel = field(default_factory=Cancel)
    started: float = field(default_factory=time.monotonic)
    is_speaking: bool = False
    data: Json | None = None


class Assistant:
    """`tell` gets each notice, and `on_news` a call when the status or the inbox has changed."""

    def __init__(
        self,
        model: Model,
        settings: LlmSettings,
        tell: Callable[[str], None],
        on_news: Callable[[], object],
    ) -> None:
        self._model, self._settings = model, settings
        self._tell, self._on_news = tell, on_news
        self._changed = threading.Condition()
        self._state: Interview | None = None
        self._consent = settings.send_references
        self._flight: _Flight | None = None
        self._inbox: list[Advice] = []
        self._read: set[str] = set()
        self._reviewed: set[int | None] = set()
        self._paused_until, self._failures, self._unsound = 0.0, 0, 0
        self._is_off = self._is_slow = False
        self._told: set[str] = set()
        self.is_waiting = False

    @property
    def status(self) -> Status:
        held = withheld(self._state, self._consent) if self._state else 0
        resting: Activity = "off" if self._is_off else "paused" if self._failures else "idle"
        activity = "sending" if self._flight else resting
        return Status(self._model.place, activity, held, self._consent)

    def follow(self, state: Interview) -> None:
        """Take note of where the interview stands, and drop work that no longer fits it."""
        with self._changed:
            if self._state and len(state.turns) < len(self._state.turns):
                self._read &= {statement.id for statement in state.statements}
                self._reviewed.clear()
            self._state = state
            self._inbox = [advice for advice in self._inbox if _builds_on(state, advice.basis)]
            if self._flight and (state.done or not _builds_on(state, self._flight.basis)):
                self._hang_up()

    def consult(self, state: Interview, progress: Callable[[float], None] | None = None) -> None:
        """Send this turn's request. With `progress`, wait for it unless it has been slow."""
        with self._changed:
            if self._is_off or time.monotonic() < self._paused_until:
                return
            if (old := self._flight) and time.monotonic() - old.started > self._settings.wait:
                self._is_slow = True
            waits = (
                bool(self._settings.wait) and not self._is_slow and self._unsound < _MOST_UNSOUND
            )
            # A silent request is left to time out, so that a stall is noticed and reported.
            if old and not (waits or (old.is_speaking and old.task == "turn")):
                return
            if not (flight := self._request_for(state, waits)):
                return
            self._launch(flight)
        seconds = self._settings.wait * (_REVIEW_WAITS if flight.task == "review" else 1)
        if waits and progress and not self._wait(flight, seconds, progress):
            with self._changed:
                self._is_slow = True
                self._say_once(
                    f"The model sent no reply in {seconds:g} s (llm.wait). "
                    "The interview goes on without waiting for it.",
                    "slow",
                )

    def recommendation(
        self, state: Interview, progress: Callable[[float], None]
    ) -> tuple[str, str]:
        """The model's answer to the question on screen, and its reason. Empty when it has none."""
        seen = shareable(state, self._consent)
        with self._changed:
            is_resting = self._is_off or time.monotonic() < self._paused_until
            if is_resting or not (seen.question and seen.question.text):
                return "", ""
            flight = _Flight(
                state, seen, prompts.recommendation(seen, seen.question.text), "recommendation"
            )
            self._launch(flight)
        # The person has asked for it, so it is worth more than the usual wait.
        self._wait(flight, max(self._settings.wait, self._settings.timeout), progress)
        return recommendation_in(flight.data or {})

    def take(self) -> list[Advice]:
        with self._changed:
            taken, self._inbox = self._inbox, []
        return taken

    def stop_waiting(self) -> None:
        """Let the offline question be asked now. Any thread may call this."""
        with self._changed:
            self.is_waiting = False
            self._changed.notify_all()

    def share_references(self, consent: bool) -> None:
        with self._changed:
            if self._consent and not consent:
                self._hang_up()
            self._consent = consent
        self._on_news()

    def close(self) -> None:
        with self._changed:
            self._on_news, self._is_off = lambda: None, True
            self._hang_up()

    def _request_for(self, state: Interview, waits: bool) -> _Flight | None:
        question = state.question
        if question is None or state.done:
            return None
        is_ending = question.kind == "validation" or (
            question.check == "anything_missed" and not waits
        )
        # A false conflict can be headed off only before it is shown.
        may_lead = is_replaceable(state) or (waits and bool(suspected(state)))
        if not (is_ending or may_lead or question.check == "anything_missed"):
            return None
        seen = shareable(state, self._consent)
        if is_ending and seen.live and state.deepened_at not in self._reviewed:
            everything = frozenset(statement.id for statement in seen.live)
            return _Flight(state, seen, prompts.review(seen), "review", everything)
        known = self._read.union(*(proposal.statements for proposal in state.proposals))
        fresh = [s for s in seen.live if s.id not in known and s.author == "person"]
        fresh = fresh[-_STATEMENTS_AT_ONCE:]
        wants_question = may_lead and all(d.author != "model" for d in state.drafts)
        if not seen.live or not (fresh or wants_question):
            return None
        request = prompts.turn(seen, fresh, may_lead)
        return _Flight(state, seen, request, "turn", frozenset(s.id for s in fresh))

    def _launch(self, flight: _Flight) -> None:
        self._hang_up()
        self._flight = flight
        # A daemon, so that a server which never answers cannot hold up quitting.
        threading.Thread(target=self._fly, args=(flight,), name="model", daemon=True).start()
        self._on_news()

    def _hang_up(self) -> None:
        if self._flight:
            self._flight.cancel()
        self._flight = None
        self._changed.notify_all()

    def _wait(self, flight: _Flight, seconds: float, progress: Callable[[float], None]) -> bool:
        """False when the time ran out."""
        self.is_waiting = True
        try:
            progress(seconds)
            with self._changed:
                return self._changed.wait_for(
                    lambda: self._flight is not flight or not self.is_waiting, seconds
                )
        finally:
            self.is_waiting = False

    def _fly(self, flight: _Flight) -> None:
        try:
            reply = self._model.reply(
                flight.request, flight.cancel, lambda _: setattr(flight, "is_speaking", True)
            )
            # A reply that rambled past its limit offers nothing, but the server is not at fault.
            flight.data = {} if reply.truncated else object_in(reply.text)
            self._land(flight, advice_in(flight.data, flight.basis, flight.seen))
        except Cancelled:
            return
        except ModelError as error:
            self._fail(flight, error)
        except Exception as error:
            # The model is optional, so not even a bug in its help may end an interview.
            self._fail(flight, ModelError(f"Unexpected {type(error).__name__}.", "settings"))
        self._on_news()

    def _land(self, flight: _Flight, advice: Advice) -> None:
        with self._changed:
            if self._flight is not flight:
                return
            self._failures = 0
            if flight.task != "recommendation":
                self._is_slow &= time.monotonic() - flight.started > self._settings.wait
                change = -1 if advice.is_sound else 1
                self._unsound = min(max(self._unsound + change, 0), _LONGEST_MEMORY)
                # A weak model makes sense now and then by chance.
                advice = distrusted(advice) if self._unsound else advice
                self._read |= flight.fresh
                self._inbox.append(advice._replace(is_review=flight.task == "review"))
            if flight.task == "review":
                self._reviewed.add(flight.basis.deepened_at)
            self._flight = None
            self._changed.notify_all()

    def _fail(self, flight: _Flight, error: ModelError) -> None:
        with self._changed:
            if self._flight is not flight:
                return
            # A silence that has cost a wait has been reported, and an outage is reported once.
            is_known = self._failures or (self._is_slow and "slow" in self._told)
            if error.fault == "settings" or not is_known:
                self._say_once(f"{error} The interview goes on without the model.", str(error))
            pause = min(FIRST_PAUSE * 2 ** min(self._failures, 10), LONGEST_PAUSE)
            self._paused_until = time.monotonic() + (error.retry_after or pause)
            self._failures += 1
            # It is tried again in the background, and waited for once it has answered.
            self._is_slow, self._is_off = True, error.fault == "settings"
            self._flight = None
            self._changed.notify_all()

    def _say_once(self, notice: str, cause: str) -> None:
        if cause not in self._told:
            self._told.add(cause)
            self._tell(notice)


def _builds_on(state: Interview, earlier: Interview) -> bool:
    """Whether the turns up to then still stand, and no statement has been reworded since."""
    same_words = zip(earlier.statements, state.statements, strict=False)
    return len(state.turns) >= len(earlier.turns) and all(
        old.text == new.text for old, new in same_words
    )
