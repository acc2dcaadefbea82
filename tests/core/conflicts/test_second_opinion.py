import pytest

from tests.fit_conflict_weights import fit, pairs
from tests.samples import rows
from withme_tui.core.conflicts.detect import conflict_between, find_conflicts, rule_fires
from withme_tui.core.conflicts.second_opinion import doubt, odds
from withme_tui.core.conflicts.vocabulary import table

PAIRS = rows("conflicts_spoken.jsonl")


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("We keep the audit log for seven years.", "Audit entries get wiped after 90 days."),
        ("A match has a maximum of four players.", "Sixteen people can play in the same match."),
        ("No photos of the children may be published.", "Teachers post pictures of the kids."),
    ],
)
def test_a_pair_the_rules_miss_is_asked_about_but_never_acted_on(earlier, later):
    (found,) = find_conflicts([earlier, "It exports CSV."], [later])
    assert found[:3] == (0, 2, "These two may not fit together.")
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


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Thumbnails are 150 pixels wide.", "Banner images are 1,920 pixels wide."),
        ("The solar panels have a 25 year warranty.", "The inverter has a 5 year warranty."),
        ("Only finance can pay an invoice.", "Anyone in the company can upload an invoice."),
        ("There's an indoor pool.", "There's an outdoor pool."),
    ],
)
def test_a_rule_is_overruled_when_the_signs_are_against_it(earlier, later):
    assert rule_fires(earlier, later)
    assert conflict_between(earlier, later) is None
    assert find_conflicts([earlier], [later]) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Appointments last {} minutes.",
        "Take a {}% deposit.",
        "When someone drops out, the first reserve gets {} hours to take the spot.",
        "ログは{}日間保存します。",
    ],
)
def test_one_sentence_with_two_amounts_is_never_overruled(sentence):
    assert conflict_between(sentence.format(30), sentence.format(45))


def test_a_sentence_and_its_denial_are_never_overruled():
    sentence = "Agents {} correct a tag with one click."
    assert conflict_between(sentence.format("can"), sentence.format("can't"))


def test_a_long_statement_is_left_to_the_rules():
    long = "Uploads are capped at 25 MB, because the disk that we have in the office is very small."
    assert odds(long, "Uploads can be 2 GB.") is None
    assert conflict_between(long, "Uploads can be 2 GB.")


def test_the_odds_do_not_depend_on_which_was_said_first():
    assert [r for r in PAIRS if odds(r["a"], r["b"]) != pytest.approx(odds(r["b"], r["a"]))] == []


def test_it_finds_more_than_the_rules_and_flags_fewer():
    def count(judge, conflict):
        return sum(bool(judge(r["a"], r["b"])) for r in PAIRS if r["conflict"] == conflict)

    def with_second_opinion(a, b):
        return find_conflicts([a], [b])

    assert count(with_second_opinion, True) > count(rule_fires, True)
    assert count(with_second_opinion, False) < count(rule_fires, False)


def test_a_ledger_that_agrees_with_itself_raises_under_one_conflict_in_fifty():
    ledgers = [row["statements"] for row in rows("conflicts_ledgers.jsonl")]
    raised = sum(len(find_conflicts([], ledger)) for ledger in ledgers)
    assert raised * 50 <= sum(map(len, ledgers))


def test_the_weights_are_those_that_the_cases_give():
    stored = table("weights")
    refitted = fit(pairs(), start=stored, rounds=5)
    moved = [
        (kind, name)
        for kind in stored | refitted
        for name in stored[kind] | refitted[kind]
        if abs(stored[kind].get(name, 0) - refitted[kind].get(name, 0)) > 0.25
    ]
    assert moved == []
