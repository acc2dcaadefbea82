import json

import pytest
from markdown_it import MarkdownIt

from tests.agent import Agent, wording
from withme_tui.core.assist import briefing
from withme_tui.core.assist.privacy import shareable
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.withdrawn import without_withdrawn
from withme_tui.core.interview import read_back
from withme_tui.core.model.actions import Edit, Finish
from withme_tui.core.model.proposals import Decide
from withme_tui.core.plans.wanted import wanted_by
from withme_tui.core.spec.formats import FORMATS, render

RULE = "Patients can cancel up to 24 hours before a visit."
TODAY = "Today the receptionist rings everyone by hand."
TITLE = {"kind": "title", "text": "Dental Clinic Bookings", "statements": ("S1",)}
SUMMARY = {
    "kind": "summary",
    "text": "A booking system for a dental clinic, whose receptionist rings everyone today.",
    "statements": ("S1", "S3"),
}
CASE = {
    "kind": "case",
    "text": "Given a visit in 23 hours, when the patient cancels, then it is refused.",
    "statements": ("S2",),
}
ASSUMPTION = {
    "kind": "assumption",
    "text": "A cancelled visit frees its slot at once.",
    "statements": ("S2",),
}
EVERY = (TITLE, SUMMARY, CASE, ASSUMPTION)


@pytest.fixture
def agent():
    agent = Agent()
    agent.note(RULE)
    agent.note(TODAY)
    return agent


@pytest.fixture
def finished(agent):
    agent.propose(*EVERY)
    agent.accept()
    return agent


def section(spec, heading):
    return spec.partition(f"## {heading}\n")[2].partition("\n## ")[0]


def name_of(agent, offer):
    return next(line.id for line in read_back.lines(agent.state) if line.text == offer["text"])


def test_each_has_its_place_and_its_author_in_the_spec(finished):
    spec = render(finished.state, "markdown")
    assert spec.startswith("# Dental Clinic Bookings\n")
    assert section(spec, "Purpose and context").strip() == f"- {SUMMARY['text']}"
    assert f"- {CASE['text']} _(checks R1)_" in section(spec, "Acceptance criteria")
    assumed = f"  - Assumed: {ASSUMPTION['text']}\n"
    assert f"{RULE}\n{assumed}" in spec
    assert spec.count(CASE["text"]) == spec.count(ASSUMPTION["text"]) == 1
    assert "Written by an agent and accepted" in section(spec, "Sources")
    assert TODAY in section(spec, "Sources")


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_holds_them_and_says_whose_they_are(finished, name):
    spec = render(finished.state, name)
    for words in (SUMMARY["text"], ASSUMPTION["text"], "a visit in 23 hours", TODAY, "agent"):
        assert words in spec


def test_an_assumption_about_no_one_line_stands_under_assumptions(agent):
    agent.propose(ASSUMPTION | {"text": "The receptionist has a tablet.", "statements": ("S3",)})
    assert "has a tablet" in section(render(agent.accept(), "markdown"), "Assumptions")


def test_json_marks_them(finished):
    (case,) = json.loads(render(finished.state, "json"))["examples"]
    assert (case["supplement"], case["author"], case["about"]) == ("case", "agent", "R1")


def test_they_get_no_number_no_verdict_and_move_no_bar(agent):
    plain = Agent()
    plain.note(RULE), plain.note(TODAY), plain.accept()
    agent.propose(*EVERY)
    state = agent.accept()
    assert state.uncertainties == plain.state.uncertainties
    assert state.numbered == plain.state.numbered
    assert len(wanted_by(state)) == len(wanted_by(plain.state))


def test_finishing_early_accepts_none(agent):
    agent.propose(*EVERY)
    spec = render(agent.act(Finish()), "markdown")
    assert not any(offer["text"] in spec for offer in EVERY)


def test_the_read_back_shows_an_assumption_first_as_unsaid(agent):
    agent.propose(*EVERY)
    agent.to_read_back()
    shown = next(quote for quote in agent.question.quotes if ASSUMPTION["text"] in quote)
    assert "[assumption]" in shown and "you did not say this" in shown
    assert agent.question.quotes.index(shown) < min(
        place for place, quote in enumerate(agent.question.quotes) if RULE in quote
    )


