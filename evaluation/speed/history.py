"""What 10,000 stored interviews cost."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import median

from evaluation.speed.figures import Figure, interleaved, ratio, timed
from evaluation.speed.screen import ROUNDS, WITHME, launch_time
from evaluation.speed.subjects import workspace_at
from evaluation.speed.turns import play, serving, side_by_side
from tests.owners import PROJECTS
from withme_tui.core.clock import timestamp
from withme_tui.core.history.records import record_of

_INTERVIEWS = 10_000


def history(folder: Path) -> Iterator[Figure]:
    homes = full, empty = folder / "full", folder / "empty"
    _fill(full, folder / "played")
    many, none = interleaved(ROUNDS, *(partial(launch_time, WITHME, home) for home in homes))
    yield ratio("Launch with 10,000 interviews, against none", many, none, 1.3)
    many, none = interleaved(5, *(partial(timed, _withme, h, "stats", "--json") for h in homes))
    yield ratio("stats --json with 10,000, against none", many, none, 2)
    with serving(full) as crowded, serving(empty) as alone:
        many, none = map(median, side_by_side(crowded, alone))
    yield ratio("A turn with 10,000, against none", many, none, 1.3)


def _fill(home: Path, scratch: Path) -> None:
    """Import copies of real quick interviews, two hours apart."""
    with workspace_at(scratch) as workspace:
        states = [play(workspace, number, "quick") for number in range(len(PROJECTS))]
    played = [record_of(state) for state in states]
    copies = []
    for number in range(_INTERVIEWS):
        moment = timestamp(datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=2 * number))
        times = dict.fromkeys(("session_id", "started_at", "completed_at"), moment)
        copies.append(played[number % len(played)] | times)
    source = scratch / "past.json"
    source.write_text(json.dumps({"sessions": copies}), encoding="utf-8")
    _withme(home, "import", str(source))
    stored = json.loads(_withme(home, "stats", "--json"))["overview"]["total_sessions"]
    assert stored == _INTERVIEWS, f"Only {stored} interviews were imported."


def _withme(home: Path, *arguments: str) -> bytes:
    environment = {**os.environ, "WITHME_HOME": str(home)}
    command = [sys.executable, *WITHME, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, check=True).stdout
