"""What can go wrong around the real command: nothing is lost, and it says what happened."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.faults import OBEYING_PERMISSIONS, full_disk, read_only
from tests.json_client import JsonClient
from tests.kills import kill_and_resume

IDEA = "A rota for the community garden."
FIRST, SECOND = "Twelve volunteers water the beds.", "The treasurer keeps the shed key."


def said(reply):
    return [statement["text"] for statement in reply["statements"]]


def resumed(home, name="last"):
    with JsonClient(home) as client:
        return client.ask(op="resume", session_id=name)


@pytest.fixture
def client(home):
    """An interview with its idea and one answer stored."""
    with JsonClient(home) as running:
        running.ask(op="start", idea=IDEA, seed=1)
        running.ask(op="answer", text=FIRST)
        yield running


@pytest.fixture
def database(home, client):
    """The file that holds that interview, with no process left on it."""
    client.close()
    return home / "withme.db"


def test_a_kill_at_a_random_moment_loses_no_acknowledged_turn(home):
    assert kill_and_resume(home, times=3) == []


def test_a_full_disk_refuses_the_answer_and_takes_it_once_there_is_room(client, home):
    with full_disk(client.process.pid):
        assert "disk is full" in client.ask(op="answer", text=SECOND)["error"]
    assert said(client.ask(op="answer", text=SECOND)) == [IDEA, FIRST, SECOND]
    assert said(resumed(home)) == [IDEA, FIRST, SECOND]


def test_a_full_disk_at_the_end_leaves_the_interview_open_to_be_finished(client):
    with full_disk(client.process.pid):
        assert "disk is full" in client.ask(op="finish")["error"]
    assert client.ask(op="finish")["done"]


def test_a_read_only_folder_is_named_and_works_once_it_is_writable(database, home):
    with JsonClient(home, OBEYING_PERMISSIONS) as client:
        with read_only(home):
            assert said(client.ask(op="resume", session_id="last")) == [IDEA, FIRST]
            assert "read-only" in client.ask(op="answer", text=SECOND)["error"]
        assert said(client.ask(op="answer", text=SECOND)) == [IDEA, FIRST, SECOND]
    assert said(resumed(home)) == [IDEA, FIRST, SECOND]


def test_a_damaged_database_is_kept_aside_and_the_interview_goes_on(database, home):
    damaged = b"not a database" + database.read_bytes()[14:]
    database.write_bytes(damaged)
    with JsonClient(home) as client:
        reply = client.ask(op="start", idea=SECOND)
    (aside,) = home.glob("withme.db.damaged-*[0-9]")
    assert aside.read_bytes() == damaged and any(str(aside) in n for n in reply["notices"])
    assert said(resumed(home)) == [SECOND]


def test_resuming_from_a_damaged_database_says_where_it_is_kept(database, withme):
    database.write_bytes(b"not a database" * 1000)
    finished = withme("resume")
    assert finished.returncode == 1 and "withme.db.damaged-" in finished.stderr


def test_an_interview_is_finished_whole_when_its_database_is_lost_under_it(client, home):
    for path in home.glob("withme.db*"):
        path.unlink()
    (home / "withme.db").write_bytes(b"not a database" * 1000)
    assert any("damaged" in notice for notice in client.ask(op="finish")["notices"])
    assert said(resumed(home)) == [IDEA, FIRST]


@pytest.mark.parametrize("command", ["interview --plain --idea Notes", "resume", "stats", "export"])
def test_a_database_from_a_newer_release_is_refused_untouched(database, withme, command):
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA user_version = 999")
    before = database.read_bytes()
    finished = withme(*command.split())
    assert (finished.returncode, finished.stderr.count("\n")) == (1, 1)
    assert "newer release" in finished.stderr and database.read_bytes() == before


def test_two_copies_at_once_keep_every_interview(home, withme):
    def interviews(copy):
        with JsonClient(home) as client:
            for number in range(5):
                client.ask(op="start", idea=f"A rota for garden {copy}{number}.")
                client.ask(op="answer", text=FIRST)
                assert client.ask(op="finish")["done"]

    with ThreadPoolExecutor() as threads:
        list(threads.map(interviews, "AB"))
    assert json.loads(withme("stats", "--json").stdout)["overview"]["total_sessions"] == 10
    assert len(json.loads((home / "question_feedback.json").read_bytes())["sessions"]) == 10


def test_an_interview_open_twice_refuses_the_stale_answer_and_catches_up(client, home):
    late = "Each bed has a number."
    with JsonClient(home) as other:
        other.ask(op="resume", session_id="last")
        client.ask(op="answer", text=SECOND)
        assert "another window" in other.ask(op="answer", text=late)["error"]
        assert said(other.ask(op="answer", text=late)) == [IDEA, FIRST, SECOND, late]


@pytest.mark.parametrize(
    "tampering",
    [
        "UPDATE events SET outcome = replace(outcome, 'Twelve', 'Eleven')",
        "UPDATE events SET outcome = '{}' WHERE number = 1",
        "DELETE FROM events WHERE number = 1",
        "DELETE FROM events",
        "DELETE FROM interviews",
    ],
)
def test_a_stored_record_that_differs_is_repaired_on_finishing(client, home, tampering):
    with closing(sqlite3.connect(home / "withme.db")) as db, db:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute(tampering)
    assert any("stored it again" in notice for notice in client.ask(op="finish")["notices"])
    after = resumed(home)
    assert after["done"] and said(after) == [IDEA, FIRST]
