from itertools import groupby

import pytest

from tests.player import Player
from tests.samples import rows
from withme_tui.core.interview.ask.moves import table
from withme_tui.core.language.sentence import read
from withme_tui.core.model import actions

OWNER = "I run a riding stable and want help with the paperwork."
ENGINEER = "Add outbound webhooks to our orders service."
JAPANESE = "小さな陶芸教室の管理を楽にしたいです。"
SHRUG = "No preference."


def at_functions(idea):
    player = Player(idea)
    player.play("None.", until=lambda question: question.dimension == "behavior")
    return player


def raised(idea, text):
    player = at_functions(idea)
    return {follow_up.move for follow_up in player.say(text).follow_ups if not follow_up.answered}


@pytest.mark.parametrize(
    ("idea", "answer", "quote", "label"),
    [
        (ENGINEER, "Score all subscribers.", "Score all subscribers", "Exceptions"),
        (ENGINEER, "No UI, existing keys, max 5 per tenant.", "max 5 per tenant", "At the limit"),
        (ENGINEER, "It removes stale flags.", "It removes stale flags", "Meaning of “stale”"),
        (ENGINEER, "Ordering doesn't matter.", "Ordering doesn't matter", "Exceptions"),
        (ENGINEER, "It must retry on a 500.", "It must retry on a 500", "When the last retry"),
        (OWNER, "Only staff can cancel.", "Only staff can cancel", "Exceptions"),
        (OWNER, "its only me using it lol", "its only me using it", "Others who help"),
        (OWNER, "Results go public straight away.", "Results go public straight away", "Except"),
        (
            OWNER,
            "A pony can't go out until it is shod.",
            "can't go out until it is shod",
            "If some",
        ),
        (OWNER, "Warn me when it is too windy.", "Warn me when it is too windy", "Meaning of"),
        (OWNER, "It must hold lots of photos.", "It must hold lots of photos", "How many"),
        (JAPANESE, "予約を取り消せるのはスタッフだけです。", "スタッフだけです", "例外"),
        (JAPANESE, "休眠会員には案内を送りたいです。", "休眠会員には", "「休眠」の意味"),
        (JAPANESE, "1回の定員は6人です。", "1回の定員は6人です", "上限に達した場合"),
    ],
)
def test_a_follow_up_comes_at_once_and_quotes_the_persons_own_clause(idea, answer, quote, label):
    state = at_functions(idea).say(answer)
    question = state.question
    assert question.follow_up and quote in question.text and label in question.label
    assert question.about == (state.live[-1].id,)
    assert question.text.count("?") + question.text.count("？") == 1
    assert quote not in question.wording


@pytest.mark.parametrize(
    ("idea", "answer"),
    [
        (ENGINEER, "It must never log secrets."),
        (ENGINEER, "Return 429 with a Retry-After header."),
        (ENGINEER, "Retry three times, then alert Slack."),
        (ENGINEER, "Score all subscribers except trials."),
        (ENGINEER, "Stale means unchanged for 30 days."),
        (ENGINEER, "The token is read-only."),
        (ENGINEER, "It refreshes the list every Monday."),
        (OWNER, "I do the sums on a calculator."),
        (OWNER, "Lessons overrun all the time."),
        (OWNER, "We don't take a deposit."),
        (OWNER, "The trailer only takes 2 ponies, otherwise I make a second trip."),
        (OWNER, "Five of the riders have only landlines."),
        (OWNER, "Lists go to three grooms, two speak only Spanish."),
        (OWNER, "Anyone can borrow a hat at the moment."),
        (OWNER, "Only that I'm not very good with computers."),
        (OWNER, "We are busiest when everyone gets a holiday."),
        (OWNER, "Only staff can cancel, as I said."),
        (ENGINEER, "Use Authlib, already a dependency."),
        (ENGINEER, "Support sets overrides in the admin panel."),
        (OWNER, 'The button should say "only today".'),
    ],
)
def test_nothing_is_raised_where_the_question_would_be_silly_or_is_answered(idea, answer):
    assert raised(idea, answer) == set()


