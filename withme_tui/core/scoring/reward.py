"""How good a question is to ask now.

The formula is easy to game, so it only orders drafts that were chosen for their importance.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from withme_tui.core.language.inflect import plural
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.language.words import count_words, typed_words
from withme_tui.core.model.dimensions import Dimension, Uncertainties
from withme_tui.core.model.scores import Components, Reward
from withme_tui.core.scoring.bands import clamp, exact, word_band
from withme_tui.core.scoring.dag import blockers
from withme_tui.core.scoring.uncertainty import RESOLVED

WEIGHTS: Mapping[str, float] = {
    "info_gain": 0.40,
    "clarity": 0.20,
    "specificity": 0.15,
    "actionability": 0.15,
    "relevance": 0.10,
}
KL_WEIGHT = -0.02
HIGH_ABOVE = 0.7
LOW_AT = 0.5
UNKNOWN_DIMENSION = 0.5
GAIN_BY_BAND = (0.2, 0.5, 0.7, 0.9)
RECENT_QUESTIONS = 5
REDUNDANT_OVERLAP = 0.8
_WORDINGS_KEPT = 256

Band = Literal["high", "acceptable", "low"]


def _any_of(words: str, *phrases: str) -> Pattern:
    """The formula's keywords match as they are written here, and in no other form."""
    return Pattern("|".join(f"={word}" for word in words.split()), *phrases)


_DIMENSION_KEYWORDS: Mapping[Dimension, Pattern] = {
    "purpose": _any_of("why purpose purposes goal goals problem problems"),
    "data": _any_of(
        "input inputs inputted inputting output outputs outputted outputting information",
        "what =data",
    ),
    "behavior": _any_of(
        """how step steps stepped stepping process processes processed processing flow flows flowed
        flowing happen happens happened happening"""
    ),
    "constraints": _any_of(
        """constraint constraints limit limits limited limiting requirement requirements
        performance performances"""
    ),
    "quality": _any_of(
        "test tests tested testing fail fails failed failing success successes quality qualities",
        "=edge =case|=cases",
    ),
}
_TECHNICAL_TERMS = tuple(
    _any_of(f"{term} {plural(term)}")
    for term in """algorithm complexity optimization architecture implementation framework
    library""".split()
)
_SPECIFICITY_TERMS = (
    (_any_of("example"), 0.2),
    (_any_of("specific specifically"), 0.1),
    (_any_of("purpose data behavior constraint quality"), 0.2),
    (_any_of("generally usually typically"), -0.2),
    (_any_of("any anything everything"), -0.1),
)
_INTERROGATIVE = Pattern("^ =what|=how|=why|=when|=where|=who")
_CONJUNCTION = _any_of("or and also")
_VAGUE = _any_of("maybe perhaps might")


def band(total: float) -> Band:
    """
    >>> [band(total) for total in (0.71, 0.7, 0.5)]
    ['high', 'acceptable', 'low']
    """
    if total > HIGH_ABOVE:
        return "high"
    return "acceptable" if total > LOW_AT else "low"


def target_dimension(question: str) -> Dimension | None:
    """The dimension of a question that declares none.

    >>> target_dimension("Which steps are manual?"), target_dimension("Show me.")
    ('behavior', None)
    """
    return next((d for d, cue in _DIMENSION_KEYWORDS.items() if _has(question, cue)), None)


def info_gain(target_uncertainty: float, answer_words: int | None) -> float:
    """The expected gain before an answer, and the gain by its length after one.

    >>> info_gain(0.7, None), info_gain(0.7, 12)
    (0.7, 0.5)
    """
    return target_uncertainty if answer_words is None else GAIN_BY_BAND[word_band(answer_words)]


@lru_cache(maxsize=_WORDINGS_KEPT)
def clarity(question: str) -> float:
    """
    >>> clarity("Who uses it? And when?"), clarity("Tell me more.")
    (0.8, 0.8)
    """
    marks = _question_marks(question)
    return clamp(
        1.0
        - 0.2 * (marks == 0)
        - 0.2 * (count_words(question) > 30)
        - 0.3 * (marks > 1 and _has(question, _CONJUNCTION))
        - 0.1 * _has(question, _VAGUE)
        + 0.1 * _has(question, _INTERROGATIVE)
    )


@lru_cache(maxsize=_WORDINGS_KEPT)
def specificity(question: str) -> float:
    """
    >>> specificity("Can you give an example of the data?"), specificity("Anything else?")
    (0.9, 0.4)
    """
    return clamp(0.5 + sum(change for term, change in _SPECIFICITY_TERMS if _has(question, term)))


def actionability(question: str, premature: bool) -> float:
    """
    >>> actionability("Which framework or library?", False), actionability("How?", True)
    (0.3, 0.4)
    """
    if _is_technical(question):
        return 0.3
    return 0.4 if premature else 0.8


def relevance(target_uncertainty: float) -> float:
    """
    >>> relevance(0.3), relevance(0.2)
    (0.3, 0.1)
    """
    already_clear = exact(target_uncertainty) < RESOLVED
    return exact(target_uncertainty * (0.5 if already_clear else 1.0))


def overlap(first: str, second: str) -> float:
    """The Jaccard overlap of two texts' words.

    >>> overlap("Who will use it?", "who will pay")
    0.4
    """
    ours, theirs = _word_set(first), _word_set(second)
    return len(ours & theirs) / len(ours | theirs) if ours or theirs else 0.0


def kl_divergence(question: str, history: Sequence[str] = ()) -> float:
    """The penalty for a repeated or oddly shaped question.

    >>> kl_divergence("Why"), kl_divergence("Who will use it?", ["Who will use it?"])
    (0.8, 1.0)
    """
    repeated = any(
        overlap(question, asked) > REDUNDANT_OVERLAP for asked in history[-RECENT_QUESTIONS:]
    )
    odd_length = not 3 <= count_words(question) <= 40
    odd_marks = not 1 <= _question_marks(question) <= 2
    return exact(1.0 * repeated + 0.5 * odd_length + 0.3 * odd_marks)


def reward(
    question: str,
    uncertainties: Uncertainties,
    history: Sequence[str] = (),
    *,
    dimension: Dimension | None = None,
    answer_words: int | None = None,
) -> Reward:
    """Score a question, as expected or, given `answer_words`, as it turned out.

    >>> reward("What problem does this solve?", {"purpose": 1.0}).total_reward
    0.895
    """
    target = dimension or target_dimension(question)
    target_uncertainty = uncertainties.get(target, 1.0) if target else UNKNOWN_DIMENSION
    parts = {
        "info_gain": info_gain(target_uncertainty, answer_words),
        "clarity": clarity(question),
        "specificity": specificity(question),
        "actionability": actionability(question, bool(target and blockers(target, uncertainties))),
        "relevance": relevance(target_uncertainty),
    }
    penalty = kl_divergence(question, history)
    total = sum(WEIGHTS[name] * value for name, value in parts.items()) + KL_WEIGHT * penalty
    return Reward(total_reward=exact(total), components=Components(**parts), kl_divergence=penalty)


@lru_cache(maxsize=4 * RECENT_QUESTIONS)
def _word_set(text: str) -> frozenset[str]:
    return frozenset(typed_words(read(text)))


@lru_cache(maxsize=_WORDINGS_KEPT)
def _is_technical(question: str) -> bool:
    return sum(_has(question, term) for term in _TECHNICAL_TERMS) >= 2


def _has(question: str, terms: Pattern) -> bool:
    return terms.fits(read(question))


def _question_marks(question: str) -> int:
    return question.count("?") + question.count("？")
