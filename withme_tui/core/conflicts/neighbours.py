"""The few earlier sentences worth comparing with a new one, however many there are."""

from collections import defaultdict
from collections.abc import Iterable

_LATEST_WITH_EACH_KEY = 12
_MOST_NEIGHBOURS = 8


class Neighbours:
    """Numbered sentences, found by the keys that they share with another."""

    def __init__(self) -> None:
        self._having: dict[str, list[int]] = defaultdict(list)

    def add(self, number: int, keys: Iterable[str]) -> None:
        for key in keys:
            self._having[key].append(number)

    def nearest(self, keys: Iterable[str]) -> list[int]:
        """The best first. A rare key counts for more, and of equals the later wins."""
        weights: dict[int, float] = defaultdict(float)
        for key in sorted(keys):
            having = self._having.get(key, [])
            for number in having[-_LATEST_WITH_EACH_KEY:]:
                weights[number] += 1 / len(having) ** 0.5
        return sorted(weights, key=lambda n: (weights[n], n), reverse=True)[:_MOST_NEIGHBOURS]
