import json
import threading
from pathlib import Path

import pytest

from tests.core.history.interviews import FIRST, Driver, ids, item, plugin_file, read, refreshed
from withme_tui.core.files.folders import Folders
from withme_tui.core.history import mirror_file, recording
from withme_tui.core.history.mirror import Mirror, mirror_path
from withme_tui.core.history.search import search
from withme_tui.core.settings import Settings

NAME = "question_feedback.json"


def test_the_mirror_joins_the_plugins_folder_only_when_no_home_is_set(monkeypatch, tmp_path):
    folders = Folders(tmp_path / "config", tmp_path / "data")
    with monkeypatch.context() as patch:
        patch.delenv("WITHME_HOME")
        assert mirror_path(Settings(), folders) == folders.data / NAME
        (Path.home() / ".claude").mkdir(parents=True)
        assert mirror_path(Settings(), folders) == Path.home() / ".claude" / "with_me" / NAME
    assert mirror_path(Settings(), folders) == folders.data / NAME
    assert mirror_path(Settings(feedback_file=str(tmp_path)), folders) == tmp_path / NAME
    assert mirror_path(Settings(feedback_file="~/f.json"), folders) == Path.home() / "f.json"


def test_a_mirror_that_is_off_writes_nothing(store, home):
    Driver(store).finish()
    mirror = Mirror(store, Settings(feedback_file="off"), Folders(home, home))
    mirror.refresh()
    mirror.wait()
    assert not list(home.glob("*feedback*")) + mirror.take_notices()


def test_an_interview_is_in_the_mirror_while_it_is_complete(store, mirror):
    driver = Driver(store).answer("Volunteers").finish()
    assert ids(refreshed(mirror)) == [FIRST]
    assert mirror.path.stat().st_mode & 0o777 == 0o600
    driver.undo()
    assert refreshed(mirror)["statistics"]["total_sessions"] == 0
    assert ids(read(mirror.path)) == []


def test_the_file_wins_for_other_tools_interviews_and_the_store_for_its_own(store, mirror):
    Driver(store).answer("Volunteers").finish()
    mirror.path.write_bytes(plugin_file(0.2).read_bytes())
    document = refreshed(mirror)
    for record in document["sessions"][:2]:
        record["questions"][0]["answer"]["text"] = "Zebras"
    mirror.path.write_text(json.dumps(document))
    own, theirs, *_ = refreshed(mirror)["sessions"]
    assert own["questions"][0]["answer"]["text"] == "Volunteers"
    assert theirs == document["sessions"][1]
    assert [hit.interview.session_id for hit in search(store, "zebra")] == [theirs["session_id"]]


def test_answers_recorded_on_both_sides_are_all_kept(store, mirror):
    session_id = recording.start(store)
    recording.record(store, session_id, [item("First?")])
    document = refreshed(mirror)
    document["sessions"][0]["questions"].append(item("Theirs?"))
    recording.record(store, session_id, [item("Ours?")])
    recording.complete(store, session_id, {"purpose": 0.2})
    mirror.path.write_text(json.dumps(document))
    (record,) = refreshed(mirror)["sessions"]
    assert [asked["question"] for asked in record["questions"]] == ["First?", "Theirs?", "Ours?"]
    assert record["completed_at"]


@pytest.mark.parametrize("content", [b"", b'{"sessions": [{"sess', b"[1]", b"\0\0\0\xff"])
def test_a_damaged_mirror_is_kept_aside_and_reported(store, mirror, home, content):
    Driver(store).finish()
    mirror.path.write_bytes(content)
    assert ids(refreshed(mirror)) == [FIRST]
    (aside,) = home.glob("*.damaged-*")
    assert aside.read_bytes() == content
    assert str(aside) in mirror.take_notices()[0]


def test_a_mirror_that_cannot_be_written_is_a_notice(store, mirror):
    Driver(store).finish()
    mirror.path.mkdir()
    mirror.refresh()
    mirror.wait()
    assert "not up to date" in mirror.take_notices()[0]
    mirror.path.rmdir()
    assert ids(refreshed(mirror)) == [FIRST]


def test_a_write_by_the_plugin_during_a_refresh_is_taken_in(store, mirror, monkeypatch):
    build = mirror_file.mirror_text

    def interrupted(db, named):
        if not mirror.path.exists():
            mirror.path.write_bytes(plugin_file(0.2).read_bytes())
        return build(db, named)

    monkeypatch.setattr(mirror_file, "mirror_text", interrupted)
    assert refreshed(mirror) == read(plugin_file(0.2))


def test_refreshes_asked_for_during_one_share_the_next(mirror, monkeypatch):
    started, release, runs = threading.Event(), threading.Event(), []

    def held(*_):
        runs.append(threading.current_thread())
        started.set()
        release.wait()

    monkeypatch.setattr(mirror_file, "rewrite", held)
    mirror.refresh()
    started.wait()
    for _ in range(5):
        mirror.refresh()
    release.set()
    mirror.wait()
    assert len(runs) == 2
    assert threading.current_thread() not in runs


def test_the_mirror_restores_completed_interviews_after_the_database_is_lost(store, mirror):
    Driver(store).answer("Volunteers").finish()
    before = refreshed(mirror)
    store.close()
    store.path.write_bytes(b"junk" * 1000)
    assert refreshed(mirror) == before


def test_resolved_dimensions_are_named_only_in_a_file_that_is_the_plugins(store, mirror):
    def resolved():
        (own,) = (r for r in refreshed(mirror)["sessions"] if r["session_id"] == FIRST)
        return own["summary"]["dimensions_resolved"]

    driver = Driver(store).answer("Beds", "data", to=0.2)
    driver.change(uncertainties=driver.state.uncertainties | {"quality": 0.1}).finish()
    assert resolved() == 2
    mirror.path.write_bytes(plugin_file("0.2").read_bytes())
    assert resolved() == resolved() == ["data", "quality"]
