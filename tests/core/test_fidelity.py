"""Sentences, replies, secrets and documents that must not be lost, reversed or misread."""

import pytest

from evaluation.replay import DATA, cases_in, faults_of

CASES = cases_in(DATA / "fidelity.jsonl")


@pytest.mark.parametrize("case", CASES, ids=[f"{n}-{c['kind']}" for n, c in enumerate(CASES, 1)])
def test_each_sentence_ends_where_it_belongs(case):
    assert faults_of(case) == []
