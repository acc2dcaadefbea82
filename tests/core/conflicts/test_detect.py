import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.samples import rows
from withme_tui.core.conflicts import detect
from withme_tui.core.conflicts.detect import conflict_between, find_conflicts
from withme_tui.core.conflicts.gists import readings
from withme_tui.core.conflicts.second_opinion import WORTH_ASKING, odds

PAIRS = rows("conflicts.jsonl") + rows("conflicts_spoken.jsonl")


def share_flagged(name, conflict):
    pairs = [row for row in rows(name) if row["conflict"] == conflict]
    return sum(bool(find_conflicts([row["a"]], [row["b"]])) for row in pairs) / len(pairs)


@pytest.mark.parametrize("name", ["conflicts.jsonl", "conflicts_spoken.jsonl"])
def test_most_conflicts_are_found_and_few_look_alikes_are_flagged(name):
    assert share_flagged(name, conflict=True) >= 0.85
    assert share_flagged(name, conflict=False) <= 0.03


def test_every_pair_once_judged_rightly_still_is():
    pairs = [row for row in rows("conflicts_spoken.jsonl") if not row.get("known_error")]
    assert [r for r in pairs if bool(conflict_between(r["a"], r["b"])) != r["conflict"]] == []


def test_the_verdict_does_not_depend_on_which_was_said_first():
    def differs(a, b):
        return bool(conflict_between(a, b)) != bool(conflict_between(b, a))

    assert [row for row in PAIRS if differs(row["a"], row["b"])] == []


def test_the_index_loses_no_pair():
    def differs(a, b):
        is_doubted = any((odds(*reading) or 0) > WORTH_ASKING for reading in readings(a, b))
        return bool(conflict_between(a, b) or is_doubted) != bool(find_conflicts([a], [b]))

    assert [row for row in PAIRS if differs(row["a"], row["b"])] == []


def test_saying_something_again_is_no_conflict():
    texts = [row[side] for row in PAIRS for side in "ab"]
    assert [text for text in texts if conflict_between(text, text + " ")] == []


@pytest.mark.parametrize(
    ("earlier", "later", "reason"),
    [
        ("Speed: under 2 seconds", "Speed: 1 minute", "limits: 2 seconds and 1 minute."),
        ("Just for me.", "We expect 5,000 users.", 'scales: "Just for me" and "5,000 users".'),
        ("No adverts.", "Show a banner ad.", 'One rules out "adverts"; the other calls for it.'),
        ("Platform: Windows only", "Macs too.", 'only "Windows"; the other adds "Macs".'),
        ("Profiles are public.", "Profiles are private.", 'opposites: "public" and "private".'),
        (
            "Only admins can delete a project.",
            "Guests can remove projects.",
            'One reserves this for "admins"; the other gives it to "Guests".',
        ),
    ],
)
def test_the_reason_names_what_clashes(earlier, later, reason):
    assert conflict_between(earlier, later).endswith(reason)


def test_a_reason_never_quotes_words_that_were_said_apart():
    reason = conflict_between("Never tell a tenant the rent.", "Tell each tenant the rent.")
    assert reason == "One rules out what the other asks for."


