"""Launch and memory in a real pseudo-terminal, against a bare Textual app."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from time import perf_counter, sleep

import pexpect

from tests.bench.figures import Figure, interleaved, ratio
from tests.owners import Owner
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.store import Store
from withme_tui.core.model.events import replay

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
# An abbreviation brings in the sentence splitter, which plain prose does without.
_HARD_TO_SPLIT = "It needs a list, a search, etc. Nothing fancy."
_OWNERS = 3


class Terminal:
    """A program that has drawn its first screen, with the answer box in it."""

    def __init__(self, arguments, home):
        environment = {**os.environ, "TERM": "xterm-256color", "WITHME_HOME": str(home)}
        self.sent = []
        self.started = perf_counter()
        self._process = pexpect.spawn(
            sys.executable, list(arguments), env=environment, dimensions=_ROWS_AND_COLUMNS
        )
        self._process.delaybeforesend = self._process.delayafterread = None
        self._process.expect_exact("Your answer")
        self.painted = perf_counter()

    def type_a_key(self):
        """The seconds until it is on screen."""
        start = perf_counter()
        self._process.send(_KEY)
        self._process.expect_exact(_KEY.encode())
        return perf_counter() - start

    def send(self, keys):
        self.sent.append(keys)
        self._process.send(keys)
        self.watch()

    def watch(self):
        """Take what is drawn for a moment, so that the program is never held up."""
        self._process.expect(pexpect.TIMEOUT, timeout=0.15)

    def peak_megabytes(self):
        """End the program, and give the most memory that it ever held."""
        self.watch()
        # `getrusage` would count this process too, since a child starts as a copy of it.
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        self.kill()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def kill(self):
        self._process.kill(signal.SIGKILL)
        self._process.wait()
        self._process.close()


def launch_time(arguments, home):
    terminal = Terminal(arguments, home)
    terminal.kill()
    return terminal.painted - terminal.started


def launch(folder):
    bare, plain, with_idea = interleaved(
        ROUNDS,
        lambda: launch_time(BARE, folder),
        lambda: launch_time(WITHME, folder),
        lambda: launch_time((*WITHME, "--idea", Owner(0).idea), folder),
    )
    yield ratio("Launch to first question, against a bare app", plain, bare, 1.5)
    yield ratio("  with --idea, which is also a first turn", with_idea, bare, None)
    bare, ours = interleaved(5, *(lambda a=a: _slowest_key(a, folder) for a in (BARE, WITHME)))
    detail = f"{bare * 1000:.0f} ms in the bare app"
    yield Figure("  slowest of the first 20 keys", ours * 1000, None, " ms", detail)


def memory(folder):
    peaks = []
    for number in range(_OWNERS):
        interview = _whole_interview(Owner(number), folder / f"owner{number}")
        peaks.append(interview.peak_megabytes())
    ours = max(peaks)
    for name, keys, limit in (
        ("Peak memory in an interview, against a bare app", [], 2),
        ("  against a bare app with the same keys typed", interview.sent, None),
    ):
        terminal = Terminal(BARE, folder)
        for burst in keys:
            terminal.send(burst)
        bare = terminal.peak_megabytes()
        yield Figure(name, ours / bare, limit, "×", f"{ours:.1f} MB against {bare:.1f} MB")


def _slowest_key(arguments, home):
    """Typing starts at once, while withme is still loading its engine."""
    terminal, delays = Terminal(arguments, home), []
    for _ in range(20):
        delays.append(terminal.type_a_key())
        sleep(0.03)
    terminal.kill()
    return max(delays)


def _whole_interview(owner, home):
    """A terminal that has been through every question and shows the closing summary."""
    terminal = Terminal(WITHME, home)
    terminal.send(f"\r{owner.idea} {_HARD_TO_SPLIT}\r")
    store, answered = Store(home), None
    while True:
        terminal.watch()
        state = _latest(store)
        if state and state.done:
            store.close()
            terminal.watch()
            return terminal
        if state and state.live and state != answered:
            request, answered = owner.reply(state.question.kind), state
            terminal.send(f"{request.get('text') or request['choice']}\r")


def _latest(store):
    with suppress(WithmeError):
        return replay(store.load(store.resolve("last")).events)
    return None
