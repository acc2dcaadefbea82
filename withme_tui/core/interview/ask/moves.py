"""The table of follow-ups, and the clause that each one quotes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

import tomli
from pydantic import ConfigDict

from withme_tui.core.frozen import Frozen
from withme_tui.core.language.patterns import Classes, Match, Pattern, Patterns
from withme_tui.core.language.sentence import Sentence, Token
from withme_tui.core.model.questions import Reason

Wording = Mapping[Literal["en", "ja"], str]

_TABLES = ("vague_words.toml", "moves.toml")
_SHORTEST_ITEM, _SHORTEST_CLAUSE, _SHORT_ENOUGH, _LONGEST_QUOTE = 2, 4, 9, 20
_LEAD_INS = frozenset(
    "and but so then also plus oh well yes yeah ok okay anyway as since because though".split()
)
_TAGS = frozenset("lol pls please tho though mind haha".split())


class Move(Frozen):
    """One kind of follow-up."""

    model_config = ConfigDict(extra="forbid")

    reason: Reason
    worth: float
    """On the scale of a facet's importance, where an essential facet is worth 6."""
    patterns: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    """The same answer has already said what would be asked."""
    needs_a_number: bool = False
    """A sentence with a measure in it is not vague."""
    only_after: tuple[str, ...] = ()
    not_after: tuple[str, ...] = ()
    """The general facets whose answers it would be silly to ask this of."""
    audience: Literal["any", "owner", "engineer"] = "any"
    on_the_idea: bool = False
    on_background: bool = False
    on_exclusions: bool = False
    lasts: bool = False
    """It is still worth asking later, and is an open question until it is answered."""
    facet: str = ""
    """Where the answer belongs, when that is not beside the statement."""
    question: Wording
    label: Wording
    ideas: Mapping[Literal["en", "ja"], tuple[str, ...]] = {}


class Table(NamedTuple):
    moves: Mapping[str, Move]
    reasons: Mapping[Reason, Wording]
    raising: Patterns[str]
    answering: Mapping[str, Pattern]


@cache
def table() -> Table:
    vague, others = (tomli.loads(Path(__file__).with_name(n).read_text("utf-8")) for n in _TABLES)
    classes = Classes(others["classes"])
    moves = {name: Move(**keys) for name, keys in (vague["moves"] | others["moves"]).items()}
    return Table(
        moves,
        others["reasons"],
        Patterns({name: Pattern(*move.patterns, classes=classes) for name, move in moves.items()}),
        {name: Pattern(*move.unless, classes=classes) for name, move in moves.items()},
    )


def quote_around(match: Match) -> str:
    """The shortest stretch around a match that makes sense alone, or nothing if none is short.

    >>> from withme_tui.core.language.sentence import read
    >>> said = read("No UI, existing keys, max 5 endpoints per tenant.")
    >>> quote_around(Pattern("max #").find(said)[0])
    'max 5 endpoints per tenant'
    """
    sentence = match.sentence
    if sentence.is_unspaced:
        clauses = [c for c in sentence.clauses if c.start < match.end and match.start < c.end]
        return sentence.text[clauses[0].start : clauses[-1].end] if clauses else ""
    item, clause = _stretches(match)
    if _length(item) > _SHORT_ENOUGH and _SHORTEST_CLAUSE <= _length(clause) <= _LONGEST_QUOTE:
        return _typed(sentence, clause)
    is_fit = _SHORTEST_ITEM <= _length(item) <= _LONGEST_QUOTE
    return _typed(sentence, item) if is_fit else whole(sentence)


def whole(sentence: Sentence) -> str:
    """All of a sentence without its lead-in and full stop, or nothing if it is too long."""
    tokens = _trimmed(sentence.tokens)
    return _typed(sentence, tokens) if 0 < _length(tokens) <= _LONGEST_QUOTE else ""


def _stretches(match: Match) -> Iterator[Sequence[Token]]:
    """Between two commas, and then between two whole clauses. A condition stays with its clause."""
    sentence = match.sentence
    clauses, tokens = sentence.clauses, sentence.tokens
    pauses = [t.end for t in tokens if t.kind == "pause" and t.word not in ("(", ")", ":")]
    conditions = [c for c in clauses if c.is_condition]
    opening = [c.tokens[-1].end for c in conditions if c is clauses[0]]
    bound = {*opening, *(c.start for c in conditions if c is not clauses[0])}
    commas = [at for at in pauses if not bound & {at, at + 1}]
    joints = [
        clause.start
        for before, clause in pairwise(clauses)
        if clause.link in ("", "and", "but", "so", "then", "because") and clause.verb
        if not (before.is_condition and before is clauses[0])
    ]
    for edges in (commas, [*commas, *joints]):
        start = max((at for at in edges if at <= match.start), default=0)
        end = min((at for at in edges if at >= match.end), default=len(sentence.text))
        yield _trimmed([token for token in tokens if start <= token.start < end])


def _trimmed(tokens: Sequence[Token]) -> Sequence[Token]:
    start, end = 0, len(tokens)
    while start < end - 1 and (tokens[start].kind == "pause" or tokens[start].word in _LEAD_INS):
        if [token.word for token in tokens[start : start + 3 : 2]] == ["as", "as"]:
            break
        start += 1
    while end > start + 1 and _is_tail(tokens[end - 1]):
        end -= 1
    return tokens[start:end]


def _is_tail(token: Token) -> bool:
    return (token.kind == "pause" and token.word != ")") or token.word in _TAGS


def _length(tokens: Sequence[Token]) -> int:
    return sum(token.is_word for token in tokens)


def _typed(sentence: Sentence, tokens: Sequence[Token]) -> str:
    return sentence.text[tokens[0].start : tokens[-1].end]
