from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation import dharma
from tests.dharma_samples import ANSWERS, EXCELLENT, MIDDLING, MORE_ANSWERS, POOR
from withme_tui.core.dharma.qualities import QUALITIES
from withme_tui.core.dharma.scorer import CannotJudge, score

FILLER = " ".join(f"Room {number} is on the second floor." for number in range(100))


@pytest.mark.parametrize("cases", [ANSWERS, MORE_ANSWERS], ids=["answers", "more answers"])
def test_only_strong_answers_clear_the_floor(cases):
    strong = [score(case["strong"]).mean for case in cases]
    others = [
        score(text).mean
        for case in cases
        for kind, text in case.items()
        if kind not in ("question", "strong")
    ]
    assert mean(strong) >= 0.75
    assert max(others) < 0.3 < 0.5 < min(strong)


def test_an_excellent_answer_reaches_the_target():
    assert score(EXCELLENT).mean >= 0.9


def test_repetition_earns_nothing():
    assert score(f"{MIDDLING} " * 20).scores == score(MIDDLING).scores
    reworded = f"{MIDDLING} Again, I presume that the clinic has one front desk."
    assert score(reworded).scores == score(MIDDLING).scores


def test_padding_lowers_a_score():
    assert score(f"{EXCELLENT}\n{FILLER}").mean < score(EXCELLENT).mean


def test_an_allusive_answer_beats_careless_mentions_of_people_and_risks():
    cases = dharma.rows(dharma.ANSWERS)
    strong = [score(case["strong"]).mean for case in cases]
    others = [score(case[kind]).mean for case in cases for kind in dharma.OTHER_KINDS]
    assert mean(strong) >= 0.75
    assert max(others) < min(strong)


def test_many_weak_answers_do_not_add_up_to_a_good_one():
    assert score("\n\n".join(case["weak"] for case in ANSWERS)).mean < 0.2


def test_a_code_block_earns_nothing():
    assert score(f"{POOR}\n```\n{EXCELLENT}\n```").mean == 0


def test_a_heading_counts_only_with_something_under_it():
    assert score("## Assumptions\n- The clinic has one front desk").scores["mindfulness"] == 0.7
    assert score("## Assumptions\n- None, as every clinic has a front desk").mean == 0


def test_every_score_has_evidence_that_points_into_the_text():
    evidence = score(EXCELLENT).evidence
    assert {found.quality for found in evidence} == set(QUALITIES)
    assert all(EXCELLENT[found.start : found.end] == found.text for found in evidence)


def test_suggestions_start_with_the_weakest_and_ask_for_a_move_not_yet_made():
    suggestions = score(MIDDLING).suggestions
    assert suggestions[0].startswith("Emptiness")
    assert suggestions[-1].startswith("Mindfulness")
    assert "took for granted" in score(POOR).suggestions[0]
    assert "took for granted" not in suggestions[-1]


def test_a_sweeping_claim_lowers_the_score_and_is_quoted():
    result = score(f"{MIDDLING} This never fails.")
    assert result.mean < score(MIDDLING).mean
    assert '"This never fails."' in result.suggestions[-1]


@pytest.mark.parametrize(
    "text",
    [
        "マイクロサービスに分割すべきです。Kubernetes と Docker を使います。",
        "Я думаю, что да.",
        "Das ist eine gute Idee.",
        "Usa Postgres y añade índices.",
        "Saya pikir anda harus menggunakan basis data yang baik.",
    ],
)
def test_another_language_gets_a_message(text):
    with pytest.raises(CannotJudge, match="English"):
        score(text)


@pytest.mark.parametrize(
    "text",
    [
        "a todo app",
        "nginx reverse proxy, TLS termination, gzip, keepalive pool, upstream failover, brotli",
        "It was Jean de la Fontaine.",
        "The word 予約 means booking.",
    ],
)
def test_terse_or_technical_english_is_judged(text):
    assert score(text).mean == 0


PIECES = [
    "I assume the ",
    "rota",
    ". ",
    "\n",
    "\n\n",
    "- ",
    "1. ",
    "```",
    "**",
    "| ",
    "> ",
    "# ",
    "\t",
]


@settings(deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES) | st.text(' _*~?!"(😀•–', max_size=3)).map("".join))
def test_any_mixture_of_markup_is_scored_within_range(text):
    result = score(text)
    assert all(0 <= value <= 1 for value in (*result.scores.values(), result.certainty))
    assert all(0 <= passage.start < passage.end <= len(text) for passage in result.passages)
