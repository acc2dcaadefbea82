import pytest

from withme_tui.core.conflicts.changes import announced_change
from withme_tui.core.conflicts.corrections import corrected
from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.language.sentence import read

SAID = [
    "Each pot gets a paper ticket.",
    "Shipping costs 5 pounds.",
    "Lost tickets are reprinted.",
    "Reminders go by email.",
    "The report goes out weekly.",
    "The rota is due on Friday.",
    "We have 20 members.",
]


def meant(text, said=SAID):
    change = announced_change(read(text))
    places = corrected(change, list(map(read, said)), word_overlap) if change else []
    return sorted(said[place] for place in places)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Sorry, make that 50", 6),
        ("no wait, 50 not 20", 6),
        ("Oops, 200", 6),
        ("Actually it's 25 members", 6),
        ("I got that wrong, we have 30 members.", 6),
        ("Change of plan: we have no members at all.", 6),
        ("Scratch that", 6),
        ("Disregard my last answer", 6),
        ("Sorry, Thursday not Friday", 5),
        ("Actually monthly", 4),
        ("I meant SMS, not email", 3),
        ("Reminders should be a postcard instead.", 3),
        ("Change of plan: shipping is free.", 1),
        ("Actually shipping costs 7 pounds.", 1),
        ("Shipping costs 7 pounds, not 5.", 1),
    ],
)
def test_an_announced_change_finds_what_it_is_about(text, place):
    assert meant(text) == [SAID[place]]


@pytest.mark.parametrize(
    "text", ["actually scrap the tickets", "Forget about tickets, use photos."]
)
def test_dropping_a_thing_finds_each_mention(text):
    assert meant(text) == [SAID[0], SAID[2]]


@pytest.mark.parametrize(
    "text",
    [
        "Actually, we also need a waiting list",
        "Actually, 2 people do the ordering",
        "Actually shipping to Europe costs 12 pounds.",
        "Sorry, returns cost 3 pounds.",
        "Sorry, I should have mentioned the 3 depots",
        "Cancellations need 2 days, not 20.",
        "Make that email friendly.",
        "Wait times are about 30 minutes",
        "Scrap the ticket if the pot breaks.",
        "If email fails, send the reminders by post instead.",
        "I meant to ask, can reminders go by SMS?",
        "A correction to the report needs a reason.",
    ],
)
def test_an_addition_or_a_rule_corrects_nothing(text):
    assert meant(text) == []


@pytest.mark.parametrize(
    "text", ["やっぱり50人で", "20人ではなく50人です", "すみません、50人の間違いです"]
)
def test_a_change_is_heard_in_japanese(text):
    assert meant(text, ["同時に20人が使います。", "地図が必要です。"]) == ["同時に20人が使います。"]
