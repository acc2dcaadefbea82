"""Conflicts with "only": another option, or another role, where just one was allowed."""

from withme_tui.core.conflicts.claims import Claim, with_broader
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.scopes import SPEAKER
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    USING,
    about_different_people,
    about_the_same,
    are_related,
    in_different_situations,
)
from withme_tui.core.conflicts.vocabulary import Choice, vocabulary

# Words that leave "only" speaking for the whole product, as in "all data is kept in Postgres".
_EVERYTHING = frozenset({"data", "keep", "pay", "price", "buy", "code", "host", "deploy"})
_INWARD = frozenset({"import", "upload", "collect"})
_OUTWARD = frozenset({"export", "download", "print", "generate"})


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
        named = (exclusive.asserted | allowed) & choice.options
        extra = [
            option
            for option in (other.asserted | other.cases) & choice.options
            if not any(are_related(option, kept) for kept in named)
        ]
        if extra and _same_use(exclusive, other, choice):
            first, second = _named(min(allowed), exclusive), _named(min(extra), other)
            return f"One says only {first}; the other adds {second}."
    return None


def something_more(exclusive: Claim, other: Claim) -> str | None:
    """One thing alone, and another in its place, where no table lists the two."""
    if not exclusive.only or exclusive.measures or _holds_elsewhere(exclusive, other):
        return None
    known = vocabulary()
    ours = exclusive.topic - other.implied - ANY_USER
    theirs = other.asserted - exclusive.implied - ANY_USER
    kept, added = ours - known.actions, theirs - known.actions
    shared = exclusive.topic - ours - known.roles
    if not (kept and added and shared and kept == ours <= exclusive.only):
        return None
    if theirs & known.actions or any(are_related(a, b) for a in kept for b in added):
        return None
    if kept <= exclusive.subject:
        is_parallel = added <= other.subject and ("also" in other.marks or "can" in other.marks)
    else:
        is_parallel = "also" in other.marks and not added & other.subject - other.actors
    if not is_parallel:
        return None
    first, second = exclusive.typed[min(kept)], other.typed[min(added)]
    return f'One says only "{first}"; the other adds "{second}".'


def another_role(exclusive: Claim, other: Claim) -> str | None:
    """An action reserved for one role, and someone else doing it."""
    roles = vocabulary().roles | {SPEAKER}
    allowed = exclusive.only & roles - ANY_USER or _unlisted_role(exclusive)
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


def _unlisted_role(exclusive: Claim) -> Names:
    """Whoever alone "can" do something is a role, whether or not a table lists it."""
    acts = "can" in exclusive.marks and "is" not in exclusive.marks
    who = exclusive.only & exclusive.subject - ANY_USER
    return who if acts and who.isdisjoint(vocabulary().actions) else frozenset()


def _named(option: str, claim: Claim) -> str:
    """A proper name as its makers spell it, and anything else in the person's words."""
    return f'"{claim.typed[option]}"' if option.islower() else option


def _holds_elsewhere(exclusive: Claim, other: Claim) -> bool:
    if exclusive.cases & exclusive.only:
        return False
    return not exclusive.cases <= other.cases or in_different_situations(exclusive, other)


def _same_use(exclusive: Claim, other: Claim, choice: Choice) -> bool:
    known = vocabulary()
    aside = choice.options | known.set_names | known.roles
    ours, theirs = exclusive.topic - aside, other.topic - aside
    if ours <= other.implied or (choice.product_wide and ours <= _EVERYTHING):
        return True
    if (ours & _INWARD and theirs & _OUTWARD) or (ours & _OUTWARD and theirs & _INWARD):
        return False
    # "Too" already says that the subject is the same.
    is_added = "also" in other.marks and (choice.product_wide or not exclusive.qualifiers - aside)
    if is_added and not (exclusive.subject - aside - theirs and other.subject - aside - ours):
        return True
    things = known.actions if (ours & theirs) - known.actions else frozenset()
    return about_the_same(exclusive, other, aside | things)


def _same_deed(exclusive: Claim, other: Claim, allowed: Names) -> bool:
    deed = (
        exclusive.topic
        - allowed
        - (exclusive.only & exclusive.subject)
        - ANY_USER
        - vocabulary().set_names
    )
    missing = deed - other.implied
    # "It is for staff only" reserves the use of the whole product.
    if not missing and "also" in other.marks and other.topic - deed - other.actors <= USING:
        return True
    if not deed & other.implied or missing & vocabulary().actions:
        return False
    if not missing and len(deed) > 1:
        return True
    if not deed & vocabulary().actions and "can" not in other.marks:
        return False
    people = allowed | (exclusive.only & exclusive.subject) | other.actors
    return about_the_same(exclusive, other, people) and len(missing) < len(deed) / 2
