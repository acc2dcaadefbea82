"""Telling whether two claims are about the same thing in the same situation."""

from withme_tui.core.conflicts.claims import Claim, with_related
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.vocabulary import vocabulary

ANY_USER = frozenset({"user"})
OVERSEERS = frozenset({"manager", "admin", "moderator", "director", "hr"})
USING = frozenset({"use", "sign up", "sign in"})
_SAID_OF_ANYTHING = frozenset({"pay", "price", "expire", "keep", "send", "see", "create", "delete"})
# As subjects these are things, and no longer kinds of keeping, seeing or sending.
_ALSO_NOUNS = frozenset({"log", "list", "remind", "download"})
_SPANS = frozenset({"outside", "while", "during"})
_UP_TO = frozenset({"while", "during", "until"})
_FROM_THEN = frozenset({"when", "once", "after"})
_COUNTERPARTS = {"before": _FROM_THEN, "outside": _UP_TO}
# Likeness is the share of two claims' words that match. A verb or a role says less about the
# subject than a thing does, and so do the words that the fuller claim adds.
_VERB_OR_ROLE = 0.5
_ADDED_DETAIL = 0.5
_ALIKE_WHEN_BRIEF, _ALIKE_WHEN_LONG = 0.28, 0.55


def in_different_situations(one: Claim, other: Claim) -> bool:
    """Whether each claim is limited to a case or condition of its own."""
    if one.cases and other.cases and one.cases != other.cases:
        return True
    openers = {one.typed.get("when"), other.typed.get("when")}
    # "Between matches" and "during a match" name one thing and mean two times.
    opens_with_a_place = ("in",) in (one.wording[:1], other.wording[:1])
    if opens_with_a_place and openers & _SPANS and one.conditions & other.conditions:
        return True
    if any(opener in openers and openers & others for opener, others in _COUNTERPARTS.items()):
        return not one.conditions.isdisjoint(other.conditions)
    if openers & _UP_TO and openers & _FROM_THEN and one.conditions and other.conditions:
        return one.conditions != other.conditions
    if _sets_apart(one, other) or _sets_apart(other, one):
        return True
    ours, theirs = one.conditions | one.cases, other.conditions | other.cases
    return bool(ours - theirs - other.topic) and bool(theirs - ours - one.topic)


def in_the_same_case(one: Claim, other: Claim) -> bool:
    """Whether neither claim adds to the other, or is limited to a case of its own."""
    if "also" in one.marks | other.marks or one.cases != other.cases:
        return False
    return not in_different_situations(one, other)


def both_brief(one: Claim, other: Claim) -> bool:
    """Whether a loose match will do. Among many words, a near synonym of anything turns up."""
    return one.is_brief and other.is_brief


def about_different_people(one: Claim, other: Claim) -> bool:
    """Whether each claim names roles, and they have none in common."""
    ours, theirs = _people(one), _people(other)
    return bool(ours and theirs) and not ours & theirs


def about_the_same(one: Claim, other: Claim, apart_from: Names, measured: bool = False) -> bool:
    """Whether two claims share a subject, once the meanings they differ over are set aside.

    With `measured`, meanings that name one amount count as one: keeping and deleting, say.
    """
    ours, theirs = one.topic - apart_from - ANY_USER, other.topic - apart_from - ANY_USER
    only_ours = _own(one, other, apart_from, measured)
    only_theirs = _own(other, one, apart_from, measured)
    our_shared, their_shared = ours - only_ours, theirs - only_theirs
    known = vocabulary()
    # A meaning shared only through a condition does not make a common subject.
    common = ours - _unmatched(ours, theirs, measured)
    if not common or not our_shared or not their_shared:
        return False
    if common <= known.roles and (measured or (only_ours and only_theirs)):
        return False
    # "It costs $30" and "Setup costs $200" may well be about two things.
    is_generic = our_shared <= _SAID_OF_ANYTHING or their_shared <= _SAID_OF_ANYTHING
    if measured and is_generic and (only_ours or only_theirs):
        return False
    # Sharing only a verb, they do the same thing to different objects.
    if only_ours and only_theirs and common <= known.actions - one.subject - other.subject:
        return False
    shared = min(_weight(our_shared, one), _weight(their_shared, other))
    fewer, more = sorted((_weight(only_ours, one), _weight(only_theirs, other)))
    likeness = shared / (shared + fewer + more * _ADDED_DETAIL)
    enough = _ALIKE_WHEN_BRIEF if both_brief(one, other) else _ALIKE_WHEN_LONG
    return likeness >= enough and not _contrast(one, other, only_ours, only_theirs)


