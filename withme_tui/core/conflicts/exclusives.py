"""An "only", and something that it shuts out."""

from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.conflicts.assertions import Assertion, assertions, names_in
from withme_tui.core.conflicts.rivals import ADDS, rival_pairs
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence

ONLY = Pattern(
    "!<not only !>if|when|once|after",
    "exclusively|solely|alone|nothing-but|nobody-but|nobody-else|nothing-else|no-other",
    "だけ|のみ|しか",
)
_ONLY_THESE_PEOPLE = Pattern(
    "^ only|just|nobody-but|nobody-except|nobody-other-than {who: _ ..5} can|may|should|is|are",
    "^ {who: _ ..} alone can|may|should|will",
    "^ {who: _ ..} is|are the only",
    "(by|for) {who: _ ..} only|alone $",
    "only (by|for) {who: _ ..} $",
    "only {who: _ ..} can do $",
    "restricted|limited|reserved to|for {who: @person} $",
)
_ONLY_THE_SUBJECT = Pattern(
    "^ only the? {who: @person|@plural} @verb", "^ {who: _ ...5} だけが|のみが"
)
_NO_ONE_IN_PARTICULAR = frozenset("it we they you i there that this our us my".split())
ANYONE = frozenset("anyone anybody everyone everybody".split())
# "Windows only" speaks for the whole product, while "CSV only" speaks for one job.
_PRODUCT_WIDE = frozenset("platform code database interface browser payment".split())
_NEAR = 24
_MOST_WORDS_MORE = 3


class _Reserved(NamedTuple):
    """A deed that is kept for some people."""

    who: str
    people: frozenset[str]
    deed: frozenset[str]


def shut_out(only: Sentence, other: Assertion) -> tuple[str, str] | None:
    """What an "only" names, and what the other assertion puts in its place."""
    if other.is_denial or not assertions(only):
        return None
    if (reserved := _reserved(only)) and _does(other, reserved):
        return reserved.who, other.clause.actor
    for assertion in assertions(only):
        if assertion.conditions <= other.conditions and (words := _another(assertion, other)):
            return words
    return None


def _another(only: Assertion, other: Assertion) -> tuple[str, str] | None:
    """ "It only runs on Windows" against "It runs on Macs too"."""
    for ours, theirs in rival_pairs(only, other):
        marks = ONLY.find(only.sentence)
        is_named = any(max(ours.start - m.end, m.start - ours.end) <= _NEAR for m in marks)
        job = only.names - {t.name for t in only.terms if t.sets & ours.sets} - ours.sets
        # A tool for "TypeScript only" may well be written in Rust.
        is_added = ADDS.fits(other.sentence) or other.names == {theirs.name}
        is_same_job = job <= other.names if job else is_added and bool(ours.sets & _PRODUCT_WIDE)
        if is_named and is_same_job and not only.has_exception:
            return only.typed(ours), other.typed(theirs)
    return None


@lru_cache(maxsize=256)
def _reserved(sentence: Sentence) -> _Reserved | None:
    match = _ONLY_THESE_PEOPLE.first(sentence) or _ONLY_THE_SUBJECT.first(sentence)
    if match is None or any(c.link in ("unless", "but") for c in sentence.clauses[2:]):
        return None
    start, end = match.named["who"]
    who = [token for token in sentence.tokens if start <= token.start < end]
    deed = {
        term.name
        for assertion in assertions(sentence)
        if assertion.clause.start <= end
        for term in assertion.terms
        if not start <= term.start < end
    }
    # Who "we" are is anyone's guess.
    is_vague = any(token.word in ("we", "our", "us") for token in who)
    return None if is_vague or not deed else _Reserved(match["who"], names_in(who), frozenset(deed))


def _does(other: Assertion, reserved: _Reserved) -> bool:
    actor = set(other.clause.actor.split())
    is_named = bool(other.subject) and not actor & _NO_ONE_IN_PARTICULAR and other.is_active
    is_theirs = bool(reserved.people) and (
        reserved.people <= other.names or (bool(other.subject) and other.subject <= reserved.people)
    )
    deed = other.affirmed - other.subject
    return (
        (is_named or bool(actor & ANYONE))
        and (not is_theirs or "any" in other.words)
        and reserved.deed <= deed
        and not reserved.deed.isdisjoint(other.verb)
        and len(deed - reserved.deed) <= _MOST_WORDS_MORE
    )
