"""A model's or an agent's own lines live on in a file like the person's."""

import pytest

from tests.agent import Agent
from tests.core.app.test_exporting import exported, rewrite, stored, taken_in
from tests.core.interview.test_supplements import ASSUMPTION, CASE, EVERY, RULE, SUMMARY, TODAY
from tests.core.spec.test_round_trip import numbered, read_back
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.spec.formats import FORMATS


@pytest.fixture
def state():
    agent = Agent()
    agent.note(RULE)
    agent.note(TODAY)
    agent.propose(*EVERY)
    return agent.accept()


@pytest.fixture
def session(state):
    with Workspace() as workspace:
        yield stored(workspace, state)


@pytest.mark.parametrize("name", FORMATS)
def test_picked_up_again_none_of_them_becomes_a_requirement(state, name, tmp_path):
    again = read_back(state, name, tmp_path)
    assert (numbered(again), again.title) == (numbered(state), state.title)
    roles = (
        {s.role for s in again.live if "23 hours" in s.text},
        {s.role for s in again.live if "frees its slot" in s.text},
    )
    assert roles == ({"example"}, {"background"})


def test_hand_edits_to_them_are_taken_in(session, tmp_path):
    path = exported(session, "markdown", tmp_path)
    rewrite(path, "in 23 hours", "in 20 hours")
    rewrite(path, "its slot at once", "its slot after lunch")
    rewrite(path, f"- {SUMMARY['text']}\n", "")
    lines = taken_in(session, "markdown", tmp_path)
    spec = path.read_text("utf-8")
    assert lines["R2"].text == ASSUMPTION["text"].replace("at once", "after lunch")
    assert f"- {CASE['text'].replace('23', '20')} _(checks R1)_" in spec
    assert f"- {TODAY}" in spec and SUMMARY["text"] not in spec


@pytest.mark.parametrize("name", ["markdown", "json", "spec-kit", "openspec"])
def test_a_hand_edit_to_a_rule_takes_its_case_along(session, name, tmp_path):
    path = exported(session, name, tmp_path)
    rewrite(path, "up to 24 hours", "up to 2 hours")
    assert "2 hours" in taken_in(session, name, tmp_path)["R1"].text
    assert "23 hours" not in path.read_text("utf-8")
