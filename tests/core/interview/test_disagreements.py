from datetime import UTC, datetime
from random import Random

import pytest

from withme_tui.core.interview import disagreements
from withme_tui.core.interview.disagreements import next_related, with_conflicts
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FollowUp, Question
from withme_tui.core.model.statements import Aside, Reading, Statement
from withme_tui.core.model.turns import Turn
from withme_tui.core.packs.library import PackLibrary

WORLD = Surroundings(PackLibrary([]), datetime(2026, 1, 1, tzinfo=UTC), Random(0))
EMPTY = Interview(session_id="1", started_at="")
CAN, CANNOT = "Plumbers can delete invoices.", "Plumbers can't delete invoices."


def turn(state, *texts, role="requirement", facet="features", doubt="", **fields):
    """The state after one more turn, in which these were said."""
    reading = Reading(dimension="behavior", facet=facet, role=role, doubt=doubt)
    number = max((s.turn for s in state.statements), default=0) + 1
    fresh = [
        Statement(id=f"S{place}", text=text, turn=number, reading=reading, **fields)
        for place, text in enumerate(texts, start=len(state.statements) + 1)
    ]
    return with_conflicts(state.but(statements=(*state.statements, *fresh)), fresh, WORLD)


def told(*texts):
    state = EMPTY
    for text in texts:
        state = turn(state, text)
    return state


def pairs(state):
    return [(pair.kind, *pair.statements) for pair in state.open_pairs]


def related(state):
    found = []
    while pair := next_related(state, WORLD):
        found.append(pair.statements)
        state = state.but(conflicts=(*state.conflicts, pair.but(resolved=True)))
    return found


def test_a_conflict_is_raised_once_changes_nothing_and_closes_with_its_statement():
    state = told(CAN, "Invoices show VAT.", CANNOT)
    assert pairs(state) == [("conflict", "S1", "S3")]
    assert [s.quotation for s in state.live] == [CAN, "Invoices show VAT.", CANNOT]
    assert with_conflicts(state, state.live, WORLD).conflicts == state.conflicts
    removed = state.revised(state.statement("S1").but(status="removed"))
    assert pairs(with_conflicts(removed, [], WORLD)) == []


@pytest.mark.parametrize("role", ["background", "motive", "example", "open"])
def test_only_what_is_required_or_excluded_can_conflict(role):
    state = turn(turn(EMPTY, CAN, role=role), CANNOT)
    assert (pairs(state), related(state)) == ([], [])


def test_an_exclusion_and_a_lead_in_deny_what_stands_under_them():
    wanted = told("Customers can buy gift vouchers.", "It deletes old files.")
    assert pairs(turn(wanted, "Gift vouchers", role="exclusion")) == [("conflict", "S1", "S3")]
    listed = turn(wanted, "delete old files", form="item", lead_in="It must never:")
    assert pairs(listed) == [("conflict", "S2", "S3")]


def test_a_part_can_be_carved_out_of_the_idea():
    assert (
        pairs(turn(turn(EMPTY, "A site for bookings and payments", facet="idea"), "No payments."))
        == []
    )


def test_lines_of_one_list_or_one_imported_spec_never_conflict():
    assert pairs(turn(EMPTY, CAN, CANNOT)) == [("conflict", "S1", "S2")]
    assert pairs(turn(EMPTY, CAN, CANNOT, form="item")) == []
    assert pairs(turn(EMPTY, CAN, CANNOT, source="spec.md", number="R1")) == []


def test_a_document_asks_about_three_conflicts_and_lists_the_rest():
    things = ["invoices", "quotes", "photos", "parts", "vans"]
    state = turn(EMPTY, *(f"Plumbers can delete {thing}." for thing in things))
    state = turn(state, *(f"Plumbers can't delete {thing}." for thing in things), source="a.md")
    assert [pair.listed_only for pair in state.open_conflicts] == [False] * 3 + [True] * 2


def test_a_long_text_takes_a_bounded_number_of_comparisons_a_statement(monkeypatch):
    compared, compare = [], disagreements.disagreement
    monkeypatch.setattr(disagreements, "disagreement", lambda *a: compared.append(a) or compare(*a))
    filler = [f"Staff can open report type{number}." for number in range(400)]
    assert pairs(turn(EMPTY, CAN, *filler, CANNOT)) == [("conflict", "S1", "S402")]
    assert len(compared) <= 8 * 402


def test_an_announced_change_is_a_correction_and_not_also_a_conflict():
    state = told("We have 20 vans.", "Invoices show VAT.", "Sorry, we have 30 vans.")
    assert pairs(state) == [("correction", "S1", "S3")]


def test_the_announcement_may_be_a_sentence_of_its_own_or_an_aside():
    state, change = told("Reminders go by post.", "Invoices show VAT."), "Reminders are phoned."
    assert pairs(turn(state, change)) == []
    assert pairs(turn(state, "Change of plan.", change)) == [("correction", "S1", "S4")]
    aside = Aside(id="A1", text="Change of plan.", turn=3, kind="remark")
    assert pairs(turn(state.but(asides=(aside,)), change)) == [("correction", "S1", "S3")]


