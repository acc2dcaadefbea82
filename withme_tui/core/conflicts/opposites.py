"""Conflicts of opposites: public and private, automatic and by hand."""

from withme_tui.core.conflicts.claims import Claim
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.reasons import Clash
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    about_different_people,
    about_the_same,
    both_brief,
    in_different_situations,
    stand_in_contrast,
)
from withme_tui.core.conflicts.vocabulary import Side, vocabulary

# Words that leave a claim about the product as a whole.
_THE_PRODUCT = frozenset(
    {"code", "deploy", "host", "publish", "sell", "buy", "membership", "sign up", "look", "design"}
    | {"tone", "copy", "word", "style", "project", "keep"}
)
_FILLING_IN = frozenset({"field", "collect", "sign up"})


def opposite_sides(one: Claim, other: Claim) -> Clash | None:
    """Two claims that take the two sides of a pair of opposites."""
    ours = _sides(one)
    theirs = _sides(other) if ours else {}
    for pair in sorted(ours.keys() & theirs.keys()):
        (side, our_name), (their_side, their_name) = ours[pair], theirs[pair]
        if side.is_first != their_side.is_first and _clash(one, other, side):
            return Clash("opposites", (one.typed[our_name], other.typed[their_name]))
    return None


def optional_or_not(optional: Claim, required: Claim) -> Clash | None:
    """Something optional, which the other claim says that people must give."""
    if "optional" not in optional.asserted:
        return None
    # "You can't submit it without an address".
    is_barred_without = {"not", "without"} <= required.marks
    if required.marks.isdisjoint({"must", "needs"}) and not is_barred_without:
        return None
    if required.denials or required.conditions or required.cases or required.measures:
        return None
    if about_different_people(optional, required):
        return None
    aside = _FILLING_IN | vocabulary().roles
    thing = optional.topic - aside - {"optional"}
    # "The phone number must be valid" is about one that was given.
    is_asked_for = thing == required.topic - aside and "is" not in required.marks
    if not thing or not (is_asked_for or (is_barred_without and thing <= required.topic)):
        return None
    return Clash("optional", (optional.phrase(thing),))


def _sides(claim: Claim) -> dict[str, tuple[Side, str]]:
    """The side that a claim takes in each pair. A claim that names both sides takes neither."""
    taken: dict[str, tuple[Side, str]] = {}
    both = set()
    for name in sorted(claim.asserted & vocabulary().sided):
        for side in vocabulary().sides[name]:
            if taken.setdefault(side.pair, (side, name))[0] != side:
                both.add(side.pair)
    return {pair: found for pair, found in taken.items() if pair not in both}


def _clash(one: Claim, other: Claim, side: Side) -> bool:
    # A default, an addition or two things that people "can" do leave room for both sides.
    if (one.marks | other.marks) & {"also", "soft"} or "can" in one.marks & other.marks:
        return False
    if one.cases != other.cases or in_different_situations(one, other):
        return False
    if about_different_people(one, other):
        return False
    roles = vocabulary().roles
    aside = roles.union(side.meanings, vocabulary().set_names)
    ours, theirs = one.topic - aside, other.topic - aside
    if side.product_wide and (ours <= _THE_PRODUCT or theirs <= _THE_PRODUCT):
        return True
    is_unattached = (one.subject & ours) | (other.subject & theirs) <= _THE_PRODUCT
    if side.product_wide and is_unattached and both_brief(one, other):
        return not stand_in_contrast(one, other, aside)
    if ours and theirs:
        return about_the_same(one, other, aside)
    # "Post anonymously" and "sign in before posting".
    if (ours and ours <= other.conditions) or (theirs and theirs <= one.conditions):
        return True
    if _speaks_for_every_part(one, ours, other) or _speaks_for_every_part(other, theirs, one):
        return True
    # With nothing else named, as in "donors stay anonymous", the people are the subject.
    people = (one.subject | other.subject) & roles - ANY_USER
    return people <= one.topic & other.topic if people else not ours and not theirs


def _speaks_for_every_part(claim: Claim, rest: Names, other: Claim) -> bool:
    """Whether a claim is as bare as "It is free", and the other has nothing to set it apart."""
    is_bare = not rest and claim.wording[:1] == ("is",) and not claim.conditions
    return is_bare and both_brief(claim, other) and not other.conditions | other.qualifiers
