"""What a sentence asserts, in a form that can be set against another's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from withme_tui.core.conflicts.terms import Term, terms_of
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Clause, Quantity, Sentence, Token, read
from withme_tui.core.language.verbs import BE, PREPOSITIONS

LONGEST = 600
"""In more characters than this, shared words are mostly chance."""

_REASONS = frozenset("because so although since which whether".split())
_RELATIVES = frozenset("who that whose where".split())
_EXCEPTIONS = frozenset("except unless otherwise".split())
_SCOPES = frozenset(
    "in on for at during to from with outside inside per over under after before".split()
)
PARTICLES = frozenset("out off own other again first".split())
_ANOTHER_TIME = Pattern(
    "eventually|someday|in-future|in-the-future|later-on|down-the-line|by-default",
    "phase|version #",
    "next version|phase|release",
    "@not ... yet $",
    "将来|いずれ",
)


@dataclass(frozen=True)
class Assertion:
    """One main clause, with the conditions that its sentence puts on it."""

    sentence: Sentence
    clause: Clause
    terms: tuple[Term, ...]
    conditions: frozenset[str]
    amounts: tuple[Quantity, ...]
    """With those in its conditions. How often something happens is a time."""
    is_denial: bool
    has_exception: bool

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(term.name for term in self.terms)

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(token.word for token in self.clause.tokens)

    @cached_property
    def affirmed(self) -> frozenset[str]:
        """The terms that it does not deny."""
        return frozenset(() if self.is_denial else (t.name for t in self.terms if not t.negated))

    @cached_property
    def subject(self) -> frozenset[str]:
        words = self.clause.actor.split()
        return names_in([token for token in self.clause.tokens if token.word in words]) & self.names

    @cached_property
    def is_active(self) -> bool:
        """Whether its subject does the deed, and is not what the deed is done to."""
        is_passive = not BE.isdisjoint(self.words) and "to" not in self.words
        return bool(self.clause.actor and self.clause.verb) and not is_passive

    @cached_property
    def narrowing(self) -> frozenset[str]:
        """The terms that say which case is meant: "express" delivery, "in summer"."""
        found = {
            term.name
            for term, following in pairwise(self.terms)
            if following.start - term.end <= 1 and term.name not in self.verb
        }
        return frozenset(found | self.scope | (self.names & PARTICLES))

    @cached_property
    def scope(self) -> frozenset[str]:
        """The terms that say where, when or for whom."""
        opening = next((t.start for t in self.clause.tokens if t.word in _SCOPES), self.clause.end)
        return frozenset(term.name for term in self.terms if term.start > opening)

    @cached_property
    def verb(self) -> frozenset[str]:
        return names_in(read(self.clause.verb).tokens)

    def typed(self, part: Term | Quantity) -> str:
        return self.sentence.text[part.start : part.end]


def names_in(tokens: Sequence[Token]) -> frozenset[str]:
    return frozenset(term.name for term in terms_of(tokens))


@lru_cache(maxsize=8192)
def assertions(sentence: Sentence, is_ruled_out: bool = False) -> tuple[Assertion, ...]:
    """A question asserts nothing, and nor does talk of another time or of a mere default.

    What `is_ruled_out` is denied though its words are not, as under "Out of scope".
    """
    if len(sentence.text) > LONGEST or sentence.is_question or _ANOTHER_TIME.fits(sentence):
        return ()
    main, limiting = _sorted_clauses(sentence)
    has_exception = any(clause.link in _EXCEPTIONS | {"but"} for clause in sentence.clauses)
    is_ruled_out = is_ruled_out and not any(clause.negated for clause in main)
    found: list[Assertion] = []
    for place, clause in enumerate(main):
        end = main[place + 1].start if place + 1 < len(main) else len(sentence.text)
        # What opens the sentence limits all of it, and anything else the clause before it.
        limits = [c for c in limiting if c.start < main[0].start or clause.start < c.start < end]
        conditions = (term for limit in limits for term in terms_in(limit, sentence))
        found.append(
            Assertion(
                sentence=sentence,
                clause=clause,
                terms=terms_in(clause, sentence),
                conditions=frozenset("not " * term.negated + term.name for term in conditions),
                amounts=tuple(q for c in (clause, *limits) for q in _amounts(c, sentence)),
                is_denial=clause.negated or (is_ruled_out and not found),
                has_exception=has_exception,
            )
        )
    return tuple(found)


def _sorted_clauses(sentence: Sentence) -> tuple[list[Clause], list[Clause]]:
    """The main clauses, and those that limit them. Reasons and exceptions are neither."""
    main: list[Clause] = []
    limiting: list[Clause] = []
    is_aside = False
    for clause, following in zip(sentence.clauses, (*sentence.clauses[1:], None), strict=False):
        is_aside = clause.link in _REASONS | _EXCEPTIONS or (
            is_aside and clause.link in ("and", "or", *_RELATIVES)
        )
        # "In production, …" and "Cancel on the day and …" set a scene.
        is_scene = (
            not main
            and following is not None
            and (
                clause.tokens[0].word in PREPOSITIONS | _SCOPES
                or (not clause.actor and following.link == "and" and bool(following.actor))
            )
        )
        if not is_aside:
            is_limit = clause.is_condition or clause.link in _RELATIVES or is_scene
            (limiting if is_limit else main).append(clause)
    return main, limiting


def terms_in(clause: Clause, sentence: Sentence) -> tuple[Term, ...]:
    """What is counted stays a term, while a unit belongs to its amount."""
    spans = [(q.start, q.number_end if q.kind == "count" else q.end) for q in sentence.quantities]
    words = [t for t in clause.tokens if not any(start <= t.start < end for start, end in spans)]
    return tuple(terms_of(words))


def _amounts(clause: Clause, sentence: Sentence) -> Iterator[Quantity]:
    for amount in sentence.quantities:
        if clause.start <= amount.start < clause.end:
            is_how_often = amount.kind == "rate" and amount.unit in ("", "time") and amount.value
            yield (
                amount._replace(kind="time", value=1 / amount.value, per=0)
                if is_how_often
                else amount
            )
    terms = terms_in(clause, sentence)
    for term, following in zip(terms, (*terms[1:], None), strict=False):
        # "The weekly total" is a kind of total.
        if term.period and not (following and following.start - term.end <= 1):
            yield Quantity(term.start, term.end, term.end, term.period, "time", "")
