"""What lets an agent keep an interview smooth: omissions, waved conflicts and a plain yes."""

import pytest

from tests.agent import Agent, wording
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.proposals import previewed
from withme_tui.core.interview.readiness import is_told
from withme_tui.core.model.actions import Answer, Edit, Finish
from withme_tui.core.model.proposals import Decide
from withme_tui.core.model.requirements import OpenQuestion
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


def test_the_person_sees_what_is_left_out_and_only_the_json_keeps_it():
    agent = told(JOKE)
    agent.propose(wording(PLAIN, omits=("I don’t care if the Mayor of Ripon grew it",)))
    agent.to_read_back()
    assert "Mayor of Ripon" in agent.question.quotes[-1]
    spec = render(agent.accept(), "markdown")
    assert PLAIN in spec and "Ripon" not in spec
    assert "(R1): A cracked marrow is for show only …\n" in spec
    assert JOKE in render(agent.state, "json")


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


@pytest.mark.parametrize(("label", "refused"), [("Must not change", 0), ("Must never happen", 1)])
def test_only_what_must_not_change_may_be_said_to_stay(label, refused):
    agent = Agent()
    agent.ask(f"What {label.lower()}?", label=label, dimension="constraints")
    agent.say("Old invoices in the archive.")
    subject = {"kind": "subject", "text": "Clinic", "statements": ("S1",)}
    state = agent.propose(wording("Old invoices stay in the archive."), subject)
    assert len(state.notices) == refused


def test_a_worded_line_is_a_prohibition_only_by_its_own_words():
    agent = Agent()
    agent.ask("What must never happen?", facet="never")
    agent.say("Every refund has to be logged.")
    agent.propose(wording("Every refund is logged."))
    assert "Every refund is logged. _(MUST)_" in render(agent.accept(), "spec-kit")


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


RUN_ON = "i add up the weights to 2 decimals heaviest wins id like results up straight away"
SIGNED = "nothing is shown before the judge signs"


def clash(*clashing):
    agent = told(RUN_ON, f"{SIGNED} and the list goes on the wall")
    offer = {"kind": "conflict", "statements": ("S2", "S3"), "text": "At once, or once signed?"}
    agent.propose(offer | {"clashing": clashing})
    return agent


@pytest.mark.parametrize(
    ("choice", "gone", "kept"),
    [(2, "straight away", "2 decimals heaviest wins"), (1, "judge signs", "list goes on the wall")],
)
def test_only_the_words_that_clash_are_asked_about_and_lost(choice, gone, kept):
    agent = clash("id like results up straight away", SIGNED)
    assert gone in agent.question.text and kept not in agent.question.text
    spec = render(agent.choose(choice), "markdown")
    assert gone not in spec and kept in spec


@pytest.mark.parametrize(
    "words", ["never said", "judge signs", "is shown before the judge signs", ""]
)
def test_a_quotation_that_is_no_honest_part_leaves_the_statement_whole(words):
    assert f"{SIGNED} and the list" in clash(words).question.text


def test_a_scrap_is_asked_about_with_the_part_and_is_not_left_behind():
    agent = told("History should survive a reload, btw.", "Each visit starts afresh.")
    offer = {"kind": "conflict", "statements": ("S2", "S3"), "text": "Is it kept?"}
    agent.propose(offer | {"clashing": ("History should survive a reload",)})
    assert "reload, btw" in agent.question.text
    agent.choose(2)
    assert agent.texts[1:] == ["Each visit starts afresh."]


def test_what_a_denial_also_covers_is_never_left_standing_alone():
    agent = told("Guests must not delete photos or edit prices.", "Anyone tidies the gallery.")
    offer = {"kind": "conflict", "statements": ("S2", "S3"), "text": "Who deletes photos?"}
    agent.propose(offer | {"clashing": ("Guests must not delete photos",)})
    assert "must not delete photos or edit prices" in agent.question.text


def test_a_number_that_may_be_a_choice_is_asked_again_and_is_no_requirement():
    agent = clash()
    state = agent.say("2 judge signs first")
    assert state.question.about == ("S2", "S3")
    assert agent.texts[1:] == [RUN_ON, f"{SIGNED} and the list goes on the wall"]
    assert state.set_aside[-1].text == "2 judge signs first"


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("never any home adresses on the list", "Home addresses never appear on the list."),
        ("It must load the 0.9 and newer ones.", "Saves from version 0.9 and newer must load."),
        ("It must use Vue 3/Pinia.", "It must use Vue 3 and Pinia."),
        ("It measures the ice in inches and closes under 5.", "It closes the ice under 5 inches."),
        (
            "The venue pays 25 an hour and the model gets 19.",
            "The venue pays 25 an hour, and the model gets 19 an hour.",
        ),
        ("Day rentals run until dark.", "A day rental runs until dark."),
        ("the list must be out by midnite", "The list must be out by midnight."),
        (
            "It mustn't let me confirm, not till the fence has been checked.",
            "A job must not be confirmed until the fence has been checked.",
        ),
    ],
)
def test_a_wording_may_mend_spelling_and_complete_an_amount(said, text):
    assert not told(said).propose(wording(text)).notices


@pytest.mark.parametrize(
    ("said", "text"),
    [
        ("it must keep sixteen backups", "It must keep sixty backups."),
        ("it must store them in mysql", "It must store them in MSSQL."),
        ("It closes the ice under 5.", "It closes the ice under 5 metres."),
        ("It closes the ice under 5 inches.", "It closes the ice over 5 inches."),
        ("Reports go to Marta.", "Reports go to Martha."),
    ],
)
def test_mending_never_changes_an_amount_or_a_name(said, text):
    with pytest.raises(WithmeError, match=r"number|name"):
        told(said).propose(wording(text))


