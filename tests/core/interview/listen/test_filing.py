"""Filing, on model-labelled sentences. A row marked `missed` is one that is known to go wrong."""

import pytest

from tests.listening import base_facet, filed, heard
from tests.samples import rows

PROSE_BRIEF = """I'd like a job tracker for our plumbing firm. At the moment it's all on a \
whiteboard. Jobs keep getting lost. It'll be used by our six plumbers. Each job has an address, a \
date and a price. Only the office manager can delete a job. Everyone uses it from their phone. \
There's no signal in most basements. We do about 150 jobs a month. Invoices need to end up in \
Xero. We can't spend more than £40 a month. It has to be live before March. We won't be taking \
card payments. I'll be happy if we stop missing appointments."""


def settled(*statements):
    return {base_facet(name) for statement in statements for name in statement.reading.settles}


def is_filed_right(row):
    said, right = filed(row["text"], row.get("asked")), {*row["facets"]}
    if said is None:
        return False
    if "asked" in row:
        return base_facet(said.facet) in right
    if "functions" in right:
        # A feature answers no general question that it only shares words with.
        return {name for name in settled(said) if "." not in name} <= right
    return bool({base_facet(said.facet)} & settled(said) & right)


def _labelled():
    for row in rows("filing.jsonl"):
        marks = [pytest.mark.xfail(strict=True)] * bool(row.get("missed"))
        yield pytest.param(row, marks=marks, id=row["text"][:40])


@pytest.mark.parametrize("row", list(_labelled()))
def test_a_sentence_is_filed_under_what_it_is_about(row):
    assert is_filed_right(row)


def test_an_answer_also_settles_what_it_says_in_passing():
    assert settled(filed("Mostly teenagers on Android", "users")) == {"users", "platform"}


@pytest.mark.parametrize(
    ("asked", "text"),
    [
        ("today", "Excel on a Windows laptop"),
        ("risks", "That we get hacked"),
        ("never", "Leak personal data"),
        ("out_of_scope", "An iPhone app"),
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