def stand_in_contrast(one: Claim, other: Claim, apart_from: Names) -> bool:
    """Whether the claims put different things in one place: subject, qualifier or modifier."""
    return _contrast(one, other, _own(one, other, apart_from), _own(other, one, apart_from))


def _people(claim: Claim) -> Names:
    """The roles named, and a class of bodies as the subject: "Charities pay half"."""
    known = vocabulary()
    bodies = {name for name in claim.subject & known.groups if claim.typed[name].endswith("s")}
    return (claim.topic & known.roles | bodies) - ANY_USER


def _sets_apart(one: Claim, other: Claim) -> bool:
    """Whether one claim names a situation or a state, and the other its counterpart."""
    # "Unpaid invoices" and "paid invoices".
    undone = [one.typed[name][2:] for name in one.subject if one.typed[name].startswith("un")]
    if any(state in other.typed.values() for state in undone):
        return True
    if not one.conditions:
        return False
    # "Everyone outside the beta" and "beta testers".
    if one.typed.get("when") == "outside" and one.conditions & other.subject:
        return True
    # "Until it is published" and "published profiles".
    if any(f"not {name}" in one.conditions for name in other.subject & vocabulary().actions):
        return True
    # "On a slow connection, pages take 8 seconds" and "pages load in 2 seconds on broadband".
    sets_the_scene = one.wording[:1] in (("in",), ("to",)) and one.conditions - other.topic
    own = (other.qualifiers | other.subject) - one.topic - one.conditions
    return bool(sets_the_scene and own and one.topic <= other.topic)


def _own(claim: Claim, other: Claim, apart_from: Names, measured: bool = False) -> Names:
    """What a claim names and the other does not, in these words or any like them."""
    ours, theirs = claim.topic - apart_from - ANY_USER, other.topic - apart_from - ANY_USER
    as_nouns = (ours & claim.subject & _ALSO_NOUNS) - theirs
    return _unmatched(ours, theirs | other.conditions, measured) | as_nouns


def _weight(names: Names, claim: Claim) -> float:
    minor = (names & vocabulary().roles) | (names & claim.verbs - claim.subject)
    return len(names - minor) + len(minor) * _VERB_OR_ROLE


def _contrast(one: Claim, other: Claim, only_ours: Names, only_theirs: Names) -> bool:
    if only_ours and only_theirs and (only_ours, only_theirs) == (one.subject, other.subject):
        return True
    roles = vocabulary().roles
    places = ((one.subject - roles, other.subject - roles), (one.qualifiers, other.qualifiers))
    if any(only_ours & ours and only_theirs & theirs for ours, theirs in places):
        return True
    # "Reset link" and "invite link" are different compounds on one word.
    return any(
        (a == c and b in only_ours and d in only_theirs)
        or (b == d and a in only_ours and c in only_theirs)
        for a, b in one.compounds
        for c, d in other.compounds
    )


def are_alike(one: str, other: str) -> bool:
    """Whether two meanings are related, or near synonyms.

    >>> are_alike("van", "truck"), are_alike("van", "bus")
    (True, False)
    """
    return are_related(one, other) or one in vocabulary().alike.get(other, ())


def are_related(one: str, other: str) -> bool:
    """Whether two meanings are the same, or one takes in the other.

    >>> are_related("mobile", "iOS"), are_related("Android", "iOS")
    (True, False)
    """
    broader = vocabulary().broader
    return one == other or one in broader.get(other, ()) or other in broader.get(one, ())


def _unmatched(names: Names, others: Names, measured: bool) -> Names:
    alike = vocabulary().measured_as if measured else {}
    matches = with_related(others) | {alike.get(name, name) for name in others}
    return frozenset(
        name
        for name in names
        if alike.get(name, name) not in matches
        and name not in matches
        and others.isdisjoint(vocabulary().broader.get(name, ()))
    )
