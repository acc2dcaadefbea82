"""Conflicts of negation: one statement rules out what the other asks for.

A denial is contradicted only when the other claim asserts all of it. So "never store passwords in
plain text" has no quarrel with "store passwords", while "never store passwords" has.
"""

from withme_tui.core.conflicts.claims import Claim, with_broader, with_related
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.doers import done_by_another
from withme_tui.core.conflicts.reasons import Clash
from withme_tui.core.conflicts.scopes import Denial
from withme_tui.core.conflicts.subjects import (
    ANY_USER,
    OVERSEERS,
    about_different_people,
    about_the_same,
    both_brief,
    in_different_situations,
    stand_in_contrast,
)
from withme_tui.core.conflicts.vocabulary import vocabulary

# Verbs that add little to a denial: "never show ads" and "no ads" say the same.
_LIGHT_VERBS = frozenset({"send", "see", "create", "collect"})
# "Location data" is a location, and data that is used has been collected.
_IMPLICIT = frozenset({"data", "collect"})
_NARROWING = frozenset({"others", "own"})
# With this many parts asserted, one more may be worded differently.
_NEARLY_ALL = 3


def ruled_out(denying: Claim, asserting: Claim) -> Clash | None:
    """A denial that the other claim asserts."""
    for denial in denying.denials:
        if not _holds_there(denying, denial, asserting):
            continue
        if met := _asserted_parts(denying, denial, asserting):
            return _clash(denying, denial, met)
    return None


def _holds_there(denying: Claim, denial: Denial, asserting: Claim) -> bool:
    """Whether the denial covers the situation and the people that the other claim is about."""
    if "soft" in denying.marks or _only_waives(denying, asserting):
        return False
    # "Downtime" is a complaint, but "take it offline" is downtime on purpose.
    intended = asserting.implied - asserting.asserted
    if any(part <= vocabulary().mishaps - intended for part in denial.parts):
        return False
    # "Never after 9 pm" leaves the rest of the day.
    hours = {m.value for m in denying.measures if m.kind.endswith("clock")}
    if hours and {m.value for m in asserting.measures} <= hours:
        return False
    situation = asserting.conditions | asserting.cases | asserting.topic
    if not denying.conditions | denying.cases <= situation:
        return False
    if in_different_situations(denying, asserting) and (
        denying.conditions & asserting.conditions or not asserting.conditions
    ):
        return False
    if not denial.is_aside:
        return _binds(denying, asserting) and not done_by_another(denying, asserting)
    denied = frozenset[str]().union(*denial.parts)
    # Whoever approves is bound to be someone other than the one who goes without approval.
    if "approve" not in denied and about_different_people(denying, asserting):
        return False
    return not denying.topic - denied - ANY_USER or about_the_same(
        denying, asserting, denied | vocabulary().roles
    )


def _only_waives(denying: Claim, asserting: Claim) -> bool:
    """ "You don't have to" agrees with "you can" and with "it is optional"."""
    must = denying.typed.get("must", "must")
    if "optional" in asserting.asserted:
        return must != "must" or "needs" in denying.marks
    return must == "have to" and "can" in asserting.marks and not asserting.only


def _binds(denying: Claim, asserting: Claim) -> bool:
    roles = vocabulary().roles
    # "Only the author can edit" agrees with "other people cannot".
    reserved, barred = asserting.only & roles, denying.subject & roles
    if reserved and barred and reserved.isdisjoint(barred):
        return False
    if not denying.actors:
        return True
    # "Junior engineers" and "senior engineers".
    both = denying.actors & asserting.actors
    if both and both not in (denying.actors, asserting.actors):
        return False
    if asserting.actors - ANY_USER:
        # What "staff" may not do, those set over them often may.
        juniors = with_related(asserting.actors - OVERSEERS)
        return bool(denying.actors & (asserting.actors | juniors))
    return denying.actors <= ANY_USER | asserting.topic or "anyone" in asserting.marks


