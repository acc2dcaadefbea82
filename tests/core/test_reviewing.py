import pytest

from withme_tui.core.app import reviewing
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Note
from withme_tui.core.model.proposals import Offer, Propose

SAID = ("Staff can cancel a booking.", "Staff can move a booking.")
MERGED, FACT = "Staff can cancel or move a booking.", "Bookings are rows in a table."


@pytest.fixture
def session():
    with Workspace() as workspace:
        session = Session.start(workspace, "A booking site for a vet.", seed=1)
        session.act(Note(text=" ".join(SAID)))
        wording = Offer(kind="requirement", text=MERGED, statements=("S2", "S3"))
        session.act(Propose(proposals=(wording, Offer(kind="fact", text=FACT, source="db.py"))))
        yield session


def lines(session):
    return {row.text: row for group in reviewing.whole(session.state) for row in group.rows}


def test_a_proposed_line_names_its_author_and_what_was_said(session):
    shown = lines(session)
    assert reviewing.proposed(shown[MERGED]) == [f"P1, the agent's wording of “{' '.join(SAID)}”"]
    assert reviewing.proposed(shown[FACT]) == ["P2, the agent's finding"]
    assert reviewing.credits(session.state, shown[FACT]) == ["db.py"]


def test_a_proposed_line_is_corrected_as_it_is_shown(session):
    reviewing.correct(session, lines(session)[MERGED], strength="could")
    assert (MERGED, "could") in [(line.text, line.strength) for line in session.state.numbered]
    assert [proposal.text for proposal in session.state.open_proposals] == [FACT]


@pytest.mark.parametrize("text", [MERGED, FACT])
def test_striking_a_proposed_line_takes_out_that_line_and_no_other(session, text):
    before = {words for words, line in lines(session).items() if line.statements}
    reviewing.strike(session, lines(session)[text])
    assert {words for words, line in lines(session).items() if line.statements} == before - {text}


def test_a_hedged_line_is_marked_as_it_will_be_in_the_spec(session):
    session.act(Note(text="Maybe it sends a reminder."))
    line = lines(session)["Maybe it sends a reminder."]
    assert reviewing.credits(session.state, line) == ["unsettled"]
