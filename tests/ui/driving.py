"""Running the screens without a terminal, and reading what they show."""

import asyncio
import functools
import threading
from contextlib import asynccontextmanager

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.questions import Question
from withme_tui.core.scoring.reward import reward, target_dimension
from withme_tui.ui.app import WithmeApp
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.interview.screen import InterviewScreen

SMALL, LARGE = (80, 24), (140, 45)


class FakeSession:
    """Records what it is sent, and moves to the states it is given."""

    def __init__(self, state, *later, unsent=""):
        self.state, self.unsent, self.workspace = state, unsent, Workspace()
        self.later = list(later)
        self.actions = []
        self.refusal = ""
        self.can_unmask = self.is_waiting = False
        self.disk_is_free = threading.Event()
        self.disk_is_free.set()

    def act(self, action, progress=None):
        if self.is_waiting:
            progress("Waiting for the model")
        self.disk_is_free.wait(30)
        if self.refusal:
            raise WithmeError(self.refusal)
        self.actions.append(action)
        self.state = self.later.pop(0) if self.later else self.state
        return self.state

    def stop_waiting(self):
        if self.is_waiting:
            self.is_waiting = False
            self.disk_is_free.set()

    def unmask(self):
        self.can_unmask = False
        return self.act("unmask")

    def undo(self):
        return self.act("undo")

    def attach(self, locations, progress):
        progress(f"Reading {locations[0]}")
        return self.act(tuple(locations))

    def save_unsent(self, text):
        self.unsent = text

    def score_question(self, text):
        scored = reward(text, self.state.uncertainties)
        return Question(text=text, kind="probe", dimension=target_dimension(text), reward=scored)

    def enlist(self, *_, **__):
        self.assistant = None

    def take_help(self):
        return self.state

    def warm_up(self):
        pass


def app_for(session, references=(), idea=""):
    runner = Runner(session)
    return WithmeApp(session.workspace, lambda: InterviewScreen(runner, references, idea))


class Person:
    """Someone at the keyboard. Each step waits until the screen has caught up."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.runner = self.app.screen_stack[0].runner

    @property
    def sees(self):
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text.rstrip() for strip in strips)

    @property
    def box(self):
        return self.app.screen.query_one("TextBox").text

    async def wait(self):
        await self.pilot.pause()
        idle = threading.Event()
        self.runner.run(lambda session: idle.set())
        await asyncio.to_thread(idle.wait, 30)
        await self.pilot.pause()

    async def until(self, text):
        for _ in range(500):
            if text in self.sees:
                return
            await self.pilot.pause(0.02)
        raise AssertionError(f"{text!r} never appeared in:\n{self.sees}")

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.wait()

    async def write(self, text):
        self.app.focused.insert(text)
        await self.wait()

    async def say(self, text):
        await self.write(text)
        await self.press("enter")

    async def click(self, text, times=1):
        """Click the lowest place where `text` is shown."""
        rows = self.sees.split("\n")
        y = max(y for y, row in enumerate(rows) if text in row)
        await self.pilot.click(offset=(rows[y].index(text), y), times=times)
        await self.wait()


@asynccontextmanager
async def opened(session, size=LARGE, references=(), idea=""):
    async with app_for(session, references, idea).run_test(size=size, notifications=True) as pilot:
        person = Person(pilot)
        if getattr(session, "disk_is_free", None) is None or session.disk_is_free.is_set():
            await person.wait()
        yield person
    person.runner.close()


def in_event_loop(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run
