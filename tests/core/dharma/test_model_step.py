import json
import re

import pytest

from tests.dharma_samples import POOR, step, step_json
from withme_tui.core.dharma.model_step import step_from_json, steps_in
from withme_tui.core.errors import WithmeError

ONE = step_json()


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (ONE, 1),
        (f"Here it is:\n```json\n{ONE}\n```\nDone.", 1),
        (f"[{ONE}, {ONE},]", 2),
        (f"{ONE}\n{ONE}", 2),
        (re.sub(r'"(.*?)"', r"“\1”", ONE), 1),
        (f'{{"steps": [{ONE}]}}', 1),
    ],
)
def test_steps_are_found_however_they_are_wrapped(text, count):
    steps = steps_in(text)
    assert [(s.title, s.content, s.rationale, s.decision) for s in steps] == count * [
        ("A plan", POOR, "I was careful.", "continue")
    ]


def test_other_json_in_an_answer_is_no_step():
    assert steps_in('Send this:\n```json\n{"title": "Hi", "content": "A post"}\n```') == []


def test_a_list_that_is_cut_off_is_refused_whole():
    with pytest.raises(WithmeError, match="step 2 is broken or cut off"):
        steps_in(f"[{ONE}, {ONE[:-20]}")


@pytest.mark.parametrize("own", [8, -0.1, "high", None, True, float("nan"), [1]])
def test_self_scores_that_are_not_from_0_to_1_are_left_out_with_a_warning(own):
    [read] = steps_in(step_json(own=own))
    assert read.scores is None
    assert "own scores" in read.problems[0]


def test_an_unknown_decision_is_no_decision():
    read = step_from_json(step(decision="perhaps"))
    assert (read.decision, len(read.problems)) == (None, 1)


def test_a_step_needs_content():
    with pytest.raises(WithmeError, match="content"):
        steps_in(step_json(content=" "))


def test_escapes_inside_the_json_are_cleaned():
    assert steps_in(json.dumps(step("\x1b[31mRed")))[0].content == "Red"
