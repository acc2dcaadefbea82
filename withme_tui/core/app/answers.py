"""Reading an answer into steps, and scoring how each is written."""

import time
from typing import NamedTuple

from withme_tui.core.dharma.model_step import ModelStep, steps_in
from withme_tui.core.dharma.scorer import CannotJudge, Score, score
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import MEGABYTE, too_large
from withme_tui.core.language.clean import clean
from withme_tui.core.plans.layout import Layout, layout_of

LONGEST_ANSWER = 2 * MEGABYTE
MOST_STEPS_AT_ONCE = 500

_NO_PROSE = "There is no prose, so the writing gets no score."
_NOT_ENGLISH = "The prose does not read as English, so the writing gets no score."


class Scored(NamedTuple):
    """A step that has been read but belongs to no run yet."""

    said: ModelStep
    layout: Layout
    result: Score | None
    why_no_score: str
    latency: float
    """Seconds."""


def read_answer(text: str, has_spec: bool = False) -> list[Scored]:
    """Score each step in a text, without storing anything."""
    if len(text) > LONGEST_ANSWER:
        raise too_large("The answer", LONGEST_ANSWER)
    text = clean(text)
    if not text.strip():
        raise WithmeError("There is no text to score. Give an LLM's answer.")
    # A diff may well add a file of step JSON.
    steps = ([] if text.startswith("diff -") else steps_in(text)) or [ModelStep(content=text)]
    if len(steps) > MOST_STEPS_AT_ONCE:
        raise WithmeError(f"There are over {MOST_STEPS_AT_ONCE} steps. Give one run at a time.")
    return [scored(step, has_spec) for step in steps]


def scored(step: ModelStep, has_spec: bool) -> Scored:
    """With a spec, a text that cannot be scored can still be checked."""
    started = time.perf_counter()
    layout = layout_of(step.content)
    try:
        result = score(layout.prose)
    except CannotJudge:
        if not has_spec:
            raise
        return Scored(step, layout, None, _NOT_ENGLISH, time.perf_counter() - started)
    latency = time.perf_counter() - started
    if not result.passages:
        return Scored(step, layout, None, _NO_PROSE, latency)
    return Scored(step, layout, result, "", latency)
