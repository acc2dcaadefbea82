"""Conflicts with "only": another option, or another role, where just one was allowed."""

from withme_tui.core.conflicts.claims import Claim, with_related
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.doers import is_one_of_us
from withme_tui.core.conflicts.reasons import Clash
from withme_tui.core.conflicts.scopes import SPEAKER
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    USING,
    about_different_people,
    about_the_same,
    are_alike,
    are_related,
    both_brief,
    in_different_situations,
    stand_in_contrast,
)
from withme_tui.core.conflicts.vocabulary import Choice, vocabulary
from withme_tui.core.language.inflect import singular

# Words that leave "only" speaking for the whole product, as in "all data is kept in Postgres".
_EVERYTHING = frozenset({"data", "keep", "pay", "price", "buy", "code", "host", "deploy"})
_PEOPLE_ENDINGS = ("er", "or", "ist", "ant", "ent", "ee", "ian", "men")
_SWEEPING = frozenset({"anyone", "each", "also"})
_INWARD = frozenset({"import", "upload", "collect"})
_OUTWARD = frozenset({"export", "download", "print", "generate"})


def another_option(exclusive: Claim, other: Claim) -> Clash | None:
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
            for option in (other.asserted if other.denials else other.asserted | other.cases)
            if option in choice.options
            if not any(are_related(option, kept) for kept in named)
        ]
        if extra and _same_use(exclusive, other, choice):
            return Clash("only", (exclusive.typed[min(allowed)], other.typed[min(extra)]))
    return None


def something_more(exclusive: Claim, other: Claim) -> Clash | None:
    """One thing alone, and another in its place, where no table lists the two."""
    if not exclusive.only or exclusive.measures or _holds_elsewhere(exclusive, other):
        return None
    known = vocabulary()
    # In "we only serve customers in Texas", the limit may lie in what follows.
    reaches_on = both_brief(exclusive, other) and exclusive.only.isdisjoint(exclusive.subject)
    named = exclusive.only | exclusive.qualifiers if reaches_on else exclusive.only
    kept = named - exclusive.verbs - known.actions - known.roles - other.implied
    added = other.asserted - exclusive.implied - other.verbs - known.actions - known.roles
    rest = exclusive.topic - kept - ANY_USER
    if not kept or not added or any(are_alike(a, b) for a in kept for b in added):
        return None
    if rest.isdisjoint(other.implied) or rest - other.implied - exclusive.verbs:
        return None
    if kept <= exclusive.subject:
        is_parallel = added <= other.subject and bool(other.marks & {"also", "can"})
    else:
        is_parallel = "also" in other.marks
    return Clash("only", (exclusive.phrase(kept), other.phrase(added))) if is_parallel else None


def another_role(exclusive: Claim, other: Claim) -> Clash | None:
    """An action reserved for one role, and someone else doing it."""
    if not exclusive.only:
        return None
    roles = vocabulary().roles | {SPEAKER}
    allowed = exclusive.only & roles - ANY_USER or _unlisted_role(exclusive)
    if not allowed or _holds_elsewhere(exclusive, other) or is_one_of_us(exclusive, other):
        return None
    actors = other.actors or _unlisted_actor(other) - exclusive.topic
    others = actors - allowed - exclusive.actors
    # "Only the head baker" against "every baker".
    holders = exclusive.only & exclusive.subject
    is_widened = other.wording[:1] == ("each",) and other.subject and other.subject < holders
    is_open = "anyone" in other.marks and not other.actors - ANY_USER
    if not (is_open or is_widened) and (not others - ANY_USER or with_related(actors) & allowed):
        return None
    if not _same_deed(exclusive, other, allowed):
        return None
    who = other.typed["anyone"] if is_open else other.phrase(others - ANY_USER or other.subject)
    return Clash("reserved", (exclusive.phrase(holders if is_widened else allowed), who))


def _unlisted_role(exclusive: Claim) -> Names:
    """Whoever alone "can" do something is a role, whether or not a table lists it."""
    acts = "can" in exclusive.marks and "is" not in exclusive.marks
    who = exclusive.only & exclusive.subject - ANY_USER
    return who if acts and who.isdisjoint(vocabulary().actions) else frozenset()


def _unlisted_actor(claim: Claim) -> Names:
    """Whoever "can" do something, when the word ends as words for people do."""
    acts = "can" in claim.marks and "is" not in claim.marks
    named = claim.subject if acts else ()
    return frozenset(n for n in named if singular(claim.typed[n]).endswith(_PEOPLE_ENDINGS))


def _holds_elsewhere(exclusive: Claim, other: Claim) -> bool:
    if exclusive.cases & exclusive.only:
        return False
    if "soft" in exclusive.marks and (other.cases or other.conditions):
        return True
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
    # Two members of one set are a strong sign, so little else need be shared.
    is_linked = choice.product_wide or ours & other.implied - _EVERYTHING - {"file"}
    if (is_linked or not ours & exclusive.qualifiers) and both_brief(exclusive, other):
        return not stand_in_contrast(exclusive, other, aside | exclusive.verbs | other.verbs)
    things = known.actions if (ours & theirs) - known.actions else frozenset()
    return about_the_same(exclusive, other, aside | things)


def _same_deed(exclusive: Claim, other: Claim, allowed: Names) -> bool:
    known = vocabulary()
    holders = allowed | (exclusive.only & exclusive.subject)
    deed = exclusive.topic - holders - ANY_USER - known.set_names
    missing = deed - other.implied
    # "It is for staff only" reserves the use of the whole product.
    if not missing and "also" in other.marks and other.topic - deed - other.actors <= USING:
        return True
    if missing == deed or _is_another_deed(exclusive, other, missing):
        return False
    if not missing and len(deed) > 1:
        return True
    if not deed & known.actions and "can" not in other.marks:
        return False
    aside = holders | other.actors | (missing & exclusive.verbs)
    return about_the_same(exclusive, other, aside) and len(missing) <= len(deed) / 2


def _is_another_deed(exclusive: Claim, other: Claim, missing: Names) -> bool:
    """A verb that no table knows may be the same deed in other words; two listed verbs are not."""
    known = vocabulary()
    if missing & known.actions and other.verbs <= exclusive.topic:
        return True
    # "Can bank the cash" and "can count the cash", where the second verb went for filler.
    if missing & exclusive.verbs and not other.verbs and other.marks.isdisjoint(_SWEEPING):
        return True
    listed = other.verbs & known.verbs
    theirs = {verb for verb in listed if not exclusive.topic & with_related(frozenset({verb}))}
    # Looking is seldom what is reserved, and a second "only" reserves something else.
    only_looks = "see" in theirs and exclusive.verbs - other.implied
    return bool(theirs and (missing & known.verbs or other.only or only_looks))
