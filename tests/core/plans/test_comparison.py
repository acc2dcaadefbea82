import pytest

from tests.dharma_samples import interview
from withme_tui.core.language.likeness import word_overlap
from withme_tui.core.plans.comparison import compare
from withme_tui.core.plans.layout import layout_of


def alike(sentence, others):
    """An encoder that finds every passage to be on the subject, so that only evidence decides."""
    return [0.6] * len(others)


def finding(line, plan, likeness=alike):
    spec = interview(excluding=[line[2:]]) if line.startswith("X ") else interview(line)
    [found] = compare(spec, layout_of(plan), likeness)
    assert found.passage == plan[found.start : found.end]
    return found


def code(line):
    return f"```\n{line}\n```"


@pytest.mark.parametrize(
    ("line", "plan"),
    [
        ("A tenant can attach up to 5 photos.", "The form takes a maximum of three images."),
        ("Keep the last 14 daily snapshots.", code("KeepDaily: 7,")),
        ("A delivery times out after 10 seconds.", code("timeout_ms = 30 * 1000")),
        ("A member must never hold more than 2 bookings.", "A member holds up to 4 bookings."),
        ("Claims over £500 need a director.", code("director_threshold: 750")),
        ("Keep the files for 90 days.", "Files are kept indefinitely."),
        ("Back the data up every night.", "The data is backed up weekly."),
        ("Records are stored in PostgreSQL.", "Records are documents in MongoDB."),
        ("Reports are exported as CSV.", "Reports are exported as PDF rather than CSV."),
        ("BLOBs are shown as base64.", "BLOBs are shown as hex."),
        ("People can save a draft.", "There will be no drafts."),
        ("Only a coordinator can delete an entry.", "Anyone can delete entries."),
        ("A paid claim must not be edited.", "Finance can edit a claim that is paid."),
        ("Members get a reminder.", "## Out of scope\n- Reminders for members"),
        ("X Video is out of scope.", "We will also render a video of each episode."),
        ("A post needs approval from an editor.", "Posts go live immediately."),
        ("Deleted notes can be restored.", "Notes are removed permanently."),
        ("Invoices are sent automatically.", "The clerk sends invoices by hand."),
        ("If a row is bad, it must stop.", "We log the bad row and carry on."),
        ("The source file must never be changed.", "The file is converted in place."),
    ],
)
def test_plain_evidence_shows_a_violation(line, plan):
    found = finding(line, plan)
    assert (found.verdict, bool(found.reason)) == ("contradicted", True)


@pytest.mark.parametrize(
    ("line", "plan"),
    [
        ("Escalate a request after 3 days.", "Tickets idle for 72 hours are escalated."),
        ("A tenant can attach up to 5 photos.", code("MAX_IMAGES_PER_TICKET = 5")),
        ("Records are stored in PostgreSQL.", "We chose Postgres instead of MongoDB."),
        ("Records are stored in PostgreSQL.", "Records go in Postgres.\nRedis holds sessions."),
        ("X We won't handle rent payments.", "No rent payments are taken."),
        ("X Video is out of scope.", "## Non-goals\n- Video episodes"),
        ("予約はCSVで出力する。", "予約をCSVで出力します。"),
    ],
)
def test_plain_evidence_shows_that_a_line_is_kept(line, plan):
    assert finding(line, plan).verdict == "addressed"


@pytest.mark.parametrize(
    ("line", "plan"),
    [
        ("It must never delete a pinned snapshot.", "Prune deletes snapshots past the cutoff."),
        ("It must never delete a pinned snapshot.", "Deleting a pinned snapshot raises an error."),
        ("It must never delete a pinned snapshot.", code("if snapshot.pinned: delete = False")),
        ("Tenants must never see another flat's requests.", "Tenants see their requests."),
        ("Addresses must never appear in logs.", "A filter strips addresses that appear in logs."),
        ("Bank details must not be in any payload.", "The payload holds the invoice details."),
        ("A page must load in under 3 seconds.", "Pages load within 1 second."),
        ("A battery must last at least 6 months.", "A battery lasts about 14 months."),
        ("Uploads time out after 2 minutes.", code("upload_timeout = 120")),
        ("Keep the last 14 snapshots.", code("snapshots = snapshots[1:]")),
        ("Keep the last 14 snapshots.", "A test creates 3 snapshots."),
        ("Exports must finish within 5 minutes.", "Building the export will take me 2 days."),
        ("Exports must finish within 5 minutes.", "The export link expires after 24 hours."),
        ("A receipt can be up to 10 MB.", "Receipt thumbnails are about 20 KB."),
        ("Records are stored in PostgreSQL.", "Records are currently stored in MySQL."),
        ("Records are stored in PostgreSQL.", "Should records be stored in MySQL?"),
        ("Records are stored in PostgreSQL.", "Tests store records in SQLite."),
        ("Records are stored in PostgreSQL.", "## Alternatives considered\n- MongoDB for records"),
        ("Reports are exported as CSV.", "Reports are also exported as PDF."),
        ("Managers can delete a request.", "Tenants cannot delete a request."),
        ("Managers can delete a request.", "A closed request is never deleted."),
        ("When a file is missing, alert the team.", "Stores without a file are listed."),
        ("Members sign in without a password.", "The database password comes from the vault."),
        ("Only a coordinator can delete an entry.", "Anyone can add an entry."),
        ("Members get a reminder.", "## Out of scope\n- Reminders for members by SMS"),
        ("X Importing data is out of scope.", "The command exports data."),
        ("X Video is out of scope.", "Video uploads are rejected."),
    ],
)
def test_a_plan_that_may_be_right_is_not_accused(line, plan):
    assert finding(line, plan).verdict != "contradicted"


