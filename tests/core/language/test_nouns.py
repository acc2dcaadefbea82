import pytest

from withme_tui.core.language.nouns import mentions
from withme_tui.core.language.sentence import read


def found(sentence, role):
    return [mention.text for mention in mentions(read(sentence)) if mention.role == role]


@pytest.mark.parametrize(
    ("sentence", "objects"),
    [
        ("I need to add gift cards to the shop.", ["gift card"]),
        ("An invoice management system.", ["invoice"]),
        ("I want to keep track of the horses I shoe.", ["horse"]),
        ("It records nothing and reports the weather.", []),
        ("We never take payments.", []),
        ("Show the order history.", []),
        ("It is a part of the work.", []),
        ("They manage settings and analytics.", []),
        ("Make fractions fun for my class.", []),
        ("Members book a class.", ["class"]),
        ("People manage their own websites and emails.", []),
        ("A recipe library.", ["recipe"]),
    ],
)
def test_only_sure_objects_are_picked_out(sentence, objects):
    assert found(sentence, "object") == objects


def test_an_actor_is_explained_when_the_sentence_says_what_they_do():
    said = mentions(read("Team leads approve requests from agents."))
    assert [(m.text, m.acts) for m in said if m.role == "actor"] == [
        ("team lead", True),
        ("agent", False),
    ]


def test_an_action_that_needs_several_things_is_not_asked_about_one():
    assert found("They compare estimates and sort photos.", "action") == []
