"""The history's figures, checked against interviews that the engine really ran."""

import pytest

from tests.core.history.interviews import Driver
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.search import search
from withme_tui.core.history.stats import stats, totals
from withme_tui.core.history.steps import steps
from withme_tui.core.interview.summary import summarise
from withme_tui.core.model.actions import Answer, Edit, Finish, Note, Reopen, Skip


@pytest.fixture
def session():
    with Workspace() as workspace:
        yield Session.start(workspace, "A booking tool for our physio clinic", seed=1)


def test_steps_are_the_states_that_were_on_screen(session):
    seen = [session.state, session.act(Answer(text="Our two receptionists lose 3 slots a week."))]
    session.act(Answer(text="Taken back."))
    session.undo()
    seen += [session.act(Skip()), session.act(Note(text="It must export CSV on Fridays."))]
    session.act(Edit(statement="S1", text="A diary for our clinic"))
    store, session_id = session.workspace.store, session.state.session_id
    found = steps(store, session_id)
    assert [step.state for step in found] == seen
    assert [step.standing.question for step in found] == [t.question for t in seen[-1].turns]
    assert Session.resume(session.workspace, session_id).state == session.state


def test_totals_follow_finishing_and_reopening(session):
    store = session.workspace.store
    session.act(Answer(text="Our two receptionists lose 3 slots a week."))
    summary = summarise(session.act(Finish()))
    assert totals(store).total_questions == summary.total_questions
    assert totals(store).avg_reward == pytest.approx(summary.avg_reward)
    session.act(Reopen())
    assert totals(store).total_sessions == 0


def test_only_withmes_own_wordings_have_their_slots_spelled_out(store):
    driver = Driver(store).answer("Anyone", asked="Who sees {order.plural}?")
    turn = driver.state.turns[0]
    own = turn.but(number=2, question=turn.question.but(text="Is {id} unique?", wording=""))
    driver.change(turns=(turn, own)).finish()
    found = {best.question for best in stats(store).best_questions}
    assert found == {"Who sees ‹orders›?", "Is {id} unique?"}


def test_an_excerpt_starts_at_a_word(store):
    Driver(store).answer("I want something little to disentangle all the mess on my camera cards")
    assert search(store, "camera")[0].excerpt == "…all the mess on my camera cards"