@pytest.mark.parametrize(
    ("offer", "reason"),
    [
        (SUMMARY | {"text": "A booking system for 3 dental clinics."}, "number"),
        (SUMMARY | {"text": "A booking system for a dental clinic in Leeds."}, "name"),
        (SUMMARY | {"text": "The receptionist never rings everyone by hand."}, "negation"),
        (TITLE | {"text": "Dental clinic " * 6}, "60 characters"),
        (CASE | {"text": "Given rain, when it falls, then streets get wet."}, "nothing in common"),
        (ASSUMPTION | {"statements": ()}, "rests on"),
    ],
)
def test_one_that_strays_from_what_it_cites_is_refused(agent, offer, reason):
    with pytest.raises(WithmeError, match=reason):
        agent.propose(offer)


def test_assumptions_cannot_crowd_out_what_was_said(agent):
    many = [ASSUMPTION | {"text": f"A visit has {n} reminders."} for n in range(2, 11)]
    state = agent.propose(*many)
    assert len(state.open_proposals) == 8
    assert "at most 8 assumptions" in state.notices[0]


def test_a_full_batch_can_be_sent_again(agent):
    many = [
        ASSUMPTION | {"text": f"A visit has {n} reminders.", "statements": (f"S{n % 3 + 1}",)}
        for n in range(2, 10)
    ]
    agent.propose(*many)
    state = agent.propose(*many)
    assert (state.notices, len(state.open_proposals)) == ((), 8)


def test_a_later_one_takes_the_place_of_the_earlier(finished):
    finished.propose(TITLE | {"text": "Clinic bookings"})
    finished.propose(TITLE | {"text": "Dental bookings"})
    assert [p.text for p in finished.state.open_proposals] == ["Dental bookings"]
    finished.send(Decide(proposal="all", accept=True))
    assert finished.state.title == "Dental bookings"
    assert "Dental Clinic Bookings" not in render(finished.state, "json")


@pytest.mark.parametrize(
    "change", [{"text": RULE.replace("24", "2")}, {"text": ""}, {"role": "open"}]
)
def test_what_rests_on_a_changed_statement_goes_with_a_notice(finished, change):
    state = finished.act(Edit(statement="R1", **change))
    assert sum("out of the spec" in notice for notice in state.notices) == 2
    for name in FORMATS:
        spec = render(state, name)
        assert "23 hours" not in spec and ASSUMPTION["text"] not in spec
        assert SUMMARY["text"] in spec


def test_a_correction_in_the_read_back_withdraws_those_that_wait(agent):
    agent.propose(*EVERY, wording("A patient can cancel up to 24 hours before a visit."))
    agent.to_read_back()
    agent.correct("A patient can cancel up to 24 hours before a visit.", text="Nobody can cancel.")
    assert {p.kind for p in agent.state.open_proposals} == {"title", "summary"}
    assert briefing.unwritten(agent.state) == ["case"]


def test_a_correction_to_part_of_a_split_statement_withdraws_them_too(agent):
    agent.note("Staff can print the diary and it should email invoices.")
    parts = wording("Staff can print the diary.", "S4"), wording("It should email invoices.", "S4")
    case = CASE | {"text": "When a visit ends, an invoice is emailed.", "statements": ("S4",)}
    agent.propose(*parts, case)
    agent.accept()
    assert f"{case['text']} _(checks {agent.lines('S4')[1].id})_" in render(agent.state, "markdown")
    agent.correct("It should email invoices.", text="")
    assert case["text"] not in render(agent.state, "markdown")


def test_striking_the_summary_brings_back_the_persons_own_background(finished):
    state = finished.act(Edit(statement=name_of(finished, SUMMARY), text=""))
    assert TODAY in section(render(state, "markdown"), "Purpose and context")
    assert "summary" not in briefing.unwritten(state)


def test_striking_one_that_waits_declines_it(agent):
    agent.propose(*EVERY)
    agent.to_read_back()
    agent.correct(ASSUMPTION["text"], text="")
    assert ASSUMPTION["text"] not in render(agent.accept(), "markdown")


def test_a_corrected_assumption_is_the_persons_requirement(agent):
    agent.propose(*EVERY)
    agent.to_read_back()
    agent.correct(ASSUMPTION["text"], text="A cancelled slot goes to the waiting list.")
    spec = render(agent.accept(), "markdown")
    assert "**R2** A cancelled slot goes to the waiting list.\n" in spec
    assert ASSUMPTION["text"] not in spec


def test_an_assumption_that_they_take_up_keeps_its_credit(finished):
    state = finished.act(Edit(statement=name_of(finished, ASSUMPTION), strength="should"))
    spec = render(state, "markdown")
    assert f"**R2** {ASSUMPTION['text']} _(should)_" in spec
    assert "- Recommended by an agent and taken, with the turn: R2 (" in section(spec, "Sources")


