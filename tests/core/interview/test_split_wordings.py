"""Wordings that share a statement stand or fall together, so that half never passes for all."""

import pytest

from tests.agent import Agent, wording
from withme_tui.core.model.actions import Edit
from withme_tui.core.spec.formats import render

BOTH = "Staff can print the diary and export invoices."
PAPER = "The diary goes on A4 paper."
PRINT = wording("Staff can print the diary on A4 paper.", "S2", "S3")
EXPORT = wording("Staff can export invoices.", "S2")


@pytest.fixture
def agent():
    agent = Agent()
    agent.note(BOTH)
    agent.note(PAPER)
    assert not agent.propose(PRINT, EXPORT).notices
    return agent


def texts(state):
    return [line.text for line in state.numbered]


@pytest.mark.parametrize("is_accepted", [False, True])
def test_when_one_lapses_the_whole_statement_comes_back(agent, is_accepted):
    if is_accepted:
        agent.accept()
    state = agent.act(Edit(statement="S3", text="The diary goes on card."))
    assert texts(state if is_accepted else agent.accept()) == [BOTH, "The diary goes on card."]


def test_when_one_is_replaced_the_whole_statement_comes_back(agent):
    agent.propose(wording("The diary is on A4 paper.", "S3"))
    assert texts(agent.accept()) == [BOTH, "The diary is on A4 paper."]


def test_striking_one_keeps_the_other(agent):
    agent.accept()
    agent.correct(PRINT["text"], text="")
    assert texts(agent.state) == [EXPORT["text"]]


def test_half_is_refused_with_the_half_that_was_unsound():
    agent = Agent()
    agent.note("Staff can print 2 diaries and export 5 invoices.")
    halves = wording("Staff can print 3 diaries."), wording("Staff can export 5 invoices.")
    state = agent.propose(*halves, {"kind": "subject", "subject": "Paper", "statements": ("S2",)})
    assert "number" in state.notices[0] and "Propose both again" in state.notices[1]


def test_one_statement_may_ask_for_one_thing_and_rule_out_another():
    agent = Agent()
    agent.note("Staff can print the diary, no need for a mobile app.")
    no_app = wording("No mobile app.", role="exclusion")
    assert not agent.propose(wording("Staff can print the diary."), no_app).notices
    spec = render(agent.accept(), "markdown")
    assert "**R1** Staff can print the diary.\n" in spec and "**X1** No mobile app.\n" in spec
