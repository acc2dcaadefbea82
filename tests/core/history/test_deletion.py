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
    refreshed,
)
from withme_tui.core.history.deletion import delete_interview
from withme_tui.core.history.faults import IdTaken, Stale
from withme_tui.core.history.traits import delete_trait, learned_traits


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
