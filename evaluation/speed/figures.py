"""A measured figure beside its target, and fair ways to take one."""

from collections.abc import Callable, Sequence
from statistics import median, quantiles
from time import perf_counter, process_time
from typing import NamedTuple

TENFOLD = 12
"""What ten times the input may cost."""


class Figure(NamedTuple):
    name: str
    value: float
    limit: float | None
    """None for a figure that is reported but has no target."""
    unit: str
    detail: str = ""

    @property
    def holds(self) -> bool:
        return self.limit is None or self.value <= self.limit

    def __str__(self) -> str:
        value = f"{self.value:.{2 if self.unit == '×' else 0}f}{self.unit}"
        target = "" if self.limit is None else f"≤ {self.limit:g}{self.unit}"
        verdict = "" if self.limit is None else "holds" if self.holds else "MISSED"
        return f"{self.name:<52}{value:>8}  {target:<9} {verdict:<7} {self.detail}"


def ratio(name: str, seconds: float, baseline: float, limit: float | None) -> Figure:
    detail = f"{seconds * 1000:.1f} ms against {baseline * 1000:.1f} ms"
    return Figure(name, seconds / baseline, limit, "×", detail)


def timed(call: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    call(*arguments)
    return perf_counter() - start


def worked(call: Callable[..., object], *arguments: object) -> float:
    """The processor's seconds, which other programs disturb less than the clock's."""
    start = process_time()
    call(*arguments)
    return process_time() - start


def interleaved(rounds: int, *trials: Callable[[], float]) -> list[float]:
    """Each trial's median. They take turns, so that a busy spell slows them all alike."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


def tenfold(name: str, trial: Callable[[int], float], size: int, rounds: int = 5) -> Figure:
    """What ten times `size` costs, once everything is loaded."""
    trial(size)
    large, small = interleaved(rounds, lambda: trial(10 * size), lambda: trial(size))
    return ratio(name, large, small, TENFOLD)


def p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1]
