"""What a statement claims: who does what, under which conditions, and what it rules out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from withme_tui.core.conflicts.clauses import Word, clauses
from withme_tui.core.conflicts.measures import Measure
from withme_tui.core.conflicts.vocabulary import vocabulary

Names = frozenset[str]

# Longer text is a pasted block or a run-on, which no rule here reads reliably.
_LONGEST_STATEMENT = 600
REMEMBERED_STATEMENTS = 8192
_OLD_WAYS = frozenset({"manual", "by post"})
_HYPOTHETICAL = frozenset({"if", "when", "whenever", "unless"})


class Denial(NamedTuple):
    """Something ruled out. To assert it, a claim must name one meaning from each of `parts`."""

    parts: tuple[Names, ...]
    is_aside: bool
    """It describes its own clause ("sign in without a password") and not the whole product."""


@dataclass(frozen=True, slots=True)
class Claim:
    """One clause, as the rules see it. Meanings go by their names in the vocabulary."""

    typed: dict[str, str]
    marks: Names
    topic: Names
    """Everything named outside conditions, asserted or denied."""
    asserted: Names
    implied: Names
    """What is asserted, with the broader meanings that take it in."""
    lead: Names
    """The first thing named, which is mostly the subject."""
    compounds: frozenset[tuple[str, str]]
    qualifiers: Names
    """What follows a preposition, and so narrows the claim."""
    each: Names
    """What an amount is given for, as in "per file" and "each team"."""
    conditions: Names
    cases: Names
    actors: Names
    only: Names
    denials: tuple[Denial, ...]
    measures: tuple[Measure, ...]


@lru_cache(maxsize=REMEMBERED_STATEMENTS)
def claims(text: str) -> tuple[Claim, ...]:
    """The claims in a statement. A question makes none.

    >>> claim, = claims("Only managers can sign off refunds at weekends.")
    >>> set(claim.only), sorted(claim.topic), set(claim.cases)
    ({'manager'}, ['approve', 'manager', 'refund'], {'weekend'})
    """
    if len(text) > _LONGEST_STATEMENT or text.rstrip().endswith(("?", "？")):
        return ()
    found: list[Claim] = []
    for clause in clauses(text):
        found.append(_claim(clause, found[-1] if found else None))
    return tuple(claim for claim in found if not _is_about_another_time(claim))


def with_broader(names: Iterable[str]) -> Names:
    """Meanings together with those that take them in.

    >>> sorted(with_broader(["Android"]))
    ['Android', 'mobile']
    """
    broader = vocabulary().broader
    return frozenset(n for name in names for n in (name, *broader.get(name, ())))


def _is_about_another_time(claim: Claim) -> bool:
    """Whether a claim is about a later stage, or a habit such as "I sort them by hand"."""
    is_habit = "speaker" in claim.marks and claim.marks.isdisjoint({"will", "must", "can", "wish"})
    return "other_time" in claim.marks or (is_habit and not claim.asserted.isdisjoint(_OLD_WAYS))


def _claim(clause: list[Word], previous: Claim | None) -> Claim:
    amounts, thresholds = _amounts(clause)
    named = [word for word in clause if not word.mark]
    cases = _names(named) & vocabulary().cases
    main = [word for word in named if word.zone != "condition" and word.name not in cases]
    denials = tuple(_denials(clause))
    denied = {name for denial in denials for part in denial.parts for name in part}
    asserted = _names(word for word in main if word.negator is None or amounts) - denied
    actors = _actors(clause)
    if previous and not actors and clause[0].mark in ("can", "not", "must", "will"):
        actors = previous.actors
    return Claim(
        typed={word.name: word.typed for word in reversed(named)},
        marks=frozenset(word.mark for word in clause if word.zone != "condition"),
        topic=_names(main),
        asserted=asserted,
        implied=with_broader(asserted),
        lead=_lead(clause),
        compounds=_compounds(clause),
        qualifiers=_names(word for word in main if word.preposition not in ("", "of")),
        each=_names(b for a, b in pairwise(clause) if a.mark == "each") - {"user"},
        conditions=_conditions(named) | thresholds,
        cases=cases | thresholds,
        actors=actors,
        only=_only(clause),
        denials=denials,
        measures=amounts,
    )


def _names(words: Iterable[Word]) -> Names:
    return frozenset(word.name for word in words if not word.mark)


def _conditions(named: list[Word]) -> Names:
    return frozenset(
        word.name if word.negator is None else f"not {word.name}"
        for word in named
        if word.zone == "condition"
    )


def _lead(clause: list[Word]) -> Names:
    lead: set[str] = set()
    for word in clause:
        if not word.mark and word.zone != "condition" and word.name != "user":
            lead.add(word.name)
        elif lead and word.mark != "possessive":
            break
    return frozenset(lead)


def _compounds(clause: list[Word]) -> frozenset[tuple[str, str]]:
    words = (word for word in clause if word.mark != "possessive")
    return frozenset((a.name, b.name) for a, b in pairwise(words) if not a.mark and not b.mark)


def _amounts(clause: list[Word]) -> tuple[tuple[Measure, ...], Names]:
    """The amounts that a clause sets, and those that pick a case, as in "orders over $50"."""
    amounts: list[Measure] = []
    thresholds: set[str] = set()
    for position, word in enumerate(clause):
        if not (measure := word.measure):
            continue
        ruled_out = word.negator is not None and clause[word.negator].mark == "ruled_out"
        rejected = any(earlier.name == "reject" for earlier in clause[:position])
        if measure.bound == "at least" and (ruled_out or rejected):
            amounts.append(measure._replace(bound="at most"))
        elif _picks_a_case(clause, position):
            thresholds.add(f"{measure.bound} {measure.value}")
        elif not ruled_out:
            amounts.append(_with_stated_bound(measure, clause[:position]))
    return tuple(amounts), frozenset(thresholds)


def _with_stated_bound(measure: Measure, before: list[Word]) -> Measure:
    """Take up a bound that stands away from its number, as in "the maximum size is 5 MB"."""
    typed = {word.typed for word in before}
    if measure.bound == "exactly" and typed & {"max", "maximum", "limit", "cap", "budget"}:
        return measure._replace(bound="at most")
    if measure.bound == "exactly" and typed & {"min", "minimum"}:
        return measure._replace(bound="at least")
    return measure


def _picks_a_case(clause: list[Word], position: int) -> bool:
    before = [word for word in clause[:position] if word.mark != "filler"]
    if clause[position].zone == "condition" and any(w.typed in _HYPOTHETICAL for w in before):
        return True
    if len(before) < 2 or before[-1].typed not in ("over", "under") or before[-2].mark:
        return False
    is_first_phrase = all(not word.mark for word in before[:-1])
    return is_first_phrase and bool(_names(clause[position + 2 :]))


def _actors(clause: list[Word]) -> Names:
    """Who acts: the subject, or the role in "approved by a manager" and "visible to HR"."""
    roles = [
        word
        for word, following in pairwise([*clause, None])
        if word and word.name in vocabulary().roles and word.zone != "condition"
        if not following or following.mark != "possessive"
    ]
    subjects = _names(word for word in roles if word.zone == "subject" and not word.preposition)
    return subjects or _names(word for word in roles if word.preposition in ("by", "to"))


def _only(clause: list[Word]) -> Names:
    """What "only" and its kin apply to."""
    main = [word for word in clause if word.zone != "condition"]
    for position, word in enumerate(main):
        before, after = main[:position], main[position + 1 :]
        if word.mark == "alone":
            return _names(before) or _names(after)
        if word.mark == "except" and any(w.mark in ("nobody", "not", "no") for w in before):
            return _first_phrase(after)
        if word.mark in ("needs", "must") and (approver := _approver(main, position)):
            return approver
        if word.mark != "only":
            continue
        if not before or (before[-1].mark in ("filler", "colon") and _is_role(after)):
            return _first_phrase(after)
        if not before[-1].mark and (
            not after or after[0].mark == "comma" or _is_option(before[-1])
        ):
            return _first_phrase(before[::-1])
        if len(main) == len(clause):
            return _names(w for w in after if w.negator is None)
    return frozenset()


def _approver(words: list[Word], position: int) -> Names:
    """The role in "it takes a doctor to sign" and in "must be approved by a manager"."""
    after = words[position + 1 :]
    if words[position].typed == "it takes":
        return _first_phrase(after) & vocabulary().roles
    if "approve" not in _names(after):
        return frozenset()
    return _names(after) & vocabulary().roles or _actors(words)


def _is_role(words: list[Word]) -> bool:
    return bool(_first_phrase(words) & vocabulary().roles)


def _is_option(word: Word) -> bool:
    return word.name in vocabulary().options


def _first_phrase(words: list[Word]) -> Names:
    phrase: set[str] = set()
    for word in words:
        if phrase and word.name in vocabulary().actions and phrase & vocabulary().roles:
            break
        if not word.mark:
            phrase.add(word.name)
        elif phrase and word.mark not in ("and", "or", "possessive") and word.typed != "the":
            break
    return frozenset(phrase)


def _denials(clause: list[Word]) -> Iterable[Denial]:
    for position, negator in enumerate(clause):
        scope = [word for word in clause if word.negator == position]
        # "Never more than 5" is a limit, and "nobody except the owner" a permission.
        if negator.zone == "condition" or any(
            w.measure and w.measure.bound != "exactly" for w in scope
        ):
            continue
        if negator.mark != "without" and any(
            w.mark in ("except", "without") for w in clause[position:]
        ):
            continue
        before = clause[:position]
        follows_a_comma = bool(before) and before[-1].mark == "comma"
        is_aside = negator.mark == "without" or (follows_a_comma and negator.mark != "ruled_out")
        if negator.mark == "without" and any(w.mark in ("not", "nobody", "no") for w in before):
            continue
        if not is_aside and negator.mark in ("not", "no"):
            scope = _subject(before) + scope
        if parts := _parts(scope):
            yield Denial(parts, is_aside)


def _subject(before: list[Word]) -> list[Word]:
    """The words since the last comma or label."""
    breaks = [position for position, word in enumerate(before) if word.mark in ("comma", "colon")]
    return before[breaks[-1] :] if breaks else before


def _parts(scope: list[Word]) -> tuple[Names, ...]:
    parts: list[Names] = []
    is_alternative = False
    for word in scope:
        if word.mark in ("or", "comma"):
            is_alternative = bool(parts)
        elif not word.mark and word.zone != "condition":
            parts.append((parts.pop() if is_alternative else frozenset()) | {word.name})
            is_alternative = False
    return tuple(parts)
