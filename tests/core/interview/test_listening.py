import pytest

from tests.player import Player
from withme_tui.core.errors import WithmeError
from withme_tui.core.model import actions
from withme_tui.core.model.facts import Fact
from withme_tui.core.spec.formats import render

BRIEF = """I want a tool for our allotment society to lend out equipment.

## Problem
The paper list in the shed gets wet and nobody knows who has the strimmer.

## Users
About 60 plot holders and two committee members.

It needs:
- a list of what is free
- a way to reserve a tool

It must run on Android phones. Pages should load in 2 seconds. Records are deleted after 2 years.
Our budget is 200 pounds. We need it by the end of March. It must never show home addresses.
Success means no tool is lost in a season.

## Out of scope
- Online payments
"""


def ask_about(player, facet):
    player.play("I have no preference.", until=lambda question: question.facet == facet)
    assert not player.state.done, f"{facet} was never asked"


@pytest.mark.parametrize(
    ("sentence", "facet"),
    [
        ("It has to run on Windows.", "platform"),
        ("Pages must load within 2 seconds.", "speed"),
        ("Old records should be deleted after 7 years.", "retention"),
        ("Everything must be encrypted.", "security"),
        ("Patients should be able to cancel until the day before.", "booking.cancellation"),
    ],
)
def test_a_statement_is_filed_under_what_it_is_about_and_then_not_asked(sentence, facet):
    player = Player(depth="thorough")
    assert player.question.facet == "problem"
    assert player.say(sentence).live[-1].facet == facet
    player.play("I have no preference.")
    assert facet not in [question.facet for question in player.asked]


def test_an_answer_about_today_stays_with_the_problem_and_decides_nothing():
    player = Player()
    player.say("Patients phone all day and we keep double booking.")
    assert player.state.live[-1].facet == "problem"
    assert player.facet("booking.double_booking").status == "open"


def test_a_pasted_brief_settles_many_facets_and_shortens_the_interview():
    player = Player(BRIEF)
    filed = {statement.text: statement for statement in player.state.live}
    assert filed["Online payments"].facet == "out_of_scope"
    assert filed["About 60 plot holders and two committee members."].facet == "users"
    assert filed["a list of what is free"].asked == "It needs:"
    assert "payments" not in [topic.pack for topic in player.state.topics]
    settled = {facet.id for facet in player.state.facets if facet.status == "settled"}
    assert {"problem", "users", "platform", "speed", "budget", "deadline", "success"} <= settled
    assert player.play("I have no preference.").questions_asked < 15


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ("None.", "not_applicable"),
        ("Nope, nothing really", "not_applicable"),
        ("I have no preference.", "left_to_builder"),
        ("Whatever you think is best", "left_to_builder"),
        ("Honestly I don't know yet, sorry", "unknown"),
        ("Hmm. No idea.", "unknown"),
    ],
)
def test_each_kind_of_non_answer_leaves_its_own_mark_and_no_statement(reply, status):
    player = Player()
    player.say(reply)
    assert player.facet("problem").status == status
    assert len(player.texts) == 1


def test_not_knowing_yet_is_offered_once_more_and_no_more():
    player = Player()
    player.play(lambda q: "I don't know yet" if q.facet == "problem" else "No preference")
    assert [question.facet for question in player.asked].count("problem") == 2


@pytest.mark.parametrize(
    "text",
    [
        "What do you mean?",
        "why do you ask",
        "I don't understand, can you give me an example?",
        "What goes wrong?",
    ],
)
def test_asking_what_is_meant_gets_an_example_and_the_same_question(text):
    player = Player()
    before = player.state
    after = player.say(text)
    assert before.question.ideas[0] in after.notices[0]
    assert after.but(notices=before.notices) == before


def test_a_short_answer_keeps_the_question_it_answers():
    player = Player()
    player.skip()
    question = player.question.text
    assert player.say("CSV").live[-1].asked == question


@pytest.mark.parametrize(
    ("earlier", "correction", "reading"),
    [
        (
            "It must handle 20 users at once.",
            "Actually, make that 50",
            "It must handle 50 users at once.",
        ),
        ("The budget is $500.", "Sorry, I meant 800", "The budget is $800."),
        ("Keep logs for 30 days.", "Make that two years.", "Keep logs for two years."),
        (
            "It only needs to run on Windows.",
            "Actually it must run on Macs too.",
            "Actually it must run on Macs too.",
        ),
    ],
)
def test_a_correction_replaces_the_earlier_statement_and_keeps_the_question(
    earlier, correction, reading
):
    player = Player()
    player.note(earlier)
    question = player.question.text
    state = player.say(correction)
    assert [statement.sentence.text for statement in state.live[1:]] == [reading]
    assert state.live[-1].text == correction
    assert (player.question.text, state.open_conflicts) == (question, [])


def test_actually_that_adds_something_replaces_nothing():
    player = Player()
    player.note("It must handle 20 users at once.")
    player.say("Actually we lose 3 patients a week to the clinic next door.")
    assert len(player.texts) == 3


@pytest.mark.parametrize("term", ["fast", "user-friendly", "secure", "reliable"])
def test_a_vague_word_is_followed_up(term):
    player = Player()
    player.note(f"It has to be {term}.")
    player.play("I have no preference.")
    assert sum(f"“{term}”" in question.text for question in player.asked) == 1


def test_questions_use_the_persons_nouns():
    player = Player("I want an app where members can borrow bikes.", depth="thorough")
    player.play("I have no preference.")
    texts = " ".join(question.text for question in player.asked)
    assert "each bike" in texts and "to borrow bikes" in texts


def test_a_rule_without_an_example_is_asked_for_one():
    player = Player(depth="thorough")
    player.note("The fee depends on how long the treatment takes.")
    ask_about(player, "rule:S2")
    assert "The fee depends" in player.question.reason


@pytest.mark.parametrize(("reply", "status"), [("yes", "live"), ("I don't know", "doubted")])
def test_any_reply_about_a_hedge_lifts_its_penalty(reply, status):
    player = Player()
    player.say("Maybe the phone queue is what annoys people.")
    assert player.state.evidence["purpose"].vague
    ask_about(player, "check:hedge")
    state = player.say(reply)
    assert (state.statement("S2").status, state.evidence["purpose"].vague) == (status, False)


def conflicted():
    player = Player()
    player.note("Uploads are capped at 25 MB per file.")
    player.note("People have to be able to upload a single 2 GB file.")
    return player


@pytest.mark.parametrize(
    ("reply", "kept"),
    [
        ("1", ["S2"]),
        ("the second one", ["S3"]),
        ("2 GB", ["S3"]),
        ("Both! Those aren't the same thing.", ["S2", "S3"]),
        ("どちらも正しいです。", ["S2", "S3"]),
        ("both", ["S2", "S3"]),
    ],
)
def test_a_conflict_interrupts_with_both_quotations_and_then_returns(reply, kept):
    player = conflicted()
    assert player.state.phase == "2-3" and not player.state.ready
    assert all(text in player.question.text for text in player.texts[1:])
    state = player.say(reply)
    assert [statement.id for statement in state.live[1:]] == kept
    assert (state.phase, state.open_conflicts) == ("2-1", [])
    assert not any(evidence.contradictions for evidence in state.evidence.values())


def test_a_complaint_about_today_does_not_conflict_with_its_cure():
    player = Player()
    player.say("Patients can't book online.")
    assert player.note("Patients can book online.").conflicts == ()


def test_a_topics_own_measure_of_success_is_exported_as_one():
    player = Player("I want a gadget that waters the greenhouse.")
    player.play("No preference", until=lambda question: question.dimension == "quality")
    assert player.question.facet != "success"
    state = player.say("No plant dies while I am away for five days.")
    assert "No plant dies" in render(state, "spec-kit").partition("**SC-001**")[2].splitlines()[0]


def test_overruling_one_clause_keeps_the_rest_of_its_sentence():
    player = Player()
    player.note("Uploads are capped at 25 MB and members pay online.")
    player.note("People have to be able to upload a single 2 GB file.")
    state = player.choose(2)
    assert (state.live[-1].text, state.live[-1].turn) == ("members pay online.", 2)
    assert not any("25 MB" in text for text in player.texts)


def test_a_correction_counts_in_the_middle_of_an_answer():
    player = Player("A booking system for my yoga studio. Classes hold 12 people.")
    state = player.say("People text me to book. Actually, make that 15 people.")
    assert [s.sentence.text for s in state.live[1:]] == [
        "People text me to book.",
        "Classes hold 15 people.",
    ]


def test_the_idea_is_the_wish_even_when_a_story_comes_first():
    state = Player("I run a little flower shop. I want a website for taking orders.").state
    assert state.title == "Website for taking orders"


def test_a_topic_that_the_person_disowns_is_asked_no_more():
    player = Player()
    ask_about(player, "booking.double_booking")
    state = player.say("This isn't about time slots.")
    assert not state.live[-1].facet.startswith("booking.")
    count = len(player.asked)
    player.play("No preference")
    assert not any(question.facet.startswith("booking.") for question in player.asked[count:])


