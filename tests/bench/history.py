"""What 10,000 stored interviews cost."""

import json
import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from statistics import median

from tests.bench.figures import interleaved, ratio, timed
from tests.bench.screen import ROUNDS, WITHME, launch_time
from tests.bench.turns import play, side_by_side, workspace_at
from tests.json_client import JsonClient
from tests.owners import PROJECTS
from withme_tui.core.clock import timestamp
from withme_tui.core.history.records import record_of

_INTERVIEWS = 10_000


def history(folder):
    full, empty = folder / "full", folder / "empty"
    _fill(full, folder / "played")
    launches = interleaved(ROUNDS, *(lambda h=h: launch_time(WITHME, h) for h in (full, empty)))
    yield ratio("Launch with 10,000 interviews, against none", *launches, 1.3)
    reports = (lambda h=h: timed(_withme, h, "stats", "--json") for h in (full, empty))
    yield ratio("stats --json with 10,000, against none", *interleaved(5, *reports), 2)
    with JsonClient(full) as crowded, JsonClient(empty) as alone:
        turns = side_by_side(crowded, alone)
    yield ratio("A turn with 10,000, against none", *map(median, turns), 1.3)


def _fill(home, scratch):
    """Import copies of real quick interviews, two hours apart."""
    with workspace_at(scratch) as workspace:
        states = [play(workspace, number, "quick")[0] for number in range(len(PROJECTS))]
    played = [record_of(state) for state in states]
    copies = []
    for number in range(_INTERVIEWS):
        moment = timestamp(datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=2 * number))
        times = dict.fromkeys(("session_id", "started_at", "completed_at"), moment)
        copies.append(played[number % len(played)] | times)
    source = scratch / "past.json"
    source.write_text(json.dumps({"sessions": copies}), encoding="utf-8")
    _withme(home, "import", source)
    stored = json.loads(_withme(home, "stats", "--json"))["overview"]["total_sessions"]
    assert stored == _INTERVIEWS, f"Only {stored} interviews were imported."


def _withme(home, *arguments):
    environment = {**os.environ, "WITHME_HOME": str(home)}
    command = [sys.executable, *WITHME, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout
