import pytest

from withme_tui.core.interview.denials import Said
from withme_tui.core.interview.faithfulness import addition, loss
from withme_tui.core.language.sentence import read


def problem(said, wording, asked=""):
    source = Said(read(said), (read(asked),) if asked else ())
    return addition(read(wording), [source]) or loss(source, [read(wording)])


@pytest.mark.parametrize(
    ("said", "wording"),
    [
        ("pages should load in under 2 seconds really", "Pages load in under two seconds."),
        ("guests can't ever see the invoices ok", "Guests must not see invoices."),
        ("keep the logs for like 90 days", "Logs are kept for 90 days."),
        ("uploads are at most 5 MB or so we said", "Uploads are no more than 5 MB."),
        ("I don't want customers to see the prices", "Customers must not see prices."),
        ("Customers can't see prices", "Prices are not shown to customers."),
        ("Nobody should be able to edit a log", "Logs cannot be edited."),
        ("oh and it has to work with stripe", "The system MUST work with Stripe."),
        ("Make the notice 48 hours, not 24.", "The notice is 48 hours."),
        ("just the manager can refund", "Only the manager can issue a refund."),
        ("I don't mind the colour but it has to print on A4", "It prints on A4."),
        ("If the upload fails retry 3 times", "A failed upload is retried 3 times."),
        ("don't touch the db when --dry-run is on", "With --dry-run, the db is not touched."),
        ("it should work without a login", "It works with no login."),
        ("No card payments, we take cash", "Payment is in cash; card payments are not taken."),
        ("members can cancel up to 24 hours before", "Members may cancel up to 24 hours before."),
        ("tell the council in 3 days", "The council is told within 3 days."),
        ("no overriding its the law", "The standstill cannot be overridden."),
        ("dont think so, just dont loose me data lol", "Data must never be lost."),
        (
            "nothing is published til two have checked it",
            "It is published only after two check it.",
        ),
        ("old windows laptop, theres no wifi", "It runs on an old Windows laptop without Wi-Fi."),
        ("it's £140 a day for the hall", "The hall costs £140 for each day."),
        ("stay within 512 MB on the runner", "It stays within the runner's 512 MB."),
        ("timeout is 5s", "The timeout is 5 seconds."),
        ("it restarts, and nothing is lost", "It restarts with nothing lost."),
        ("Secrets encrypted with KMS.", "Endpoint secrets are encrypted with KMS."),
        ("予約は30日前までできるようにしたいです", "予約は30日前までできる。"),
    ],
)
def test_a_wording_that_keeps_the_meaning_passes(said, wording):
    assert problem(said, wording) == ""


@pytest.mark.parametrize(
    ("said", "wording", "reason"),
    [
        ("keep logs for 90 days", "Logs must be kept for 60 days.", "number"),
        ("keep logs for 90 days", "Logs must be kept for 90 weeks.", "number"),
        ("keep logs for 90 days", "Logs must be kept.", "number"),
        ("keep logs for a while", "Logs must be kept for thirty days.", "number"),
        ("uploads are at most 5 MB", "Uploads are at least 5 MB.", "number"),
        ("it costs $5 per seat", "Each seat costs €5.", "number"),
        ("5 admins and 50 guests use it", "50 admins and 5 guests use it.", "number"),
        ("it runs on Python 3.11", "It must run on Python 3.12.", "number"),
        ("rooms hold 5 to 10 people", "Rooms must hold 2 to 10 people.", "number"),
        ("Make the notice 48 hours, not 24 hours.", "The notice is 24 hours.", "number"),
        ("send reminders by text", "Reminders are sent by text through Twilio.", "name"),
        ("send reminders by text", "Twilio sends reminders by text.", "name"),
        ("send reminders by text", "Zorbo must send reminders by text.", "name"),
        ("we take payment with Stripe", "Payment is taken with PayPal.", "name"),
        ("export the list as CSV", "The list can be exported.", "name"),
        ("add a flag to preview", "Add a --dry-run flag to preview.", "name"),
        ("guests can't see invoices", "Guests can see invoices.", "negation"),
        ("guests see invoices", "Guests never see invoices.", "negation"),
        (
            "guests can read but can't edit posts",
            "Guests cannot read but can edit posts.",
            "negation",
        ),
        ("guests can read but can't edit posts", "Guests cannot read or edit posts.", "negation"),
        ("guests can read but can't edit posts", "Guests can read posts.", "negation"),
        ("it should work without a login", "It works with a login.", "negation"),
        ("export as text, not images", "Export as images, not text.", "negation"),
        ("guests can book but staff can't", "Guests and staff can book.", "negation"),
        ("ゲストは請求書を見られません", "ゲストは請求書を見られます。", "negation"),
        (
            "guests see prices but can't see bills",
            "Guests see bills but cannot see prices.",
            "negation",
        ),
        (
            "Staff print the diary and it should email invoices",
            "Staff print the diary.",
            "leaves out",
        ),
        (
            "Reruns are safe, backfill by date, keep history",
            "Reruns are safe, and keep history.",
            "leaves out",
        ),
        ("only admins delete posts", "Admins delete posts.", "only"),
        ("it's £140 a day for the hall", "The hall costs £140 for each week.", "number"),
        ("uploads are under 5 MB", "Uploads are not under 5 MB.", "number"),
        ("admins delete posts", "Only admins delete posts.", "only"),
        ("guests see invoices", "The moon is made of cheese.", "never said"),
    ],
)
def test_a_changed_number_name_or_negation_is_refused_with_the_reason(said, wording, reason):
    assert reason in problem(said, wording)


@pytest.mark.parametrize(
    ("asked", "said", "wording", "is_kept"),
    [
        ("Are reminders sent 2 days before?", "Yes", "Reminders are sent 2 days before.", True),
        ("Are reminders sent 2 days before?", "Yes", "Reminders are not sent.", False),
        ("Can guests cancel?", "No", "Guests cannot cancel.", True),
        ("Can guests cancel?", "No", "Guests can cancel.", False),
        ("Can guests cancel?", "No, only staff", "Only staff can cancel.", True),
        ("How fast must a page load?", "2 seconds", "A page loads within 2 seconds.", True),
        ("It must never:", "Delete an invoice", "An invoice is never deleted.", True),
        ("It must never:", "Delete an invoice", "It deletes an invoice.", False),
    ],
)
def test_a_short_answer_is_judged_with_what_it_leans_on(asked, said, wording, is_kept):
    assert (problem(said, wording, asked) == "") == is_kept
