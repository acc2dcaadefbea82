"""Conflicts of negation: one statement rules out what the other asks for."""

from withme_tui.core.conflicts.claims import Claim, with_broader
from withme_tui.core.conflicts.subjects import ANY_USER, about_different_people, about_the_same
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.scopes import Denial
from withme_tui.core.conflicts.vocabulary import vocabulary

# Verbs that add little to a denial: "never show ads" and "no ads" say the same.
_LIGHT_VERBS = frozenset({"send", "see", "create", "collect"})
# "Location data" is a location, and data that is used has been collected.
_IMPLICIT = frozenset({"data", "collect"})
# A denial with this many parts may have one that the other statement words differently.
_LONG_DENIAL = 4


def ruled_out(denying: Claim, asserting: Claim) -> str | None:
    """A denial whose every part the other claim asserts."""
    for denial in denying.denials:
        if not _applies(denying, asserting, denial):
            continue
        if met := _asserted_parts(denying, denial, asserting):
            things = [name for name in met if name not in vocabulary().actions] or met
            what = " ".join(denying.typed[name] for name in things)
            if denying.actors and "can" in denying.marks | asserting.marks:
                verb = next((name for name in met if name in vocabulary().actions), None)
                if verb:
                    return f'One allows what the other forbids: "{denying.typed[verb]}".'
            return f'One rules out "{what}"; the other calls for it.'
    return None


def _applies(denying: Claim, asserting: Claim, denial: Denial) -> bool:
    if any(part <= vocabulary().mishaps for part in denial.parts):
        return False
    # "Only the author can edit" agrees with "others cannot".
    reserved = asserting.only & vocabulary().roles
    if reserved and denying.subject & vocabulary().roles and reserved.isdisjoint(denying.subject):
        return False
    situation = asserting.conditions | asserting.cases | asserting.topic
    if not denying.conditions | denying.cases <= situation or "soft" in denying.marks:
        return False
    if denial.is_aside:
        denied = frozenset[str]().union(*denial.parts)
        context = denying.topic - denied - ANY_USER
        if "approve" not in denied and about_different_people(denying, asserting):
            return False
        if context and not about_the_same(denying, asserting, denied):
            return False
    if not denying.actors or denial.is_aside:
        return True
    if not asserting.actors - ANY_USER:
        return (
            denying.actors <= ANY_USER or "anyone" in asserting.marks or "can" not in denying.marks
        )
    return bool(denying.actors & with_broader(asserting.actors))


def _asserted_parts(denying: Claim, denial: Denial, asserting: Claim) -> list[str]:
    """The denied meanings that the other claim asserts; none unless it asserts all that matter."""
    met: list[str] = []
    missed: list[Names] = []
    for part in denial.parts:
        if part <= denying.actors | ANY_USER and len(denial.parts) > 1:
            continue
        if found := part & (asserting.implied | asserting.cases | asserting.conditions):
            met.append(min(found))
        else:
            missed.append(part)
    roles, actions = vocabulary().roles, vocabulary().actions
    if not asserting.topic & roles - ANY_USER:
        missed = [part for part in missed if not part <= roles]
    if not asserting.actors and asserting.subject <= set(met) and len(met) > 1:
        missed = [part for part in missed if not part <= denial.agent]
    missed = [part for part in missed if not part <= vocabulary().packaging]
    if len(met) > 1 or set(met) - actions:
        implicit = _IMPLICIT | {"own"} if "can" in denying.marks else _IMPLICIT
        missed = [part for part in missed if not part <= implicit]
    if met and not asserting.asserted & actions - set(met):
        missed = [part for part in missed if not part <= _LIGHT_VERBS]
    if len(missed) == 1 and len(met) + 1 >= _LONG_DENIAL:
        essential = denying.qualifiers | actions | roles | {"others"}
        missed = [part for part in missed if part & essential]
    only_supposed = not denial.is_aside and asserting.implied.isdisjoint(met)
    return [] if missed or only_supposed or set(met) <= ANY_USER else met
