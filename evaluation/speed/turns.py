"""One turn, from the answer to the next question, stored."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter, sleep
from typing import Any
from unittest.mock import patch

from evaluation.speed.figures import Figure, p95, ratio
from evaluation.speed.people import reply
from evaluation.speed.subjects import FIRST_RELEASE, first_release, with_encoder, workspace_at
from tests.llm_server import LlmServer, stalls
from tests.owners import PROJECTS, Owner
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.interview import engine
from withme_tui.core.model.actions import Answer
from withme_tui.core.model.interview import Interview
from withme_tui.core.settings import Depth

Server = subprocess.Popen[bytes]

_THIS_CHECKOUT = (sys.executable, "-m", "withme_tui")
# Long enough for a request to the model to go out between turns.
_PAUSE_SECONDS = 0.2


@contextmanager
def serving(
    home: Path, command: Sequence[str] = _THIS_CHECKOUT, /, **environment: str
) -> Iterator[Server]:
    """A running `withme interview --json`, the one interface that every release has."""
    environment = {**os.environ, "WITHME_HOME": str(home), **environment}
    arguments, pipe = [*command, "interview", "--json"], subprocess.PIPE
    with subprocess.Popen(arguments, stdin=pipe, stdout=pipe, env=environment) as server:
        yield server


def side_by_side(*servers: Server, interviews: int = 6, pause: float = 0) -> list[list[float]]:
    """Each server's turn times with the same people, whom they interview by turns."""
    columns: list[list[float]] = [[] for _ in servers]
    for number in range(interviews):
        for row in zip(*(_turns(server, number) for server in servers), strict=False):
            for column, seconds in zip(columns, row, strict=True):
                column.append(seconds)
            sleep(pause)
    return columns


def play(workspace: Workspace, number: int, depth: Depth = "standard") -> Interview:
    """Hold one whole interview in this process."""
    owner = Owner(number)
    session = Session.start(workspace, owner.idea, depth, seed=number)
    while question := session.state.question:
        session.act(Answer(**reply(owner, question.kind, question.choices)))
    return session.state


def turn(folder: Path) -> Iterator[Figure]:
    with ExitStack() as stack:
        servers = [
            serving(folder / "first", [str(first_release())], PYTHONPATH=""),
            serving(folder / "words"),
            serving(folder / "encoder", **with_encoder()),
        ]
        first, *ours = side_by_side(*map(stack.enter_context, servers), interviews=len(PROJECTS))
    names = (f"A turn, against {FIRST_RELEASE}'s ({len(first)} turns)", "  with the encoder")
    for name, turns, limit in zip(names, ours, (1, 2), strict=True):
        yield ratio(name, median(turns), median(first), limit)
        yield ratio("    95th percentile", p95(turns), p95(first), None)
    yield Figure("  slowest scoring, with the encoder", max(_scoring(folder)) * 1000, 100, " ms")


def silent_model(folder: Path) -> Iterator[Figure]:
    with LlmServer() as model:
        model.on("*", stalls())
        llm = {"WITHME_LLM_URL": model.url, "WITHME_LLM_MODEL": "silent", "WITHME_LLM_WAIT": "0"}
        with serving(folder / "a") as alone, serving(folder / "b", **llm) as helped:
            without, waiting = side_by_side(alone, helped, interviews=4, pause=_PAUSE_SECONDS)
    assert model.received, "The model was never asked."
    name = "A turn while a model never answers, against none"
    yield ratio(name, median(waiting), median(without), 1.3)


def _scoring(folder: Path) -> list[float]:
    """The engine's whole step, in every turn."""
    seconds, apply = [], engine.apply

    def timed_apply(*arguments: Any) -> Interview:
        start = perf_counter()
        state = apply(*arguments)
        seconds.append(perf_counter() - start)
        return state

    with workspace_at(folder / "scoring", **with_encoder()) as workspace:
        workspace.warm_up()
        with patch.object(engine, "apply", timed_apply):
            for number in range(len(PROJECTS)):
                play(workspace, number)
    return seconds


def _turns(server: Server, number: int) -> Iterator[float]:
    """Hold one whole interview, a turn at a time, and yield the seconds that each took."""
    owner = Owner(number)
    _ask(server, {"op": "start", "seed": number})
    request = {"op": "answer", "text": owner.idea}
    while True:
        state, seconds = _ask(server, request)
        yield seconds
        if state["done"]:
            return
        request = reply(owner, state["question"]["kind"], state["question"]["choices"])


def _ask(server: Server, request: dict[str, Any]) -> tuple[dict[str, Any], float]:
    assert server.stdin and server.stdout
    start = perf_counter()
    server.stdin.write(json.dumps(request).encode() + b"\n")
    server.stdin.flush()
    line = server.stdout.readline()
    seconds, state = perf_counter() - start, json.loads(line)
    assert "error" not in state, state
    return state, seconds
