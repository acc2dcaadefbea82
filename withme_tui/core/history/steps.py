"""One past interview, turn by turn, as it stood."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from withme_tui.core.frozen import Json
from withme_tui.core.history.database import Database
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.foreign import Asked, asked_in
from withme_tui.core.history.log import read_events
from withme_tui.core.history.names import unknown
from withme_tui.core.history.records import dimension_name
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.events import Event, replay
from withme_tui.core.model.interview import Interview
from withme_tui.core.scoring.uncertainty import information_gain


@dataclass(frozen=True)
class Step(Asked):
    """A turn. A note has no question, a skip no answer, and an import only what it recorded."""

    number: int
    state: Interview | None = None
    """For withme's own interviews, the whole state just after this turn."""

    @property
    def standing(self) -> Interview | None:
        """The state to draw gauges from, pointing at this turn's question and not the next.

        Of an imported interview only the uncertainties are known, and only if it has all five.
        """
        if self.state:
            return self.state.but(question=self.state.turns[self.number - 1].question)
        known = self.before | self.after
        if len(known) < len(DIMENSIONS):
            return None
        return Interview(session_id="", started_at="", uncertainties=known)


@past_damage
def steps(store: Database, session_id: str) -> list[Step]:
    with store.reading() as db:
        row = db.execute(
            "SELECT key, origin, record FROM interviews LEFT JOIN records ON interview = key "
            "WHERE id = ?",
            (session_id,),
        ).fetchone()
        if row is None:
            raise unknown(session_id)
        key, origin, record = row
        events = read_events(db, key)
    return list(_replayed(events) if origin == "withme" else _recorded(json.loads(record)))


def _replayed(events: list[Event]) -> Iterator[Step]:
    seen = 0
    for count in range(1, len(events) + 1):
        state = replay(events[:count])
        for turn in state.turns[seen:]:
            yield Step(
                number=turn.number,
                question=turn.question.text if turn.question else "",
                dimension=dimension_name(turn),
                answer=turn.answer,
                before=turn.before,
                after=turn.after,
                reward=turn.reward.total_reward if turn.reward else None,
                components=turn.reward.components.model_dump() if turn.reward else {},
                gain=information_gain(turn.before, turn.after),
                state=state,
            )
        seen = len(state.turns)


def _recorded(record: Json) -> Iterator[Step]:
    for number, asked in enumerate(asked_in(record), start=1):
        yield Step(number=number, **vars(asked))