@pytest.mark.parametrize(
    ("earlier", "later", "quoted"),
    [
        ("広告は表示しない。", "バナー広告を表示する。", "「広告」"),
        ("スタッフは3人です。", "スタッフは10人です。", "「3人」と「10人」"),
        ("現金しか使えません。", "カードも使えます。", "「現金」と「カード」"),
    ],
)
def test_japanese_statements_get_a_japanese_reason(earlier, later, quoted):
    reason = conflict_between(earlier, later)
    assert quoted in reason
    assert not re.search("[A-Za-z]", reason)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("The nurse can tell me what dose he got.", "Never tell the nurse how much dose to give."),
        ("Out of scope: payments", "A technician scans the student's ID card."),
        ("We make invoices in Word.", "No more Word invoices."),
        ("We deliver within five miles.", "I'm not sure about delivery."),
        ("My phone rings when it is low.", "That nobody calls me."),
        ("It tells me when a class is full.", "A class must never go over its cap."),
        ("I need a ramp for each programme.", "Tell me when it can't keep up with the ramp."),
        ("The county emails a PDF.", "It must never file anything."),
        ("Raw files are evidence and can't be altered.", "I need to correct the points."),
        ("スタッフ3人です。", "お客様は50代以上の女性が多いです。"),
        ("スタッフは3人です。", "お客様は200人です。"),
        ("電話しか使えない高齢のお客様です。", "電話予約も残します。"),
    ],
)
def test_a_stray_shared_word_is_no_conflict(earlier, later):
    assert conflict_between(earlier, later) is None


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Room 1 has 10 seats", "Room 2 has 20 seats"),
        ("Bus 12 leaves at 8", "Bus 14 leaves at 9"),
        ("Bus 12 departs at 8am.", "Bus 14 departs at 9am."),
        ("Put report type 3 in drawer 4", "Put report type 5 in drawer 7"),
        ("Kiln 1 is public.", "Kiln 2 is private."),
        ("Table 4 seats 6 people.", "Table 5 seats 2 people."),
        ("1号室は10席です。", "2号室は20席です。"),
    ],
)
def test_things_named_by_different_numbers_do_not_conflict(earlier, later):
    assert conflict_between(earlier, later) is None
    assert find_conflicts([earlier], [later]) == []


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Cancel early and you get a refund.", "Cancel late and there's no refund."),
        ("Above 28 degrees, open the vents.", "Below 18 degrees, keep the vents shut."),
        ("Parties of eight or more pay a deposit.", "There's no deposit for four or fewer."),
        ("Visitors need a badge to enter.", "Without a badge, a visitor can't enter."),
        ("Every order needs a postcode.", "An order with no postcode is rejected."),
        ("We only deliver on weekdays.", "There are no deliveries on Saturday."),
        ("Lunch orders close at noon.", "You can't order lunch after 12 pm."),
        ("At least 99% of texts must be delivered.", "At most 1% of texts go undelivered."),
        ("The plan has unlimited data.", "There's no data cap on the plan."),
    ],
)
def test_another_case_or_the_same_rule_reworded_is_no_conflict(earlier, later):
    assert not detect.rule_fires(earlier, later)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Only managers can issue a refund.", "Any cashier can refund a customer on their own."),
        ("We don't accept cheques.", "Members can pay by cheque."),
        ("Chrome is the one browser we support.", "We have to support Safari."),
        ("Nobody outside HR can view salaries.", "Managers can view salaries."),
        ("We get one support ticket a week.", "We get 9,000 tickets a day."),
        ("Sellers can't remove reviews.", "Sellers can remove reviews they don't like."),
    ],
)
def test_an_idiom_does_not_hide_a_conflict(earlier, later):
    assert conflict_between(earlier, later)


def test_one_numbered_thing_can_conflict_with_itself():
    reason = conflict_between("Room 1 has 10 seats", "Room 1 has 20 seats")
    assert reason == "They give different amounts: 10 seats and 20 seats."


@pytest.mark.parametrize("label", ["The problem", "What it keeps"])
def test_a_label_does_not_hide_a_whole_sentence(label):
    assert conflict_between(f"{label}: The free trial lasts 14 days.", "The trial lasts a month.")


def test_an_amount_given_as_the_problem_is_not_a_requirement():
    assert conflict_between("The problem: 300 calls a day", "We want 5 calls a day.") is None


def test_a_question_contradicts_nothing():
    assert conflict_between("No adverts.", "Should we show adverts?") is None


def test_no_sample_project_contradicts_itself():
    for project in rows("projects.jsonl"):
        assert find_conflicts([], [project["idea"], *project["hidden"]]) == []


def test_known_statements_are_not_compared_with_each_other():
    assert find_conflicts(["No adverts.", "Show adverts."], ["It exports CSV."]) == []


def test_new_statements_are_compared_with_each_other():
    (found,) = find_conflicts(["It exports CSV."], ["No adverts.", "Show adverts."])
    assert (found.earlier, found.later) == (1, 2)


def test_a_new_statement_gets_only_its_clearest_conflict():
    known = ["Backups run every hour.", "No backups."]
    (found,) = find_conflicts(known, ["Backups run once a week."])
    assert found.earlier == 0


def test_an_old_denial_is_found_behind_many_mentions():
    known = ["Never send email.", *(f"Email template t{n} has a logo." for n in range(200))]
    (found,) = find_conflicts(known, ["Send an email after each order."])
    assert found.earlier == 0


def test_comparisons_grow_in_step_with_near_identical_statements(monkeypatch):
    def comparisons(count):
        made = []
        monkeypatch.setattr(detect, "_RULES", (lambda *pair: made.append(pair),))
        find_conflicts([], [f"Uploads are capped at {n + 1} MB." for n in range(count)])
        return len(made)

    assert 0 < comparisons(500) <= 12 * comparisons(50)


PIECES = """only not no nobody except without if until or and but , : ; . can must is by admins
    delete files Windows public 5 MB users every day also forbidden
    だけ ない 場合 管理者 只 不""".split()
STATEMENTS = st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join) | st.text(max_size=40)


@settings(deadline=None, max_examples=50)
@given(st.lists(STATEMENTS, max_size=6))
def test_any_text_gives_at_most_one_conflict_each_with_something_earlier(texts):
    found = find_conflicts([], texts)
    assert all(0 <= f.earlier < f.later < len(texts) and f.reason for f in found)
    assert len({f.later for f in found}) == len(found)
