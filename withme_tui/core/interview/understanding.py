"""Dharma in an interview: how rounded the understanding is so far."""

from collections.abc import Mapping

from withme_tui.core.model.interview import Interview
from withme_tui.core.scoring.bands import exact

# The weakest dimension earns the first of its reflective questions that is still open.
REFLECTIVE_FACETS: Mapping[str, tuple[str, ...]] = {
    "nonDuality": ("out_of_scope", "priority", "trade_off"),
    "boundlessCare": ("sensitive", "security", "ease", "affected"),
    "emptiness": ("errors", "risks", "rethink"),
    "mindfulness": ("unsaid", "assumptions"),
}
_BEARS_ON: Mapping[str, tuple[str, ...]] = {
    "mindfulness": ("problem", "today", "example", "sign_off"),
    "emptiness": ("success", "bad_data"),
    "nonDuality": ("integrations", "budget", "deadline"),
    "boundlessCare": ("users", "never", "legal"),
}

# The share of what is still missing that each kind of evidence makes up.
_REFLECTION, _FACET, _SENTENCE, _NAMED_UNKNOWN = 0.5, 0.3, 0.25, 0.15
_MOST_OF_A_KIND = 3


def with_dharma(state: Interview, covered: Mapping[str, str]) -> Interview:
    """Add this turn's point. `covered` maps a topic's facet to the base facet it stands for."""
    settled = {covered.get(f.id) or f.id for f in state.facets if f.status == "settled"}
    unknowns = sum(facet.status == "unknown" for facet in state.facets) if settled else 0
    shown = [quality for statement in state.live for quality in statement.dharma]
    scores = {}
    for quality, others in _BEARS_ON.items():
        scores[quality] = _combined(
            [_REFLECTION] * len(settled.intersection(REFLECTIVE_FACETS[quality]))
            + [_FACET] * len(settled.intersection(others))
            + [_SENTENCE] * min(shown.count(quality), _MOST_OF_A_KIND)
            + [_NAMED_UNKNOWN] * min(unknowns, _MOST_OF_A_KIND) * (quality == "emptiness")
        )
    mean = exact(sum(scores.values()) / len(scores))
    return state.but(dharma_scores=scores, dharma=(*state.dharma, mean))


def weakest_first(state: Interview) -> list[str]:
    return sorted(REFLECTIVE_FACETS, key=lambda quality: state.dharma_scores.get(quality, 0.0))


def _combined(shares: list[float]) -> float:
    """
    >>> _combined([0.5, 0.5]), _combined([])
    (0.75, 0.0)
    """
    missing = 1.0
    for share in shares:
        missing *= 1 - share
    return round(1 - missing, 2)
