import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.core.history.interviews import FIRST, SECOND, TRAIT, Driver, derived
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.faults import IdTaken, Stale
from withme_tui.core.history.store import Store
from withme_tui.core.model.events import replay


def test_nothing_is_created_before_first_use(store, home):
    assert not home.exists()


def test_another_store_loads_what_was_appended(store, home):
    driver = Driver(store).answer("Volunteers 🙂 予約").change(title="Rota").answer("Beds", "data")
    stored = Store(home).load(FIRST)
    assert stored.events == driver.events
    assert stored.revision == driver.revision
    assert replay(stored.events) == driver.state


def test_only_the_owner_can_read_the_files(store, home):
    Driver(store)
    assert stat.S_IMODE(home.stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in home.iterdir()} == {0o600}


def test_commits_are_durable_and_migrations_recorded(store):
    with store.reading() as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)
        assert db.execute("SELECT number FROM migrations").fetchall() == [(1,), (2,)]


def test_an_id_is_used_once(store):
    Driver(store)
    with pytest.raises(IdTaken):
        Driver(store)


def test_the_second_window_on_an_interview_is_refused_and_changes_nothing(store):
    driver = Driver(store).answer("Volunteers")
    behind = driver.revision
    driver.undo().answer("Gardeners")
    before, driver.revision = derived(store), behind
    with pytest.raises(Stale, match="another window"):
        driver.answer("Nobody")
    with pytest.raises(Stale):
        driver.undo()
    assert derived(store) == before


def test_undo_rolls_every_derived_table_back_exactly(store):
    Driver(store, SECOND).answer("Volunteers water beds", to=0.3).finish()
    driver = Driver(store)
    steps = [
        lambda: driver.answer("Volunteers forget", traits=(TRAIT,)),
        lambda: driver.answer("", "data"),
        lambda: driver.change(title="Watering"),
        driver.finish,
        lambda: driver.change(completed_at=None),
        lambda: driver.answer("Beds and dates", "data", to=0.2),
        driver.finish,
    ]
    history = []
    for step in steps:
        history.append(derived(store))
        step()
        assert derived(store) != history[-1]
    for earlier in reversed(history):
        driver.undo()
        assert derived(store) == earlier
    assert store.load(FIRST).events == driver.events


def test_unsent_text_lasts_until_an_answer_is_sent(store):
    driver = Driver(store)
    store.save_unsent(FIRST, "half a tho")
    driver.change(title="Rota", keep_unsent=True)
    assert store.load(FIRST).unsent == "half a tho"
    driver.answer("Half a thought")
    assert store.load(FIRST).unsent == ""


def test_last_is_the_interview_last_worked_on(store):
    first, _ = Driver(store), Driver(store, SECOND)
    assert store.resolve(None) == SECOND
    first.finish()
    assert store.resolve("last") == FIRST
    assert store.resolve("last", unfinished=True) == SECOND


def test_a_prefix_must_be_unique_unless_it_is_a_whole_id(store):
    for session_id in (FIRST, SECOND, SECOND + "b"):
        Driver(store, session_id)
    assert store.resolve("2026-12-25") == FIRST
    assert store.resolve(SECOND) == SECOND
    with pytest.raises(WithmeError, match="More than one"):
        store.resolve("2026")


@pytest.mark.parametrize("name", ["", "%", "2026_", "' OR 1 --", "\udc80"])
def test_an_unknown_name_matches_nothing(store, name):
    Driver(store)
    with pytest.raises(WithmeError, match="No interview has the id"):
        store.resolve(name)


def test_with_no_history_last_says_how_to_begin(store):
    with pytest.raises(WithmeError, match="Run `withme`"):
        store.resolve(None)


def test_recall_knows_the_keywords_of_answers_only(store):
    Driver(store).answer("Booking rooms 予約", asked="Which clinic?", traits=(TRAIT,)).answer("")
    recall = store.recall(["book", "clinic", "予約", "garden"])
    assert recall[:3] == (2, 1, {"book", "予約"})


@pytest.mark.parametrize(("times", "bias"), [(4, 0), (5, 0.006), (40, 0.02)])
def test_wordings_rise_and_sink_slowly(store, times, bias):
    for n in range(times):
        Driver(store, f"{FIRST}{n}").answer("Yes", asked="Good?").answer("", asked="Bad?")
    found = store.recall([]).wording_bias
    assert (found.get("Good?", 0), found.get("Bad?", 0)) == (bias, -bias)


def test_threads_share_one_store(store):
    def work(n):
        driver = Driver(store, f"{FIRST}{n}")
        for _ in range(5):
            driver.answer("Volunteers")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(work, range(6)))
    assert store.recall([]).episodes == 30
