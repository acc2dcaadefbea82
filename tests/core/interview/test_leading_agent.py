"""What lets an agent keep an interview smooth: omissions, waved conflicts and a plain yes."""

import pytest

from tests.agent import Agent, wording
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.actions import Answer, Finish
from withme_tui.core.model.proposals import Decide
from withme_tui.core.spec.formats import render

JOKE = "A cracked marrow is for show only, I don't care if the Mayor of Ripon grew it!"
PLAIN = "A cracked marrow is for show only."
BOTH = {"kind": "compatible", "statements": ("S2", "S3")}


def told(*notes):
    agent = Agent()
    for note in notes:
        agent.note(note)
    return agent


def test_talk_is_left_out_only_when_the_wording_says_so():
    agent = told("A cracked marrow is for show only, even in Ripon.")
    with pytest.raises(WithmeError, match="`omits`"):
        agent.propose(wording(PLAIN))
    assert not agent.propose(wording(PLAIN, omits=("even in Ripon",))).notices


def test_the_person_sees_what_is_left_out_and_the_sources_keep_it():
    agent = told(JOKE)
    agent.propose(wording(PLAIN, omits=("I don’t care if the Mayor of Ripon grew it",)))
    agent.to_read_back()
    assert any(PLAIN in quote and "Mayor of Ripon" in quote for quote in agent.question.quotes)
    body, _, sources = render(agent.accept(), "markdown").partition("## Sources")
    assert PLAIN in body and "Ripon" not in body
    assert JOKE in sources


@pytest.mark.parametrize(
    ("said", "text", "omitted"),
    [
        ("Guests do not see prices.", "Guests see prices.", "not"),
        ("Guests do not see prices.", "Guests see prices.", "do not"),
        ("Guests do not see prices.", "Guests see prices.", "not see"),
        ("Guests do not see prices.", "Guests see prices.", "not see prices"),
        ("Guests do not see prices.", "Guests see prices.", "Guests do not see prices"),
        ("Only staff can cancel a visit.", "Staff can cancel a visit.", "Only"),
        (
            "Staff can cancel, and it must log each refund.",
            "Staff can cancel.",
            "it must log each refund",
        ),
        ("Staff can cancel a visit.", "Staff can cancel a visit.", "on Sundays"),
        ("請求書は削除しない。", "請求書は削除する。", "ない"),
    ],
)
def test_an_omission_cannot_turn_the_rest_round(said, text, omitted):
    with pytest.raises(WithmeError, match=r"omits|negation"):
        told(said).propose(wording(text, omits=(omitted,)))


def test_a_label_that_denies_is_no_part_of_a_whole_sentence():
    agent = Agent()
    agent.ask("What must not change?", label="Must not change", dimension="constraints")
    agent.say("Signed reports stay read-only.")
    assert not agent.propose(wording("Signed reports stay read-only.")).notices


def test_a_wording_may_borrow_the_words_of_its_question_but_not_its_numbers():
    agent = Agent()
    agent.ask("Which printer produces the 2 paper appointment cards handed across the counter?")
    agent.say("Reception uses the old laser one.")
    text = "The old laser printer at reception produces the paper appointment cards handed across."
    assert not agent.propose(wording(text)).notices
    with pytest.raises(WithmeError, match="number"):
        agent.propose(wording(text.replace("the paper", "2 paper")))


def test_lines_keep_the_order_in_which_they_were_worded():
    agent = told("Staff can print the diary.", "Patients can book a visit.")
    first = wording("A patient can book a visit.", "S3", subject="Booking")
    agent.propose(first, wording("Staff can print the diary.", "S2", subject="Diary"))
    spec = render(agent.accept(), "markdown")
    assert spec.index("**R2** A patient") < spec.index("**R1** Staff")


@pytest.fixture
def doubted():
    agent = told("Patients can cancel online.", "Patients cannot cancel online.")
    assert agent.question.check == "pair"
    return agent


def test_a_pair_called_compatible_is_not_asked_but_is_read_back(doubted):
    before = doubted.state.uncertainties
    state = doubted.propose(BOTH)
    assert state.question.check != "pair"
    assert state.uncertainties == before
    doubted.to_read_back()
    assert all(question.check != "pair" for question in doubted.asked)
    assert any("hold together" in quote for quote in doubted.question.quotes)
    state = doubted.accept()
    assert not state.open_conflicts and len(state.numbered) == 2


def test_it_stays_open_until_the_person_accepts(doubted):
    doubted.propose(BOTH)
    assert "Which holds" in render(doubted.act(Finish()), "markdown")


def test_declining_it_brings_the_question_back(doubted):
    doubted.propose(BOTH)
    assert doubted.send(Decide(proposal="P1", accept=False)).question.about == ("S2", "S3")


def test_only_a_suspected_pair_can_be_called_compatible():
    with pytest.raises(WithmeError, match="withme suspects"):
        told("Staff can print the diary.", "Patients can book a visit.").propose(BOTH)


def test_any_yes_takes_a_recommendation_when_the_agent_says_it_does():
    agent, advice = Agent(), "Reminders go out by text message."
    agent.ask("How should reminders go out?", recommendation=advice)
    reply = "Aye, that'll be grand, and patients can opt out."
    taken, *rest = agent.act(Answer(text=reply, takes_recommendation=True)).live[1:]
    assert (taken.text, taken.recommended_by) == (advice, "agent")
    assert "patients can opt out" in " ".join(statement.text for statement in rest)


def test_there_has_to_be_a_recommendation_to_take():
    with pytest.raises(WithmeError, match="no recommendation"):
        Agent().act(Answer(text="Aye.", takes_recommendation=True))
