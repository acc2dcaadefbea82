import json

import pytest

from tests.core.history.interviews import (
    FIRST,
    SECOND,
    TRAIT,
    Driver,
    derived,
    ids,
    plugin_file,
    read,
    refreshed,
)
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.folders import find_folders
from withme_tui.core.history.deletion import delete_interview
from withme_tui.core.history.faults import IdTaken, Stale
from withme_tui.core.history.feedback import feedback_text
from withme_tui.core.history.mirror import Mirror
from withme_tui.core.history.traits import delete_trait, learned_traits
from withme_tui.core.settings import Settings


def traces(home, *words):
    files = {file.name: file.read_bytes().lower() for file in home.iterdir() if file.stat().st_size}
    return [(name, word) for name, data in files.items() for word in words if word.encode() in data]


def test_no_trace_of_a_deleted_interview_is_left_in_any_file(store, mirror, home):
    secret, other = Driver(store, title="Quokka"), Driver(store, SECOND)
    for n in range(20):
        secret.answer(f"Quokka {n} 秘 " * 40, asked="Which wombat?")
        other.answer(f"Volunteers {n} " * 40)
    secret.change(traits=(TRAIT.but(text="numbat"),)).answer("Echidna").undo().finish()
    other.finish()
    store.save_unsent(FIRST, "dingo")
    with store.transaction() as db:
        db.execute("INSERT INTO dharma_runs VALUES ('run', '', ?, 'bilby')", (FIRST,))
    refreshed(mirror)
    words = ("quokka", "wombat", "numbat", "echidna", "dingo", "bilby", "秘")
    assert {word for _, word in traces(home, *words)} == set(words)
    delete_interview(store, mirror, FIRST)
    assert traces(home, *words) == []
    assert store.load(SECOND).events == other.events


def test_deleting_restores_every_total(store, mirror):
    Driver(store, SECOND).answer("Volunteers", to=0.2).finish()
    before = derived(store)
    Driver(store).answer("Volunteers and beds", to=0.3, traits=(TRAIT,)).finish()
    delete_interview(store, mirror, FIRST)
    assert derived(store) == before


def test_a_deleted_interview_never_comes_back(store, mirror):
    driver = Driver(store).answer("Volunteers").finish()
    old_copy = json.dumps(refreshed(mirror))
    delete_interview(store, mirror, FIRST)
    mirror.path.write_text(old_copy)
    document = refreshed(mirror)
    assert ids(document) == document["statistics"]["best_questions"] == []
    with pytest.raises(Stale, match="deleted"):
        driver.undo()
    with pytest.raises(IdTaken):
        Driver(store)


def test_an_imported_interviews_questions_leave_the_statistics_too(store, mirror, home):
    mirror.import_file(plugin_file(0.2))
    delete_interview(store, mirror, store.resolve("2026-12-25T04:03:22"))
    assert mirror.import_file(plugin_file(0.2)).deleted == 1
    mirror.wait()
    assert traces(home, "tomatoes", "reference materials") == []


def test_a_deleted_trait_stays_deleted_as_the_interview_goes_on(store):
    kept = TRAIT.but(text="Speed")
    driver = Driver(store).answer("Because it is fair", traits=(TRAIT, kept))
    (doomed,) = [learned for learned in learned_traits(store) if learned.trait == TRAIT]
    delete_trait(store, doomed.key)
    driver.answer("Beds").undo().undo().answer("Because it is fair", traits=(TRAIT, kept))
    assert [(found.session_id, found.trait) for found in learned_traits(store)] == [(FIRST, kept)]
    assert store.recall([]).traits == 1


@pytest.mark.parametrize("setting", ["", "off", "newer.json"])
def test_deleting_reaches_every_place_that_the_mirror_has_been(store, tmp_path, setting):
    Driver(store).answer("Quokka Street", asked="Which branch closes?").finish()
    Driver(store, SECOND).answer("Invoices").finish()
    places = [tmp_path / "first.json", tmp_path / "second.json"]
    for place in places:
        refreshed(Mirror(store, Settings(feedback_file=str(place)), find_folders()))
    delete_interview(store, Mirror(store, Settings(feedback_file=setting), find_folders()), FIRST)
    for place in places:
        assert ids(read(place)) == [SECOND]
        assert "branch" not in place.read_text("utf-8")


def test_deleting_reaches_the_mirror_from_before_the_plugins_folder_appeared(
    store, monkeypatch, tmp_path, home
):
    Driver(store).answer("Quokka Street").finish()
    # As 1.0.0 wrote it, with no note of the place.
    old = home / "question_feedback.json"
    old.write_text(feedback_text(store, None), "utf-8")
    folders = find_folders()
    monkeypatch.delenv("WITHME_HOME")
    (tmp_path / "user" / ".claude").mkdir(parents=True)
    delete_interview(store, Mirror(store, Settings(), folders), FIRST)
    assert ids(read(old)) == []


def test_a_copy_that_cannot_be_cleared_is_an_error_and_is_tried_again(store, mirror, tmp_path):
    Driver(store).answer("Quokka Street").finish()
    old = tmp_path / "old.json"
    refreshed(Mirror(store, Settings(feedback_file=str(old)), find_folders()))
    whole = old.read_bytes()
    old.write_bytes(whole[:-20])
    with pytest.raises(WithmeError, match=r"may still hold it.*old\.json"):
        delete_interview(store, mirror, FIRST)
    old.write_bytes(whole)
    refreshed(mirror)
    assert ids(read(old)) == []
