import pytest

from tests.samples import rows
from withme_tui.core.conflicts.evidence import disagreement
from withme_tui.core.language.sentence import read

DISAGREE = [
    ("amount", "Uploads are capped at 25 MB.", "People will upload 2 GB files, mostly videos."),
    ("amount", "We have 3 groomers.", "We have five groomers."),
    ("amount", "Audit logs are deleted after 90 days.", "We keep the audit logs for seven years."),
    ("amount", "The newsletter goes out weekly.", "We send the newsletter twice a year."),
    ("amount", "Pages load in under 3 seconds.", "Pages load in under 1 second."),
    ("amount", "Passwords have at least 12 characters.", "A six character password is fine."),
    ("amount", "保存期間は3年です。", "保存期間は5年です。"),
    ("denial", "Plumbers can delete invoices.", "Plumbers mustnt remove invoices."),
    ("denial", "The shop will store card numbers.", "The shop won’t store card numbers."),
    (
        "denial",
        "Owners can cancel up to 24 hours before for a full refund.",
        "There are no refunds.",
    ),
    ("denial", "dogs are allowed on the top field", "no dogs are allowed on the top field"),
    ("denial", "Nurses are allowed to edit notes.", "Nurses aren't allowed to edit notes."),
    ("denial", "Viewers can't download the videos.", "Anyone can download the videos."),
    ("denial", "予約はキャンセルできません。", "予約はキャンセルできます。"),
    ("only", "Only admins can delete a project.", "Guests can remove projects."),
    ("only", "The therapist alone can read the notes.", "Receptionists can read the notes."),
    ("only", "It only needs to run on Windows.", "It has to run on Macs too."),
    ("only", "Python only.", "There is a Java client as well."),
    ("rival", "The database is Postgres.", "The database is MySQL."),
    ("rival", "Store everything in MongoDB.", "Orders are stored in SQLite."),
    ("rival", "The export format is CSV.", "The export format is JSON."),
    ("rival", "Profiles are public.", "Profiles are private."),
]
AGREE = [
    ("Reset links expire after 15 minutes.", "Invitation links expire after one week."),
    ("Shipping costs 5 pounds.", "Shipping to Europe costs 12 pounds."),
    ("Room 1 has 10 seats.", "Room 2 has 20 seats."),
    ("An appointment lasts 30 minutes.", "Keep appointments for 8 years."),
    ("Check out is at 10am.", "Check in is at 4pm."),
    ("The shop opens at 7am.", "The shop closes at 9pm."),
    ("Pages load in under 3 seconds.", "Pages load in about 1 second."),
    ("The sync takes 2 minutes.", "The sync takes 120 seconds."),
    ("We keep recordings for two weeks.", "Recordings are deleted after 14 days."),
    ("You can choose a 30 minute lesson.", "You can choose a 60 minute lesson."),
    ("Show the weekly total.", "Show the yearly total."),
    ("On mains, take a reading every 5 seconds.", "On battery, take a reading every 10 minutes."),
    ("Store passwords.", "Never store passwords in plain text."),
    ("Customers don't publish it.", "We publish it for customers."),
    ("Admins can delete any comment.", "Guests can't delete comments."),
    ("Children can't book without an adult.", "Children can book with an adult."),
    ("Buyers cannot cancel an order.", "Buyers can't cancel an order."),
    ("Guests don't have to sign in.", "Guests can sign in."),
    ("Customers can order bread.", "Customers can order not only bread but also cakes."),
    ("No refunds, unless we cancel.", "We give a refund."),
    ("It must not be slow.", "Slow queries are logged."),
    ("Only admins can delete a project.", "Admins can delete a project."),
    ("Only the leader can release marks.", "Tutors can change a mark before release."),
    ("The menus are in English only.", "The letters are in German."),
    ("TypeScript only.", "A single static binary in Rust."),
    ("It should export to CSV.", "It should export to PDF."),
    ("Counters live in Redis.", "Orders live in Postgres."),
    ("It supports Postgres.", "It supports Oracle."),
    ("It only runs on Windows.", "Eventually it runs on Linux."),
    ("Plumbers can delete invoices.", "Can't plumbers delete invoices?"),
]


@pytest.mark.parametrize(("kind", "one", "other"), DISAGREE)
def test_plain_evidence_is_found_in_either_order_and_can_be_shown(kind, one, other):
    for earlier, later in ((one, other), (other, one)):
        found = disagreement(read(earlier), read(later))
        assert found.kind == kind
        assert found.earlier.lower() in earlier.lower()
        assert found.later.lower() in later.lower()
        assert found.reason("en") != found.reason("ja")


@pytest.mark.parametrize(("one", "other"), AGREE)
def test_what_can_both_hold_is_left_alone(one, other):
    assert disagreement(read(one), read(other)) is None
    assert disagreement(read(other), read(one)) is None


def test_what_is_out_of_scope_is_denied_without_saying_so():
    pair = read("Gift vouchers"), read("Customers can buy gift vouchers.")
    assert disagreement(*pair) is None
    assert disagreement(*pair, ruled_out=(True, False)).kind == "denial"


@pytest.mark.xfail(strict=True, reason="Needs knowledge of the world")
def test_a_denial_in_other_words_is_found():
    assert disagreement(read("Never give medical advice."), read("Say which medicine to take."))


def test_no_look_alike_among_the_labelled_pairs_is_called_a_conflict():
    look_alikes = [row for row in rows("conflicts.jsonl") if not row["conflict"]]
    assert [row for row in look_alikes if disagreement(read(row["a"]), read(row["b"]))] == []
