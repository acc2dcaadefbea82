import pytest

from tests.core.history.interviews import FIRST, Driver, derived, read, refreshed
from withme_tui.core.history import entries, schema
from withme_tui.core.history.feedback import feedback_text
from withme_tui.core.history.search import search
from withme_tui.core.history.traits import learned_traits
from withme_tui.core.model.statements import Reading, Statement
from withme_tui.core.model.turns import Trait

KEPT, PRIVATE = "Customers pay by card.", "We close the Quokka Street branch in May."
CHANGES = {
    "removed": {"status": "removed"},
    "replaced": {"status": "replaced"},
    "edited": {"text": "One branch shuts.", "earlier": (PRIVATE,)},
    "shortened": {"text": "branch in May.", "earlier": (PRIVATE,)},
    "edited by 1.0.0": {"text": "One branch shuts."},
    "reworded": {"rewording": "One branch shuts."},
}


def told(store):
    """An answer of two statements, a trait learned from it, a repeat and a question quoting it."""
    reading = Reading(dimension="purpose", facet="problem")
    said = [
        Statement(id=f"S{number}", text=text, turn=1, reading=reading)
        for number, text in enumerate((KEPT, PRIVATE), start=1)
    ]
    trait = Trait(kind="policy", text="Closes Quokka", quotation=PRIVATE, confidence=1, turn=1)
    driver = Driver(store, title="Quokka Street tills")
    driver.answer(f"{KEPT} {PRIVATE}", statements=tuple(said), traits=(trait,)).answer(PRIVATE)
    last = driver.state.turns[-1]
    quoting = last.question.but(
        text="You said “close the Quokka Street branch”. Why close it?",
        wording="You said “{clause}”. Why close it?",
    )
    return driver.change(turns=(driver.state.turns[0], last.but(question=quoting)))


def take_back(driver, change):
    kept, private = driver.state.statements
    return driver.change(statements=(kept, private.but(**change)))


@pytest.mark.parametrize("is_finished", [True, False])
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_what_was_taken_back_is_in_nothing_derived(store, mirror, change, is_finished):
    driver = told(store).finish() if is_finished else told(store)
    assert "Quokka" in feedback_text(store, FIRST)
    refreshed(mirror)
    take_back(driver, change)
    exported = feedback_text(store, None)
    assert "quokka" not in f"{exported}{refreshed(mirror)}{derived(store)}".lower()
    assert (search(store, "quokka"), learned_traits(store)) == ([], [])
    assert KEPT in exported
    assert "You said “…”. Why close it?" in exported


def test_undo_brings_it_back(store):
    driver = told(store).finish()
    before = derived(store)
    take_back(driver, CHANGES["removed"]).undo()
    assert derived(store) == before


def test_it_leaves_a_mirror_that_is_no_longer_written(store, mirror, tmp_path):
    driver = told(store).finish()
    refreshed(mirror)
    old, mirror.path = mirror.path, tmp_path / "elsewhere.json"
    take_back(driver, CHANGES["removed"])
    assert refreshed(mirror)["sessions"] == read(old)["sessions"]
    assert "Quokka" not in old.read_text("utf-8")


def test_what_the_first_release_left_behind_goes_on_upgrading(store, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        first_release.setattr(entries, "without_withdrawn", lambda state: state)
        take_back(told(store).finish(), CHANGES["removed"])
        assert search(store, "quokka")
        store.close()
    assert search(store, "quokka") == []
    assert "Quokka" not in feedback_text(store, None)
