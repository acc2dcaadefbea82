"""Moving between the stats and real interviews, which takes a real terminal."""

import pytest

from tests.terminal.conftest import launch  # noqa: F401
from withme_tui.core.app.session import Session
from withme_tui.core.history.listings import recent
from withme_tui.core.model.actions import Finish

F2, QUIT = "\x1bOQ", "\x11"


@pytest.fixture
def terminal(launch, workspace):  # noqa: F811
    Session.start(workspace, "A rota for feeding zebras").act(Finish())
    started = launch("--idea", "A planner for our choir")
    started.send("half typed")
    started.wait_for("half typed")
    return started


def look_at(terminal, word):
    terminal.send(F2)
    terminal.wait_for("Projects")
    terminal.send("/")
    terminal.wait_for("Search")
    terminal.send(word)
    terminal.wait_for("1 of 1")
    terminal.send("\r")
    terminal.wait_for("Turn 1 of")


def test_resuming_the_open_interview_returns_to_it(terminal):
    look_at(terminal, "choir")
    terminal.send("r")
    terminal.wait_for("half typed")
    assert terminal.output.count(b"\x1b[?1049h") == 1


def test_going_deeper_into_another_saves_the_open_one_first(terminal, workspace):
    look_at(terminal, "zebra")
    terminal.send("g")
    terminal.wait_for("Your answer")
    terminal.send(QUIT)
    assert terminal.exit_code() == 0
    choir, zebras = recent(workspace.store)
    assert not zebras.done and f"withme resume {zebras.session_id}" in terminal.last_words
    assert workspace.store.load(choir.session_id).unsent == "half typed"


def test_deleting_the_open_interview_closes_it_for_good(terminal, workspace):
    look_at(terminal, "choir")
    terminal.send("d")
    terminal.wait_for("you have open")
    terminal.send("y")
    terminal.wait_for("Deleted")
    terminal.send(QUIT)
    assert terminal.exit_code() == 0
    assert b"withme resume" not in terminal.output
    assert ["zebras" in listing.title for listing in recent(workspace.store)] == [True]
