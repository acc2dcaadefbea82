"""Launch and memory in a real pseudo-terminal, against a bare Textual app."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from time import perf_counter, sleep

import pexpect

from evaluation.speed.figures import Figure, interleaved, ratio
from evaluation.speed.people import reply
from evaluation.speed.subjects import with_encoder
from tests.owners import Owner
from withme_tui.core.app.stages import stage_of
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.store import Store
from withme_tui.core.model.events import replay
from withme_tui.core.model.interview import Interview

BARE_APP = """
from textual.app import App
from textual.widgets import TextArea

class Bare(App):
    def compose(self):
        yield TextArea("> Your answer")

Bare().run()
"""
BARE, WITHME = ("-c", BARE_APP), ("-m", "withme_tui")
ROUNDS = 11
_ROWS_AND_COLUMNS = (40, 120)
_KEY = "§"
_OWNERS = 3
_LONGEST_INTERVIEW_SECONDS = 180


class Terminal:
    """A program that has drawn its first screen, with the answer box in it."""

    def __init__(self, arguments: Sequence[str], home: Path, **environment: str) -> None:
        ours = {"TERM": "xterm-256color", "WITHME_HOME": str(home), **environment}
        self.started = perf_counter()
        self._process = pexpect.spawn(
            sys.executable, list(arguments), env=os.environ | ours, dimensions=_ROWS_AND_COLUMNS
        )
        self._process.delaybeforesend = self._process.delayafterread = None
        self.launch_seconds = self.seconds_until("Your answer")

    def seconds_until(self, text: str) -> float:
        """From the start of the process until this is drawn."""
        self._process.expect_exact(text.encode())
        return perf_counter() - self.started

    def type_a_key(self) -> float:
        """The seconds until it is on screen."""
        sent = perf_counter() - self.started
        self._process.send(_KEY)
        return self.seconds_until(_KEY) - sent

    def send(self, keys: str = "") -> None:
        """Type, and take what is drawn for a moment, so that the program is never held up."""
        self._process.send(keys)
        self._process.expect(pexpect.TIMEOUT, timeout=0.15)

    def peak_megabytes(self) -> float:
        """The most memory that it ever held."""
        self.send()
        # `getrusage` would count this process too, since a child starts as a copy of it.
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def close(self) -> None:
        self._process.kill(signal.SIGKILL)
        self._process.wait()
        self._process.close()


def launch_time(arguments: Sequence[str], home: Path, **environment: str) -> float:
    with closing(Terminal(arguments, home, **environment)) as terminal:
        return terminal.launch_seconds


def launch(folder: Path) -> Iterator[Figure]:
    idea, encoder = (*WITHME, "--idea", Owner(0).idea), with_encoder()
    trials = {
        "Launch to the first frame, against a bare app": partial(launch_time, WITHME, folder),
        "  with --idea": partial(launch_time, idea, folder),
        "  with the encoder": partial(launch_time, WITHME, folder, **encoder),
        "  with both": partial(launch_time, idea, folder, **encoder),
    }
    bare, *ours = interleaved(ROUNDS, partial(launch_time, BARE, folder), *trials.values())
    for name, seconds in zip(trials, ours, strict=True):
        yield ratio(name, seconds, bare, 1.6)
    (asked,) = interleaved(3, partial(_first_question, idea, folder, **encoder))
    yield ratio("  with both, until the first question is asked", asked, bare, None)
    ours = interleaved(5, *(partial(_first_key, a, folder, **encoder) for a in (WITHME, BARE)))
    yield ratio("  until a key typed at the first frame is shown", ours[0], ours[1], None)
    keys = interleaved(5, *(partial(_slowest_key, a, folder, **encoder) for a in (WITHME, BARE)))
    yield ratio("  slowest of the next 20 keys", keys[0], keys[1], None)


def memory(folder: Path) -> Iterator[Figure]:
    with closing(Terminal(BARE, folder)) as terminal:
        bare = terminal.peak_megabytes()
    without = max(_peak(Owner(n), folder / f"owner{n}") for n in range(_OWNERS))
    for name, ours, limit in (
        ("Peak memory in an interview, against a bare app", without, 2.5),
        ("  with the encoder", _peak(Owner(0), folder / "encoder", **with_encoder()), None),
    ):
        yield Figure(name, ours / bare, limit, "×", f"{ours:.1f} MB against {bare:.1f} MB")


def _first_question(arguments: Sequence[str], home: Path, **environment: str) -> float:
    with closing(Terminal(arguments, home, **environment)) as terminal:
        return terminal.seconds_until("Question 1 of")


def _first_key(arguments: Sequence[str], home: Path, **environment: str) -> float:
    with closing(Terminal(arguments, home, **environment)) as terminal:
        return terminal.launch_seconds + terminal.type_a_key()


def _slowest_key(arguments: Sequence[str], home: Path, **environment: str) -> float:
    """Typing starts at once, while withme is still loading its engine."""
    delays = []
    with closing(Terminal(arguments, home, **environment)) as terminal:
        terminal.type_a_key()
        for _ in range(20):
            delays.append(terminal.type_a_key())
            sleep(0.03)
    return max(delays)


def _peak(owner: Owner, home: Path, **environment: str) -> float:
    """After every question and the read-back, with the finished spec on screen."""
    arguments, answered = (*WITHME, "--idea", owner.idea), None
    with (
        closing(Terminal(arguments, home, **environment)) as terminal,
        closing(Store(home)) as store,
    ):
        while not ((state := _latest(store)) and state.done):
            assert perf_counter() - terminal.started < _LONGEST_INTERVIEW_SECONDS, state
            terminal.send()
            if state and stage_of(state) == "read_back":
                terminal.send("y")
            elif state and state.question and state.live and state != answered:
                request, answered = reply(owner, state.question.kind, state.question.choices), state
                terminal.send(f"{request.get('text') or request['choice']}\r")
        terminal.send()
        return terminal.peak_megabytes()


def _latest(store: Store) -> Interview | None:
    with suppress(WithmeError):
        return replay(store.load(store.resolve("last")).events)
    return None
