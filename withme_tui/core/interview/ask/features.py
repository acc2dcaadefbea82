"""Saying the person's own features back to them: "when patients book appointments"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from withme_tui.core.language.activities import Activity, activities
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.inflect import is_plural, listed, plural
from withme_tui.core.model.statements import Statement

# Elsewhere a verb is as likely to tell of today's trouble, a limit or a fear.
_TELLS_OF_FEATURES = frozenset("idea functions users flow priority".split())
# A script that reads or checks something does not put it on a screen.
_KEEPS_OR_SHOWS = frozenset(
    "show display present showcase introduce promote manage organise organize track log".split()
)
_DOES_NOT = re.compile(
    r"(\w+) (?:(?:do|can|will|should|must) ?not|don't|can't|won't|shouldn't|never)"
    r"(?: be able to| ever)? (\w+)"
)
_MOST_LISTED = 3


def named_in(statements: Sequence[Statement]) -> list[Activity]:
    """What the statements say will be done with the product, in the order said."""
    named = [
        activity
        for statement in statements
        if statement.general_facet in _TELLS_OF_FEATURES and not statement.hedged
        for activity in activities(statement.quotation)
    ]
    denied = {pair for statement in statements if named for pair in _denied(statement.quotation)}
    return [a for a in named if (a.doer, a.verb.split()[0]) not in denied]


@lru_cache(maxsize=128)
def _denied(sentence: str) -> list[tuple[str, str]]:
    """
    >>> _denied("No, customers don’t publish it.")
    [('customers', 'publish')]
    """
    return _DOES_NOT.findall(straighten(sentence).lower())


def deed_slots(named: Sequence[Activity], verbs: Sequence[str]) -> dict[str, str]:
    """The slots that the first activity with one of these verbs fills. No verbs means any."""
    fitting = [activity for activity in named if activity.verb in verbs or not verbs]
    slots = {}
    if first := next((activity for activity in fitting if activity.doer), None):
        theirs = [activity for activity in named if activity.doer == first.doer]
        slots = {
            "doer": first.doer,
            "they": "you" if first.doer == "you" else "they",
            "deed": first.deed,
            "deeds": _together(theirs[:_MOST_LISTED]),
        }
    # Otherwise only a plural is surely a name: "show the head teacher…" is not one.
    several = (a for a in fitting if is_plural(a.things) and (a.doer or a.verb in _KEEPS_OR_SHOWS))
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


def _together(named: Sequence[Activity]) -> str:
    """
    >>> _together(activities("Staff can add and edit tasks, and print labels."))
    'add and edit tasks and print labels'
    """
    by_things = groupby(named, key=lambda activity: activity.things)
    return listed([f"{listed([a.verb for a in same])} {things}" for things, same in by_things])
