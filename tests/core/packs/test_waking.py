import pytest

from tests.player import Player, built_in_packs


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
def test_a_passing_mention_does_not_wake_a_pack(idea, pack):
    assert pack not in awake(idea)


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
    assert built_in_packs().woken_by("Work out the cost of a cake.")["calculation"] == (
        "work out the cost"
    )
