"""Sources says once, and truly, whose words each line has."""

import pytest

from tests.agent import Agent, wording
from withme_tui.core.model.actions import Edit
from withme_tui.core.spec.formats import render

PRINTING, EMAILING = "Staff can print the diary.", "Staff can email invoices."


@pytest.fixture
def agent():
    agent = Agent()
    agent.note(PRINTING)
    return agent


def rows_citing(number, state):
    sources = render(state, "markdown").partition("## Sources\n")[2]
    return [row for row in sources.splitlines() if row.startswith("- ") and number in row]


def test_an_agent_gets_no_credit_for_repeating_their_words(agent):
    agent.propose(wording(PRINTING, subject="Paper"))
    assert rows_citing("R1", agent.accept()) == ["- As said, with the turn: R1 (2)"]


def test_a_wording_that_holds_their_words_among_others_is_not_as_said(agent):
    agent.note("Printouts are in large type.")
    agent.propose(wording(f"{PRINTING} Printouts use large type.", "S2", "S3"))
    assert rows_citing("R1", agent.accept()) == [
        "- Worded by an agent and accepted: R1",
        f"- Turn 2 (R1): {PRINTING}",
        "- Turn 3 (R1): Printouts are in large type.",
    ]


def test_a_corrected_line_is_not_put_in_the_mouth_of_its_turn(agent):
    agent.note(EMAILING)
    state = agent.act(Edit(statement="R1", text="Dentists can print the diary."))
    assert rows_citing("R1", state) == ["- As corrected, with the turn first said: R1 (2)"]
    assert rows_citing("R2", state) == ["- As said, with the turn: R2 (3)"]


def test_a_part_that_they_corrected_is_theirs(agent):
    agent.note("Staff can move a visit and it should text the patient.")
    parts = "Staff can move a visit.", "It should text the patient."
    agent.propose(*(wording(part, "S3") for part in parts))
    agent.accept()
    agent.correct(parts[1], text="It should ring the patient.")
    number = agent.lines("S3")[1].id
    assert rows_citing(number, agent.state)[0] == f"- Corrected by the person: {number}"
