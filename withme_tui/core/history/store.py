"""The store as an interview uses it: events in, events out, and what history remembers."""

import json
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from withme_tui.core.errors import WithmeError
from withme_tui.core.history import tables
from withme_tui.core.history.bias import wording_bias
from withme_tui.core.history.database import Database
from withme_tui.core.history.entries import entry_of
from withme_tui.core.history.faults import Garbled, IdTaken, Stale, past_damage
from withme_tui.core.history.log import add_events, each_event, read_events
from withme_tui.core.history.names import find_id, unknown
from withme_tui.core.interview.recall import Recall
from withme_tui.core.language.clean import clean
from withme_tui.core.model.events import Event, replay
from withme_tui.core.model.interview import Interview
from withme_tui.core.secrets.masking import masked

_INTERVIEWS_HELD = 8


class Stored(NamedTuple):
    """An interview as it was left."""

    events: list[Event]
    revision: int
    unsent: str


class Store(Database):
    """Every interview, in one SQLite file. Other modules use `transaction` and `reading`."""

    def __init__(self, data_folder: Path) -> None:
        super().__init__(data_folder)
        # The interviews in use, so that they can be written again if the database is lost.
        self._held: dict[str, Stored] = {}
        # Read once for each interview, so that a turn's cost does not grow with history.
        self._bias: Mapping[str, float] | None = None

    @past_damage
    def create(self, state: Interview, events: Sequence[Event]) -> int:
        """Store a new interview, and return its revision."""
        with self.transaction() as db:
            if tables.key_of(db, state.session_id) or tables.is_deleted(db, state.session_id):
                raise IdTaken(f"The id {state.session_id} is taken. Start the interview again.")
            revision = _write(db, state, 0, events, revision=0)
        self._bias = None
        self._hold(state.session_id, list(events), revision)
        return revision

    @past_damage
    def append(
        self, state: Interview, event: Event, revision: int, *, keep_unsent: bool = False
    ) -> int:
        """Store the event that led to `state`, and return the new revision."""
        with self.transaction() as db:
            count = self._claim(db, state, revision)
            revision = _write(db, state, count, [event], revision)
            if not keep_unsent:
                _set_unsent(db, state.session_id, "")
        self._follow(state.session_id, count, [event], revision)
        return revision

    @past_damage
    def truncate(self, state: Interview, keep: int, revision: int) -> int:
        """Undo: keep the first `keep` events, which led to `state`. Returns the new revision."""
        with self.transaction() as db:
            self._claim(db, state, revision)
            revision = _write(db, state, keep, [], revision)
        self._follow(state.session_id, keep, [], revision)
        return revision

    @past_damage
    def load(self, session_id: str, *, hold: bool = True) -> Stored:
        """One of withme's own interviews. A mere look at it need not `hold` it."""
        with self.reading() as db:
            key, revision, unsent = _own(db, session_id)
            events = read_events(db, key)
        if hold:
            self._bias = None
            self._hold(session_id, list(events), revision)
        return Stored(events, revision, unsent)

    @past_damage
    def replayed(self, session_id: str) -> tuple[Interview, int]:
        """Its state and revision. Only one event at a time is in memory."""
        with self.reading() as db:
            key, revision, _ = _own(db, session_id)
            return replay(each_event(db, key)), revision

    @past_damage
    def save_unsent(self, session_id: str, text: str) -> None:
        """Keep a half-typed answer. The revision stays as it is."""
        with self.transaction() as db:
            _set_unsent(db, session_id, masked(clean(text)).text)

    @past_damage
    def resolve(self, name: str | None, *, unfinished: bool = False) -> str:
        """The id for an id, a unique prefix, or `last` or None: the one last worked on."""
        with self.reading() as db:
            return find_id(db, name, unfinished=unfinished)

    @past_damage
    def recall(self, keywords: Collection[str]) -> Recall:
        """What history has to tell the engine about an answer with these keywords."""
        with self.reading() as db:
            episodes, traits = db.execute("SELECT turns, traits FROM counts").fetchone()
            known = db.execute(
                "SELECT keyword FROM keywords WHERE keyword IN (SELECT value FROM json_each(?))",
                (json.dumps(list(keywords)),),
            ).fetchall()
            bias = self._bias = wording_bias(db) if self._bias is None else self._bias
        return Recall(episodes, traits, frozenset(keyword for (keyword,) in known), bias)

    def _recover(self, aside: Path) -> str:
        from withme_tui.core.history.salvage import salvage

        return salvage(aside, self)

    def _after_first_release(self, db: Connection) -> None:
        """1.0.0 left what was removed or reworded in the records and the search index."""
        tables.count_withdrawal(db)
        changed = db.execute(
            """SELECT DISTINCT key, touched FROM interviews JOIN events ON interview = key
            WHERE instr(action, '"edit"') OR instr(action, '"decide"')
                OR instr(outcome, '"replaced"') OR instr(outcome, '"removed"')"""
        )
        for key, touched in changed.fetchall():
            # An interview that cannot be read is reported when it is opened.
            with suppress(WithmeError, Garbled):
                tables.save(db, entry_of(replay(read_events(db, key))))
                db.execute("UPDATE interviews SET touched = ? WHERE key = ?", (touched, key))

    def _claim(self, db: Connection, state: Interview, revision: int) -> int:
        """Check that nobody else has written to the interview, and count its events."""
        session_id = state.session_id
        row = db.execute(
            "SELECT revision, (SELECT count(*) FROM events WHERE interview = key) "
            "FROM interviews WHERE id = ? AND origin = 'withme'",
            (session_id,),
        ).fetchone()
        if row and row[0] == revision:
            return int(row[1])
        if row and row[0] > revision:
            raise Stale(
                "This interview has moved on in another window. "
                f"Carry on there, or run `withme resume {session_id}` to catch up."
            )
        held = self._held.get(session_id)
        if tables.is_deleted(db, session_id) or held is None or held.revision != revision:
            raise Stale(f"Interview {session_id} has been deleted. Run `withme` to start another.")
        # The database was replaced, and what was saved from it lacks these events.
        _write(db, state, 0, held.events, revision)
        return len(held.events)

    def _follow(self, session_id: str, keep: int, events: list[Event], revision: int) -> None:
        if held := self._held.get(session_id):
            self._hold(session_id, held.events[:keep] + events, revision)

    def _hold(self, session_id: str, events: list[Event], revision: int) -> None:
        others = [item for item in list(self._held.items()) if item[0] != session_id]
        self._held = dict([*others, (session_id, Stored(events, revision, ""))][-_INTERVIEWS_HELD:])


def _own(db: Connection, session_id: str) -> tuple[int, int, str]:
    """The key, revision and unsent text of one of withme's own interviews."""
    row = db.execute(
        "SELECT key, origin, revision, unsent FROM interviews WHERE id = ?", (session_id,)
    ).fetchone()
    if row is None:
        raise unknown(session_id)
    key, origin, revision, unsent = row
    if origin != "withme":
        raise WithmeError(
            f"Interview {session_id} came from another tool, so it has no spec and cannot "
            "be continued. Read it in `withme stats`, or export it with --format feedback."
        )
    return key, revision, unsent


def _write(
    db: Connection, state: Interview, keep: int, events: Sequence[Event], revision: int
) -> int:
    """Put `events` after the first `keep`, bring the rest in step, and return the revision."""
    key = tables.save(db, entry_of(state))
    add_events(db, key, keep, events)
    db.execute("UPDATE interviews SET revision = ? WHERE key = ?", (revision + 1, key))
    return revision + 1


def _set_unsent(db: Connection, session_id: str, text: str) -> None:
    db.execute("UPDATE interviews SET unsent = ? WHERE id = ?", (text, session_id))
