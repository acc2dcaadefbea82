"""Finding the statements that a new one contradicts."""

from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.language.quantities import quantities
from withme_tui.core.language.words import keywords


class Found(NamedTuple):
    """Two statements that cannot both hold, as indexes into the known and the new together."""

    earlier: int
    later: int
    reason: str


def conflict_between(earlier: str, later: str) -> str | None:
    """Why two statements cannot both hold, or None when they can."""
    for one in quantities(earlier):
        for other in quantities(later):
            topic = set(keywords(earlier[: one.start] + earlier[one.end :]))
            same = topic == set(keywords(later[: other.start] + later[other.end :]))
            if topic and same and one.kind == other.kind and one.value != other.value:
                first, second = earlier[one.start : one.end], later[other.start : other.end]
                return f"They give different amounts: {first} and {second}."
    return None


def find_conflicts(known: Sequence[str], new: Sequence[str]) -> list[Found]:
    """For each new statement, the clearest conflict with any statement before it."""
    texts = [*known, *new]
    found = []
    for later in range(len(known), len(texts)):
        for earlier in range(later - 1, max(-1, later - 50), -1):
            if reason := conflict_between(texts[earlier], texts[later]):
                found.append(Found(earlier, later, reason))
                break
    return found
