"""Replies that are not plain statements, on model-labelled cases."""

import pytest

from tests.listening import after_correction, heard, reply_kind
from tests.samples import rows
from withme_tui.core.interview.ask.vagueness import vague_terms
from withme_tui.core.language.signals import is_hedged


def cases(name):
    return [row for row in rows(name) if not row.get("missed")]


@pytest.mark.parametrize("kind", sorted({row["label"] for row in rows("replies.jsonl")}))
def test_each_kind_of_reply_is_told_from_the_others(kind):
    texts = [row["text"] for row in cases("replies.jsonl") if row["label"] == kind]
    assert {text: found for text in texts if (found := reply_kind(text)) != kind} == {}


def test_a_guess_after_not_knowing_is_the_answer():
    state, reply, *_ = heard("No idea. Maybe 50 a day.", "volume")
    assert (reply, state.live[-1].facet) == ("statement", "volume")


def test_a_requirement_after_not_knowing_leaves_the_question_open():
    state, reply, *_ = heard("No idea. It must run on Linux.", "volume")
    assert (reply, state.live[-1].facet) == ("unknown", "platform")


@pytest.mark.parametrize(("asked", "text"), [("upkeep", "Nobody."), ("budget", "Nothing")])
def test_nobody_and_nothing_are_answers_to_who_and_how_much(asked, text):
    assert heard(text, asked).state.live[-1].text == text


def test_a_correction_replaces_what_it_corrects_and_an_addition_replaces_nothing():
    wrong = [
        row["text"]
        for row in cases("corrections.jsonl")
        if after_correction(row["earlier"], row["text"]) != row["readings"]
    ]
    assert wrong == []


def test_a_vague_word_is_found_only_where_it_describes_the_product():
    for row in cases("wording.jsonl"):
        if row["check"] == "vague":
            found = [name for name, _ in vague_terms(row["text"])]
            assert (row["label"] in found) if row["label"] != "-" else not found, row["text"]


def test_only_the_speakers_own_doubt_is_a_hedge():
    for row in cases("wording.jsonl"):
        if row["check"] == "hedge":
            assert is_hedged(row["text"]) == (row["label"] == "yes"), row["text"]
