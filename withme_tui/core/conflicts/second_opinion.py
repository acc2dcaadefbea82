"""A weighing of two short statements, which can add to the rules or overrule them."""

from functools import cache

from withme_tui.core.conflicts.claims import with_broader, with_related
from withme_tui.core.conflicts.scales import speaks_of_scale
from withme_tui.core.conflicts.signs import signs
from withme_tui.core.conflicts.sketches import sketch
from withme_tui.core.conflicts.vocabulary import table, vocabulary
from withme_tui.core.language.words import is_unspaced

# Log-odds of a conflict. Above the first a pair is worth a question though no rule fires, and above
# the second it is if something else ties the two. Below the third it is not, though a rule fires.
WORTH_ASKING, FAINT, UNLIKELY = 1.3, -0.5, 0.0
ANY_KIND = "any"
_STANCES = frozenset({"<not>", "<no>", "<can>", "<must>", "<will>"})

Weights = dict[str, dict[str, float]]


def odds(one: str, other: str, weights: Weights | None = None) -> float | None:
    """The log-odds of a conflict. None when either is long, or nothing pulls them apart."""
    first, second = sketch(one), sketch(other)
    if not first or not second:
        return None
    weights = weights or _weights()
    scores = (
        _weigh(weights[kind], own | of_the_pair) + _weigh(weights[ANY_KIND], of_the_pair)
        for kind, own, of_the_pair in signs(first, second)
    )
    return max(scores, default=None)


def doubt(one: str, other: str) -> float:
    """How strongly two statements seem to conflict; 0 when not even faintly.

    >>> doubt("Keep the audit log for a year.", "Audit entries get wiped after 9 days.") > 0
    True
    >>> doubt("A haircut takes 30 minutes.", "A perm takes two hours.")
    0.0
    """
    found = odds(one, other)
    return 0.0 if found is None else max(found - FAINT, 0.0)


def is_unlikely(one: str, other: str, weights: Weights | None = None) -> bool:
    """Whether the signs speak against a conflict.

    >>> is_unlikely("Thumbnails are 150 pixels wide.", "Images are 1,920 pixels wide.")
    True
    """
    first, second = sketch(one), sketch(other)
    # The signs lean on English word order, too much to overrule a rule in another.
    if not first or not second or is_unspaced(one + other):
        return False
    # One sentence said again with another amount, or with "not", leaves nothing to misread.
    ours, theirs = ([w for w in said.wording if w not in _STANCES] for said in (first, second))
    found = None if ours == theirs else odds(one, other, weights)
    return found is not None and found < UNLIKELY


def doubt_keys(text: str) -> tuple[frozenset[str], tuple[str, ...]]:
    """The index keys to file a statement under, and those of the statements it could doubt."""
    if not (said := sketch(text)):
        return frozenset(), ()
    known, named = vocabulary(), frozenset(said.roots)
    # These link two statements that have no word in common.
    links = {f"set {c.name}" for name in named for c in known.choices_with.get(name, ())}
    links |= {f"pair {side.pair}" for name in named for side in known.sides.get(name, ())}
    if said.only or any(map(speaks_of_scale, said.claims)):
        links.add("any scale")
    filed = said.echoes | with_related(named) | links
    sought = said.echoes | with_broader(named) | links
    return frozenset(f"echo {key}" for key in filed), tuple(sorted(f"echo {k}" for k in sought))


def _weigh(weights: dict[str, float], found: dict[str, float]) -> float:
    return sum(weights.get(name, 0) * value for name, value in found.items() if value)


@cache
def _weights() -> Weights:
    return table("weights")
