import pytest

from tests.player import Player
from tests.samples import rows
from withme_tui.core.conflicts.detect import conflict_between, find_conflicts
from withme_tui.core.conflicts.gists import gist


def test_most_conflicts_in_chatty_sentences_are_found():
    pairs = rows("conflicts_conversation.jsonl")
    flagged = [row["conflict"] for row in pairs if find_conflicts([row["a"]], [row["b"]])]
    assert flagged.count(True) >= 70
    assert flagged.count(False) <= 3


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("No telemetry, legal would object, so leave it.", "No telemetry, legal would object"),
        ("Orders close at 4pm, which gives me time to bake.", "Orders close at 4pm"),
        ("We keep cards for six years because the law says so.", "We keep cards for six years"),
        ("I don’t want ratings, they’re trouble.", "I don’t want ratings"),
        ("Honestly, we never deliver, it costs too much.", "Honestly, we never deliver"),
        ("On match days, we open early, so people can eat.", "On match days, we open early"),
    ],
)
def test_the_gist_ends_where_a_remark_begins(text, opening):
    assert gist(text) == opening


@pytest.mark.parametrize(
    "text",
    [
        "It shows names, dates, and totals.",
        "If a booking is late, we cancel it.",
        "No adverts, which is what you meant?",
        "Customers can't book online, so the phone never stops.",
    ],
)
def test_a_list_a_condition_a_question_and_a_complaint_stay_whole(text):
    assert gist(text) == text


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("No reports, nobody reads them and it's more to go wrong.", "I'd like a monthly report."),
        ("I never take a deposit.", "Needs to show the 20 percent deposit I take up front."),
        ("The minimum booking is two hours.", "Most bands book a single hour."),
        ("We don't allow tips.", "Drivers see the tip that the passenger leaves."),
        ("There is no mains power.", "Plug it into the mains and forget about it."),
        ("Customers don't get emails.", "We email customers."),
        ("Students don't get discounts.", "We give discounts to students."),
        ("Drivers aren't rated.", "Passengers rate the driver after each trip."),
        ("Customers can't see prices.", "We show customers the prices."),
        ("Only I can edit prices.", "Our staff edit prices."),
    ],
)
def test_a_claim_is_found_inside_everyday_wording(earlier, later):
    assert find_conflicts([earlier], [later])


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Customers don't publish the roadmap.", "Our team publishes it and customers read it."),
        ("Customers can't edit prices.", "We edit prices for customers."),
        ("Members don't set the programme.", "The committee sets the programme for members."),
        ("Only we can close a job.", "Our team closes the job."),
        (
            "Guests can't publish a plan.",
            "A web page for the office to collect new ideas, let guests vote on them,"
            " publish a plan, and sync with the calendar.",
        ),
        ("The maximum booking is four hours.", "Most bands book a single hour."),
        ("Children leave in Year 6.", "We lost four last year."),
        ("Never the child.", "A child can have one instrument."),
        ("The beam just goes somewhere else.", "Each beam needs its own pattern too."),
        ("黄色は修理中です。", "修理中のものは貸し出せません。"),
    ],
)
def test_statements_that_agree_in_everyday_wording_are_left_alone(earlier, later):
    assert find_conflicts([earlier], [later]) == []


def test_a_remark_does_not_change_the_reason():
    reason = conflict_between("No adverts, they put people off.", "Show a banner ad, it pays.")
    assert reason == 'One rules out "adverts"; the other calls for it.'


def test_a_conflict_between_chatty_notes_is_put_to_the_person():
    player = Player("An ordering page for my bakery.")
    player.note("Orders close at 4pm the day before, which gives me time to do the dough.")
    player.note("I'd say orders should close at 8pm, so the commuters get a chance.")
    assert len(player.state.conflicts) == 1
