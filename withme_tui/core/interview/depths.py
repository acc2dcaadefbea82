"""How many questions each depth allows."""

import math
from collections.abc import Mapping

from withme_tui.core.settings import Depth

QUESTIONS: Mapping[Depth, int] = {"tiny": 5, "quick": 10, "standard": 20, "thorough": 40}
DEEP_DIVE_SHARE = 2 / 3


def deep_dive_end(budget: int) -> int:
    """
    >>> deep_dive_end(20), deep_dive_end(10)
    (14, 7)
    """
    return math.ceil(budget * DEEP_DIVE_SHARE)
