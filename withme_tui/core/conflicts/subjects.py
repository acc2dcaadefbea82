"""Telling whether two claims are about the same thing in the same situation."""

from withme_tui.core.conflicts.claims import Claim, with_broader
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.vocabulary import vocabulary

ANY_USER = frozenset({"user"})
OVERSEERS = frozenset({"manager", "admin", "moderator", "director", "hr"})
USING = frozenset({"use", "sign up", "sign in"})
_SAID_OF_ANYTHING = frozenset({"pay", "price", "expire", "keep", "send", "see", "create", "delete"})
# As subjects these are things, and no longer kinds of keeping, seeing or sending.
_ALSO_NOUNS = frozenset({"log", "list", "remind", "download"})
_UP_TO = frozenset({"while", "during", "until"})
_FROM_THEN = frozenset({"when", "once", "after"})
# The share of the shorter claim that the longer must repeat.
_ENOUGH_SHARED = 0.5
# For each shared meaning, how many the longer claim may add before it is about something else.
_ADDED_PER_SHARED = 4


def in_different_situations(one: Claim, other: Claim) -> bool:
    """Whether each claim is limited to a case or condition of its own."""
    if one.cases and other.cases and one.cases != other.cases:
        return True
    openers = {one.typed.get("when"), other.typed.get("when")}
    if openers == {"before", "after"}:
        return not one.conditions.isdisjoint(other.conditions)
    if openers & _UP_TO and openers & _FROM_THEN and one.conditions and other.conditions:
        return one.conditions != other.conditions
    ours, theirs = one.conditions | one.cases, other.conditions | other.cases
    return bool(ours - theirs - other.topic) and bool(theirs - ours - one.topic)


def about_different_people(one: Claim, other: Claim) -> bool:
    """Whether each claim names roles, and they have none in common."""
    roles = vocabulary().roles - ANY_USER
    ours, theirs = one.topic & roles, other.topic & roles
    return bool(ours and theirs) and not ours & theirs


def about_the_same(one: Claim, other: Claim, apart_from: Names, measured: bool = False) -> bool:
    """Whether two claims share a subject, once the meanings they differ over are set aside.

    With `measured`, meanings that name one amount count as one: keeping and deleting, say.
    """
    ours, theirs = one.topic - apart_from - ANY_USER, other.topic - apart_from - ANY_USER
    only_ours = _unmatched(ours, theirs | other.conditions, measured)
    only_theirs = _unmatched(theirs, ours | one.conditions, measured)
    only_ours |= (ours & one.subject & _ALSO_NOUNS) - theirs
    only_theirs |= (theirs & other.subject & _ALSO_NOUNS) - ours
    our_shared, their_shared = ours - only_ours, theirs - only_theirs
    # A meaning shared only through a condition does not make a common subject.
    common = ours - _unmatched(ours, theirs, measured)
    if not common or (common <= vocabulary().roles and (measured or (only_ours and only_theirs))):
        return False
    shared = max(len(our_shared), len(their_shared))
    if max(len(only_ours), len(only_theirs)) > _ADDED_PER_SHARED * shared:
        return False
    if not only_ours or not only_theirs:
        # "It costs $30" and "Setup costs $200" may well be about two things.
        is_generic = our_shared <= _SAID_OF_ANYTHING or their_shared <= _SAID_OF_ANYTHING
        return not (measured and (only_ours or only_theirs) and is_generic)
    if shared < _ENOUGH_SHARED * min(len(ours), len(theirs)):
        return False
    # Sharing only a verb, they do the same thing to different objects.
    actions = vocabulary().actions
    if common <= actions and not common & (one.subject | other.subject):
        return False
    return not _contrast(one, other, only_ours, only_theirs)


def _contrast(one: Claim, other: Claim, only_ours: Names, only_theirs: Names) -> bool:
    """Whether the claims put different things in the same place: subject, verb or modifier."""
    actions = vocabulary().actions
    roles = vocabulary().roles
    places = (
        (actions, actions),
        (one.subject - roles, other.subject - roles),
        (one.lead, other.lead),
        (one.qualifiers, other.qualifiers),
    )
    if any(only_ours & ours and only_theirs & theirs for ours, theirs in places):
        return True
    return modify_differently(one, other, only_ours, only_theirs)


def modify_differently(one: Claim, other: Claim, only_ours: Names, only_theirs: Names) -> bool:
    """Whether the claims build different compounds on one word: "reset link" and "invite link"."""
    return any(
        (a == c and b in only_ours and d in only_theirs)
        or (b == d and a in only_ours and c in only_theirs)
        for a, b in one.compounds
        for c, d in other.compounds
    )


def are_related(one: str, other: str) -> bool:
    """Whether two meanings are the same, or one takes in the other.

    >>> are_related("mobile", "iOS"), are_related("Android", "iOS")
    (True, False)
    """
    broader = vocabulary().broader
    return one == other or one in broader.get(other, ()) or other in broader.get(one, ())


def _unmatched(names: Names, others: Names, measured: bool) -> Names:
    alike = vocabulary().measured_as if measured else {}
    matches = with_broader(others) | {alike.get(name, name) for name in others}
    return frozenset(
        name
        for name in names
        if alike.get(name, name) not in matches
        and name not in matches
        and others.isdisjoint(vocabulary().broader.get(name, ()))
    )
