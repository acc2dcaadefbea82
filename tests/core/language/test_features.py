import pytest

from withme_tui.core.language.features import features
from withme_tui.core.language.sentence import read


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Residents can apply for permits and follow the progress of their cases.",
            ["residents: apply for permits", "residents: follow the progress of their cases"],
        ),
        (
            "It lets users upload PDF files and merge them.",
            ["users: upload PDF files", "users: merge PDF files"],
        ),
        (
            "Teachers can enter marks and parents can check grades.",
            ["teachers: enter marks", "parents: check grades"],
        ),
        ("A site where I can publish my stories.", ["you: publish your stories"]),
        ("An app to track my daily runs.", ["you: track your daily runs"]),
        ("A website for managing clusters.", ["users: manage clusters"]),
        ("A site where moviegoers can buy tickets online.", ["people: buy tickets"]),
        ("Staff can record spare parts coming in.", ["staff: record spare parts"]),
        ("Employees can report IT problems.", ["employees: report IT problems"]),
        ("A site to convert HEIC to JPG.", ["users: convert HEIC to JPG"]),
        ("You play a guard deciding who gets in.", ["you: play a guard"]),
        ("A page that shows our rooms.", [": show your rooms"]),
        ("Buyers can browse products and order history.", ["buyers: browse products"]),
    ],
)
def test_what_people_will_do_is_picked_out_whole(sentence, expected):
    found = [f"{feature.doer}: {feature.phrase}" for feature in features(read(sentence))]
    assert found == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "Guests can't book rooms.",
        "Members should never see invoices.",
        "No customer can order wine.",
        "I pay for the gym and never go.",
        "Parents keep asking about term dates.",
        "Staff can plan halal and kosher meals.",
        "Users can manage data.",
        "People can find new ones.",
        "Users can check the orders out.",
        "I want to build a website.",
        "guest list manager",
        "I want to create a guide to the trails.",
        "We have a baby and want an app to log her routine.",
        "Show the partners how far along it is.",
        "Staff discuss work on WhatsApp and we need that to stop.",
        "A mood tracker I can show my therapist.",
        "Let us reply to claim it.",
        "予約できるサイトが欲しいです。",
        "",
    ],
)
def test_a_denial_a_habit_or_a_doubtful_name_is_left_out(sentence):
    assert features(read(sentence)) == ()
