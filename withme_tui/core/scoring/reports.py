"""The bare formulas, applied to JSON from outside."""

from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from withme_tui.core.errors import WithmeError, first_problem
from withme_tui.core.frozen import Frozen
from withme_tui.core.language.words import count_words
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.scores import Evidence
from withme_tui.core.scoring.reward import reward, target_dimension
from withme_tui.core.scoring.uncertainty import (
    has_converged,
    most_uncertain,
    sounds_vague,
    uncertainty,
)

Shape = TypeVar("Shape")


class _Answer(Frozen):
    text: str = ""


class _Context(Frozen):
    uncertainties: dict[Dimension, Annotated[float, Field(ge=0, le=1)]] = Field(
        default_factory=dict
    )
    question_history: tuple[str, ...] = ()
    answer: _Answer | None = None


class _Content(Frozen):
    answered: bool = False
    content: str = ""
    examples: int = Field(default=0, ge=0)
    contradictions: bool = False


def reward_report(question: str, context: object) -> dict[str, Any]:
    """
    >>> reward_report("Why now?", {"answer": {"text": "Costs rose."}})["total_reward"]
    0.565
    """
    if not question.strip():
        raise WithmeError("The question is empty. Give its text, in quotes.")
    given = _validated(_Context, context, "CONTEXT_JSON")
    answer_words = count_words(given.answer.text) if given.answer else None
    score = reward(question, given.uncertainties, given.question_history, answer_words=answer_words)
    return score.model_dump() | {"dimension": target_dimension(question)}


def uncertainty_report(dimensions: object) -> dict[str, Any]:
    """
    >>> report = uncertainty_report({"purpose": {"answered": True, "content": "A rota"}})
    >>> report["uncertainties"]["purpose"], report["next_focus"]
    (0.7, 'data')
    """
    given = _validated(dict[Dimension, _Content], dimensions, "DIMENSIONS_JSON")
    uncertainties = {d: uncertainty(_evidence(given.get(d, _Content()))) for d in DIMENSIONS}
    return {
        "uncertainties": uncertainties,
        "continue_questioning": not has_converged(uncertainties),
        "next_focus": most_uncertain(uncertainties),
    }


def _evidence(given: _Content) -> Evidence:
    return Evidence(
        answered=given.answered,
        words=count_words(given.content),
        examples=given.examples,
        contradictions=given.contradictions,
        vague=sounds_vague(given.content),
    )


def _validated(shape: type[Shape], data: object, name: str) -> Shape:
    if not isinstance(data, dict):
        raise WithmeError(f"{name} must be a JSON object, such as {{}}.")
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as error:
        raise WithmeError(f"{name}: {first_problem(error)}. Correct that value.") from None
