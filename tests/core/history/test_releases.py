"""Every release's database must still open. `tests/releases.py` wrote them."""

import json
import shutil

import pytest

from tests.releases import RELEASES, contents
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.feedback import feedback_text
from withme_tui.core.history.search import search
from withme_tui.core.history.steps import steps
from withme_tui.core.model.actions import Answer, Finish
from withme_tui.core.spec.formats import FORMATS, render


@pytest.fixture(params=["1.0.0"])
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((RELEASES / f"{release}.json").read_bytes())


@pytest.fixture
def workspace(release, home):
    home.mkdir()
    shutil.copy(RELEASES / f"{release}.db", home / "withme.db")
    with Workspace() as opened:
        yield opened
    assert opened.take_notices() == []


def test_it_opens_whole(workspace, expected):
    assert contents(workspace) == expected
    assert search(workspace.store, "volunteers")
    for session_id, interview in expected["interviews"].items():
        assert len(steps(workspace.store, session_id)) == len(interview["answers"])


def test_its_unfinished_interview_resumes_and_finishes(workspace):
    session = Session.resume(workspace)
    before = session.state
    assert session.unsent
    session.act(Answer(text="The treasurer keeps the shed key."))
    state = session.act(Finish())
    assert state.done and state.turns[: len(before.turns)] == before.turns
    assert state.live[-1].text == "The treasurer keeps the shed key."
    assert not any("differed" in notice for notice in state.notices)


def test_each_interview_can_be_undone_to_its_start(workspace, expected):
    for session_id in expected["interviews"]:
        session = Session.resume(workspace, session_id)
        while session.state.turns:
            before = session.state
            assert session.undo() != before
        assert not session.state.statements and not session.state.done


def test_each_interview_exports_in_every_format(workspace, expected):
    for session_id in expected["interviews"]:
        state = Session.resume(workspace, session_id).state
        for name in FORMATS:
            spec = render(state, name)
            assert all(line.text in spec for line in state.numbered if "\n" not in line.text), name
        assert all(statement.text in render(state, "markdown") for statement in state.live)
    exported = json.loads(feedback_text(workspace.store, None))["sessions"]
    assert {row["session_id"] for row in exported} == {row[0] for row in expected["listed"]}
