"""The word-count bands and the rounding that both formulas share."""

from functools import lru_cache

_BAND_STARTS = (5, 20, 51)


def word_band(word_count: int) -> int:
    """0 under 5 words, 1 up to 19, 2 up to 50, and 3 over 50.

    >>> [word_band(n) for n in (4, 5, 19, 20, 50, 51)]
    [0, 1, 1, 2, 2, 3]
    """
    return sum(word_count >= start for start in _BAND_STARTS)


@lru_cache(maxsize=1024)
def exact(value: float) -> float:
    """Drop binary rounding error, so that thresholds compare as decimals do.

    >>> exact(0.7 - 0.4)
    0.3
    """
    return round(value, 10) + 0.0


def clamp(value: float) -> float:
    """
    >>> clamp(1.1), clamp(-0.2)
    (1.0, 0.0)
    """
    return exact(min(1.0, max(0.0, value)))