def test_a_polite_closing_question_leaves_nothing_undecided_once_it_is_omitted():
    agent = told("It should list the dates of each visit, if that's not too much trouble?")
    assert agent.state.statement("S2").role == "open"
    offer = wording("It lists the dates of each visit.")
    with pytest.raises(WithmeError, match="not decided"):
        agent.propose(offer)
    agent.propose(offer | {"omits": ("if that's not too much trouble",)})
    agent.to_read_back()
    assert any(offer["text"] in q and "Is this right?" in q for q in agent.question.quotes)
    agent.accept()
    assert [line.text for line in agent.lines("S2")] == [offer["text"]]


def test_a_real_question_of_theirs_cannot_be_omitted_into_a_decision():
    agent = told("Should it email the patients too?")
    with pytest.raises(WithmeError):
        agent.propose(
            wording("It emails the patients.", omits=("Should it email the patients too",))
        )


def test_an_amount_takes_its_period_from_the_question_alone():
    agent = Agent()
    agent.ask("What can it cost a month?")
    agent.say("It has to cost under 20 pounds.")
    assert not agent.propose(wording("It costs under 20 pounds a month.")).notices
    with pytest.raises(WithmeError, match="number"):
        agent.propose(wording("It costs under 20 pounds a week."))


@pytest.mark.parametrize(
    ("edit", "subject"), [({"strength": "could"}, "Printing"), ({"subject": "Paper"}, "Paper")]
)
def test_a_wording_gives_the_subject_unless_the_person_chose_that(edit, subject):
    agent = told("Staff can print the diary.")
    agent.act(Edit(statement="S2", **edit))
    agent.propose(wording("Staff can print the diary.", subject="Printing"))
    assert agent.accept().numbered[0].subject == subject


def test_a_line_that_is_partly_their_own_says_so():
    agent = told("Reminders go out by text.")
    agent.ask("When?", recommendation="Reminders go out at noon.")
    agent.say("Go with that.")
    agent.propose(wording("Reminders go out by text at noon.", "S2", "S3"))
    assert "- In part recommended by an agent: R1 (3)\n" in render(agent.accept(), "markdown")


def test_the_read_back_calls_no_dimension_thin_that_accepting_it_would_clear():
    rule = "Staff must be able to print {} in 3 formats, such as PDF, for each of the {} rooms."
    things = ("the diary", 4), ("the rota", 5), ("the invoices", 6), ("the letters", 7)
    agent = told("Patients can cancel online.", "Patients cannot cancel online.")
    agent.propose(BOTH)
    for thing in things:
        agent.note(rule.format(*thing))
    point = OpenQuestion(id="behavior", text="Too little has been said.")
    assert not is_told(agent.state, "behavior")
    assert not previewed(agent.state.but(open_questions=(point,))).open_questions


HOLD = "After 24 hours an unpaid hold is released to the next person waiting."


def test_a_detail_that_clashes_leaves_the_rest_of_its_rule():
    agent = told(HOLD, "Give them the whole weekend.")
    offer = {"kind": "conflict", "statements": ("S2", "S3"), "text": "How long is a hold?"}
    agent.propose(offer | {"clashing": ("After 24 hours",)})
    assert HOLD in agent.question.text
    spec = render(agent.choose(2), "markdown")
    assert "… an unpaid hold is released to the next person waiting." in spec
    assert "24 hours" not in spec


@pytest.mark.parametrize(
    ("choice", "left"), [(1, ["S2", "S3"]), (2, ["S4"]), (3, ["S2", "S3", "S4"])]
)
def test_a_change_that_undoes_two_statements_is_one_question(choice, left):
    agent = told("Tickets are posted.", "Stamps are billed monthly.", "Everything is by email.")
    offer = {"kind": "conflict", "text": "Post or email?"}
    agent.propose(*(offer | {"statements": (name, "S4")} for name in ("S2", "S3")))
    assert "are posted" in agent.question.text and "Stamps are" in agent.question.text
    state = agent.choose(choice)
    assert [statement.id for statement in state.live[1:]] == left
    assert not state.open_conflicts and state.question.check != "pair"


def test_conflicts_with_different_reasons_are_asked_apart():
    agent = told("Tickets are posted.", "Refunds are in cash.", "It is all email and cards.")
    agent.propose(
        {"kind": "conflict", "statements": ("S2", "S4"), "text": "Post or email?"},
        {"kind": "conflict", "statements": ("S3", "S4"), "text": "Cash or cards?"},
    )
    assert "in cash" not in agent.question.text
    assert "in cash" in agent.choose(2).question.text


@pytest.mark.parametrize("reply", ["No.", "No, that's everything.", "Nope"])
def test_a_no_to_an_agents_closing_question_is_no_requirement(reply):
    agent = told("Staff can print the diary.")
    agent.ask("Did I miss anything?", label="Anything missed")
    assert len(agent.say(reply).numbered) == 1


def test_a_taken_recommendation_is_a_requirement_however_it_reads():
    agent = told("Staff can print the diary.")
    agent.ask("Which diary?", recommendation="Today the diary is the one on the front desk.")
    assert agent.say("Go with that.").live[-1].role == "requirement"
