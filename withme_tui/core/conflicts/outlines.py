"""A whole sentence, seen roughly: enough to say that two are worth a second look."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from withme_tui.core.conflicts.assertions import Assertion, assertions, names_in, terms_in
from withme_tui.core.conflicts.exclusives import ONLY
from withme_tui.core.conflicts.opposites import sides_taken
from withme_tui.core.conflicts.terms import Term
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Quantity, Sentence
from withme_tui.core.language.verbs import DETERMINERS, PREPOSITIONS

_SWEEPING = Pattern(
    "!<at +all|always|everyone|everybody|everything",
    "+every !>#|day|night|morning|week|month|quarter|year|hour|minute|few|time",
    "すべて|全て|全員|必ず|常に|誰でも|いつでも",
)
_UNQUALIFIED = Pattern("+any|anyone|anybody|whole|entire|strictly|forever|straight-away")
_COUNT = Pattern(
    "^ (there is|there are|it is|we have got?|i have got?)? about|around|roughly? @count",
    "about|around|roughly @count @plural",
)
_A_SHARE = Pattern("@count of the|them|us|those|these|our|my")
_PERSON = Pattern("@person")
_EVERYONE = frozenset("all every any".split())
_MOST_A_PERIOD = 3


@dataclass(frozen=True)
class Outline:
    """What a sentence names, and how firmly it speaks."""

    sentence: Sentence
    assertions: tuple[Assertion, ...]

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(t for c in self.sentence.clauses for t in terms_in(c, self.sentence))

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(term.name for term in self.terms)

    @cached_property
    def keys(self) -> frozenset[str]:
        """What it has to share with another sentence to be compared with it."""
        return self.names | {f"set {name}" for name in self.sets}

    @cached_property
    def sets(self) -> frozenset[str]:
        return frozenset(name for term in self.terms for name in term.sets)

    @cached_property
    def denied(self) -> frozenset[str]:
        """What its main clauses deny."""
        return frozenset(
            term.name
            for assertion in self.assertions
            for term in assertion.terms
            if term.negated or (assertion.is_denial and not assertion.clause.negated)
        )

    @cached_property
    def affirmed(self) -> frozenset[str]:
        return frozenset(term.name for term in self.terms if not term.negated) - self.denied

    @cached_property
    def amounts(self) -> tuple[Quantity, ...]:
        found = {amount.start: amount for amount in self.sentence.quantities}
        found |= {q.start: q for assertion in self.assertions for q in assertion.amounts}
        for share in _A_SHARE.find(self.sentence):
            found.pop(share.start, None)
        # "One restore a week" also says how often.
        rates = (
            q for q in found.values() if q.kind == "rate" and 0 < q.value * q.per <= _MOST_A_PERIOD
        )
        return (
            *found.values(),
            *(q._replace(kind="time", value=1 / q.value, per=0) for q in rates),
        )

    @cached_property
    def is_sweeping(self) -> bool:
        return _SWEEPING.fits(self.sentence)

    @cached_property
    def is_exclusive(self) -> bool:
        return ONLY.fits(self.sentence)

    @cached_property
    def subjects(self) -> frozenset[str]:
        return frozenset(name for assertion in self.assertions for name in assertion.subject)

    @cached_property
    def people(self) -> frozenset[str]:
        """Who it is about, unless it speaks for or against everyone."""
        found = frozenset(n for m in _PERSON.find(self.sentence) for n in names_in(m.tokens))
        return frozenset(n for a in self.assertions if _is_particular(a) for n in a.subject & found)

    @cached_property
    def is_absolute(self) -> bool:
        is_firm = self.is_sweeping or self.is_exclusive or _UNQUALIFIED.fits(self.sentence)
        return is_firm or bool(self.denied)

    @cached_property
    def is_a_count(self) -> bool:
        """Whether it only says how many there are."""
        return _COUNT.fits(self.sentence)

    @cached_property
    def sides(self) -> tuple[frozenset[int], frozenset[int]]:
        return sides_taken(self.sentence)

    @cached_property
    def slots(self) -> dict[str, frozenset[str]]:
        """The terms that stand before each term, and those after each preposition."""
        found: dict[str, set[str]] = {}
        verbs = {"own", *(name for assertion in self.assertions for name in assertion.verb)}
        for term, following in pairwise(self.terms):
            if following.start - term.end <= 1 and not {term.name, following.name} & verbs:
                found.setdefault(following.name, set()).add(term.name)
        starts = {term.start: term.name for term in self.terms}
        words = [token for token in self.sentence.tokens if token.word not in DETERMINERS]
        for token, after in pairwise(words):
            if token.word in PREPOSITIONS - {"to", "of"} and after.start in starts:
                found.setdefault(f"{token.word} …", set()).add(starts[after.start])
        return {slot: frozenset(names) for slot, names in found.items()}


@lru_cache(maxsize=4096)
def outline(sentence: Sentence, is_ruled_out: bool = False) -> Outline:
    return Outline(sentence, assertions(sentence, is_ruled_out))


def are_different_cases(one: Outline, other: Outline, apart_from: frozenset[str]) -> bool:
    """Whether they are built alike about different things: a small bag, and a large bag."""
    # An "only" is about the other cases too, unless it keeps each to their own.
    if any(whole.is_exclusive and "own" not in whole.names for whole in (one, other)):
        return False
    ours, theirs = one.names - other.names - apart_from, other.names - one.names - apart_from
    if any(one.slots[s] & ours and other.slots[s] & theirs for s in one.slots.keys() & other.slots):
        return True
    if one.people & ours and other.people & theirs:
        return True
    if _open_differently(one, other, ours, theirs):
        return True
    return any(
        a.subject & ours
        and b.subject & theirs
        and (a.verb & b.verb or a.clause.verb == b.clause.verb)
        for a in filter(_is_particular, one.assertions)
        for b in filter(_is_particular, other.assertions)
    )


def _open_differently(
    one: Outline, other: Outline, ours: frozenset[str], theirs: frozenset[str]
) -> bool:
    """ "Houses are done every 4 weeks" and "Shops are done every 2 weeks"."""

    def opens_with(whole: Outline, own: frozenset[str]) -> bool:
        if whole.sentence.main.actor in ("i", "we", "they"):
            return False
        return bool(own) and own == {term.name for term in whole.terms[: len(own)]}

    is_parallel = opens_with(one, ours) and opens_with(other, theirs)
    return is_parallel and bool(one.amounts and other.amounts and one.names & other.names)


def _is_particular(assertion: Assertion) -> bool:
    """ "All staff" and "only staff" bear on other people too."""
    opening = {token.word for token in assertion.clause.tokens[:2]}
    return not opening & {*_EVERYONE, "only"}
