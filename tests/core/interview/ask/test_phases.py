import random
import string

import pytest

from tests.player import SUBJECTS, Player
from withme_tui.core.errors import WithmeError
from withme_tui.core.model import actions
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.scoring.dag import blockers

TERSE = {
    "purpose": [
        "Phone bookings take 3 hours a day.",
        "Two receptionists, 900 patients.",
        "No SMS.",
    ],
    "data": ["Name, phone and date.", "CSV from Excel.", "400 rows a week.", "Keep 7 years."],
    "behavior": [
        "Book, move and cancel.",
        "If taken, offer the next slot.",
        "Free until 24 hours before.",
    ],
    "constraints": ["Chrome on Windows.", "Under 2 seconds.", "50 pounds a month.", "UTC only."],
    "quality": [
        "50 percent fewer calls.",
        "When I save, it appears in 1 second.",
        "Never lose a slot.",
    ],
}


def terse():
    left = {dimension: list(answers) for dimension, answers in TERSE.items()}
    return lambda question: (left.get(question.dimension) or ["None."]).pop(0)


def rambling():
    subjects = iter(SUBJECTS)
    return lambda question: (
        f"Well, maybe the thing there is the {next(subjects)} side of it, I'm not sure, since "
        "people come and go through the day and my colleague has her own way of going about it."
    )


def mashing():
    chance = random.Random(7)

    def word():
        return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9)))

    return lambda question: " ".join(word() for _ in range(12))


@pytest.mark.parametrize("depth", ["quick", "standard", "thorough"])
@pytest.mark.parametrize("answer", ["blah " * 60, "I have no idea", "asdf qwer zxcv", mashing()])
def test_empty_answers_end_within_the_budget_and_resolve_nothing(answer, depth):
    player = Player(None, depth=depth, curiosity=True)
    state = player.play(answer)
    assert state.done and not state.ready
    assert state.questions_asked <= state.budget
    assert min(state.uncertainties.values()) > 0.3


@pytest.mark.parametrize("word", ["yes", "no"])
def test_one_word_for_everything_still_ends(word):
    player = Player()
    for _ in range(25):
        if player.question.kind != "validation":
            player.say(word)
    assert player.choose(1).done and not player.state.ready


def test_repeating_the_question_or_oneself_resolves_nothing():
    assert Player().play(lambda question: question.text).live[1:] == []
    sentence = "The front desk writes every visit into a large paper diary kept by the telephone."
    assert [statement.text for statement in Player().play(sentence).live[1:]] == [sentence]


@pytest.mark.parametrize("person", [terse, rambling])
def test_terse_and_rambling_people_both_reach_ready(person):
    state = Player(curiosity=True).play(person())
    assert state.ready, state.uncertainties
    assert state.questions_asked <= 20


def test_the_phases_come_in_order_with_one_survey_question_for_each_dimension():
    player = Player()
    state = player.play(terse())
    phases = [turn.phase for turn in state.turns if turn.phase != "2-3"]
    assert list(dict.fromkeys(phases)) == ["1", "2-1", "2-2", "4"]
    assert state.phase == "5"
    assert [q.dimension for q in player.asked if q.kind == "survey"] == list(DIMENSIONS)
    assert [q.check or q.kind for q in player.asked if q.check != "pair"][-2:] == [
        "anything_missed",
        "validation",
    ]


def test_the_deep_dive_takes_the_most_uncertain_dimension_that_the_graph_allows():
    player, answer = Player(), terse()
    player.play(answer, until=lambda question: question.kind == "probe")
    while player.state.phase == "2-2":
        state = player.state
        allowed = [d for d in DIMENSIONS if not blockers(d, state.uncertainties, state.assumed)]
        unresolved = [d for d in allowed if state.uncertainties[d] > 0.3 and d not in state.assumed]
        assert len(state.drafts) >= 3 and state.question == state.drafts[0]
        if unresolved:
            assert player.question.dimension == max(unresolved, key=state.uncertainties.get)
        player.say(answer(player.question))


def test_three_empty_answers_make_a_dimension_assumed_and_stop_it_blocking():
    player = Player()
    player.play("No idea", until=lambda question: "purpose" in player.state.assumed)
    assert [q.dimension for q in player.asked[1:]].count("purpose") == 3
    assert "Purpose" in player.state.notices[0]
    assert player.question.dimension == "data"


def test_a_later_statement_resolves_an_assumed_dimension():
    player = Player()
    player.play("No idea", until=lambda question: "purpose" in player.state.assumed)
    player.note(
        "The problem is that we lose 3 hours a day to phone calls, and 20 patients give up."
    )
    assert "purpose" not in player.state.assumed


def test_a_jump_to_a_blocked_dimension_is_explained_and_redirected():
    player = Player()
    state = player.say("Can we talk about constraints?")
    assert "clarify Purpose before discussing Constraints" in state.notices[0]
    assert state.question.dimension == "purpose"
    state = player.note("It must run on Linux.")
    assert state.live[-1].dimension == "constraints"
    assert "clarify Purpose" in state.notices[0]


def test_a_correction_returns_to_validation_and_going_deeper_adds_ten_questions():
    player = Player()
    player.play(terse(), until=lambda question: question.kind == "validation")
    player.choose(2)
    player.say("Dentists should see their own day on one page.")
    assert player.question.kind == "validation"
    asked = player.state.questions_asked
    state = player.choose(3)
    assert (state.phase, state.budget) == ("2-2", asked + 10)


def test_a_finished_interview_takes_no_answers_until_it_is_reopened():
    player = Player()
    assert player.act(actions.Finish()).done
    with pytest.raises(WithmeError, match="finished"):
        player.say("More.")
    state = player.act(actions.Reopen())
    assert (state.done, state.phase) == (False, "2-2")


def test_picking_a_draft_or_writing_a_question_changes_what_is_asked():
    player = Player()
    second = player.state.drafts[1]
    assert player.act(actions.Pick(draft=2)).question == second
    state = player.act(actions.AskOwn(text="Why is the paper diary a problem?"))
    assert (state.question.author, state.question.dimension) == ("person", "purpose")
    with pytest.raises(WithmeError, match="no draft 9"):
        player.act(actions.Pick(draft=9))


def test_a_standard_interview_asks_about_every_essential():
    player = Player()
    player.play(rambling())
    assert not [facet.id for facet in player.state.facets if facet.essential and facet.is_open]


@pytest.mark.parametrize("person", [terse, lambda: "I have no preference."])
def test_booking_brings_up_double_booking_and_cancellation(person):
    player = Player()
    player.play(person())
    raised = {q.facet for q in player.asked} | {
        s for t in player.state.live for s in t.reading.settles
    }
    assert {"booking.double_booking", "booking.cancellation"} <= raised


@pytest.mark.parametrize(("author", "is_rechecked"), [("withme", True), ("model", False)])
def test_related_pairs_are_left_to_whoever_led_the_interview(author, is_rechecked):
    player = Player()
    player.note("Patients pay per visit.")
    player.note("Show the gaps in grey, as patients pay per treatment.")
    player.play("None.", until=lambda question: question.check == "anything_missed")
    led = (t.but(question=t.question and t.question.but(author=author)) for t in player.state.turns)
    player.state = player.state.but(turns=tuple(led))
    assert (player.say("Nothing.").question.check == "pair") == is_rechecked
