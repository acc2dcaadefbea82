"""Conflicts of opposites: public and private, automatic and by hand."""

from withme_tui.core.conflicts.claims import Claim
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    about_different_people,
    about_the_same,
    in_different_situations,
)
from withme_tui.core.conflicts.vocabulary import Side, vocabulary


# Words that leave a claim about the product as a whole.
_THE_PRODUCT = frozenset({"code", "deploy", "host"})


def opposite_sides(one: Claim, other: Claim) -> str | None:
    """Two claims that take the two sides of a pair of opposites."""
    if reason := _optional_or_not(one, other) or _optional_or_not(other, one):
        return reason
    ours = _sides(one)
    theirs = _sides(other) if ours else {}
    for pair in sorted(ours.keys() & theirs.keys()):
        (side, our_name), (their_side, their_name) = ours[pair], theirs[pair]
        if side.is_first != their_side.is_first and _clash(one, other, side):
            return (
                f'They ask for opposites: "{one.typed[our_name]}" and "{other.typed[their_name]}".'
            )
    return None


def _optional_or_not(optional: Claim, required: Claim) -> str | None:
    if "optional" not in optional.asserted or "optional" in required.topic or required.denials:
        return None
    thing = optional.topic - ANY_USER - {"optional", "field", "collect"}
    if not thing or not thing <= required.asserted or not {"must", "needs"} & required.marks:
        return None
    if len(required.topic - thing - ANY_USER - vocabulary().roles - {"collect", "sign up"}) > 1:
        return None
    if required.conditions or required.cases or required.measures or "is" in required.marks:
        return None
    return f'One makes "{optional.typed[min(thing)]}" optional; the other requires it.'


def _sides(claim: Claim) -> dict[str, tuple[Side, str]]:
    """The side that a claim takes in each pair. A claim that names both sides takes neither."""
    taken: dict[str, tuple[Side, str]] = {}
    both = set()
    for name in sorted(claim.asserted & vocabulary().sides.keys()):
        for side in vocabulary().sides[name]:
            if taken.setdefault(side.pair, (side, name))[0] != side:
                both.add(side.pair)
    return {pair: found for pair, found in taken.items() if pair not in both}


def _clash(one: Claim, other: Claim, side: Side) -> bool:
    marks = one.marks | other.marks
    if "also" in marks or "soft" in marks or "can" in one.marks & other.marks:
        return False
    if one.cases != other.cases or in_different_situations(one, other):
        return False
    if about_different_people(one, other):
        return False
    aside = side.meanings | ANY_USER | vocabulary().set_names | vocabulary().roles
    ours, theirs = one.topic - aside, other.topic - aside
    if not ours and not theirs:
        return True
    if side.product_wide and (ours <= _THE_PRODUCT or theirs <= _THE_PRODUCT):
        return True
    is_about_people = not ours or not theirs
    return about_the_same(
        one, other, aside - (one.topic & other.topic) if is_about_people else aside
    )
