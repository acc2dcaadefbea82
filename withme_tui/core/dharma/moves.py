"""Recognising the moves of careful reasoning in one sentence."""

from functools import cache

from withme_tui.core.dharma.grammar import Grammar
from withme_tui.core.dharma.qualities import QUALITIES


def moves_in(sentence: str) -> tuple[str, ...]:
    """The qualities that one sentence really shows.

    >>> moves_in("I'm assuming the clinic has one front desk.")
    ('mindfulness',)
    """
    shown = {quality for quality, _ in _grammar().read(sentence).matches}
    return tuple(quality for quality in QUALITIES if quality in shown)


@cache
def _grammar() -> Grammar[str]:
    patterns = {
        "mindfulness": "i|we ~1 assum*|guess*|suppos*|presum*",
        "emptiness": "if|unless ~20 reconsider|revisit|rethink|switch",
        "nonDuality": "at-the-cost-of|at-the-expense-of|matters-more-than|rather-have",
        "boundlessCare": "people|anyone|those|users ~1 who|with|without",
    }
    return Grammar({}, patterns.items())
