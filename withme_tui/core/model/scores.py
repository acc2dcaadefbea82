"""The scores that are stored with an interview. `core/scoring` works them out."""

from withme_tui.core.frozen import Stored

UNANSWERED = 1.0


class Evidence(Stored):
    """What the uncertainty formula needs to know about one dimension."""

    answered: bool = False
    words: int = 0
    examples: int = 0
    contradictions: bool = False
    vague: bool = False


class Components(Stored):
    """The five weighted parts of a reward."""

    info_gain: float
    clarity: float
    specificity: float
    actionability: float
    relevance: float


class Reward(Stored):
    """A question's score, with its parts."""

    total_reward: float
    components: Components
    kl_divergence: float