def test_a_system_that_is_only_named_is_followed_up():
    player = Player("Something for the office.", depth="thorough")
    player.note("It has to integrate with Salesforce.")
    ask_about(player, "detail:Salesforce")
    assert player.question.text == "What should pass between it and Salesforce?"


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        ("Me and his dad. Nobody else.", ["Me and his dad.", "Nobody else."]),
        ("Oh god, I hadn't thought of that. The yard is noisy.", ["The yard is noisy."]),
        ("Who, the teacher? She is busy. Honestly.", ["She is busy."]),
        ("Didn't you ask that already?", []),
        (
            "Text them before class. Text them after class.",
            ["Text them before class.", "Text them after class."],
        ),
    ],
)
def test_chatter_is_left_out_and_everything_else_kept(answer, kept):
    assert [statement.text for statement in Player().say(answer).live[1:]] == kept


def test_naming_who_would_know_makes_an_open_question():
    state = Player().say("I don't know, the school would know.")
    assert len(state.live) == 1
    assert "the school would know" in render(state, "markdown").partition("## Open questions")[2]


@pytest.mark.parametrize(
    "addition",
    [
        "Make it 100% offline.",
        "Make it 2 columns wide.",
        "Change it to PDF.",
        "Sorry, I meant to add that patients get a text.",
        "Sorry, I meant nurses too",
        "Correction: dentists can also book.",
    ],
)
def test_words_that_only_sound_like_a_correction_take_nothing_back(addition):
    player = Player()
    player.say("We lose 20 bookings a week.")
    player.say(addition)
    assert player.texts[1:] == ["We lose 20 bookings a week.", addition]


def test_of_two_amounts_the_like_one_is_corrected_and_the_person_is_told():
    player = Player()
    player.note("It must allow 20 bookings a day for 3 dentists.")
    state = player.say("Actually, make that 50")
    assert "50 bookings a day for 3 dentists" in state.notices[0]


def test_what_follows_a_request_for_explanation_is_kept():
    assert (
        Player().say("Why do you ask? It must export CSV.").live[-1].text == "It must export CSV."
    )


@pytest.mark.parametrize("reply", ["ok", "Never mind", "我不知道", "Не знаю"])
def test_a_shrug_in_any_language_makes_no_statement(reply):
    assert len(Player().say(reply).live) == 1


def test_naming_a_goal_does_not_answer_how_it_is_reached():
    player = Player()
    player.play("No preference", until=lambda question: question.dimension == "quality")
    player.say("A month with no clashes.")
    assert player.facet("booking.double_booking").status == "open"


def test_a_skipped_conflict_is_asked_once_more():
    player = conflicted()
    while not player.state.done:
        player.skip()
    assert [question.kind for question in player.asked].count("conflict") == 2
    assert len(player.state.open_conflicts) == 1


def test_removing_a_statement_closes_its_conflict_and_reopens_its_facet():
    player = conflicted()
    assert player.act(actions.Edit(statement="S3", text="")).question.kind == "survey"
    player.note("It has to run on Windows.")
    player.act(actions.Edit(statement="S4", text=""))
    assert player.facet("platform").status == "open"


def test_a_statement_can_be_reworded_and_moved_but_keeps_its_id_and_turn():
    player = Player()
    player.say("It is slow.")
    state = player.act(actions.Edit(statement="S2", text="Names go in a list.", dimension="data"))
    statement = state.live[-1]
    assert (statement.id, statement.turn, statement.dimension) == ("S2", 2, "data")
    assert state.uncertainties["data"] == 0.5
    with pytest.raises(WithmeError, match="no statement S9"):
        player.act(actions.Edit(statement="S9", text="x"))


@pytest.mark.parametrize(("reply", "count"), [("yes", 2), ("all but 1", 1), ("2", 0)])
def test_only_confirmed_facts_enter_the_ledger(reply, count):
    player = Player(None)
    facts = (
        Fact(text="orders.csv has the columns id and total.", source="orders.csv", facet="records"),
        Fact(text="It must run on Linux.", source="README.md"),
    )
    assert player.act(actions.Attach(facts=facts)).phase == "0"
    state = player.say(reply)
    assert [s.source for s in state.live] == ["orders.csv", "README.md"][2 - count :]
    assert state.question.kind == "opening"


def test_japanese_is_asked_counted_and_filed_in_japanese():
    player = Player("歯科医院の予約システムを作りたいです。")
    assert not player.question.text.isascii()
    player.say("電話対応に毎日3時間かかっていて、受付の二人がとても困っています。")
    assert player.state.uncertainties["purpose"] <= 0.3
    assert player.say("まだ分かりません").turns[-1].reply == "unknown"
    assert player.note("応答は2秒以内にしてほしい。").live[-1].facet == "speed"
    player.play("おまかせします")
    assert not any(question.text.isascii() for question in player.asked[1:])


def test_a_japanese_name_does_not_change_the_language():
    assert Player("A menu site for the café 東京ラーメン in our town").state.language == "en"


def test_overlong_text_is_refused_with_the_limit():
    with pytest.raises(WithmeError, match="limit is 200,000"):
        Player().say("word " * 50_000)
