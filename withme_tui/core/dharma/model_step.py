"""A model's own account of one step of reasoning, read from its JSON."""

import json
import re
from typing import Any, Literal

from withme_tui.core.dharma.qualities import QUALITIES
from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Frozen
from withme_tui.core.language.clean import clean, straighten

Decision = Literal["continue", "finalAnswer"]

_DECISIONS: dict[str, Decision] = {"continue": "continue", "finalanswer": "finalAnswer"}
_OBJECT = re.compile(r'\{\s*"')
_STEP_KEY = re.compile(r'"(?:dharma|next_?step)"\s*:', re.IGNORECASE)
_CONTENT_KEY = re.compile(r'"content"\s*:')
# Each object that is not a step costs a pass over the text, so their number is bounded.
_MOST_OTHER_OBJECTS = 200


class ModelStep(Frozen):
    """What the model wrote, how it scored itself, and whether it wants to go on."""

    title: str = ""
    content: str
    scores: dict[str, float] | None = None
    rationale: str = ""
    decision: Decision | None = None
    problems: tuple[str, ...] = ()
    """What was wrong with the JSON and so was left out."""


def step_from_json(data: object) -> ModelStep:
    """Read one step. Only its `content` is indispensable.

    >>> step = step_from_json({"content": "Wait.", "dharma": {"reasoning": "Brief."}})
    >>> step.content, step.rationale, step.scores
    ('Wait.', 'Brief.', None)
    """
    fields = _by_folded_key(data)
    content = _text(fields.get("content"))
    if not content:
        raise WithmeError("A step has no text in its `content`. Ask the model to send it again.")
    dharma = _by_folded_key(fields.get("dharma"))
    scores = _scores(dharma)
    decision = _DECISIONS.get(_folded(_text(fields.get("nextstep"))))
    problems = []
    if scores is None and "dharma" in fields:
        problems.append("The model's own scores are left out: they are not four numbers, 0 to 1.")
    if decision is None and "nextstep" in fields:
        problems.append("The model's `nextStep` is neither `continue` nor `finalAnswer`.")
    reasons = (part.get(key) for part in (dharma, fields) for key in ("rationale", "reasoning"))
    return ModelStep(
        title=" ".join(_text(fields.get("title")).split()),
        content=content,
        scores=scores,
        rationale=next(filter(None, map(_text, reasons)), ""),
        decision=decision,
        problems=tuple(problems),
    )


def steps_in(text: str) -> list[ModelStep]:
    """The steps in a paste: bare or fenced, alone or in a list. Ordinary prose has none.

    >>> [step.decision for step in steps_in('Here: [{"content": "Hm.", "nextStep": "continue"}]')]
    ['continue']
    """
    if "“content”" in text:
        # A word processor has curled the JSON's quotes.
        text = straighten(text)
    if not _STEP_KEY.search(text):
        return []
    # Models often leave raw line breaks inside strings.
    decoder = json.JSONDecoder(strict=False)
    steps: list[ModelStep] = []
    outside: list[str] = []
    position = consumed = others = 0
    while others < _MOST_OTHER_OBJECTS and (opening := _OBJECT.search(text, position)):
        try:
            data, end = decoder.raw_decode(text, opening.start())
        except (ValueError, RecursionError):
            data = None
        if _is_step(data):
            steps.append(step_from_json(data))
            outside.append(text[consumed : opening.start()])
            position = consumed = end
        else:
            position, others = opening.start() + 1, others + 1
    rest = "".join(outside) + text[consumed:]
    if _CONTENT_KEY.search(rest) and (steps or text.lstrip().startswith(("{", "[", "```"))):
        raise WithmeError(
            f"The JSON of step {len(steps) + 1} is broken or cut off. "
            "Copy all of it again, or give only the answer's text."
        )
    return steps


def _is_step(data: object) -> bool:
    keys = _by_folded_key(data).keys()
    return "content" in keys and not keys.isdisjoint({"dharma", "nextstep"})


def _scores(dharma: dict[str, Any]) -> dict[str, float] | None:
    try:
        scores = {str(quality): float(str(dharma[quality.lower()])) for quality in QUALITIES}
    except (KeyError, ValueError):
        return None
    return scores if all(0 <= score <= 1 for score in scores.values()) else None


def _by_folded_key(data: object) -> dict[str, Any]:
    return {_folded(key): value for key, value in data.items()} if isinstance(data, dict) else {}


def _folded(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def _text(value: object) -> str:
    return clean(value).strip() if isinstance(value, str) else ""
