"""Records: interviews in the shape of `question_feedback.json`."""

import hashlib
import json
import re

from withme_tui.core.frozen import Json
from withme_tui.core.interview.summary import summarise
from withme_tui.core.language.words import count_words
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.turns import Turn

# The plugin's names for the questions that belong to no dimension.
_PLUGIN_NAMES = {"references": "reference_collection", "opening": "initial_assessment"}
# What a terminal would act on, or UTF-8 cannot hold. As escapes these survive unchanged.
_UNSAFE = "[\x7f-\xa0\u2007\u200b\u2028-\u202f\u2066-\u2069\ud800-\udfff\ufeff]"


def as_json(value: object) -> str:
    r"""One line of JSON that is safe to store and to print.

    >>> print(as_json(["予約", "\x9b2J"]))
    ["予約", "\u009b2J"]
    """
    text = json.dumps(value, ensure_ascii=False)
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda match: f"\\u{ord(match[0]):04x}", text)


def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


def dimension_name(turn: Turn) -> str:
    """The turn's dimension, or what kind of turn it is when it has none."""
    if turn.question is None:
        return "note"
    return turn.question.dimension or _PLUGIN_NAMES.get(turn.question.kind, turn.question.kind)


def record_of(state: Interview) -> Json:
    """One of withme's interviews as a record. It lists the turns that the summary counts."""
    asked = [turn for turn in state.turns if turn.question and turn.reward]
    record: Json = {
        "session_id": state.session_id,
        "started_at": state.started_at,
        "completed_at": state.completed_at,
        "questions": [
            {
                "question": turn.question.text,
                "dimension": dimension_name(turn),
                "timestamp": turn.at,
                "context": {
                    "dimension": dimension_name(turn),
                    "uncertainties_before": turn.before,
                    "uncertainties_after": turn.after,
                },
                "answer": {
                    "text": turn.answer,
                    "word_count": count_words(turn.answer),
                    "has_examples": turn.has_examples,
                },
                "reward_scores": turn.reward.model_dump(),
            }
            for turn in state.turns
            if turn.question and turn.reward
        ],
        "summary": summarise(state).model_dump() if state.done else None,
    }
    # A note or an edit after the last question moves them on.
    if state.done and not (asked and asked[-1].after == state.uncertainties):
        record["final_uncertainties"] = state.uncertainties
    return record
