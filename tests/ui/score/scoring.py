"""Opening the paste screen in tests, and steps that stay the same when the scorer changes."""

from contextlib import asynccontextmanager

from textual import events

from tests.ui.driving import LARGE, Person
from withme_tui.cli.opening import opened_workspace
from withme_tui.core.dharma.convergence import progress
from withme_tui.core.dharma.evidence import Evidence
from withme_tui.core.dharma.qualities import QUALITIES
from withme_tui.core.dharma.scorer import mean
from withme_tui.core.dharma.step import Step
from withme_tui.core.model.findings import Finding
from withme_tui.ui.app import WithmeApp
from withme_tui.ui.score.screen import ScoreScreen

TEXT = (
    "I'm assuming that one desk takes every call. Keep bookings in a single table.\n\n"
    "A strict lock prevents clashes but slows the desk down. If clashes stay rare, I would drop it."
    " Patients who cannot read texts still need a call."
)
_MOVES = [
    ("mindfulness", "names an assumption", "I'm assuming", "every call."),
    ("nonDuality", "weighs a trade-off", "A strict lock", "desk down."),
    ("emptiness", "says what would change it", "If clashes", "drop it."),
    ("boundlessCare", "names who is affected", "Patients who", "a call."),
]
FINDINGS = (
    Finding(
        requirement="R1",
        statement="S1",
        text="Two desks take calls.",
        verdict="contradicted",
        passage="I'm assuming that one desk takes every call.",
        reason="One says two desks and the other one.",
    ),
    Finding(requirement="R2", statement="S2", text="It runs on an iPad.", verdict="missed"),
    Finding(
        requirement="R3",
        statement="S3",
        text="Bookings never clash.",
        verdict="addressed",
        passage="A strict lock prevents clashes but slows the desk down.",
    ),
)


def evidence(quality, text, first, last, move="makes a move"):
    start, end = text.index(first), text.index(last) + len(last)
    return Evidence(
        quality=quality, move=move, text=text[start:end], start=start, end=end, strength=0.7
    )


def steps(*levels, **last):
    """A step for each mean. `last` overrides fields of the last one."""
    made = []
    for number, level in enumerate(levels, 1):
        scores = {q: level + by for q, by in zip(QUALITIES, (0.1, -0.1, 0.05, -0.05), strict=True)}
        step = Step(
            number=number,
            text=TEXT,
            scores=scores,
            mean=mean(scores),
            certainty=0.4,
            evidence=tuple(evidence(q, TEXT, *ends, move) for q, move, *ends in _MOVES),
            suggestions=("Emptiness: Say how sure you are.", "Cut what adds nothing."),
            feedback=f"Your answer scored {level:.2f}.\n\nTo improve it:\n- Say how sure you are.",
            **progress(levels[:number], 0.02)._asdict(),
        )
        made.append(step)
    return [*made[:-1], made[-1].but(**last)]


def self_scored():
    return steps(
        0.3,
        title="Choose a lock",
        self_scores=dict.fromkeys(QUALITIES, 0.95),
        self_mean=0.95,
        rationale="I covered everything.",
        decision="finalAnswer",
        warnings=("The model wants to stop at 0.30, under the floor of 0.50.",),
    )


class Paster(Person):
    """Someone at the paste screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def wait(self):
        await self.pilot.pause()
        for _ in range(3000):
            if "Scoring…" not in self.sees:
                return
            await self.pilot.pause(0.02)
        raise AssertionError("Scoring never ended.")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    async def score(self, text):
        await self.paste(text)
        await self.press("ctrl+s")

    async def is_shown(self, steps, stopped=""):
        self.app.screen.show_steps(steps, stopped)
        await self.wait()


def score_app(workspace, *given):
    return WithmeApp(workspace, lambda: ScoreScreen(workspace, *given))


@asynccontextmanager
async def pasting(size=LARGE, *given):
    with opened_workspace() as workspace:
        async with score_app(workspace, *given).run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            yield Paster(pilot)
