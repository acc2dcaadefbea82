"""Saying the person's own features back to them: "when patients book appointments"."""

from collections.abc import Sequence
from itertools import groupby

from withme_tui.core.language.features import Feature, features
from withme_tui.core.language.inflect import is_plural, listed, plural
from withme_tui.core.model.statements import Statement

# Elsewhere a verb is as likely to tell of today's trouble, a limit or a fear.
_TELLS_OF_FEATURES = frozenset("idea functions users flow priority".split())
# A script that reads or checks something does not put it on a screen.
_KEEPS_OR_SHOWS = frozenset(
    "show display present showcase introduce promote manage organise organize track log".split()
)
_MOST_LISTED = 3


def named_in(statements: Sequence[Statement]) -> list[Feature]:
    """What the statements say will be done with the product, in the order said."""
    named = [
        feature
        for statement in statements
        if statement.general_facet in _TELLS_OF_FEATURES and not statement.hedged
        for feature in features(statement.sentence)
    ]
    clauses = (c for statement in statements if named for c in statement.sentence.clauses)
    denied = {(clause.actor, clause.verb) for clause in clauses if clause.negated}
    return [f for f in named if (f.doer, f.verb.split()[0]) not in denied]


def feature_slots(named: Sequence[Feature], verbs: Sequence[str]) -> dict[str, str]:
    """The slots that the first feature with one of these verbs fills. No verbs means any."""
    fitting = [feature for feature in named if feature.verb in verbs or not verbs]
    slots = {}
    if first := next((feature for feature in fitting if feature.doer), None):
        theirs = [feature for feature in named if feature.doer == first.doer]
        slots = {
            "doer": first.doer,
            "they": "you" if first.doer == "you" else "they",
            "deed": first.phrase,
            "deeds": _together(theirs[:_MOST_LISTED]),
        }
    # Otherwise only a plural is surely a name: "show the head teacher…" is not one.
    several = (f for f in fitting if is_plural(f.things) and (f.doer or f.verb in _KEEPS_OR_SHOWS))
    if about := first if first and verbs else next(several, None):
        slots["things"] = _in_general(about.things)
    return slots


def _in_general(things: str) -> str:
    """
    >>> [_in_general(t) for t in ("a test drive", "their own runs", "their lease", "the menu")]
    ['test drives', 'runs', 'the lease', 'the menu']
    """
    opener, _, name = things.replace("their own ", "their ").partition(" ")
    if opener == "their":
        return name if is_plural(name) else f"the {name}"
    return plural(name) if opener in ("a", "an") and " of " not in name else things


def _together(named: Sequence[Feature]) -> str:
    """
    >>> from withme_tui.core.language.sentence import read
    >>> _together(features(read("Staff can add and edit tasks, and print labels.")))
    'add and edit tasks and print labels'
    """
    by_things = groupby(named, key=lambda feature: feature.things)
    return listed([f"{listed([f.verb for f in same])} {things}" for things, same in by_things])
