import shutil
from pathlib import Path

from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.database import FILE_NAME
from withme_tui.core.history.listings import recent
from withme_tui.core.model.actions import Answer, Edit, Finish, Note
from withme_tui.core.model.events import replay
from withme_tui.core.model.interview import FORMAT
from withme_tui.core.model.proposals import Ask

RELEASE = Path(__file__).parents[1] / "cases" / "releases" / "1.0.0.db"


def test_an_old_interview_is_shown_upgraded_and_stored_so_by_its_next_step(home):
    home.mkdir()
    shutil.copy(RELEASE, home / FILE_NAME)
    with Workspace() as workspace:
        session = Session.resume(workspace)
        shown = session.state

        def stored():
            return replay(workspace.store.load(shown.session_id).events)

        assert (shown.format, stored().format) == (FORMAT, 1)
        assert session.act(Note(text="It must print labels.")) == stored()
        assert session.undo() == shown


def test_undo_passes_over_an_agents_steps():
    with Workspace() as workspace:
        session = Session.start(workspace, "A rota for our cafe.")
        asked = session.act(Ask(text="Who draws up the rota?", dimension="purpose"))
        session.act(Answer(text="The manager must draw it up."))
        session.act(Ask(text="How far ahead is it drawn up?", dimension="behavior"))
        assert session.undo() == asked


def test_a_finished_interview_stays_finished_through_a_change_of_mind():
    with Workspace() as workspace:
        session = Session.start(workspace, "A rota. Logs must be kept for 30 days.")
        finished_at = session.act(Finish()).completed_at
        session.act(Edit(statement="S2", strength="should"))
        state = session.act(Note(text="Logs must be kept for 90 days."))
        assert (state.done, state.question.kind) == (True, "conflict")
        state = session.act(Answer(choice=2))
        assert (state.completed_at, state.question) == (finished_at, None)
        assert [listing.done for listing in recent(workspace.store)] == [True]
