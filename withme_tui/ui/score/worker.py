"""The work behind the paste screen, done off the keyboard's thread and reported in messages."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from textual.message import Message

from withme_tui.core.app.answers import Scored
from withme_tui.core.app.judging import Judging
from withme_tui.core.app.run import Run
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.assist.chat import Cancelled
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.findings import Verdict
from withme_tui.core.model.interview import Interview
from withme_tui.ui.interview.runner import Crash


class Opening(NamedTuple):
    """What the command line has asked for."""

    answers: Sequence[Scored] = ()
    offline: bool = False
    send_references: bool = False


@dataclass
class Added(Message):
    """The run after a paste was added to it."""

    steps: Sequence[Step]
    stopped: str
    notices: list[str]


@dataclass
class Revised(Message):
    """The run after the model or the person gave verdicts."""

    run: Run
    steps: Sequence[Step]
    stopped: str


@dataclass
class Refused(Message):
    """A paste that could not be scored, and why."""

    answer: str
    error: str


@dataclass
class Busy(Message):
    """What is taking time. Empty when nothing is."""

    doing: str


class Worker:
    """One thread changes the run, in order. Another waits for the model, so no key has to."""

    def __init__(
        self, workspace: Workspace, opening: Opening, post: Callable[[Message], object]
    ) -> None:
        self.run = Run(workspace)
        self._workspace, self._opening, self._post = workspace, opening, post
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="score")
        self._model_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="verdicts")
        self._asking: list[Judging] = []
        self._closed = threading.Event()

    @property
    def judge(self) -> str:
        """Where a plan is sent for its verdicts, if anywhere."""
        model = None if self._opening.offline else self._workspace.model
        return model.place if model else ""

    def add(self, answer: str | Sequence[Scored]) -> None:
        run = self.run
        self._submit(self._thread, lambda: self._add(run, answer))

    def settle(self, index: int, requirement: str, verdict: Verdict) -> None:
        run = self.run
        self._revise(run, lambda: run.settle(requirement, verdict, index))

    def start_again(self, against: Interview | None) -> None:
        self._hang_up()
        self._thread.submit(self.run.end)
        self.run = Run(self._workspace, against)

    def close(self) -> None:
        self._closed.set()
        self._thread.submit(self._hang_up).result()
        self._model_thread.shutdown()
        self._thread.submit(self.run.end)
        self._thread.shutdown()

    def _add(self, run: Run, answer: str | Sequence[Scored]) -> None:
        try:
            if isinstance(answer, str):
                added = run.add(answer, self._watch)
            else:
                added = run.add_scored(answer, self._watch)
        except WithmeError as error:
            self._post(Refused(answer if isinstance(answer, str) else "", str(error)))
            return
        self._post(Added(tuple(run.steps), run.stop_sentence, self._workspace.take_notices()))
        for step in added:
            if step.comparison and self.judge:
                self._ask(run, step)
        self._say_who_is_asked()

    def _watch(self, done: int, total: int) -> None:
        if self._closed.is_set():
            raise Cancelled
        if done:
            self._post(Busy(f"Checking… {done / total:.0%}"))

    def _ask(self, run: Run, step: Step) -> None:
        judging = Judging(self._workspace, run, self._opening.send_references)
        self._asking.append(judging)

        def wait() -> None:
            try:
                outcome = judging.ask(step)
                self._revise(run, lambda: judging.take(step, outcome))
            finally:
                self._asking.remove(judging)
                self._say_who_is_asked()

        self._submit(self._model_thread, wait)

    def _say_who_is_asked(self) -> None:
        self._post(Busy("Waiting for your model's verdicts…" if self._asking else ""))

    def _hang_up(self) -> None:
        for judging in tuple(self._asking):
            judging.cancel()

    def _revise(self, run: Run, change: Callable[[], None]) -> None:
        def revise() -> None:
            change()
            self._post(Revised(run, tuple(run.steps), run.stop_sentence))

        self._submit(self._thread, revise)

    def _submit(self, thread: ThreadPoolExecutor, job: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                with suppress(Cancelled):
                    job()
            except Exception as error:
                self._post(Crash(error))

        thread.submit(guarded)
