"""Conflicts with "only": another option, or another role, where just one was allowed."""

from withme_tui.core.conflicts.claims import Claim, Names, with_broader
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    about_different_people,
    about_the_same,
    are_related,
    in_different_situations,
)
from withme_tui.core.conflicts.vocabulary import Choice, vocabulary

_EVERYTHING = frozenset({"data", "keep"})


def another_option(exclusive: Claim, other: Claim) -> str | None:
    """ "Only" one member of a set, and another member of it."""
    if not exclusive.only or _holds_elsewhere(exclusive, other):
        return None
    if about_different_people(exclusive, other):
        return None
    for choice in vocabulary().choices:
        allowed = exclusive.only & choice.options
        if not allowed:
            continue
        named = exclusive.asserted & choice.options
        extra = [
            option
            for option in other.asserted & choice.options
            if not any(are_related(option, kept) for kept in named)
        ]
        if extra and _same_use(exclusive, other, choice):
            return f"One says only {min(allowed)}; the other adds {min(extra)}."
    return None


def another_role(exclusive: Claim, other: Claim) -> str | None:
    """An action reserved for one role, and someone else doing it."""
    roles = vocabulary().roles
    allowed = exclusive.only & roles - ANY_USER
    if not allowed or _holds_elsewhere(exclusive, other):
        return None
    others = other.actors - allowed
    is_open = "anyone" in other.marks and not other.actors - ANY_USER
    if not is_open and (not others - ANY_USER or with_broader(other.actors) & allowed):
        return None
    if not _same_deed(exclusive, other, allowed):
        return None
    who = "anyone" if is_open else other.typed[min(others - ANY_USER)]
    return (
        f'One reserves this for "{exclusive.typed[min(allowed)]}"; the other gives it to "{who}".'
    )


def _holds_elsewhere(exclusive: Claim, other: Claim) -> bool:
    return not exclusive.cases <= other.cases or in_different_situations(exclusive, other)


def _same_use(exclusive: Claim, other: Claim, choice: Choice) -> bool:
    aside = choice.options | vocabulary().set_names
    use = exclusive.topic - aside - ANY_USER
    if not use or (choice.product_wide and use <= _EVERYTHING):
        return True
    return about_the_same(exclusive, other, aside)


def _same_deed(exclusive: Claim, other: Claim, allowed: Names) -> bool:
    deed = exclusive.topic - allowed - ANY_USER - vocabulary().set_names
    missing = deed - other.implied
    if not deed & other.implied or missing & vocabulary().actions:
        return False
    if not deed & vocabulary().actions and "can" not in other.marks:
        return False
    if not missing and len(deed) > 1:
        return True
    return about_the_same(exclusive, other, allowed | other.actors) and len(missing) < len(deed) / 2
