"""Who does a deed, where that is the speaker or a body such as "our team" and not a listed role."""

from itertools import pairwise, product

from withme_tui.core.conflicts.claims import Claim, with_related
from withme_tui.core.conflicts.scopes import SPEAKER
from withme_tui.core.conflicts.subjects import ANY_USER
from withme_tui.core.conflicts.vocabulary import vocabulary

_BETWEEN_DOER_AND_DEED = frozenset({"can", "must", "will", "also", "in"})
_OUR_SIDE = frozenset({"team", "staff"})


def done_by_another(barring: Claim, other: Claim) -> bool:
    """Whether the other claim gives a barred deed to someone else, though it may name the barred.

    >>> from withme_tui.core.conflicts.claims import claims
    >>> done_by_another(*claims("Guests can't edit it. We edit it for guests."))
    True
    """
    barred = barring.actors & barring.subject - ANY_USER
    if not barred or not barring.denials:
        return False
    ours, theirs = _neighbours(barring), _neighbours(other)
    # Whoever is shown a thing sees it.
    deeds = {deed for mark, deed in ours if mark == "not"} & barring.topic - {"see"}
    # "Guests aren't emailed" and "guests get no emails" are both at odds with "we email guests".
    leads = deeds | {"to"} if other.typed.get("to") == "to" else deeds
    if ("is", "not") in ours or not theirs.isdisjoint(product(leads, barred)):
        return False
    doers = frozenset(who for who, deed in theirs if deed in deeds)
    known = vocabulary()
    someone = (known.groups | known.roles | {SPEAKER}) - ANY_USER
    return bool(doers) and doers <= someone and barred.isdisjoint(with_related(doers))


def is_one_of_us(exclusive: Claim, other: Claim) -> bool:
    """Whether one claim says "only we", and the other calls the same people "our team"."""
    is_ours = SPEAKER in exclusive.only and exclusive.typed[SPEAKER] == "we"
    return is_ours and not other.subject.isdisjoint(_OUR_SIDE)


def _neighbours(claim: Claim) -> set[tuple[str, str]]:
    return set(pairwise(name for name in claim.wording if name not in _BETWEEN_DOER_AND_DEED))
