import pytest

from tests.spec_samples import interview, said
from withme_tui.core.spec.contents import Contents
from withme_tui.core.spec.ears import criterion


def ears(text, modal="SHALL", **fields):
    (entry,) = Contents(interview(said(1, "errors", text, **fields)), "en").entries
    return criterion(entry, modal)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("It should send 2 reminders.", "The system SHALL send 2 reminders"),
        ("Documents mustn't leave the EU.", "Documents SHALL NOT leave the EU"),
        ("The app emails a receipt.", "The system SHALL email a receipt"),
        ("Never store a card number.", "The system SHALL never store a card number"),
        ("I want it to print labels.", "The system SHALL print labels"),
        (
            "Only managers can approve refunds.",
            "The system SHALL let only managers approve refunds",
        ),
        (
            "As a member, I want to book a court so that I can play.",
            "The system SHALL let a member book a court so that I can play",
        ),
        (
            "When a payment fails, the shop should keep the basket.",
            "WHEN a payment fails THEN the shop SHALL keep the basket",
        ),
        (
            "If 1,000 rows fail, stop the import.",
            "IF 1,000 rows fail THEN the system SHALL stop the import",
        ),
        (
            "If a name, date or amount is missing, flag the row.",
            "IF a name, date or amount is missing THEN the system SHALL flag the row",
        ),
        (
            "Send a receipt when an order ships.",
            "WHEN an order ships THEN the system SHALL send a receipt",
        ),
        (
            "While the door is open, the monitor shall pause the alarm.",
            "WHILE the door is open, the monitor SHALL pause the alarm",
        ),
        (
            "Where a site has a printer, it must print a label.",
            "WHERE a site has a printer, it SHALL print a label",
        ),
        (
            "Given a full class, when Ann books, then she joins the list.",
            "WHILE a full class, WHEN Ann books THEN she SHALL join the list",
        ),
        (
            "When an endpoint is down, backoff for 24h, then disable it.",
            "WHEN an endpoint is down THEN backoff for 24h, then disable it",
        ),
        ("予約が入ったら、メールを送る。", "WHEN 予約が入ったら THEN メールを送る"),
    ],
)
def test_a_line_takes_its_ears_form(text, written):
    assert ears(text) == written


@pytest.mark.parametrize(
    "text",
    [
        "I think it should be quick.",
        "Nobody should ever edit a log.",
        "No customer should see the margin.",
        "A minute should be fine.",
        "Staff should not have to log in twice.",
        "It doesn't have to work offline.",
        "It must not only print.",
        "Members can't book twice.",
        "Add a --dry-run flag.",
        "Record numbers vary.",
        "If possible, a dark mode.",
        "When it works, I'm happy.",
        "Check if the file exists.",
        "Refunds only when the manager agrees.",
        "When a user adds a name, date or amount, save",
        "When it is red, green, or blue, stop",
        "Should it print?",
    ],
)
def test_a_line_that_could_change_its_meaning_is_left_alone(text):
    assert ears(text) == ""


def test_a_weaker_line_keeps_its_strength_and_may_not_is_never_written():
    assert ears("It must show a chart.", "MAY") == "The system MAY show a chart"
    assert ears("It should not beep.", "MAY") == ""


def test_a_short_answer_takes_the_condition_that_it_was_asked_about():
    asked = "What should happen when a payment fails?"
    assert ears("retry it once", asked=asked) == (
        "WHEN a payment fails THEN the system SHALL retry it once"
    )