def test_a_document_announces_nothing():
    assert pairs(turn(told("We have 20 vans."), "Sorry, make that 30.", source="minutes.md")) == []


def test_three_related_pairs_are_asked_at_most_with_absolutes_first():
    state = told(
        "Rent is £35 for a plot.",
        "The letter gives the £48 rent for a plot and our bank details.",
        "Survey responses are anonymous.",
        "Managers see who wrote each survey response.",
        "Keep passwords for everybody.",
        "Only two spare accounts keep passwords.",
        "Reminders go out on Slack.",
        "Each of the reminders arrives in Microsoft Teams with a title.",
    )
    found = related(state)
    assert pairs(state) == []
    assert (len(found), found[0]) == (3, ("S5", "S6"))


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (
            "Limit per IP address.",
            "Exports use the bucket, which is per API key as IPs are shared.",
        ),
        ("They pay per hive so I lost money.", "Count frames, since they pay per frame of bees."),
        ("Loans last a week, and I miscounted.", "Hide the photos, loans are ten days."),
        ("Delete local files as each is copied.", "Local copies stay 30 days after cutover."),
        (
            "The first to ask gets the place.",
            "Show it, as whoever has fewest turns gets the place.",
        ),
        ("Guests must give two days' notice.", "We ask guests for three days' notice."),
        ("Use offset pagination.", "Clients pass it back, pagination is by cursor."),
        ("Parents pay once to download it.", "Receipts go to the parents, who pay monthly."),
    ],
)
def test_a_change_made_in_passing_is_found_in_a_long_ledger(earlier, later):
    state = turn(EMPTY, earlier, role="background")
    for text in (*(f"It lists kind{number}." for number in range(30)), later):
        state = turn(state, text)
    assert related(state) == [("S1", "S32")]


@pytest.mark.parametrize(
    "texts",
    [
        ("Log failed logins, never tokens.", "Bad token: reject."),
        ("No bees, no check.", "They pay for each frame of bees."),
        ("There are 22 ringers.", "A wedding needs six ringers."),
        ("Jobs under 200 pounds need one quote.", "Jobs over 200 pounds need three quotes."),
    ],
)
def test_a_shared_word_is_no_reason_to_ask_in_a_long_ledger(texts):
    state = told(*texts, *(f"It lists kind{number}." for number in range(30)))
    assert (pairs(state), related(state)) == ([], [])


def test_a_short_answer_that_only_names_things_contradicts_nothing():
    state = told("Growers never see other growers' prices.")
    state = turn(state, "Prices, from other growers.", facet="sensitive", asked="What is private?")
    assert pairs(state) == []


def test_a_short_ledger_gets_the_benefit_of_a_doubt_that_a_long_one_does_not():
    pair = ("Staff can swap shifts between themselves.", "Every swap has to be okayed by me first.")
    others = [f"It lists kind{number}." for number in range(30)]
    assert related(told(*pair)) == [("S1", "S2")]
    assert related(told(*pair, *others)) == []


def test_a_doubtful_reading_is_checked_before_the_read_back_and_not_at_once():
    state = turn(turn(EMPTY, CAN, role="background", doubt="It may be a wish."), CANNOT)
    assert (pairs(state), related(state)) == ([], [("S1", "S2")])


@pytest.mark.parametrize(
    "texts",
    [
        ("A small bag is 9 pounds.", "A large bag is 15 pounds."),
        ("Houses get done every 4 weeks.", "Shops get done every week."),
        ("Children must not have logins.", "Parents can have logins."),
        ("Only the conductor can upload a recording.", "A recording is usually under 10 MB."),
        ("It reads CSV files.", "It writes JSON files."),
    ],
)
def test_being_about_one_subject_is_no_reason_to_ask(texts):
    assert related(told(*texts)) == []


@pytest.mark.parametrize(
    ("absolute", "answer", "is_asked"),
    [
        ("It is only me using it.", "My nephew does the daily checks.", True),
        ("Results go out straight away.", "Results wait until I have checked.", True),
        ("It is only me using it.", "No, that will stay so.", False),
        ("It is only me using it.", "My nephew looks, but only when I am ill.", False),
        ("I only deliver within 20 miles.", "They can attach pictures.", False),
        ("Score all subscribers.", "Trials are excluded.", False),
    ],
)
def test_an_answer_that_goes_against_a_tested_absolute_is_asked_about(absolute, answer, is_asked):
    state = told(absolute)
    test = FollowUp(
        id="F", reason="absolute", subject="", statement="S1", dimension="data", importance=4
    )
    question = Question(text="Any exception?", kind="probe", follow_up="F", about=("S1",))
    asked = Turn(
        number=2,
        at="",
        phase="2-1",
        question=question,
        answer="",
        reply="statement",
        before={},
        after={},
    )
    reply = state.statement("S1").but(id="S2", text=answer, turn=2).reread(about="S1")
    state = state.but(follow_ups=(test,), turns=(asked, asked), statements=(*state.live, reply))
    assert pairs(with_conflicts(state, [reply], WORLD)) == [("correction", "S1", "S2")] * is_asked
