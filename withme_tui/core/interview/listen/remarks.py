"""Telling what is said to the interviewer from what is said about the product."""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, cast

import tomli

from withme_tui.core.language.patterns import Classes, Match, Pattern, Patterns
from withme_tui.core.language.sentence import Sentence, Token, read
from withme_tui.core.language.stems import stem
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension

Remark = Literal[
    "no_preference", "unknown", "none", "skip", "said_before", "off_topic", "finish", "progress",
    "recommend", "explain", "courtesy", "yes", "no", "jump", "small_change", "unclear_pick",
]  # fmt: skip

_LONGEST_REMARK = 300
_MOST_OWN_WORDS = 3
_IN_ANY_IDEA = frozenset(map(stem, ("build", "make", "keep", "track", "help", "people", "project")))
_BINDING = ("must", "should", "need to", "have to")
# "I don't care about colours" only hands back the question's words. "No deadline" answers it.
_MAY_ECHO: frozenset[Remark] = frozenset(
    {"no_preference", "unknown", "said_before", "off_topic", "recommend", "explain"}
)
_JUMP = Pattern(
    "^ (let us|can we|could we|i want to|i would like to) (talk about|discuss|(move|jump|skip|go"
    "|turn) (on|ahead)? to) the? {dimension: _} (now|first|instead|please|next)? $"
)


class _Table(NamedTuple):
    says: Patterns[Remark]
    addresses: Patterns[Remark]
    hints: Patterns[Remark]
    small_talk: frozenset[str]
    small_talk_ja: Pattern
    conversation: frozenset[str]
    speaks_of_the_interview: Pattern
    speaks_of_the_product: Pattern


@lru_cache(maxsize=256)
def remarks_in(sentence: Sentence, question: str = "", idea: str = "") -> frozenset[Remark]:
    """What the sentence says to the interviewer. Nothing, if it says anything of the product.

    The idea's own words are never mere conversation, as "question" is not in a quiz.

    >>> [set(remarks_in(read(s))) for s in ("Honestly, no idea", "No idea, maybe 50 a day")]
    [{'unknown'}, set()]
    """
    if len(sentence.text) > _LONGEST_REMARK or (sentence.quantities and has_digits(sentence)):
        return frozenset()
    if requested_dimension(sentence):
        return frozenset({"jump"})
    main = sentence.main
    if main.modal in _BINDING and main.actor.lower() not in ("i", "we", "you", "that", ""):
        return frozenset()
    return _by_phrase(sentence, question) or _by_vocabulary(sentence, idea)


def _by_phrase(sentence: Sentence, question: str) -> frozenset[Remark]:
    found, aimed = _table().says.find(sentence), _table().addresses.find(sentence)
    heard = [(kind, match) for kind, match in found + aimed if not match.quoted]
    if not heard:
        return frozenset()
    remarks = frozenset(kind for kind, match in heard if not _is_inside_another(match, heard))
    echoed = read(question).keywords if remarks & _MAY_ECHO else ()
    own = substance(sentence, (match for _, match in heard), echoed)
    is_aimed = bool(aimed) and len(sentence.clauses) <= 2 and not _makes_a_demand(sentence, aimed)
    return remarks if len(own) <= _MOST_OWN_WORDS * is_aimed else frozenset()


def _by_vocabulary(sentence: Sentence, idea: str) -> frozenset[Remark]:
    table = _table()
    names_the_product = {*read(idea).keywords}.intersection(sentence.keywords) - _IN_ANY_IDEA
    own = substance(sentence, allowed=table.conversation)
    if own or names_the_product or any(token.quoted for token in sentence.tokens):
        return frozenset()
    is_aimed = table.speaks_of_the_interview.fits(sentence)
    if not is_aimed or (table.speaks_of_the_product.fits(sentence) and not sentence.is_question):
        return frozenset()
    return frozenset(table.hints.fitting(sentence)[:1] or ["courtesy"])


def conversation_words() -> frozenset[str]:
    """The stems that a reply about the interview itself is made of."""
    return _table().conversation


def substance(
    sentence: Sentence, matches: Iterable[Match] = (), allowed: Collection[str] = ()
) -> list[Token]:
    """The words that say something, outside these matches and these stems."""
    table = _table()
    spans = [*matches, *(table.small_talk_ja.find(sentence) if sentence.is_unspaced else ())]
    covered = [token for match in spans for token in match.tokens]
    return [
        token
        for token in sentence.tokens
        if token.is_keyword and token.stem not in table.small_talk and token.stem not in allowed
        if token not in covered
    ]


def requested_dimension(sentence: Sentence) -> Dimension | None:
    """
    >>> requested_dimension(read("Can we talk about constraints first?"))
    'constraints'
    """
    match = _JUMP.first(sentence)
    named = stem(match["dimension"].lower().replace("iour", "ior")) if match else ""
    return next((dimension for dimension in DIMENSIONS if stem(dimension) == named), None)


def asks_for_recommendation(text: str) -> bool:
    return len(text) <= _LONGEST_REMARK and "recommend" in remarks_in(read(text))


def has_digits(sentence: Sentence) -> bool:
    """An amount in words may be none, as in "a second" or "this one". One in digits always is."""
    return any(word[0].isdigit() for word in sentence.words)


def _is_inside_another(match: Match, heard: list[tuple[Remark, Match]]) -> bool:
    """A phrase inside a longer one is not meant: "no idea" is not a no."""
    return any(
        other.start <= match.start and match.end <= other.end and len(other.text) > len(match.text)
        for _, other in heard
    )


def _makes_a_demand(sentence: Sentence, aimed: list[tuple[Remark, Match]]) -> bool:
    end = max(match.end for _, match in aimed)
    return any(clause.start >= end and (clause.verb or clause.modal) for clause in sentence.clauses)


@cache
def _table() -> _Table:
    table = tomli.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    classes = Classes(table.pop("classes"))
    small_talk = frozenset(map(stem, table.pop("small_talk").split()))
    small_talk_ja = Pattern(*table.pop("small_talk_ja").split())
    conversation = frozenset(map(stem, table.pop("conversation").split()))
    speaks = [Pattern(*table.pop(f"speaks_of_the_{what}")) for what in ("interview", "product")]
    kinds = cast(dict[Remark, dict[str, list[str]]], table)
    says, addresses, hints = (
        Patterns({kind: Pattern(*kinds[kind].get(key, ()), classes=classes) for kind in kinds})
        for key in ("says", "addresses", "hints")
    )
    return _Table(says, addresses, hints, small_talk, small_talk_ja, conversation, *speaks)
