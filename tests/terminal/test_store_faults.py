"""When the store fails under the screen, what was typed stays in the box."""

import sqlite3
from contextlib import closing

from tests.faults import full_disk
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Answer

IDEA = ("--idea", "A rota for the community garden")
ANSWER = "Twelve volunteers water the beds."
QUIT = "\x11"


def answers():
    with Workspace() as workspace:
        return [turn.answer for turn in Session.resume(workspace).state.turns][1:]


def test_an_answer_refused_by_a_full_disk_is_sent_again_with_enter(launch):
    terminal = launch(*IDEA)
    with full_disk(terminal.process.pid):
        terminal.send(ANSWER + "\r")
        terminal.wait_for("Free some space")
        terminal.wait_for(f"│ {ANSWER}")
    terminal.send("\r")
    terminal.wait_until(lambda: answers() == [ANSWER])
    terminal.wait_until(lambda: "Free some space" not in terminal.text)


def test_quitting_on_a_full_disk_prints_the_text_that_could_not_be_saved(launch):
    terminal = launch(*IDEA)
    with full_disk(terminal.process.pid):
        terminal.send(ANSWER + "\r")
        terminal.wait_for("Free some space")
        terminal.send(QUIT)
        terminal.wait_until(lambda: b"was not saved" in terminal.output)
        terminal.wait_until(lambda: ANSWER in terminal.last_words)
    assert terminal.exit_code() == 1


def test_an_answer_to_a_question_that_another_window_took_comes_back(launch):
    terminal = launch(*IDEA)
    with Workspace() as workspace:
        Session.resume(workspace).act(Answer(text="The treasurer keeps the key."))
    terminal.send(ANSWER + "\r")
    terminal.wait_for("another window")
    terminal.wait_for(f"│ {ANSWER}")
    terminal.send("\r")
    terminal.wait_until(lambda: answers() == ["The treasurer keeps the key.", ANSWER])


def test_a_newer_database_is_reported_before_anything_is_typed(launch, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "withme.db")) as db:
        db.execute("PRAGMA user_version = 999")
    launch(size=(250, 24)).wait_for("newer release")
