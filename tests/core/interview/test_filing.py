"""Filing, on model-labelled sentences. A row marked `missed` is one that is known to go wrong."""

import pytest

from tests.listening import base_facet, filed, heard
from tests.samples import rows

CASES = [row for row in rows("filing.jsonl") if not row.get("missed")]
NOTES = [row for row in CASES if "asked" not in row]
FEATURES = [row for row in NOTES if "functions" in row["facets"]]

PROSE_BRIEF = """I'd like a job tracker for our plumbing firm. At the moment it's all on a \
whiteboard. Jobs keep getting lost. It'll be used by our six plumbers. Each job has an address, a \
date and a price. Only the office manager can delete a job. Everyone uses it from their phone. \
There's no signal in most basements. We do about 150 jobs a month. Invoices need to end up in \
Xero. We can't spend more than £40 a month. It has to be live before March. We won't be taking \
card payments. I'll be happy if we stop missing appointments."""


def settled(*statements):
    return {base_facet(name) for statement in statements for name in statement.reading.settles}


def test_an_unprompted_fact_is_filed_under_its_facet_and_answers_it():
    wrong = [
        row["text"]
        for row in NOTES
        if row not in FEATURES
        and not {base_facet((said := filed(row["text"])).facet)} & settled(said) & {*row["facets"]}
    ]
    assert wrong == []


def test_a_feature_answers_no_general_question_that_it_only_shares_words_with():
    wrong = [
        row["text"]
        for row in FEATURES
        if {name for name in settled(filed(row["text"])) if "." not in name} - {*row["facets"]}
    ]
    assert wrong == []


def test_an_answer_stays_with_its_question_unless_it_is_plainly_about_something_else():
    wrong = [
        row["text"]
        for row in CASES
        if "asked" in row
        and base_facet(filed(row["text"], row["asked"]).facet) not in row["facets"]
    ]
    assert wrong == []


def test_an_answer_also_settles_what_it_says_in_passing():
    assert settled(filed("Mostly teenagers on Android", "users")) == {"users", "platform"}


@pytest.mark.parametrize(
    ("asked", "text"),
    [
        ("today", "Excel on a Windows laptop"),
        ("risks", "That we get hacked"),
        ("never", "Leak personal data"),
        ("out_of_scope", "An iPhone app"),
        ("speed", "It doesn't need to be quick"),
        ("functions", "I want to import a list, so that we stay within the law"),
    ],
)
def test_what_is_feared_ruled_out_or_given_as_a_reason_settles_nothing_else(asked, text):
    assert settled(filed(text, asked)) == {asked}


def test_a_brief_in_plain_prose_settles_a_facet_with_each_sentence():
    expected = """today problem users records permissions platform connection volume integrations
    budget deadline out_of_scope success"""
    assert settled(*heard(PROSE_BRIEF).state.live) >= set(expected.split())


def test_later_sentences_of_an_answer_go_where_they_belong():
    text = "Our two receptionists. They are not good with computers. We need it by June."
    live = heard(text, "users").state.live[1:]
    assert [statement.facet for statement in live] == ["users", "ease", "deadline"]
