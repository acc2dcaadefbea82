"""The same thing affirmed and denied."""

from itertools import pairwise

from withme_tui.core.conflicts.assertions import Assertion
from withme_tui.core.conflicts.exclusives import ANYONE, ONLY

_MOST_WORDS_MORE = 4
_MAY = ("can", "could", "may")
_SWEEPING = frozenset("all every always everyone everybody everything both".split())


def is_denied(denial: Assertion, other: Assertion) -> bool:
    """Whether the other affirms all that is denied. A narrower denial leaves it standing.

    "Never store passwords in plain text" agrees with "store passwords".
    """
    denied = {term.name for term in denial.terms if term.negated or denial.is_denial}
    # What anyone may do, those who are denied it may do too.
    covered = denial.subject if other.clause.actor in ANYONE and denial.is_active else frozenset()
    if not (
        denied and denied <= other.affirmed | covered and denial.names <= other.names | covered
    ):
        return False
    if covered == denial.names or other.is_denial:
        return False
    if len(other.names - denial.names) > _MOST_WORDS_MORE or _is_qualified(denial, other):
        return False
    if _leaves_a_choice(denial) and other.clause.modal in _MAY:
        return False
    if denial.is_active and other.is_active and not covered and not _is_one_actor(denial, other):
        return False
    return len(denial.names) > 1 or _rules_out_a_thing(denial, other)


def _is_qualified(denial: Assertion, other: Assertion) -> bool:
    words = denial.words - {"all"} if {"at", "all"} <= denial.words else denial.words
    return (
        denial.has_exception
        or not denial.conditions <= other.conditions | other.names
        or bool(denial.conditions and other.conditions - denial.conditions - denial.names)
        or bool((words & _SWEEPING) - other.words)
        or (denial.is_denial and bool(denial.amounts or words & {"without", "single", "until"}))
        or ONLY.fits(denial.sentence)
    )


def _leaves_a_choice(denial: Assertion) -> bool:
    """ "Guests need not sign in" agrees with "Guests can sign in"."""
    clause = denial.clause
    is_no_duty = clause.modal in ("need to", "have to") or clause.verb in ("need", "require")
    return is_no_duty or (clause.modal in _MAY and not denial.is_denial)


def _is_one_actor(denial: Assertion, other: Assertion) -> bool:
    """ "Customers don't publish it" agrees with "We publish it for customers"."""
    if denial.subject:
        return not denial.subject.isdisjoint(other.subject)
    # What "we" or "it" must not do, someone else may. What is not there, nobody can use.
    return not other.subject or denial.verb.isdisjoint(other.verb)


def _only_qualifies(name: str, assertion: Assertion) -> bool:
    text, terms = assertion.sentence.text, assertion.terms
    return any(b.name == name and text[a.end : b.start] == " of " for a, b in pairwise(terms))


def _rules_out_a_thing(denial: Assertion, other: Assertion) -> bool:
    """ "No refunds" does. "It must not be slow" and "It never fails" do not."""
    clause = denial.clause
    is_thing = not clause.negated or "no" in denial.words or (clause.verb != "be" and clause.object)
    # "No bees" is not about "a frame of bees".
    is_thing = is_thing and not _only_qualifies(denial.terms[0].name, other)
    is_same_deed = denial.verb == denial.names == other.names
    return denial.is_denial and (
        is_same_deed or (bool(is_thing) and not denial.terms[0].sets & {"day"})
    )
