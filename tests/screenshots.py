"""`make screenshots`: assets/*.svg and docs/example-spec.md, from a real interview."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from tests.clinic import IDEA, Owner
from tests.ui.driving import LARGE, opened
from tests.ui.score.picture import photograph_score
from tests.ui.stats.picture import photograph_stats
from withme_tui.core.app.exporting import text_of
from withme_tui.core.app.session import Session
from withme_tui.core.app.stages import stage_of
from withme_tui.core.app.workspace import Workspace

ASSETS = Path(__file__).parents[1] / "assets"
EXAMPLE = ASSETS.parent / "docs" / "example-spec.md"
PICTURED_AFTER = 6
_RIVALS = 3


def save(person, name):
    # Rich's font comes from the web, which an <img> may not reach. These are on most systems,
    # and at this size they fill Rich's cells exactly.
    svg = re.sub(r"@font-face \{.*?\}", "", person.app.export_screenshot(), flags=re.DOTALL)
    svg = svg.replace("Fira Code", "Menlo, DejaVu Sans Mono, Consolas")
    svg = svg.replace("font-size: 20px", "font-size: 20.26px")
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (ASSETS / f"{name}.svg").write_text(re.sub(r"terminal-\d+", "withme", svg), "utf-8")


def rewards(state):
    return {round(draft.reward.total_reward, 2) for draft in state.drafts[:_RIVALS]}


async def photograph(workspace):
    session, owner = Session.start(workspace, idea=IDEA, seed=1), Owner()
    async with opened(session, LARGE) as person:
        # The picture waits for a question whose rivals score differently.
        while len(session.state.turns) < PICTURED_AFTER or len(rewards(session.state)) < _RIVALS:
            await person.say(owner.answer(session.state))
        save(person, "interview")
        await person.pilot.resize_terminal(110, 40)
        while stage_of(session.state) != "read_back":
            await person.say(owner.answer(session.state))
        await person.until("yes, finish")
        save(person, "read-back")
        await person.press("y")
    assert session.state.accepted
    EXAMPLE.write_text(text_of(session.state, "markdown"), "utf-8")


def main():
    ASSETS.mkdir(exist_ok=True)
    os.environ.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as home:
        os.environ["WITHME_HOME"] = home
        with Workspace() as workspace:
            asyncio.run(photograph(workspace))
        asyncio.run(photograph_score(save))
        asyncio.run(photograph_stats(save))


if __name__ == "__main__":
    main()
