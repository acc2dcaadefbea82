"""`python -m tests.releases` keeps a database written by this release, for later ones to open.

Run it once for each release that changes what is stored. Never write an earlier one again.
"""

import json
import os
import sqlite3
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests import dharma_samples
from tests.owners import Owner
from tests.samples import CASES
from withme_tui import __version__
from withme_tui.core.app.requests import parse_request
from withme_tui.core.app.run import Run
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history import recording
from withme_tui.core.history.deletion import delete_interview
from withme_tui.core.history.listings import recent
from withme_tui.core.history.runs import past_runs
from withme_tui.core.history.stats import stats
from withme_tui.core.history.traits import learned_traits
from withme_tui.core.model.actions import Answer, Edit, Finish, Note, Skip

RELEASES = CASES / "releases"
_REASON = "Because I value my clients' trust above speed, and I never want to lose their work."


def contents(workspace):
    """What a person would find in the store, in terms that no later release may change."""
    store = workspace.store
    listed = recent(store)
    ours = [Session.resume(workspace, row.session_id) for row in listed if row.is_ours]
    return {
        "listed": [[row.session_id, row.title, row.done] for row in listed],
        "interviews": {session.state.session_id: _interview(session) for session in ours},
        "completed": stats(store).overview.total_sessions,
        "traits": len(learned_traits(store)),
        "runs": [run.means for run in past_runs(store)],
    }


def _interview(session):
    state = session.state
    return {
        "done": state.done,
        "question": state.question and state.question.text,
        "unsent": session.unsent,
        "answers": [turn.answer for turn in state.turns],
        "statements": [[s.text, s.dimension, s.status, s.source] for s in state.statements],
        "conflicts": [[*c.statements, c.resolved] for c in state.conflicts],
        "traits": [trait.text for trait in state.traits],
        "uncertainties": state.uncertainties,
        "dharma": list(state.dharma),
    }


def _finished(workspace):
    owner = Owner(0)
    session = Session.start(workspace, owner.idea, "quick", seed=1)
    session.act(Answer(text="I hate losing a client's photos, and it really worries me."))
    while question := session.state.question:
        request = {"op": "answer", "text": _REASON} if question.kind == "why" else None
        session.act(parse_request(request or owner.reply(question.kind)))
    assert session.state.traits
    return session.state


def _unfinished(workspace):
    Path("beds.csv").write_text("bed,crop,watered\n1,beans,2026-05-01\n", encoding="utf-8")
    session = Session.start(workspace, seed=1, ask_references=True)
    session.attach(["beds.csv"])
    session.act(Answer(choice=1))
    for text in ("A rota for the community garden.", "Twelve volunteers water the beds."):
        session.act(Answer(text=text))
    session.act(Edit(statement=session.state.live[-1].id, text="Ten volunteers water the beds."))
    session.act(Note(text="The rota is printed on green paper."))
    session.act(Edit(statement=session.state.live[-1].id, text=""))
    session.act(Note(text="Records are kept for 30 days."))
    session.act(Note(text="Records are kept for 2 years."))
    session.act(Answer(choice=2))
    session.act(Note(text="It must work offline."))
    session.act(Note(text="It always needs an internet connection."))
    session.act(Skip())
    session.save_unsent("The treasurer keeps the sh")
    assert {c.resolved for c in session.state.conflicts} == {True, False}
    assert any(statement.source for statement in session.state.live)


def _fill(workspace):
    store = workspace.store
    run = Run(workspace, _finished(workspace), source="score")
    run.add(dharma_samples.POOR)
    run.add(dharma_samples.step_json(dharma_samples.EXCELLENT, "finalAnswer"))
    run.end()
    Session.start(workspace, "歯科医院の予約システムを作りたいです。", seed=1).act(Finish())
    deleted = Session.start(workspace, "A list to be deleted.", seed=1).state.session_id
    delete_interview(store, workspace.mirror, deleted)
    workspace.mirror.import_file(CASES / "feedback_v0.2.json")
    recording.start(store)
    _unfinished(workspace)


def main():
    target = RELEASES / f"{__version__}.db"
    with TemporaryDirectory() as home, chdir(home):
        os.environ.update(WITHME_HOME=home, WITHME_FEEDBACK_FILE="off")
        with Workspace() as workspace:
            _fill(workspace)
            found = contents(workspace)
        with closing(sqlite3.connect(workspace.store.path)) as db:
            db.execute("VACUUM")
        written = workspace.store.path.read_bytes()
    assert home.encode() not in written
    with target.open("xb") as file:
        file.write(written)
    text = json.dumps(found, ensure_ascii=False, indent=1)
    target.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
