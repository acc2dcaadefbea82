"""One turn, from the answer to the next question, stored."""

import os
from contextlib import contextmanager
from statistics import median
from time import perf_counter, sleep
from unittest.mock import patch

from tests.bench.figures import Figure, p95, ratio, timed
from tests.json_client import JsonClient
from tests.llm_server import LlmServer, stalls
from tests.owners import PROJECTS, Owner
from withme_tui.core.app.requests import parse_request
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.assist.assistant import QUIET_SECONDS
from withme_tui.core.interview import engine


@contextmanager
def workspace_at(home):
    # The variable stays set throughout, because the mirror looks at it when it is first used.
    with patch.dict(os.environ, WITHME_HOME=str(home)), Workspace() as workspace:
        yield workspace


def play(workspace, number, depth="standard"):
    """Hold one whole interview. Returns its last state and the seconds that each turn took."""
    owner, session = Owner(number), Session.start(workspace, depth=depth, seed=number)
    seconds = [timed(session.act, parse_request({"op": "answer", "text": owner.idea}))]
    while question := session.state.question:
        seconds.append(timed(session.act, parse_request(owner.reply(question.kind))))
    return session.state, seconds


def json_turns(client, number):
    """Hold one whole interview, a turn at a time, and yield the seconds that each took."""
    owner = Owner(number)
    client.ask(op="start", seed=number)
    request = {"op": "answer", "text": owner.idea}
    while True:
        start = perf_counter()
        reply = client.ask(**request)
        yield perf_counter() - start
        if reply["done"]:
            return
        request = owner.reply(reply["question"]["kind"])


def side_by_side(*clients, interviews=6, pause=0):
    """Each client's turn times over the same interviews, which they play by turns."""
    columns = [[] for _ in clients]
    for number in range(interviews):
        for row in zip(*(json_turns(client, number) for client in clients), strict=False):
            for column, seconds in zip(columns, row, strict=True):
                column.append(seconds)
            sleep(pause)
    return columns


def turn(folder):
    turns, scoring, apply = [], [], engine.apply

    def timed_apply(*arguments):
        start = perf_counter()
        state = apply(*arguments)
        scoring.append(perf_counter() - start)
        return state

    with workspace_at(folder) as workspace:
        workspace.warm_up()
        with patch.object(engine, "apply", timed_apply):
            for number in range(2 * len(PROJECTS)):
                turns += play(workspace, number)[1]
    yield _percentile("One turn, stored, 95th percentile", turns)
    yield Figure("  slowest scoring", max(scoring) * 1000, 100, " ms")
    with JsonClient(folder) as client:
        turns = [
            seconds for number in range(len(PROJECTS)) for seconds in json_turns(client, number)
        ]
    yield _percentile("  through interview --json, from its start", turns)
    yield Figure("  its first turn", turns[0] * 1000, 100, " ms")


def silent_model(folder):
    with LlmServer() as server:
        server.on("*", stalls())
        model = {"WITHME_LLM_URL": server.url, "WITHME_LLM_MODEL": "silent"}
        with JsonClient(folder / "a") as alone, JsonClient(folder / "b", **model) as helped:
            without, waiting = side_by_side(alone, helped, interviews=4, pause=2 * QUIET_SECONDS)
    assert server.received, "The model was never asked."
    name = "A turn while a model never answers, against none"
    yield ratio(name, median(waiting), median(without), 1.3)
    detail = f"{p95(without) * 1000:.0f} ms with none"
    yield Figure("  95th percentile", p95(waiting) * 1000, None, " ms", detail)


def _percentile(name, turns):
    detail = f"{len(turns)} turns, median {median(turns) * 1000:.1f} ms"
    return Figure(name, p95(turns) * 1000, 25, " ms", detail)
