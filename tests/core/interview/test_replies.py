"""What a reply does: remarks are acted on, and a choice acts only when it is unambiguous."""

import pytest

from tests.listening import asked
from tests.player import Player
from withme_tui.core.interview.checks import hedge_question, pair_question
from withme_tui.core.interview.listen.receipt import receipt
from withme_tui.core.model.actions import Attach, Finish, Keep
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.facts import Fact

SMALL, LARGE = "Uploads are capped at 25 MB.", "Uploads are capped at 2 GB."
FACTS = [
    "Customers book online.",
    "Staff see the diary.",
    "Owners export takings.",
    "Payroll runs monthly.",
]


def at_a_pair(earlier=SMALL, later=LARGE, kind="conflict"):
    player = Player()
    player.note(earlier)
    player.note(later)
    pair = Conflict(statements=("S2", "S3"), reason="They differ.", kind=kind)
    state = player.state.but(conflicts=(pair,))
    player.state = state.but(question=pair_question(state, pair))
    return player


def at_the_facts():
    player = Player()
    player.act(Attach(facts=tuple(Fact(text=text, source="notes.md") for text in FACTS)))
    return player


def at_the_read_back():
    player = Player(depth="quick")
    player.say("It must send reminders.")
    player.say("Please write it up.")
    assert player.question.kind == "validation"
    return player


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("the first one", [SMALL]),
        ("Earlier", [SMALL]),
        ("um, keep the original please", [SMALL]),
        ("the second is a typo, stick with the first", [SMALL]),
        ("drop the new one", [SMALL]),
        ("2", [LARGE]),
        ("2, I think.", [LARGE]),
        ("3! They are for different people.", [SMALL, LARGE, "They are for different people."]),
        ("the later one is right", [LARGE]),
        ("not the first one", [LARGE]),
        ("The second, not the first.", [LARGE]),
        ("the first one was a mistake", [LARGE]),
        ("2 GB", [LARGE]),
        ("後の方です", [LARGE]),
        ("both", [SMALL, LARGE]),
        ("They don't conflict.", [SMALL, LARGE]),
        ("Both! They are different things.", [SMALL, LARGE]),
        ("The later one. Videos get a thumbnail.", [LARGE, "Videos get a thumbnail."]),
    ],
)
def test_a_plain_choice_between_two_statements_is_carried_out(text, kept):
    player = at_a_pair()
    player.say(text)
    assert player.texts[1:] == kept and not player.state.open_pairs


@pytest.mark.parametrize(
    "text",
    [
        "The first one, no wait the second",
        "First, let me check with my boss",
        "Give me a second",
        "Is it the first one?",
        "maybe the first one",
        "yes",
        "no",
        "neither",
        "not both",
        "The first or the second",
        "I'm not sure the second is right",
        "The first upload of the day is free.",
        "Uploads are capped at 5 GB.",
    ],
)
def test_an_unclear_reply_takes_neither_statement_away(text):
    player = at_a_pair()
    player.say(text)
    assert player.texts[1:3] == [SMALL, LARGE] and player.state.open_pairs


@pytest.mark.parametrize(
    "rest", ["but only for videos", "except for photos", "unless it is a scan"]
)
def test_a_qualified_choice_keeps_the_qualification_and_is_asked_again(rest):
    player = at_a_pair()
    player.say(f"The later one, {rest}")
    assert player.texts[1:] == [SMALL, LARGE, rest]
    assert player.state.live[-1].reading.about == "S3"
    assert player.question.about == ("S2", "S3")


def test_an_unclear_reply_is_not_asked_about_for_ever():
    player = at_a_pair()
    for _ in range(2):
        player.say("the first, no the second")
    assert player.question.check != "pair"


@pytest.mark.parametrize(
    ("kind", "text", "kept"),
    [
        ("correction", "yes", [LARGE]),
        ("correction", "no", [SMALL, LARGE]),
        ("related", "yes", [SMALL, LARGE]),
    ],
)
def test_yes_and_no_answer_the_question_that_was_put(kind, text, kept):
    player = at_a_pair(kind=kind)
    player.say(text)
    assert player.texts[1:] == kept and not player.state.open_pairs


def test_a_new_amount_is_put_into_the_old_sentence_only_once_the_person_has_seen_it():
    player = at_a_pair("Shipping costs £5 per order.", "Sorry, make that 7.", "correction")
    assert "Shipping costs £7 per order." in player.question.reason
    assert not any(statement.rewording for statement in player.state.statements)
    player.choose(2)
    assert [line.text for line in player.state.numbered] == ["Shipping costs £7 per order."]


def test_replacing_a_sentence_keeps_its_other_points_for_a_second_look():
    player = at_a_pair("Uploads are capped at 25 MB and members pay their fees online.")
    player.choose(2)
    assert player.texts[1:] == [LARGE, "and members pay their fees online."]
    assert player.state.live[-1].reading.doubt


