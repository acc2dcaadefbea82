import re

import pytest

from tests.player import Player, built_in_packs
from withme_tui.core.errors import WithmeError
from withme_tui.core.language.words import count_words
from withme_tui.core.packs.library import BASE, PackLibrary

BEES = """
title = "Beekeeping"
cues = ["beehive"]

[nouns]
home = ["hive", "skep"]

[[facet]]
id = "swarm"
label = "Swarming"
dimension = "behavior"
importance = 5
questions = ["What should happen when {home.a} swarms?"]
"""
NAMES = list(built_in_packs().names)


def library(folder, text):
    (folder / "bees.toml").write_text(text, "utf-8")
    return PackLibrary([folder])


def test_there_are_at_least_forty_topic_packs():
    assert len(NAMES) > 40


@pytest.mark.parametrize("name", NAMES)
def test_every_question_is_short_single_and_explained(name):
    packs = built_in_packs()
    assert all(each in NAMES or packs.facet(each) for each in packs.header(name).skips)
    for facet in packs.pack(name).facets.values():
        assert not facet.covers or packs.facet(facet.covers), facet.id
        assert not facet.importance or (facet.why and len(facet.ideas) >= 1), facet.id
        assert name != BASE or facet.ja, facet.id
        assert all(map(packs.facet, filter(None, (*facet.also_asks, facet.about)))), facet.id
        assert bool(facet.more) == bool(facet.ja and facet.ja.more), facet.id
        for question in filter(None, (*facet.questions, facet.more)):
            longest = re.sub(r"\{\w+\.a\}", "a noun phrase", question)
            longest = longest.replace("{action}", "do a noun phrase")
            assert count_words(re.sub(r"\{[\w.]+\}", "noun phrase", longest)) <= 25, question
            assert question.count("?") == 1 and question.endswith("?"), question


def test_a_persons_own_pack_wakes_and_speaks_in_their_nouns(tmp_path):
    player = Player("A log for my beehives, mostly skeps.", packs=library(tmp_path, BEES))
    player.play("No preference")
    assert "What should happen when a skep swarms?" in [q.text for q in player.asked]


def test_an_interview_outlives_the_pack_it_was_using(tmp_path):
    player = Player("A log for my beehives.", packs=library(tmp_path, BEES))
    player.play("No preference", until=lambda question: question.facet == "bees.swarm")
    player.packs = built_in_packs()
    player.say("Send me a message at once.")
    assert player.play("No preference").live[-1].text == "Send me a message at once."


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('"behavior"', '"behaviour"', r"facet\[1\]\.dimension"),
        ("importance = 5", "importanse = 5", r"facet\[1\]\.importanse: not a known key"),
        ("{home.a}", "{house}", r"facet\[1\]\.questions: \{house\}"),
        ("{home.a}", "{object}", r"facet\[1\]\.questions: needs one wording"),
        ("importance = 5", 'covers = "nope"', r"facet\[1\]\.covers"),
        ("importance = 5", 'verbs = ["swarm"]', r"facet\[1\]\.verbs.*'swarm'"),
        ('cues = ["beehive"]', 'skips = ["nope"]', "skips"),
        ("importance = 5", 'also_asks = ["nope"]', r"facet\[1\]\.also_asks"),
        ('cues = ["beehive"]', 'also = ["nope"]', "also"),
        ('title = "Beekeeping"', "title =", "line 2"),
    ],
)
def test_a_bad_pack_is_named_with_its_key(tmp_path, old, new, key):
    with pytest.raises(WithmeError, match=rf"bees\.toml.*{key}"):
        library(tmp_path, BEES.replace(old, new))


@pytest.mark.parametrize(
    "idea", ["A diary for my garden, with no payments.", "A diary without booking or payments."]
)
def test_a_topic_that_is_ruled_out_stays_asleep(idea):
    assert not {"payments", "booking"} & {topic.pack for topic in Player(idea).state.topics}
