import pytest

from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history import recording
from withme_tui.core.model.actions import Answer, Attach, Edit, Finish, Note
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.proposals import Offer, Propose

SECRET = "Fakezebra42"
TEXT = f"Staff sign in to the till, and the password is {SECRET}."
ITEM = {"question": "Who signs in?", "context": {}, "answer": {"text": TEXT}}
WAYS_IN = {
    "idea": lambda session: Session.start(session.workspace, TEXT),
    "answer": lambda session: session.act(Answer(text=TEXT)),
    "note": lambda session: session.act(Note(text=TEXT)),
    "edit": lambda session: session.act(Edit(statement="S1", text=TEXT)),
    "reference": lambda session: session.act(Attach(facts=(Fact(text=TEXT, source="a.md"),))),
    "proposal": lambda session: session.act(
        Propose(proposals=(Offer(kind="fact", text=TEXT, source="till.py"),))
    ),
    "unsent": lambda session: session.save_unsent(TEXT),
    "recorded": lambda session: recording.record(
        session.workspace.store, recording.start(session.workspace.store), [ITEM]
    ),
}


def stored(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()


@pytest.mark.parametrize("way_in", WAYS_IN.values(), ids=WAYS_IN)
def test_a_secret_reaches_no_file_and_its_sentence_does(home, way_in):
    with Workspace() as workspace:
        session = Session.start(workspace, "A till for a bakery")
        way_in(session)
        session.act(Finish())
    assert SECRET.lower().encode() not in stored(home)
    assert b"the password is [hidden]" in stored(home)


def test_the_person_is_told_and_can_overrule_it():
    with Workspace() as workspace:
        session = Session.start(workspace, "A till for a bakery")
        assert any("password" in notice for notice in session.act(Note(text=TEXT)).notices)
        assert [s.text for s in session.unmask().live[1:]] == [TEXT]
