"""The store's tables, as numbered migrations. Once released, a migration never changes.

Events and records are the truth, and the other tables are derived from them. Rewards and gains are
summed as whole millionths, so that taking one away restores a total exactly.
"""

import sqlite3
from collections.abc import Iterator

from withme_tui.core.clock import now, timestamp

_FIRST_TABLES = """
CREATE TABLE migrations (number INTEGER PRIMARY KEY, name TEXT NOT NULL, applied_at TEXT NOT NULL);

CREATE TABLE interviews (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    origin TEXT NOT NULL,
    title TEXT NOT NULL,
    started_at TEXT NOT NULL,
    completed_at TEXT,
    summary TEXT NOT NULL,
    to_resolve TEXT NOT NULL,
    touched INTEGER NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    unsent TEXT NOT NULL DEFAULT ''
);
CREATE INDEX interviews_by_start ON interviews (started_at);
CREATE INDEX interviews_by_touch ON interviews (origin, touched);

CREATE TABLE events (
    interview INTEGER NOT NULL REFERENCES interviews ON DELETE CASCADE,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (interview, number)
);
CREATE TABLE records (
    interview INTEGER PRIMARY KEY REFERENCES interviews ON DELETE CASCADE,
    digest TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE TABLE tombstones (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE memos (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE dharma_runs (
    id TEXT PRIMARY KEY,
    started_at TEXT NOT NULL,
    session_id TEXT,
    record TEXT NOT NULL
);
CREATE INDEX dharma_runs_by_start ON dharma_runs (started_at);

CREATE TABLE turns (
    key INTEGER PRIMARY KEY,
    interview INTEGER NOT NULL REFERENCES interviews ON DELETE CASCADE,
    number INTEGER NOT NULL,
    dimension TEXT NOT NULL,
    question TEXT NOT NULL,
    wording TEXT NOT NULL,
    skipped INTEGER NOT NULL,
    reward INTEGER,
    gain INTEGER,
    answer TEXT NOT NULL,
    added TEXT NOT NULL,
    keywords TEXT NOT NULL,
    UNIQUE (interview, number)
);
CREATE VIRTUAL TABLE search USING fts5 (
    question, answer, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TABLE traits (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    interview INTEGER NOT NULL REFERENCES interviews ON DELETE CASCADE,
    digest TEXT NOT NULL,
    trait TEXT, -- NULL once the person has deleted it
    UNIQUE (interview, digest)
);

-- Totals over every stored turn, which an interview reads as it goes.
CREATE TABLE counts (turns INTEGER NOT NULL, traits INTEGER NOT NULL);
INSERT INTO counts VALUES (0, 0);
CREATE TABLE keywords (keyword TEXT PRIMARY KEY, turns INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE wordings (
    wording TEXT PRIMARY KEY,
    asked INTEGER NOT NULL,
    helped INTEGER NOT NULL,
    skipped INTEGER NOT NULL
) WITHOUT ROWID;

-- Totals over completed interviews, which the statistics read.
CREATE TABLE days (
    day TEXT PRIMARY KEY,
    interviews INTEGER NOT NULL,
    questions INTEGER NOT NULL,
    reward INTEGER NOT NULL,
    gain INTEGER NOT NULL,
    resolved INTEGER NOT NULL
) WITHOUT ROWID;
CREATE TABLE patterns (
    question TEXT NOT NULL,
    dimension TEXT NOT NULL,
    asked INTEGER NOT NULL,
    reward INTEGER NOT NULL,
    PRIMARY KEY (question, dimension)
) WITHOUT ROWID;
CREATE INDEX patterns_by_reward ON patterns (reward / asked, asked);
CREATE TABLE dimensions (
    dimension TEXT PRIMARY KEY,
    asked INTEGER NOT NULL,
    measured INTEGER NOT NULL,
    gain INTEGER NOT NULL,
    resolved INTEGER NOT NULL,
    asked_to_resolve INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TRIGGER turn_added AFTER INSERT ON turns BEGIN
    UPDATE counts SET turns = turns + 1;
END;
CREATE TRIGGER turn_removed AFTER DELETE ON turns BEGIN
    UPDATE counts SET turns = turns - 1;
END;
CREATE TRIGGER trait_added AFTER INSERT ON traits WHEN new.trait NOTNULL BEGIN
    UPDATE counts SET traits = traits + 1;
END;
CREATE TRIGGER trait_removed AFTER DELETE ON traits WHEN old.trait NOTNULL BEGIN
    UPDATE counts SET traits = traits - 1;
END;
CREATE TRIGGER trait_forgotten AFTER UPDATE ON traits WHEN old.trait NOTNULL AND new.trait ISNULL
BEGIN
    UPDATE counts SET traits = traits - 1;
END;
"""

_EXPORTS = """
CREATE TABLE exports (
    key INTEGER PRIMARY KEY,
    interview INTEGER NOT NULL REFERENCES interviews ON DELETE CASCADE,
    format TEXT NOT NULL,
    path TEXT NOT NULL UNIQUE,
    is_main INTEGER NOT NULL,
    text TEXT NOT NULL,
    exported_at TEXT NOT NULL
);
CREATE INDEX exports_by_interview ON exports (interview);
"""

MIGRATIONS: tuple[tuple[str, str], ...] = (("first tables", _FIRST_TABLES), ("exports", _EXPORTS))


def version_of(db: sqlite3.Connection) -> int:
    """The number of the last migration that this database has had."""
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection) -> None:
    """Apply and record the missing migrations, inside the caller's transaction."""
    applied = version_of(db)
    for number, (name, script) in enumerate(MIGRATIONS[applied:], start=applied + 1):
        for statement in _statements(script):
            db.execute(statement)
        db.execute("INSERT INTO migrations VALUES (?, ?, ?)", (number, name, timestamp(now())))
        db.execute(f"PRAGMA user_version = {number}")


def _statements(script: str) -> Iterator[str]:
    # `executescript` would commit the transaction first.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