@pytest.mark.parametrize("row", [row for row in rows("wording.jsonl") if row["check"] == "vague"])
def test_a_vague_word_is_found_only_where_it_describes_the_product(row, request):
    if row.get("missed"):
        request.applymarker(pytest.mark.xfail(strict=True))
    known, sentence = table(), read(row["text"])
    vague = [name for name, move in known.moves.items() if move.reason == "vague"]
    found = [name for name in vague if known.raising[name].fits(sentence)]
    assert row["label"] in found if row["label"] != "-" else not found


def test_every_move_can_be_matched_and_said_in_both_languages():
    known, sentence = table(), read("Hello there.")
    for name, move in known.moves.items():
        assert not known.raising[name].fits(sentence) and not known.answering[name].fits(sentence)
        for wording in (move.question, move.label, known.reasons[move.reason]):
            assert wording["en"].format(it="", quote="x") and wording["ja"].format(it="", quote="x")


def test_an_absolute_in_the_story_is_tested_only_if_it_lays_something_down():
    assert Player(ENGINEER).say("A push failed. All devices get it at once.").question.follow_up
    assert not Player(OWNER).say("He nearly dug it up as there are only trees.").question.follow_up


def test_a_brief_answer_stands_alone_under_the_follow_ups_label():
    player = Player("A CLI that removes stale feature flags.")
    state = player.say("Unchanged for 30 days.")
    assert "Meaning of “stale”: Unchanged for 30 days" in [
        r.text.rstrip(".") for r in state.numbered
    ]


def test_at_most_two_come_in_a_row_and_the_essentials_are_still_asked():
    nouns = iter("pony saddle rider lesson stall groom field trailer helmet hack".split() * 3)
    player = Player(OWNER)
    state = player.play(lambda q: f"It must be fast. Only {next(nouns)} owners get overdue notes.")
    runs = [len(list(run)) for is_follow_up, run in groupby(player.asked, _follows) if is_follow_up]
    assert max(runs) == 2 and state.questions_asked <= 20
    assert all(f.times_asked or not f.is_open for f in state.facets if f.essential)


def _follows(question):
    return bool(question.follow_up)


def test_a_move_is_made_once_and_an_exception_is_not_tested_for_exceptions():
    player = at_functions(OWNER)
    assert player.say("Only staff can cancel.").question.follow_up
    assert not player.say("All parents can ring us.").question.follow_up
    assert not player.say("Only grooms can book a stall.").question.follow_up


def test_what_the_ledger_already_answers_is_not_followed_up():
    assert "reminder" in raised(OWNER, "Send riders a reminder.")
    player = at_functions(OWNER)
    player.note("The reminder goes out the day before.")
    assert not player.say("Send riders a reminder.").question.follow_up


def test_a_quote_starts_after_the_word_that_joins_it_on():
    state = at_functions(OWNER).say("I keep a ledger, as riders pay 30 pounds.")
    assert "“riders pay 30 pounds”" in state.question.text


def test_a_new_feature_at_the_end_is_followed_up_within_the_cap():
    player = Player(OWNER)
    player.play(SHRUG, until=lambda question: question.check == "anything_missed")
    state = player.say("Parents should be able to book a birthday party.")
    assert "book a birthday party" in state.question.text and state.position[0] <= 20
    assert not player.say("They pick a Saturday afternoon.").question.is_budgeted


def test_a_word_that_is_defined_later_is_not_asked_about():
    player = Player("A CLI that removes stale feature flags.")
    state = player.note("A flag is stale after 30 days without a change.")
    assert not state.question.follow_up
    assert not [question for question in state.open_questions if "stale" in question.text]


def test_a_follow_up_goes_with_its_statement():
    player = at_functions(OWNER)
    state = player.say("Only staff can cancel.")
    state = player.act(actions.Edit(statement=state.live[-1].id, text=""))
    assert not state.question.follow_up and not state.follow_ups


def test_engineers_are_asked_what_they_would_reject_and_others_where_they_will_be():
    for idea, wanted in ((ENGINEER, "reject the change"), (OWNER, "Where will you or others be")):
        player = Player(idea)
        assert "last time" in player.question.text
        player.play("None.", until=lambda question: question.kind != "survey")
        assert [question for question in player.asked if wanted in question.text]


@pytest.mark.parametrize("idea", [OWNER, ENGINEER, "A booking system for our dental clinic."])
def test_the_drafts_differ_in_wording_and_reward(idea):
    drafts = Player(idea).state.drafts
    assert len({draft.reward.total_reward for draft in drafts}) == len(drafts) >= 3
