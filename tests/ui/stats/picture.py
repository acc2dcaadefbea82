"""assets/stats.svg, from real interviews about the sample projects."""

import json
import random
import tempfile
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

from tests.samples import CASES
from tests.ui.stats.past import visiting
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.language.sentence import read
from withme_tui.core.model.actions import Answer

_INTERVIEWS = 34
_UNFINISHED = {31: 7}


def _answer(question, unsaid):
    if question.choices:
        return Answer(choice=1)
    if not unsaid:
        return Answer(text="No preference.")
    asked = set(read(" ".join([question.text, *question.ideas])).keywords)
    closest = max(unsaid, key=lambda text: len(asked & set(read(text).keywords)))
    unsaid.remove(closest)
    return Answer(text=closest)


def _hold_interviews(workspace):
    lines = (CASES / "projects.jsonl").read_text("utf-8").splitlines()
    projects, chance = [json.loads(line) for line in lines], random.Random(4)
    moment = datetime(2026, 9, 21, 9, tzinfo=UTC)
    for index in range(_INTERVIEWS):
        moment += timedelta(days=chance.choice([1, 1, 2, 3, 6]))
        started = moment + timedelta(minutes=chance.randrange(480))
        project, depth = projects[index % len(projects)], chance.choice(["quick", "standard"])
        with patch("withme_tui.core.clock.now", return_value=started):
            session = Session.start(workspace, project["idea"], depth, seed=index)
            unsaid = list(project["hidden"])
            while session.state.question and len(session.state.turns) != _UNFINISHED.get(index):
                session.act(_answer(session.state.question, unsaid))


async def photograph_stats(save):
    """`save(person, name)` keeps a picture. The history is made in a home of its own."""
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict("os.environ", WITHME_HOME=home),
        Workspace() as workspace,
    ):
        _hold_interviews(workspace)
        async with visiting(workspace) as visitor:
            await visitor.press("right")
            save(visitor, "stats")
