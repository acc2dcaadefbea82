"""Each numbered line stands alone, and keeps its number."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.spec_samples import adding, changing, interview, said, turn
from withme_tui.core.interview.requirements import with_requirements, with_wordings
from withme_tui.core.model.requirements import Requirement


def lines(state):
    return {line.id: line.text for line in state.numbered}


def items(lead_in, *texts, facet="functions"):
    return [said(1, facet, text, form="item", lead_in=lead_in) for text in texts]


def wishes(*texts):
    return interview(*(said(n, "functions", text) for n, text in enumerate(texts, 1)))


@pytest.mark.parametrize(
    ("facet", "asked", "answer", "line"),
    [
        ("speed", "How soon must it arrive?", "Seconds.", "Speed: Seconds."),
        ("speed", "Should reminders be sent by text?", "Yes", "Reminders sent by text: Yes"),
        ("speed", "Does it have to work offline?", "no", "Have to work offline: no"),
        ("speed", "Is there a deadline?", "Yes, March", "A deadline: Yes, March"),
        (
            "speed",
            "You said “all”. If a member is late, can they still book, such as online?",
            "Nope",
            "If a member is late, they still book: Nope",
        ),
        ("speed", "When it is slow, what should it show?", "No spinner", "Speed: No spinner"),
        ("speed", "オフラインでも使いますか？", "はい", "オフラインでも使います: はい"),
        (
            "never",
            "What must a caller never see, such as your costs?",
            "Other tenants' orders",
            "A caller must never see: Other tenants' orders",
        ),
        ("never", "What must it never do?", "lose work", "It must never: lose work"),
        ("never", "What must it never do?", "never lose work", "never lose work"),
        ("never", "And what is never to be shown?", "pay", "Hidden fields (never allowed): pay"),
        ("out_of_scope", "What is out of scope?", "UI", "UI"),
    ],
)
def test_a_short_answer_keeps_what_it_answered_and_not_the_question(facet, asked, answer, line):
    assert [*lines(interview(said(1, facet, answer, asked=asked))).values()] == [line]


def test_a_short_answer_in_several_pieces_is_one_line():
    pieces = [said(1, "formats", text, asked="Which?") for text in ("CSV.", "Maybe iCal")]
    assert lines(interview(*pieces)) == {"R1": "File formats: CSV. Maybe iCal"}


def test_a_longer_piece_of_an_answer_is_a_line_of_its_own():
    pieces = ("Outbound only.", "Signed with a secret for each endpoint.", "Payload: ids")
    state = interview(*(said(1, "formats", text, asked="Which?") for text in pieces))
    assert [*lines(state).values()] == [*(f"File formats: {p}" for p in pieces[:2]), pieces[2]]


def test_each_item_carries_its_lead_in():
    state = interview(*items("It must never:", "Delete an invoice", "email a customer at night"))
    assert lines(state) == {
        "R1": "It must never: Delete an invoice",
        "R2": "It must never: email a customer at night",
    }


def test_a_lead_in_that_forbids_is_carried_without_its_colon_too():
    state = interview(*items("things it mustnt do", "double book a pitch"))
    assert lines(state) == {"R1": "things it mustnt do: double book a pitch"}


def test_a_sentence_stays_with_a_follow_up_that_has_joined_another_line():
    state = interview(
        said(1, "functions", "Bookings are capped at 5."),
        said(2, "functions", "Refuse.", about="S1", asked="And then?", label="At the limit"),
        said(2, "functions", "Nobody overrules it.", about="S2"),
    )
    assert [*lines(state)] == ["R1"]


def test_a_heading_is_no_lead_in_for_a_whole_sentence():
    state = interview(*items("Payments", "Members can pay by card."))
    assert lines(state) == {"R1": "Members can pay by card."}


def test_short_items_make_one_line_that_keeps_its_number_when_one_goes():
    state = interview(*items("Statuses:", "pass", "fail", "in progress"))
    assert lines(state) == {"R1": "Statuses: pass, fail, in progress"}
    assert lines(changing(state, "S1", status="removed")) == {"R1": "Statuses: fail, in progress"}


@pytest.mark.parametrize("lead_in", ["Features:", "Must have:", "Members can:", "It needs to:"])
def test_short_features_have_a_line_each(lead_in):
    assert len(lines(interview(*items(lead_in, "search", "print")))) == 2


def test_an_optional_item_leaves_its_list():
    state = changing(interview(*items("Formats:", "CSV", "XML", "PDF")), "S3", strength="could")
    assert lines(state) == {"R1": "Formats: CSV, XML", "R2": "Formats: PDF"}
    assert [line.strength for line in state.numbered] == ["must", "could"]


def test_a_sentence_stays_with_the_one_that_it_points_at():
    first, second = "It sends a receipt", "That should go within a minute."
    state = interview(said(1, "functions", first), said(1, "speed", second, about="S1"))
    assert lines(state) == {"R1": f"{first}. {second}"}
    weaker = changing(state, "S2", strength="could")
    assert lines(weaker) == {"R1": first, "R2": f"{second} (about “{first}”)"}
    assert first not in str(lines(changing(weaker, "S1", status="removed")))


def test_a_whole_answer_to_a_follow_up_has_a_line_of_its_own():
    state = interview(
        said(1, "functions", "Only managers approve refunds."),
        said(2, "functions", "The owner can approve one at weekends.", about="S1"),
    )
    assert [*lines(state)] == ["R1", "R2"]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Oh, and members can pay by card, obviously.", "Members can pay by card."),
        ("Change of plan: iPads print it, I'm afraid", "iPads print it"),
        ("Actually a loan lasts 14 days.", "A loan lasts 14 days."),
        ("so big buttons pls", "big buttons"),
        ("Well water is tested daily.", "Well water is tested daily."),
        ("So that nobody waits, it texts.", "So that nobody waits, it texts."),
        ("It must say sorry.", "It must say sorry."),
        ("No, sorry.", "No."),
    ],
)
def test_small_talk_at_the_edges_is_left_out_of_a_line(text, line):
    assert lines(wishes(text)) == {"R1": line}


def test_a_follow_up_on_its_parents_line_does_not_quote_it_again():
    rule = "Verify each copy before switching its row"
    answer = said(2, "errors", "Skip it.", about="S1", asked="Then?", label=f"If “{rule}” fails")
    state = interview(said(1, "functions", rule), answer)
    assert lines(state) == {"R1": f"{rule}. If that fails: Skip it."}


def test_a_restatement_is_cited_under_its_line_for_as_long_as_that_stands():
    again = said(2, "functions", "invoices to Xero", restates="S1")
    state = interview(said(1, "functions", "Invoices go into Xero."), again)
    assert [(r.text, r.statements) for r in state.numbered] == [
        ("Invoices go into Xero.", ("S1", "S2"))
    ]
    assert lines(changing(state, "S1", status="removed")) == {"R1": "invoices to Xero"}


def test_only_the_same_words_are_said_once():
    state = wishes(
        "Staff can log in.", "Staff can log out.", "staff can log in", "Use C++", "Use C"
    )
    assert [line.statements for line in state.numbered] == [("S1", "S3"), ("S2",), ("S4",), ("S5",)]


def test_a_label_does_not_quote_what_was_removed():
    state = interview(
        said(1, "functions", "Hide zebra listings."),
        said(2, "functions", "30 days", asked="Meaning?", label="Meaning of “zebra”"),
    )
    assert lines(changing(state, "S1", status="removed")) == {"R2": "Meaning of “…”: 30 days"}


def test_a_number_survives_an_edit_and_a_change_of_role_and_back():
    state = changing(wishes("It prints.", "It emails."), "S1", text="It prints labels.")
    state = changing(state, "S1", role="exclusion", strength=None)
    assert lines(state) == {"R2": "It emails.", "X1": "It prints labels."}
    state = changing(state, "S1", role="requirement", strength="must")
    assert lines(state) == {"R1": "It prints labels.", "R2": "It emails."}


def test_a_removed_line_keeps_its_number_from_use_and_none_of_its_words():
    state = changing(wishes("It prints.", "It emails."), "S2", status="removed")
    assert lines(adding(state, said(3, "functions", "It texts."))).keys() == {"R1", "R3"}
    assert "emails" not in str(state.requirements)


CHANGES = [
    {"status": "removed"},
    {"role": "background", "strength": None},
    {"role": "exclusion", "strength": None},
    {"role": "requirement", "strength": "must"},
    {"role": "requirement", "strength": "could"},
]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(1, 6), st.sampled_from(CHANGES)), max_size=10))
def test_a_number_never_passes_to_an_unrelated_line(changes):
    state = adding(wishes("It prints.", "It emails.", "It texts."), *items("In:", "a1", "b2", "c3"))
    for number, change in changes:
        before = {line.id: set(line.statements) for line in state.requirements}
        state = changing(state, f"S{number}", **change)
        assert with_requirements(state) == state
        assert before.keys() <= {line.id for line in state.requirements}
        assert all(before.get(r.id, {*r.statements}) & {*r.statements} for r in state.numbered)
        cited = sorted(name for line in state.numbered for name in line.statements)
        assert cited == [s.id for s in state.live if s.role != "background"]


def imported(number, text, facet="functions"):
    return said(2, facet, text, number=number, source="spec.md", form="item", lead_in="Data:")


def test_an_imported_spec_keeps_its_numbers_and_the_opening_answer_gives_way():
    found = [imported("R1", "CSV"), imported("R7", "PDF"), imported("X2", "UI", "out_of_scope")]
    state = adding(wishes("It prints."), *found)
    assert lines(state) == {"R1": "CSV", "R7": "PDF", "R8": "It prints.", "X2": "UI"}


def test_a_number_that_has_been_seen_does_not_give_way():
    state = wishes("It prints.").but(turns=(turn(1, "It prints."),))
    state = adding(state, imported("R1", "CSV"), imported("R5", "PDF"))
    assert lines(state) == {"R1": "It prints.", "R5": "PDF", "R6": "CSV"}


def test_two_imported_specs_do_not_share_a_number():
    state = interview(imported("R1", "CSV"), imported("R1", "PDF").but(source="other.md"))
    assert lines(with_requirements(state)) == {"R1": "CSV", "R2": "PDF"}


def worded(state, text, *names, **fields):
    quotes = tuple(state.statement(name).quotation for name in names)
    return Requirement(
        id="", text=text, statements=names, quotes=quotes, worded_by="model", **fields
    )


def test_an_accepted_wording_lasts_until_one_of_its_statements_changes():
    state = wishes("print stuff", "on labels pls", "It emails.")
    state = with_wordings(state, [worded(state, "It prints labels.", "S1", "S2")])
    state = changing(state, "S3", text="It texts.")
    assert lines(state) == {"R1": "It prints labels.", "R3": "It texts."}
    state = changing(state, "S2", text="on paper")
    assert lines(state) == {"R1": "print stuff", "R2": "on paper", "R3": "It texts."}


def test_wordings_may_split_a_statement_into_lines_of_different_strengths():
    state = wishes("email, and sms would be nice")
    sms = worded(state, "It sends an SMS.", "S1", strength="could", pinned=("strength",))
    state = with_requirements(with_wordings(state, [worded(state, "It emails.", "S1"), sms]))
    assert [(line.id, line.strength) for line in state.numbered] == [
        ("R1", "must"),
        ("R2", "could"),
    ]
