import pytest

from withme_tui.core.app import exporting, reviewing
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Edit, Finish, Note
from withme_tui.core.model.proposals import ALL, Decide, Offer, Propose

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
    told = [reviewing.proposed(shown[text], *shown[text].proposals) for text in (MERGED, FACT)]
    assert told == [f"the agent's wording of “{' '.join(SAID)}”", "the agent found this"]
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


def test_a_line_that_the_person_reworded_is_no_longer_credited_to_its_reader(session):
    session.act(Decide(proposal=ALL, accept=False))
    session.act(Propose(proposals=(Offer(kind="subject", subject="Diary", statements=("S2",)),)))
    session.act(Decide(proposal=ALL, accept=True))
    line = lines(session)[SAID[0]]
    assert reviewing.credits(session.state, line) == ["read by the agent"]
    session.act(Edit(statement=line.id, text="Only vets can cancel a booking."))
    assert not reviewing.credits(session.state, lines(session)["Only vets can cancel a booking."])


def test_no_proposal_puts_a_requirement_under_purpose(session):
    session.act(Propose(proposals=(Offer(kind="subject", subject="Purpose", statements=("S2",)),)))
    session.act(Decide(proposal=ALL, accept=True))
    assert lines(session)[MERGED].subject not in ("", "Purpose")


def test_the_screen_and_the_file_name_the_same_open_essentials(session):
    while not session.state.done:
        session.act(Finish())
    verdict = reviewing.verdict(session.state)
    assert "Who uses it" in verdict
    assert verdict in exporting.text_of(session.state, "markdown").replace("**", "")