def test_their_own_title_stays(finished):
    finished.act(Edit(statement=name_of(finished, TITLE), text="Toothy"))
    assert finished.act(Edit(statement="S1", text="A diary for dentists.")).title == "Toothy"
    with pytest.raises(WithmeError, match="has written the title"):
        finished.propose(TITLE | {"text": "Diary"})


def test_saying_what_was_assumed_is_no_repeat(finished):
    state = finished.note(ASSUMPTION["text"])
    assert ASSUMPTION["text"] in [line.text for line in state.numbered]


def test_they_never_pass_for_an_answer_in_the_history(finished):
    state = finished.act(Edit(statement=name_of(finished, CASE), text=""))
    answers = " ".join(turn.answer for turn in without_withdrawn(state).turns)
    assert not any(offer["text"] in answers for offer in EVERY)


def test_they_wait_for_consent_with_the_references_that_they_may_repeat(finished):
    state = finished.state.revised(finished.state.statement("S3").but(source="notes.md"))
    assert "receptionist" not in shareable(state, False).model_dump_json()


def test_the_author_is_told_of_background_that_its_summary_leaves_standing(agent):
    agent.propose(SUMMARY | {"text": "A booking system for a clinic.", "statements": ("S1",)})
    assert briefing.untold(agent.state) == ["S3"]


SAMPLE = {
    "kind": "sample",
    "text": "A refused cancellation\nVisit   Tue 10:00\n  <b>too late</b> to cancel",
    "statements": ("S2",),
}
JOKE = "My cat would make a better receptionist."


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "json"])
def test_a_sample_keeps_its_layout_in_every_format(agent, name):
    agent.propose(SAMPLE)
    tokens = MarkdownIt().parse(render(agent.accept(), name))
    blocks = [token.content for token in tokens if token.type == "fence"]
    assert "Visit   Tue 10:00\n  <b>too late</b> to cancel\n" in blocks


def test_a_sample_needs_a_caption(agent):
    with pytest.raises(WithmeError, match="what it shows"):
        agent.propose(SAMPLE | {"text": "Visit Tue 10:00"})


def test_talk_is_shown_in_the_read_back_and_kept_in_the_json_alone(agent):
    agent.note(JOKE)
    agent.propose({"kind": "talk", "statements": ("S4",)})
    agent.to_read_back()
    assert [JOKE in quote for quote in agent.question.quotes][-2:] == [False, True]
    state = agent.accept()
    assert [name for name in FORMATS if JOKE in render(state, name)] == ["json"]
    assert JOKE in render(agent.act(Edit(statement="S4", role="requirement")), "markdown")


def test_a_must_cannot_be_passed_off_as_talk(agent):
    agent.note("It must keep a log of refunds.")
    with pytest.raises(WithmeError, match="only the person"):
        agent.propose({"kind": "talk", "statements": ("S4",)})


PARTS = (
    "Staff can print the clinic diary.",
    "Staff can email the clinic diary to a locum on Fridays, with phone numbers hidden.",
)


def with_a_split(agent, supplement):
    agent.note(f"{PARTS[0][:-1]} and staff can {PARTS[1].removeprefix('Staff can ')}")
    agent.propose(*(wording(part, "S4") for part in PARTS), supplement | {"statements": ("S4",)})
    return render(agent.accept(), "markdown")


@pytest.mark.parametrize(
    ("text", "checked"),
    [
        ("When staff send the clinic diary to a locum, it arrives.", [1]),
        ("When staff print the diary and then email it, both match.", [0, 1]),
        ("Given an empty clinic diary, then staff see a blank page.", [0, 1]),
    ],
)
def test_a_case_checks_the_parts_of_a_split_statement_that_it_takes_up(agent, text, checked):
    spec = with_a_split(agent, CASE | {"text": text})
    numbers = ", ".join(agent.lines("S4")[place].id for place in checked)
    assert f"{text} _(checks {numbers})_" in spec


def test_an_assumption_stands_under_the_part_that_it_is_about(agent):
    text = "Staff pick the locum from the clinic diary."
    assert f"{PARTS[1]}\n  - Assumed: {text}" in with_a_split(agent, ASSUMPTION | {"text": text})


def test_an_assumption_that_fits_either_part_stands_under_neither(agent):
    text = "The clinic diary covers one week."
    assert text in section(with_a_split(agent, ASSUMPTION | {"text": text}), "Assumptions")
