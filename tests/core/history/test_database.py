import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.core.history.interviews import FIRST, SECOND, Driver, derived
from tests.samples import CASES
from withme_tui.core.errors import WithmeError
from withme_tui.core.history import database, schema
from withme_tui.core.history.listings import recent
from withme_tui.core.history.store import Store


def python(code, *arguments):
    return subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)], cwd=CASES.parents[1]
    )


def ruin(store, table):
    """Overwrite the first page of one table."""
    with store.reading() as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_schema WHERE name = ?", (table,)
        ).fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    store.close()
    with store.path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xee" * size)


def kept_aside(home):
    return sorted(path for path in home.glob("*.damaged-*") if path.name[-1].isdigit())


def test_each_damaged_file_is_kept_aside_and_reported(store, home):
    home.mkdir()
    for junk in (b"first" * 500, b"second" * 500):
        store.path.write_bytes(junk)
        Driver(store).answer("Volunteers")
        (notice,) = store.take_notices()
        assert str(kept_aside(home)[-1]) in notice
        store.close()
    assert [path.read_bytes() for path in kept_aside(home)] == [b"first" * 500, b"second" * 500]


def test_damage_found_mid_interview_loses_no_interview(store, home):
    Driver(store, SECOND).answer("Invoices").finish()
    driver = Driver(store).answer("Volunteers")
    ruin(store, "keywords")
    damaged = store.path.read_bytes()
    driver.answer("Beds", "data")
    assert "2 interviews" in store.take_notices()[0]
    assert kept_aside(home)[0].read_bytes() == damaged
    assert store.load(FIRST).events == driver.events
    assert store.recall(["invoic"]).known_keywords == {"invoic"}


def test_the_open_interview_survives_when_its_events_cannot_be_read(store):
    driver = Driver(store).answer("Volunteers")
    ruin(store, "events")
    driver.answer("Beds", "data").undo().answer("Plots", "data")
    assert store.load(FIRST).events == driver.events


def test_a_garbled_event_counts_as_damage(store):
    Driver(store, SECOND)
    Driver(store)
    with store.transaction() as db:
        db.execute("UPDATE events SET outcome = '{\"se' WHERE interview = 2")
    with pytest.raises(WithmeError):
        store.load(FIRST)
    assert "1 interview" in store.take_notices()[0]
    assert [found.session_id for found in recent(store)] == [SECOND]


def test_a_window_follows_when_another_replaces_the_database(store, home):
    driver = Driver(store).answer("Volunteers")
    for file in home.glob("withme.db*"):
        file.rename(file.with_name(f"moved-{file.name}"))
    with closing(Store(home)) as other:
        Driver(other, SECOND)
        driver.answer("Beds", "data")
        assert other.load(FIRST).events == driver.events
        assert len(recent(other)) == 2


@pytest.mark.parametrize("ending", ["db.close()", "os._exit(0)"])
def test_a_newer_database_is_refused_untouched(store, home, ending):
    Driver(store)
    store.close()
    code = "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
    python(f"{code}db.execute('PRAGMA user_version = 99'); {ending}", store.path).wait()

    def files():
        return {f.name: f.read_bytes() for f in home.iterdir() if not f.name.endswith("-shm")}

    before = files()
    with pytest.raises(WithmeError, match="newer release"):
        Driver(store, SECOND)
    assert files() == before


def test_a_later_migration_runs_once_and_a_failed_one_changes_nothing(store, monkeypatch):
    driver = Driver(store).answer("Volunteers")
    store.close()
    first, script = schema.MIGRATIONS, "CREATE TABLE later (x);\n"
    monkeypatch.setattr(schema, "MIGRATIONS", (*first, ("later", script + script)))
    with pytest.raises(WithmeError):
        store.load(FIRST)
    monkeypatch.setattr(schema, "MIGRATIONS", (*first, ("later", script)))
    assert store.load(FIRST).events == driver.events
    with store.reading() as db:
        assert db.execute("SELECT name FROM migrations").fetchall()[len(first) :] == [("later",)]