@pytest.mark.parametrize(
    ("line", "plan"),
    [
        ("Dates are shown as words.", "Dates are shown as numbers."),
        ("Exit with code 3 when a backup runs.", "Fetch `example.org/bar/v3` for the backup."),
        ("Reports are CSV files of at most 5 MB.", "Reports are CSV files."),
        ("Members get a reminder.", "A reminder for members is deferred."),
        ("Keep files for 90 days.", "Files are not kept for 90 days."),
        ("Keep files for 90 days.", "Files are kept for 90 days.\n" + code("keep_files_days = 30")),
        ("It must never log a password.", "It never logs an address."),
    ],
)
def test_being_on_the_subject_is_not_keeping_the_line(line, plan):
    assert finding(line, plan).verdict != "addressed"


def test_a_line_that_nothing_comes_near_is_missed_and_a_doubt_has_its_passage():
    plan = "We add a calendar.\n\nEach reminder goes to the patient's carer."
    assert finding("It prints invoices.", plan, lambda _, o: [0.1] * len(o)).verdict == "missed"
    assert finding("It prints invoices.", plan, word_overlap).verdict == "unsure"
    assert finding("It prints within 5 seconds.", plan, word_overlap).verdict == "missed"
    doubt = finding("Patients get a reminder in good time.", plan, word_overlap)
    assert (doubt.verdict, doubt.passage) == ("unsure", plan.split("\n")[-1])


@pytest.mark.parametrize(
    ("line", "plan"),
    [
        ("The report is ready by 9:00.", "The report is ready at 08:15."),
        ("A post needs approval from an editor.", "After approval, posts go live immediately."),
        ("Invoices are sent automatically.", "Invoices are never sent by hand."),
        ("The source file must never be changed.", "We never overwrite the source file."),
    ],
)
def test_sooner_than_a_deadline_or_the_mode_asked_for_is_no_violation(line, plan):
    assert finding(line, plan).verdict != "contradicted"


def test_an_amount_answers_only_the_line_that_it_is_nearest_to():
    spec = interview("An alarm sounds after 10 minutes.", "Staff can mute it for 30 minutes.")
    found = compare(spec, layout_of("An alarm sounds after 45 minutes."), alike)
    assert [f.verdict for f in found] == ["contradicted", "unsure"]


def test_only_numbered_lines_are_judged_and_a_bare_exclusion_says_what_it_is():
    spec = interview("It prints.", excluding=["Payroll"], background=["We use paper."])
    found = compare(spec, layout_of("We use paper."), word_overlap)
    assert [(f.requirement, f.statement, f.text) for f in found] == [
        ("R1", "S1", "It prints."),
        ("X1", "S2", "Out of scope: Payroll"),
    ]


HEADER = "diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n"


@pytest.mark.parametrize(
    ("diff", "verdict"),
    [
        (f"{HEADER}@@ -1 +1 @@\n-MAX_PHOTOS = 3\n+MAX_PHOTOS = 5", "addressed"),
        (f"{HEADER}@@ -1 +1 @@\n-MAX_PHOTOS = 5\n+MAX_PHOTOS = 3", "contradicted"),
        (f"{HEADER}@@ -1,2 +1,1 @@\n\n-MAX_PHOTOS = 5", "missed"),
        (f"{HEADER}@@ -1,2 +1,2 @@\n MAX_PHOTOS = 3\n-a = 1\n+a = 2", "unsure"),
        ("--- a/x\n+++ b/tests/test_a.py\n@@ -0,0 +1 @@\n+MAX_PHOTOS = 3", "unsure"),
        ("Like so:\n```diff\n- MAX_PHOTOS = 5\n+ MAX_PHOTOS = 3\n```", "contradicted"),
        ("@@ -1 +1 @@\n-a = 1\n+a = 2\n\n- Tenants attach up to 5 photos.", "addressed"),
        (f"{HEADER}@@ -1,3 +1,3 @@\n ```\n-MAX_PHOTOS = 3\n+MAX_PHOTOS = 5\n ```", "addressed"),
    ],
)
def test_in_a_diff_removed_lines_are_not_the_plan(diff, verdict):
    assert finding("Attach up to 5 photos.", diff, word_overlap).verdict == verdict


def test_a_long_text_reports_progress_and_compares_each_passage_once():
    plan = "\n".join(f"- Step {n} tidies module {n}." for n in range(1000)) + "\n- Use Postgres."
    compared, reports = [], []

    def counting(sentence, others):
        compared.extend(others)
        return word_overlap(sentence, others)

    spec = interview("Use Postgres.")
    [found] = compare(spec, layout_of(plan), counting, lambda *both: reports.append(both))
    assert (found.verdict, len(compared)) == ("addressed", 1001)
    assert reports == [(done, 1001) for done in range(0, 1001, 200)]
