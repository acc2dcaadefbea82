import pytest

from withme_tui.core.dharma.moves import moves_in
from withme_tui.core.language.sentence import read


@pytest.mark.parametrize(
    ("sentence", "quality"),
    [
        ("I’m picturing a shop with two tills.", "mindfulness"),
        ("I caught myself counting visits as sales.", "mindfulness"),
        ("You haven't said how big the archive is.", "mindfulness"),
        ("If nobody uses it after a month we'd drop it.", "emptiness"),
        ("If the pilot doesn't cut queues, I'd switch suppliers.", "emptiness"),
        ("Treat the March date as a placeholder.", "emptiness"),
        ("Speed matters more than looks.", "nonDuality"),
        ("Price and loyalty are not independent.", "nonDuality"),
        ("A wrong dose could hurt a patient.", "boundlessCare"),
        ("Don't forget the tenants who have no broadband.", "boundlessCare"),
        ("Warn them first, and never lock anyone out of their files.", "boundlessCare"),
    ],
)
def test_a_move_is_recognised_in_ordinary_words(sentence, quality):
    assert moves_in(read(sentence)) == (quality,)


@pytest.mark.parametrize(
    "sentence",
    [
        "I'm not assuming anything about your traffic.",
        "No benchmark would change my mind about Postgres.",
        "Speed doesn't come at the cost of accuracy in the ledger.",
        "Patients will not be harmed by the new rota.",
        "There's no need to ask the nurses before changing the rota.",
        "Tenants could be left out, but that's their problem.",
    ],
)
def test_a_denied_move_shows_nothing(sentence):
    assert moves_in(read(sentence)) == ()


@pytest.mark.parametrize(
    "sentence",
    [
        "I assume things.",
        "I could be wrong.",
        "My assumptions, biases and trade-offs about databases matter.",
        "It is important to consider the impact on people.",
    ],
)
def test_a_move_applied_to_nothing_shows_nothing(sentence):
    assert moves_in(read(sentence)) == ()


@pytest.mark.parametrize(
    "sentence",
    [
        "I am a teacher and I have thirty students.",
        "If a payment fails, cancel the booking.",
        "Users can add items but only admins can delete them.",
        "I would like it to email me.",
        "Load the two indexes and keep both in RAM.",
        "Every request must carry a valid token.",
        "Search results come back in under a second.",
        "We charge 3 percent on card payments.",
        "Calendar changes sync in both directions.",
        "予約は電話で受けます。",
        "",
    ],
)
def test_a_plain_requirement_shows_nothing(sentence):
    assert moves_in(read(sentence)) == ()
