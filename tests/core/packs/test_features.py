import pytest

from evaluation.fit_topics import labelled
from tests.player import Player, built_in_packs
from withme_tui.core.interview.readiness import open_essentials
from withme_tui.core.language.words import count_words
from withme_tui.core.model import actions

PERMITS = "A portal where residents can apply for permits and search for parking zones."


def asked(player):
    player.play("I have no preference.")
    return [question.text for question in player.asked]


def test_each_named_feature_is_asked_about_in_the_persons_words():
    assert {
        "When residents apply for permits, what should the form ask for?",
        "When residents apply for permits, what should they then see or receive?",
        "When residents search for parking zones, what should they be able to search or filter by?",
    } <= set(asked(Player(PERMITS)))


def test_the_general_question_gives_way_to_the_one_in_their_words():
    player = Player(PERMITS, depth="thorough")
    asked(player)
    facets = {question.facet for question in player.asked}
    assert not facets & {"browsing.finding", "screens.submit", "screens.feedback", "example"}


def test_a_feature_that_was_already_explained_is_not_asked_about():
    texts = asked(Player("A site where cooks can search recipes by ingredient."))
    assert not [text for text in texts if "search or filter" in text]


def test_a_feature_that_is_taken_back_is_not_asked_about():
    player = Player("A website for our clinic.")
    player.note("Patients can request refills.")
    assert player.facet("features.form").question.startswith("When patients request refills")
    player.act(actions.Edit(statement="S2", text=""))
    assert not [text for text in asked(player) if "refills" in text]


def test_a_long_name_never_makes_a_long_question():
    name = "the current hourly water level of each remote upland river gauge"
    player = Player(f"A site where account managers can keep track of {name}.", depth="thorough")
    assert max(map(count_words, asked(player))) <= 25


@pytest.mark.parametrize("curiosity", [False, True])
def test_the_essentials_are_asked_however_many_features_there_are(curiosity):
    for seed, (_, idea) in enumerate(labelled("ideas_unfitted.tsv")[::60]):
        player = Player(f"{idea}. {PERMITS}", seed=seed, curiosity=curiosity)
        player.play(lambda question: f"I worry about the {question.facet} part.")
        assert not open_essentials(player.state), idea


def test_every_verb_has_a_wording_that_names_the_feature():
    for facet in built_in_packs().pack("features").facets.values():
        assert facet.verbs and "{" in facet.questions[0], facet.id
