"""Finding in a clause who acts, what "only" applies to, and what "not" applies to."""

from collections.abc import Iterator
from typing import NamedTuple

from withme_tui.core.conflicts.clauses import Names, Word, names_in
from withme_tui.core.conflicts.vocabulary import vocabulary

SPEAKER = "speaker"
_UNNAMED = frozenset({"who", "what", "which", "her", "him"})
_APPROVING = frozenset({"approve", "sign", "signature", "countersign", "permission"})
_DENYING = ("nobody", "not", "no")


class Denial(NamedTuple):
    """Something ruled out. To assert it, a claim must name one meaning from each of `parts`."""

    parts: tuple[Names, ...]
    agent: Names
    """The part of the product that must not do it, which the other claim may leave unnamed."""
    is_aside: bool
    """It describes its own clause ("sign in without a password") and not the whole product."""


def actors_in(clause: list[Word]) -> Names:
    """Who acts: the subject, or the role in "approved by a manager" and "visible to HR"."""
    roles = [
        word
        for position, word in enumerate(clause)
        if word.name in vocabulary().roles and word.zone != "condition"
        if not _describes_a_thing(word, clause[position + 1 :])
    ]
    subjects = [word for word in roles if word.zone == "subject" and word.preposition in ("", "of")]
    return names_in(subjects or (word for word in roles if word.preposition in ("by", "to")))


def exclusive_in(clause: list[Word]) -> Names:
    """What "only" and its kin apply to."""
    main = [word for word in clause if word.zone != "condition"]
    for position, word in enumerate(main):
        before, after = main[:position], main[position + 1 :]
        # "Nobody else must find out" is about what follows, and restricts nothing before it.
        if word.mark == "alone" and after and after[0].mark == "must":
            break
        if word.mark == "alone":
            return names_in(before) or names_in(after)
        if word.mark == "except" and any(earlier.mark in _DENYING for earlier in before):
            return _first_phrase(after)
        if word.mark in ("needs", "must") and (approver := _approver(word, after, main)):
            return approver
        if word.mark == "only":
            # In "only send it when it fails", the condition is what is exclusive.
            rest = [w for w in after if w.negator is None] if len(main) == len(clause) else []
            return _beside_only(before, after) or names_in(rest)
    return frozenset()


def denials_in(clause: list[Word]) -> Iterator[Denial]:
    """What a clause rules out."""
    for position, negator in enumerate(clause):
        scope = [word for word in clause if word.negator == position]
        if not scope or negator.zone == "condition":
            continue
        if _is_unfinished(scope) or _is_narrowed(clause[position + 1 + len(scope) :], scope):
            continue
        # "Never the child" answers a question, which holds the rest of the denial.
        if position == 0 and negator.typed in ("not", "never") and scope[0].typed == "the":
            continue
        # "Too long" sets a limit when it comes with an amount, and is otherwise a description.
        if negator.typed.startswith("too ") and not any(word.measure for word in scope):
            continue
        # "Never more than 5" is a limit, and "nobody except the owner" a permission.
        is_limit = any(word.measure and word.measure.bound != "exactly" for word in scope)
        if is_limit or any(word.mark in ("except", "alone") for word in clause[position:]):
            continue
        # "By link, no password" describes the link; "no badges, no points" is just a list.
        opens_with_denial = clause[0].mark in _DENYING
        follows_a_comma = (
            not opens_with_denial and position and clause[position - 1].mark == "comma"
        )
        is_aside = negator.mark == "without" or bool(
            follows_a_comma and negator.mark != "ruled_out"
        )
        has_subject = not is_aside and negator.mark in ("not", "no")
        subject = _since_last_break(clause[:position]) if has_subject else []
        # "They are not restaurants" denies something of a subject that the clause does not name.
        is_described = position > 0 and clause[position - 1].mark == "is" and negator.mark == "not"
        if is_described and not names_in(subject) and not _has_listed_meaning(scope):
            continue
        is_active = all(word.mark != "is" for word in subject + scope) and len(names_in(scope)) > 1
        agent = names_in(subject) - vocabulary().roles if is_active else frozenset()
        for branch in _branches(scope):
            if parts := _parts(subject + branch):
                yield Denial(parts, agent, is_aside)


def _is_narrowed(after: list[Word], scope: list[Word]) -> bool:
    """Whether a second negative narrows the first: "never show files that are not shared"."""
    return bool(after) and after[0].mark == "not" and scope[-1].mark not in ("and", "or", "comma")


def _is_unfinished(scope: list[Word]) -> bool:
    """Whether what is denied goes unnamed, as in "never go over it" and "never show who has it"."""
    if not names_in(scope):
        return any(word.mark in ("in", "to") for word in scope)
    return any(word.typed in _UNNAMED for word in scope[:2]) and len(names_in(scope)) < 3


def _has_listed_meaning(words: list[Word]) -> bool:
    return any(vocabulary().lists(word.typed) for word in words if not word.mark)


def _describes_a_thing(role: Word, after: list[Word]) -> bool:
    """Whether a role is a modifier, as in "the patient's name" and "patient data is"."""
    if not after or after[0].mark:
        return bool(after) and after[0].mark == "possessive"
    is_singular = not role.typed.endswith(("s", "people", "staff", "children"))
    has_verb_later = any(word.mark in ("can", "must", "will", "is") for word in after[:3])
    return is_singular and has_verb_later and after[0].name not in vocabulary().roles


def _beside_only(before: list[Word], after: list[Word]) -> Names:
    """The phrase that "only" plainly belongs to: "only admins", "Windows only"."""
    known = vocabulary()
    if after and after[0].mark == SPEAKER:
        return frozenset({SPEAKER})
    while before and not after and before[-1].mark == "filler":
        before = before[:-1]
    following = _first_phrase(after)
    if not before or (before[-1].mark and following & known.roles):
        return following
    ends_phrase = not names_in(after[:1]) and (not after or after[0].mark in ("comma", "filler"))
    is_option = before[-1].name in known.options
    if before[-1].mark == "" and (
        is_option or (ends_phrase and before[-1].zone != "subject") or not after
    ):
        return _first_phrase(before[::-1])
    return frozenset()


def _approver(modal: Word, after: list[Word], clause: list[Word]) -> Names:
    """The role in "it takes a doctor to sign" and in "must be approved by a manager"."""
    if modal.typed == "it takes":
        return _first_phrase(after) & vocabulary().roles
    if names_in(after).isdisjoint(_APPROVING):
        return frozenset()
    return names_in(after) & vocabulary().roles or actors_in(clause)


def _first_phrase(words: list[Word]) -> Names:
    phrase: set[str] = set()
    for word in words:
        if word.name in vocabulary().actions and phrase & vocabulary().roles:
            break
        if not word.mark:
            phrase.add(word.name)
        elif phrase and word.mark not in ("and", "or", "possessive") and word.typed != "the":
            break
    return frozenset(phrase)


def _since_last_break(words: list[Word]) -> list[Word]:
    breaks = [position for position, word in enumerate(words) if word.mark in ("comma", "colon")]
    return words[breaks[-1] :] if breaks else words


def _branches(scope: list[Word]) -> Iterator[list[Word]]:
    """Cut "store cards or share names" in two, but not "store or share names"."""
    actions = vocabulary().actions
    start = 0
    for position, word in enumerate(scope[1:-1], 1):
        before, after = scope[position - 1], scope[position + 1]
        if word.mark == "or" and after.name in actions and before.name not in actions:
            yield scope[start:position]
            start = position + 1
    yield scope[start:]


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
