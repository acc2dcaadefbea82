import pytest
from hypothesis import given
from hypothesis import strategies as st

from withme_tui.core.language.sentences import sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Run flagsweep . then flagsweep . --write.", "It exits with 0."],
        ["go test ./... must pass.", "cd .. then ls"],
        ["Use `a. B` here.", 'He said "Stop. Now."', "Then he left."],
        ["otherwise no.", "also check the tyres"],
        ["after my ok.", "the trailer takes 12"],
        ["Show the no. of rows, e.g. approx. 5 or so.", "Mon. to Fri. only."],
        ["1. Ask Dr. Lee about Next.JS."],
        ["予約したい。", "「できますか？」と聞く。", "以上です！"],
    ],
)
def test_a_paragraph_is_cut_only_where_a_sentence_ends(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_long_paragraph_is_cut_like_a_short_one():
    said = [f"Room {number} has a window." for number in range(500)]
    assert sentences(" ".join(said)) == said


@given(
    st.lists(st.sampled_from([*'.!?"`()。 \n', "No", "me", "予約", "é", "😀", "5"])).map("".join)
)
def test_nothing_but_spaces_is_lost(text):
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())