@pytest.mark.parametrize(
    ("text", "kept", "waiting"),
    [
        ("yes", [1, 2, 3, 4], []),
        ("all of them", [1, 2, 3, 4], []),
        ("no", [], []),
        ("OK, none of those apply any more", [], []),
        ("all but F2 and F4", [1, 3], []),
        ("only 1 and 2, 3 is wrong", [1, 2], []),
        ("F1-F3", [1, 2, 3], []),
        ("1, 3 and 4", [1, 3, 4], []),
        ("drop 2, keep the rest", [1, 3, 4], []),
        ("keep 1, drop the rest", [1], []),
        ("Yes, except the payroll one", [1, 2, 3], []),
        ("not F4", [1, 2, 3], []),
        ("the first two", [1, 2], []),
        ("F2とF4以外", [1, 3], []),
        ("keep F1 and F2, not F4", [1, 2], [3]),
        ("keep F1 but not F4", [1], [2, 3]),
        ("Yes, except the bit about money", [], [1, 2, 3, 4]),
        ("some of them", [], [1, 2, 3, 4]),
        ("not all of them", [], [1, 2, 3, 4]),
        ("2 is right? not sure", [], [1, 2, 3, 4]),
        ("We have 3 groomers.", [], [1, 2, 3, 4]),
    ],
)
def test_facts_are_kept_as_named_and_the_unclear_ones_asked_about_again(text, kept, waiting):
    state = at_the_facts().say(text)
    assert [s.text for s in state.live if s.source] == [FACTS[n - 1] for n in kept]
    assert [fact.text for fact in state.proposed_facts] == [FACTS[n - 1] for n in waiting]


def test_ticked_facts_are_kept():
    state = at_the_facts().act(Keep(facts=(4, 2)))
    assert [s.text for s in state.live if s.source] == [FACTS[1], FACTS[3]]


@pytest.mark.parametrize(
    "text",
    [
        "yes",
        "Reads well to me, go ahead",
        "lgtm, ship it",
        "That's exactly it, thanks!",
        "Perfect. Write it up.",
        "Yep that captures it",
        "I'm happy with that",
        "nothing to change",
        "No changes, looks good",
        "all correct",
        "はい、大丈夫です",
    ],
)
def test_a_plain_yes_accepts_the_read_back(text):
    player = at_the_read_back()
    state = player.say(text)
    assert state.done and state.accepted and len(state.statements) == 2


@pytest.mark.parametrize(
    "text",
    [
        "The data is wrong",
        "No, that's wrong",
        "not quite",
        "R1 is not right",
        "Something is missing.",
        "Looks good but the last part is wrong",
        "Hmm",
        "I don't know",
        "Is that right?",
        "mostly",
        "Almost.",
        "not good",
        "blah blah",
    ],
)
def test_anything_less_neither_ends_the_interview_nor_becomes_a_requirement(text):
    state = at_the_read_back().say(text)
    assert state.question.kind == "validation" and len(state.statements) == 2


def test_a_yes_with_an_addition_shows_the_read_back_again():
    state = at_the_read_back().say("Yes, but invoices must also show the VAT number.")
    assert state.question.kind == "validation"
    assert any("VAT number" in line for line in state.question.quotes)


def test_finishing_early_accepts_nothing():
    state = at_the_read_back().act(Finish())
    assert state.done and not state.accepted and not state.ready


@pytest.mark.parametrize(
    ("text", "role"), [("yeah go on then", "requirement"), ("no", "open"), ("no idea", "open")]
)
def test_any_reply_about_a_hedge_lifts_its_penalty(text, role):
    player = Player()
    player.note("Maybe it should send a text.")
    player.state = player.state.but(question=hedge_question(player.state, "probe", "behavior"))
    state = player.say(text)
    assert [(s.role, s.hedged) for s in state.live[1:]] == [(role, False)]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("What do you mean?", "for example"),
        ("How many more?", "more"),
        ("What do you recommend?", "(2) two"),
        ("the fourth one", "which one"),
    ],
)
def test_a_question_back_is_answered_and_ours_still_waits(text, told):
    player = asked("records", ideas=("one", "two"))
    question = player.question
    state = player.say(text)
    assert state.question == question and told in " ".join(state.notices)
    assert state.questions_asked == 0 and len(state.statements) == 1


@pytest.mark.parametrize("text", ["the second one", "Go with the second.", "option 2", "2つ目"])
def test_pointing_at_a_suggestion_takes_it(text):
    state = asked("records", ideas=("names", "names and dates")).say(text)
    assert [(s.text, s.recommended_by) for s in state.live[1:]] == [("names and dates", "withme")]


def test_a_recommendation_counts_only_when_it_is_taken():
    fields = {"recommendation": "Keep them for a year", "author": "agent"}
    assert asked("retention", **fields).say("Six years.").live[-1].recommended_by is None
    taken = asked("retention", **fields).say("go with that").live[-1]
    assert (taken.text, taken.recommended_by) == ("Keep them for a year", "agent")


def test_a_question_that_was_answered_before_is_not_listed_as_open():
    state = asked("budget").say("You asked that already.")
    assert "budget" in state.dismissed and state.turns[-1].complained


@pytest.mark.parametrize(
    ("text", "status"),
    [("None", "not_applicable"), ("Up to you", "left_to_builder"), ("No idea", "unknown")],
)
def test_each_kind_of_non_answer_leaves_its_own_mark_and_no_statement(text, status):
    player = asked("budget", text="What can you spend?")
    player.say(text)
    assert player.facet("budget").status == status and len(player.state.statements) == 1


def test_one_line_says_how_an_answer_was_read():
    state = asked("functions").say("We don't need an app. Thanks!")
    assert receipt(state) == "Read as X1 out of scope. Set aside: A1 “Thanks!”"


@pytest.mark.parametrize(
    ("text", "is_taken"),
    [
        ("That'll do nicely", True),
        ("That seems prudent.", True),
        ("Five days will do", True),
        ("Five days it is!", True),
        ("Ten days will do", False),
        ("That is not right", False),
        ("That seems excessive", False),
    ],
)
def test_agreeing_with_a_recommendation_takes_it_and_nothing_less_does(text, is_taken):
    state = asked("retention", recommendation="Keep them for five days", author="agent").say(text)
    assert any(statement.recommended_by for statement in state.live) == is_taken
