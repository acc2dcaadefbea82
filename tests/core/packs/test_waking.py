import pytest

from evaluation.fit_topics import table
from tests.player import Player, built_in_packs
from withme_tui.core.language.sentence import read
from withme_tui.core.packs.topic_guesses import TABLE, _shares, likelihoods


def awake(idea):
    return {topic.pack for topic in Player(idea).state.topics}


@pytest.mark.parametrize(
    ("idea", "pack"),
    [
        ("My son has diabetes and his teacher should tell me what he ate.", "education"),
        ("My wife and I restore furniture and want a website.", "family"),
        ("A volunteer rota for our food bank.", "food"),
        ("I'm a nurse on a busy ward and we need to swap shifts.", "health"),
        ("Guests message us on WhatsApp, and we'd like online booking.", "bot"),
        ("前日にLINEでお知らせも送りたいです。", "bot"),
        ("I already have too many houseplants to water.", "existing_code"),
        ("The project is a web service, built on flask.", "api"),
        ("I keep forgetting when the gas certificates expire.", "monitoring"),
        ("I sell my pottery at markets.", "shop"),
        ("We've got a game on Saturday and I must pick the squad.", "game"),
    ],
)
def test_a_passing_mention_is_no_cue(idea, pack):
    assert pack not in built_in_packs().woken_by(read(idea))


@pytest.mark.parametrize(
    ("idea", "pack"),
    [
        ("Something to help my son with his times tables.", "education"),
        ("A simple phone book for my mum.", "family"),
        ("A meal planner for the week.", "food"),
        ("A log of my migraines.", "health"),
        ("よくある質問に答えるチャットボットが欲しいです。", "bot"),
        ("Add currencies to our existing invoicing app.", "existing_code"),
        ("I want to make a cosy farming game.", "game"),
    ],
)
def test_what_the_product_is_about_wakes_its_pack(idea, pack):
    assert pack in awake(idea)


def test_the_words_quoted_back_do_not_stop_at_an_article():
    cue = built_in_packs().woken_by(read("Work out the cost of a cake."))["calculation"]
    assert cue.matched == "work out the cost"


@pytest.mark.parametrize(
    ("idea", "pack"),
    [
        ("cut list optimiser for plywood sheets", "calculation"),
        ("retry and backoff helper for Kotlin coroutines", "library"),
        ("score a gymnastics meet with four judges per apparatus", "judging"),
    ],
)
def test_an_idea_with_no_cue_has_its_topic_guessed_and_is_told_so(idea, pack):
    player = Player(idea)
    player.play("No preference.", until=lambda question: question.facet.startswith(f"{pack}."))
    assert player.question.reason.startswith("A guess at the topic")
    player.say("Wrong topic")
    player.play("No preference.")
    assert sum(question.facet.startswith(f"{pack}.") for question in player.asked) == 1
    assert player.texts == [idea]


def test_the_setting_does_not_take_over_the_opening_questions():
    player = Player("I'm a nurse on a busy ward and we need to swap shifts.")
    player.play("No preference.", until=lambda question: question.kind != "survey")
    assert not [question for question in player.asked if question.facet.startswith("health.")]


def test_a_cue_that_nothing_bears_out_counts_for_less():
    def weight(idea):
        return next(t.weight for t in Player(idea).state.topics if t.pack == "automation")

    assert weight("a Rust crate for parsing cron expressions") < weight("run my backup from cron")


def test_the_table_of_shares_is_made_from_the_sample_ideas():
    assert TABLE.read_text("utf-8") == table(), "run python -m evaluation.fit_topics"


def test_every_term_is_found_and_an_unknown_one_is_not():
    rows = [line.split("\t") for line in TABLE.read_text("utf-8").splitlines()[1:]]
    with TABLE.open("rb") as table:
        assert [row for row in rows if _shares(table, f"{row[0]}\t".encode()) != row[1]] == []
    assert likelihoods(read("zzqx 🎉")) == likelihoods(read("")) == {}
