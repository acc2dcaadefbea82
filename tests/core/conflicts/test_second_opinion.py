import pytest

from tests.fit_conflict_weights import HELD_BATCHES, examples, fit
from tests.samples import rows
from withme_tui.core.conflicts.detect import conflict_between, find_conflicts
from withme_tui.core.conflicts.second_opinion import doubt
from withme_tui.core.conflicts.vocabulary import table

HELD = [row for row in rows("conflicts_spoken.jsonl") if row["batch"] in HELD_BATCHES]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("We keep the audit log for seven years.", "Audit entries get wiped after 90 days."),
        ("A match has a maximum of four players.", "Sixteen people can play in the same match."),
        ("Only managers can issue a refund.", "Any cashier can refund a customer on their own."),
        ("No photos of the children may be published.", "Teachers post pictures of the kids."),
    ],
)
def test_a_pair_the_rules_miss_is_asked_about_but_never_acted_on(earlier, later):
    (found,) = find_conflicts([earlier, "It exports CSV."], [later])
    assert found == (0, 2, "These two may not fit together.")
    assert conflict_between(earlier, later) is None


def test_a_japanese_doubt_is_put_in_japanese():
    (found,) = find_conflicts(["返金は店長だけができます。"], ["レジ係も返金できます。"])
    assert found.reason == "この二つは両立しないかもしれません。"


def test_a_precise_reason_comes_before_a_doubt():
    known = ["Audit entries are kept for a year.", "We keep the audit log for seven years."]
    (found,) = find_conflicts(known, ["Audit entries get wiped after 90 days."])
    assert found.reason.startswith("They give different amounts")


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("No cash is accepted.", "We're card only."),
        ("The phone number field is optional.", "People don't have to give a phone number."),
        ("Students (about 900) reserve equipment", "Students can hold up to 3 items."),
        ("Students reserve equipment.", "Two students must never reserve the same item."),
        ("Maybe 20 orders a day, and I can stop Uber.", "Cannot order when we are closed."),
        ("We keep invoices for seven years.", "We keep debug logs for 14 days."),
        ("We keep the audit log for seven years.", "Do audit entries get wiped after 90 days?"),
    ],
)
def test_statements_that_only_look_opposed_raise_no_doubt(earlier, later):
    assert doubt(earlier, later) == 0


def test_the_doubt_does_not_depend_on_which_was_said_first():
    assert [r for r in HELD if doubt(r["a"], r["b"]) != pytest.approx(doubt(r["b"], r["a"]))] == []


def test_it_finds_more_than_the_rules_on_pairs_it_was_not_fitted_to():
    def share(judge, conflict):
        pairs = [row for row in HELD if row["conflict"] == conflict]
        return sum(bool(judge(row["a"], row["b"])) for row in pairs) / len(pairs)

    def with_second_opinion(a, b):
        return find_conflicts([a], [b])

    assert share(with_second_opinion, True) >= share(conflict_between, True) + 0.05
    assert share(with_second_opinion, False) <= 0.08


def test_the_weights_are_those_that_the_cases_give():
    assert table("weights") == pytest.approx(fit(list(examples())), abs=0.25)
