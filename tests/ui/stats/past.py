"""A fixed history, and someone to look through it. No pack or clock has a say in it."""

from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from tests.core.history.interviews import Driver
from tests.ui.driving import LARGE, Person
from withme_tui.core.clock import timestamp
from withme_tui.core.dharma.qualities import QUALITIES
from withme_tui.core.history.runs import PastRun, PastStep, save_run
from withme_tui.core.model.turns import Trait
from withme_tui.ui.app import WithmeApp
from withme_tui.ui.stats.screen import StatsScreen

_FIRST = datetime(2026, 3, 2, 10, 30, tzinfo=UTC)
_IDEAS = ["Garden rota", "Clinic booking", "Photo sorter", "Invoice chaser", "Tenant bot"]
_ASKED = {
    "purpose": "What problem should this solve?",
    "data": "What information must it keep?",
    "behavior": "Can you give an example of a busy day?",
    "constraints": "Which devices must it run on?",
    "quality": "How will you know that it works?",
}


def interview(store, title, day=0, turns=5, said="", finished=True, **fields):
    """Turn n brings the nth dimension down, and the mean of dharma up to n tenths."""
    driver = Driver(store, timestamp(_FIRST + timedelta(days=day)), title)
    for number, (dimension, asked) in enumerate(list(_ASKED.items())[:turns], 1):
        driver.answer(
            said or f"What {title} needs for its {dimension}.",
            dimension,
            to=(0.2, 0.5, 0.3)[(day + number) % 3],
            asked=asked,
            dharma=(*driver.state.dharma, number / 10),
            dharma_scores=dict.fromkeys(QUALITIES, number / 10),
            **fields,
        )
    return driver.finish() if finished else driver


def trait(text, turn=2):
    return Trait(kind="value", text=text, quotation=f"Because {text}", confidence=0.8, turn=turn)


def dharma_run(store, day, means, own=None):
    """With scores of its `own`, a model goes on until the last step and then stops."""
    steps = [
        PastStep(
            scores=dict.fromkeys(QUALITIES, mean),
            mean=mean,
            certainty=0.5,
            self_mean=own,
            self_scores=own and dict.fromkeys(QUALITIES, own),
            decision=own and ("finalAnswer" if mean == means[-1] else "continue"),
        )
        for mean in means
    ]
    started = timestamp(_FIRST + timedelta(days=day))
    fields = {"source": "ask", "stop_reason": "model"} if own else {"source": "score"}
    save_run(store, PastRun(id=started, started_at=started, settings={}, steps=steps, **fields))


def fill(store):
    for index, day in enumerate([0, 2, 8, 9, 11, 23, 30, 31]):
        interview(store, _IDEAS[index % len(_IDEAS)], day, turns=5 - index % 3)
    traits = (trait("nobody should wait"),)
    interview(store, "Choir planner", day=32, turns=3, finished=False, traits=traits)
    dharma_run(store, 1, [0.3, 0.5, 0.7])
    dharma_run(store, 2, [0.2, 0.3], own=0.75)


class Visitor(Person):
    """Waits for the store's workers, apart from those that are waiting for a dialog."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def wait(self):
        await self.pilot.pause()
        while any(not worker.is_finished for worker in self.app.workers):
            if self.app.screen.is_modal:
                break
            await self.pilot.pause(0.01)
        await self.pilot.pause()


def stats_app(workspace):
    return WithmeApp(workspace, lambda: StatsScreen(workspace))


@asynccontextmanager
async def visiting(workspace, size=LARGE):
    async with stats_app(workspace).run_test(size=size, notifications=True) as pilot:
        visitor = Visitor(pilot)
        await visitor.wait()
        yield visitor
