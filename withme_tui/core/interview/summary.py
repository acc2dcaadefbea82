"""The five figures that sum up an interview."""

from collections.abc import Sequence

from withme_tui.core.frozen import Frozen
from withme_tui.core.model.dimensions import Uncertainties
from withme_tui.core.model.interview import Interview
from withme_tui.core.scoring.bands import exact
from withme_tui.core.scoring.uncertainty import information_gain, is_resolved


class Summary(Frozen):
    """An interview in five figures."""

    total_questions: int
    avg_reward: float
    total_info_gain: float
    dimensions_resolved: int
    session_efficiency: float


def summary_of(rewards: Sequence[float], gains: Sequence[float], final: Uncertainties) -> Summary:
    """Sum up the questions' rewards and real gains, and the uncertainties they ended on.

    >>> summary = summary_of([0.6, 0.8], [0.1, 0.2], {"purpose": 0.3, "data": 0.5})
    >>> summary.avg_reward, summary.dimensions_resolved, summary.session_efficiency
    (0.7, 1, 0.15)
    """
    count, gain = len(rewards), exact(sum(gains))
    return Summary(
        total_questions=count,
        avg_reward=exact(sum(rewards) / count) if count else 0.0,
        total_info_gain=gain,
        dimensions_resolved=sum(map(is_resolved, final.values())),
        session_efficiency=exact(gain / count) if count else 0.0,
    )


def summarise(state: Interview) -> Summary:
    """The summary of an interview so far. A note is no question, so its gain is left out."""
    asked = [(turn.reward, turn) for turn in state.turns if turn.reward]
    return summary_of(
        [reward.total_reward for reward, _ in asked],
        [information_gain(turn.before, turn.after) for _, turn in asked],
        state.uncertainties,
    )
