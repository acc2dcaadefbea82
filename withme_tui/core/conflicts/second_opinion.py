"""A coarse judgement of two short statements, for when no precise rule fires."""

from functools import cache, lru_cache

from withme_tui.core.conflicts.claims import REMEMBERED_STATEMENTS
from withme_tui.core.conflicts.signs import signs
from withme_tui.core.conflicts.sketches import sketch
from withme_tui.core.conflicts.vocabulary import table, vocabulary

# The log-odds of a conflict from which a pair is worth a question.
_WORTH_ASKING = 0.5


def doubt(one: str, other: str) -> float:
    """How strongly two statements seem to conflict; 0 when it is not worth asking.

    >>> doubt("Keep the audit log for a year.", "Audit entries get wiped after 9 days.") > 0
    True
    >>> doubt("A haircut takes 30 minutes.", "A perm takes two hours.")
    0.0
    """
    first, second = sketch(one), sketch(other)
    if not first or not second or not (found := signs(first, second)):
        return 0.0
    weights = _weights()
    odds = weights["start"] + sum(weights[name] * value for name, value in found.items())
    return max(odds - _WORTH_ASKING, 0.0)


@lru_cache(maxsize=REMEMBERED_STATEMENTS)
def doubt_keys(text: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """The index keys to file a statement under, and those of the statements it could doubt."""
    if not (said := sketch(text)):
        return frozenset(), ()
    named = said.roots.keys()
    sets = {f"set {c.name}" for c in vocabulary().choices if not c.options.isdisjoint(named)}
    filed = frozenset(f"echo {name}" for name in said.echoes | sets)
    return filed, tuple(sorted(f"echo {name}" for name in sets.union(*said.roots.values())))


@cache
def _weights() -> dict[str, float]:
    return table("weights")