def _asserted_parts(denying: Claim, denial: Denial, asserting: Claim) -> list[str]:
    """The denied meanings that the other claim asserts; none unless it asserts all that matter."""
    actions = vocabulary().actions
    # "Never at night" names a case without asking for it.
    denied = {name for own in asserting.denials for part in own.parts for name in part}
    implied = asserting.implied if both_brief(denying, asserting) else asserting.asserted
    if len(denial.parts) > 1 or asserting.is_brief:
        implied |= with_broader(asserting.asserted)
    stated = implied | (asserting.cases - denied)
    if denying.actors:
        # To "read posts" is not to post.
        stated -= {noun for verb, noun in asserting.compounds if verb == "see"} & actions
    # "When someone deletes it" does not ask for deleting.
    supposed = frozenset() if denial.is_aside else actions & denying.verbs - denying.qualifiers
    available = stated | (asserting.conditions - supposed)
    parts = [part for part in denial.parts if not part <= denying.actors | ANY_USER]
    met = [min(part & available) for part in parts if part & available]
    if not met or (stated.isdisjoint(met) and not denial.is_aside):
        return []
    unsaid = _may_go_unsaid(denying, denial, asserting, frozenset(met))
    missed = [part for part in parts if not part & available and not part <= unsaid]
    if _changes_places(denying, asserting, met):
        return []
    is_reworded = len(missed) == 1 and _is_reworded(denying, asserting, met, missed[0])
    return met if not missed or is_reworded else []


def _is_reworded(denying: Claim, asserting: Claim, met: list[str], lacking: Names) -> bool:
    """Whether the one part that the other claim lacks is only put differently there."""
    known = vocabulary()
    things = set(met) - denying.verbs - known.roles
    own = asserting.asserted - with_related(denying.topic) - known.roles
    # With no words of its own, the other claim is the general rule and the denial its exception.
    if not things or not own or lacking & (_NARROWING | denying.qualifiers | known.roles):
        return False
    if stand_in_contrast(denying, asserting, frozenset()):
        return False
    is_brief = both_brief(denying, asserting)
    evidence = len(met) + bool(denying.actors and is_brief)
    if not lacking <= denying.verbs:
        return evidence >= _NEARLY_ALL
    if "is" in asserting.marks and not own & asserting.verbs:
        return False
    is_another_deed = lacking & known.actions and (asserting.verbs & known.actions).difference(met)
    return not is_another_deed and evidence + is_brief >= _NEARLY_ALL


def _changes_places(denying: Claim, asserting: Claim, met: list[str]) -> bool:
    """Whether the words are the same and their jobs differ."""
    # "Never approve a contract" and "300 approved contracts".
    deeds = denying.verbs.intersection(met)
    is_slight = len(met) < _NEARLY_ALL and not both_brief(denying, asserting)
    if deeds and is_slight and deeds.isdisjoint(with_broader(asserting.verbs)):
        return True
    # "Never file anything" and "a PDF", which is a file but not filing.
    is_only_a_deed = deeds == set(met) and "is" not in denying.marks
    if is_only_a_deed and deeds.isdisjoint(asserting.topic | with_related(asserting.verbs)):
        return True
    # "Never tell staff" and "staff can tell".
    acted_on = vocabulary().roles.intersection(met) - denying.actors - denying.subject
    wording = asserting.wording
    return any(
        who in acted_on and mark == "can" and verb in denying.verbs
        for who, mark, verb in zip(wording, wording[1:], wording[2:], strict=False)
    )


def _may_go_unsaid(denying: Claim, denial: Denial, asserting: Claim, met: Names) -> Names:
    known = vocabulary()
    unsaid = known.packaging
    is_clear = len(met) > 1 or both_brief(denying, asserting)
    if is_clear and not asserting.topic & known.roles - ANY_USER:
        unsaid |= known.roles
    if not denying.actors and asserting.asserted & known.actions <= met:
        unsaid |= _LIGHT_VERBS
    # "Anyone's" excludes nobody, and to "appear in the log" is to be logged.
    if not denying.actors and denying.typed.get("others") == "anyones":
        unsaid |= {"others"}
    if not denying.actors and met & denying.qualifiers & known.actions:
        unsaid |= {"see"}
    if len(met) > 1 and not asserting.actors and asserting.subject <= met | {"automatic"}:
        unsaid |= denial.agent
    if len(met) > 1 and "page" in asserting.topic:
        unsaid |= {"web"}
    if len(met) > 1 or met - known.actions:
        unsaid |= (_IMPLICIT | {"own"}) if "can" in denying.marks & asserting.marks else _IMPLICIT
    return unsaid


def _clash(denying: Claim, denial: Denial, met: list[str]) -> Clash:
    if denying.verbs.intersection(met) and denying.actors - ANY_USER and not denial.is_aside:
        return Clash("forbidden")
    things = frozenset(met) - denying.verbs - vocabulary().roles - denial.agent
    is_whole = denying.verbs.intersection(met) <= _LIGHT_VERBS | {"keep"}
    return Clash("denial", (denying.phrase(things),) if is_whole else ())
