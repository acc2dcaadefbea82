"""Interviews built by hand, so that these tests do not depend on the engine's choices."""

import json

from tests.samples import CASES
from withme_tui.core.model.events import Event, outcome_of, replay
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.turns import Trait, Turn
from withme_tui.core.scoring.reward import reward

FIRST = "2026-12-25T10:30:00.000Z"
SECOND = "2026-12-26T09:00:00.000Z"
TRAIT = Trait(kind="value", text="Fairness", quotation="it is fair", confidence=0.8, turn=1)


class Driver:
    """One stored interview, moved on by setting its fields."""

    def __init__(self, store, session_id=FIRST, title="Garden rota"):
        self.store = store
        self.state = Interview(session_id=session_id, started_at=session_id, title=title)
        self.events = [Event({"op": "start"}, outcome_of(None, self.state))]
        self.revision = store.create(self.state, self.events)

    def change(self, keep_unsent=False, **fields):
        state = self.state.but(**fields)
        event = Event({"op": "answer"}, outcome_of(self.state, state))
        self.revision = self.store.append(state, event, self.revision, keep_unsent=keep_unsent)
        self.state, self.events = state, [*self.events, event]
        return self

    def answer(self, text, dimension="purpose", to=0.5, asked="Who is it for?", **fields):
        before = self.state.uncertainties
        after = before | {dimension: to} if text else before
        turn = Turn(
            number=len(self.state.turns) + 1,
            at=self.state.started_at,
            phase="2-2",
            question=Question(text=asked, wording=asked, kind="probe", dimension=dimension),
            answer=text,
            reply="statement" if text else "skipped",
            before=before,
            after=after,
            reward=reward(asked, before, dimension=dimension, answer_words=len(text.split())),
        )
        return self.change(turns=(*self.state.turns, turn), uncertainties=after, **fields)

    def finish(self):
        return self.change(completed_at=self.state.started_at)

    def undo(self):
        self.events = self.events[:-1]
        self.state = replay(self.events)
        self.revision = self.store.truncate(self.state, len(self.events), self.revision)
        return self


def derived(store):
    """The content of every derived table."""
    queries = [
        "SELECT id, origin, title, completed_at, summary, to_resolve FROM interviews",
        "SELECT number, question, answer, reward, gain, keywords FROM turns",
        "SELECT question, answer FROM search",
        "SELECT trait FROM traits",
        "SELECT record FROM records",
        *(
            f"SELECT * FROM {table}"
            for table in ("counts", "keywords", "wordings", "days", "patterns", "dimensions")
        ),
    ]
    with store.reading() as db:
        return [sorted(db.execute(query), key=repr) for query in queries]


def plugin_file(version):
    return CASES / f"feedback_v{version}.json"


def read(path):
    return json.loads(path.read_text("utf-8"))


def refreshed(mirror):
    """The mirror's content after a refresh."""
    mirror.refresh()
    mirror.wait()
    return read(mirror.path)


def ids(document):
    return [record["session_id"] for record in document["sessions"]]


def item(question="What problem does this solve?", text="Plants die of thirst in August"):
    """One question as `withme session` takes it."""
    context = {
        "dimension": "purpose",
        "uncertainties_before": {"purpose": 1.0},
        "uncertainties_after": {"purpose": 0.5},
    }
    answer = {"text": text, "word_count": len(text.split()), "has_examples": False}
    return {"question": question, "dimension": "purpose", "context": context, "answer": answer}