def test_a_locked_database_is_reported_and_works_once_released(store, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    driver = Driver(store)
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(WithmeError, match="locked"):
            driver.answer("Volunteers")
    assert store.load(FIRST).events == driver.events
    assert driver.answer("Volunteers").events == store.load(FIRST).events


def test_a_full_disk_is_reported_and_nothing_is_half_stored(store):
    driver = Driver(store).answer("Volunteers")
    before = derived(store)
    with store.reading() as db:
        db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(WithmeError, match="disk is full"):
        driver.answer("long " * 20_000)
    assert derived(store) == before


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anywhere")
def test_a_read_only_folder_can_be_read_but_not_written(store, home):
    driver = Driver(store).answer("Volunteers")
    store.close()
    home.chmod(0o500)
    assert store.load(FIRST).events == driver.events
    with pytest.raises(WithmeError, match="read-only"):
        driver.answer("Beds")
    home.chmod(0o700)
    assert driver.answer("Beds").events == store.load(FIRST).events


def test_a_data_folder_that_is_a_file_is_reported(store, home):
    home.write_text("")
    with pytest.raises(WithmeError, match="WITHME_HOME"):
        Driver(store)


def test_processes_that_all_create_the_database_at_once_lose_nothing(store, home):
    code = """
import sys, pathlib
from tests.core.history.interviews import Driver
from withme_tui.core.history.store import Store
Driver(Store(pathlib.Path(sys.argv[1])), sys.argv[2]).answer("One").answer("Two").finish()
"""
    workers = [python(code, home, f"{FIRST}{n}") for n in range(4)]
    assert [worker.wait() for worker in workers] == [0] * 4
    assert store.recall([]).episodes == 8


@pytest.mark.parametrize("is_open", [True, False])
def test_an_emptied_database_is_reported_and_the_interview_goes_on(store, home, is_open):
    driver = Driver(store).answer("Volunteers")
    assert store.take_notices() == []
    if not is_open:
        store.close()
    os.truncate(store.path, 0)
    driver.answer("Beds", "data")
    (notice,) = store.take_notices()
    assert "emptied" in notice
    assert store.load(FIRST).events == driver.events


def test_a_damaged_database_is_closed_before_it_is_renamed(store, monkeypatch):
    driver = Driver(store).answer("Volunteers")
    ruin(store, "keywords")
    still_open, connect, rename = set(), sqlite3.connect, Path.rename

    class Watched(sqlite3.Connection):
        def close(self):
            still_open.discard(self)
            super().close()

    def watched(*arguments, **options):
        still_open.add(db := connect(*arguments, factory=Watched, **options))
        return db

    def as_on_windows(path, target):
        if still_open:
            raise PermissionError(path)
        return rename(path, target)

    monkeypatch.setattr(sqlite3, "connect", watched)
    monkeypatch.setattr(Path, "rename", as_on_windows)
    with store.reading(), store.reading():
        assert len(still_open) == 2
    assert driver.answer("Beds", "data").events == store.load(FIRST).events


def test_a_damaged_database_is_kept_as_it_was_found_with_its_log(store, home):
    Driver(store).answer("Volunteers")
    ruin(store, "dharma_runs")
    Driver(store, SECOND).answer("Invoices")
    damaged = store.path.read_bytes()
    with pytest.raises(WithmeError, match="2 interviews"), store.reading() as db:
        db.execute("SELECT * FROM dharma_runs").fetchall()
    assert kept_aside(home)[0].read_bytes() == damaged


def test_an_older_database_in_a_read_only_folder_can_be_read(store, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        driver = Driver(store).answer("Volunteers")
        store.close()
    before = store.path.read_bytes()
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert store.load(FIRST).events == driver.events
    with pytest.raises(WithmeError, match="read-only"):
        driver.answer("Beds")
    assert store.path.read_bytes() == before


def test_where_an_interview_was_exported_survives_damage(store):
    driver = Driver(store).answer("Volunteers")
    row = ("markdown", "spec.md", 1, "# Spec", FIRST)
    columns = "format, path, is_main, text, exported_at"
    with store.transaction() as db:
        db.execute(f"INSERT INTO exports (interview, {columns}) VALUES (1, ?, ?, ?, ?, ?)", row)
    ruin(store, "keywords")
    driver.answer("Beds", "data")
    with store.reading() as db:
        assert db.execute(f"SELECT {columns} FROM exports").fetchall() == [row]
