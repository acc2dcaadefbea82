"""How much is still unknown about a dimension, from 0 to 1."""

from itertools import repeat

from withme_tui.core.language.clean import fold
from withme_tui.core.language.inflect import counted
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension, Uncertainties
from withme_tui.core.model.scores import UNANSWERED, Evidence
from withme_tui.core.scoring.bands import clamp, exact, word_band

ANSWERED = 0.7
DETAIL_BY_BAND = (0.0, -0.2, -0.4, -0.5)
PER_EXAMPLE = -0.1
EXAMPLES_COUNTED = 2
CONTRADICTION = 0.4
VAGUENESS = 0.2
RESOLVED = 0.3
VALIDATION_AVERAGE = 0.25

_VAGUE_PHRASES = ("not sure", "maybe", "unclear", "don't know")
_VAGUE = Pattern(*_VAGUE_PHRASES)


def sounds_vague(content: str) -> bool:
    """Whether the content has one of the formula's four vague phrases, spelled just so.

    >>> sounds_vague("I don’t know how many"), sounds_vague("Nuclear plants")
    (True, False)
    """
    return any(fold(match.text) in _VAGUE_PHRASES for match in _VAGUE.find(read(content)))


def terms(evidence: Evidence) -> list[tuple[str, float]]:
    """The parts that add up to an uncertainty, each with its name.

    >>> terms(Evidence(answered=True, words=12, examples=1))
    [('answered', 0.7), ('12 words', -0.2), ('1 example', -0.1)]
    """
    if not evidence.answered:
        return [("nothing said yet", UNANSWERED)]
    parts = [
        ("answered", ANSWERED),
        (counted(evidence.words, "word"), DETAIL_BY_BAND[word_band(evidence.words)]),
        (
            counted(evidence.examples, "example"),
            exact(PER_EXAMPLE * min(evidence.examples, EXAMPLES_COUNTED)),
        ),
    ]
    if evidence.contradictions:
        parts.append(("an open conflict", CONTRADICTION))
    if evidence.vague:
        parts.append(("a hedged statement", VAGUENESS))
    return parts


def uncertainty(evidence: Evidence) -> float:
    """
    >>> uncertainty(Evidence(answered=True, words=20))
    0.3
    >>> uncertainty(Evidence(answered=True, contradictions=True))
    1.0
    """
    return clamp(sum(value for _, value in terms(evidence)))


def is_resolved(value: float) -> bool:
    """
    >>> is_resolved(0.7 - 0.4), is_resolved(0.31)
    (True, False)
    """
    return exact(value) <= RESOLVED


def average(uncertainties: Uncertainties) -> float:
    """The mean over all five dimensions. A missing one is unanswered.

    >>> average({"purpose": 0.5})
    0.9
    """
    return exact(sum(map(uncertainties.get, DIMENSIONS, repeat(UNANSWERED))) / len(DIMENSIONS))


def information_gain(before: Uncertainties, after: Uncertainties) -> float:
    """How far the average uncertainty fell.

    >>> information_gain({"purpose": 1.0}, {"purpose": 0.5})
    0.1
    """
    return exact(average(before) - average(after))


def has_converged(uncertainties: Uncertainties) -> bool:
    """
    >>> has_converged(dict.fromkeys(DIMENSIONS, 0.3)), has_converged({"purpose": 0.1})
    (True, False)
    """
    return all(is_resolved(uncertainties.get(d, UNANSWERED)) for d in DIMENSIONS)


def most_uncertain(uncertainties: Uncertainties) -> Dimension:
    """
    >>> most_uncertain({"purpose": 0.2})
    'data'
    """
    return max(DIMENSIONS, key=lambda d: uncertainties.get(d, UNANSWERED))
