"""Recognising the moves of careful reasoning in one sentence.

The tables in `wording` give the shapes that each move takes. A shape counts only when the sentence
does not deny it and applies it to something: "I assume things" shows nothing.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from withme_tui.core.dharma.qualities import QUALITIES, Quality
from withme_tui.core.dharma.wordings import load_wording
from withme_tui.core.language.patterns import Classes, Match, Pattern, Patterns
from withme_tui.core.language.sentence import Clause, Sentence, read


class Grade(IntEnum):
    """How surely a wording makes its move."""

    FAINT = 1
    """Two of its ingredients."""
    LOOSE = 2
    """Its ingredients or its outline, which other sentences can have by chance."""
    FAIR = 3
    CLEAR = 4


# The share of its strength that a move keeps with no, one, two, or more particular words.
_APPLIED = (0.0, 0.45, 0.8, 1.0)
# Talk about being thoughtful needs this many more particular words before it is believed.
_LIP_SERVICE_WORDS = 3
_VIRTUES_IN_A_ROLL_CALL = 3
_NEGATION_REACH = 8
_LONGEST_SENTENCE = 2000


class Move(NamedTuple):
    """One way of showing a quality."""

    quality: Quality
    name: str
    advice: str


class Judgement(NamedTuple):
    """What one sentence shows."""

    moves: dict[Move, Grade]
    applied: float
    """How far they are applied to something, from 0 to 1."""
    particulars: frozenset[str]
    """The stems of the words that tie it to a subject."""
    overclaims: bool
    dismisses: bool


class _Shape(NamedTuple):
    move: Move
    grade: Grade
    pattern: Pattern


class _Wording(NamedTuple):
    moves: tuple[Move, ...]
    sentences: list[_Shape]
    fair: Patterns[int]
    """The shapes of sentence that are fair or better. Most sentences have none."""
    headings: list[_Shape]
    signals: dict[str, Pattern]
    """What decides whether a shape counts."""
    generic: frozenset[str]
    virtues: frozenset[str]


def moves_in(sentence: Sentence) -> tuple[str, ...]:
    """The qualities that one sentence really shows.

    >>> moves_in(read("I'm assuming the clinic has one front desk."))
    ('mindfulness',)
    >>> moves_in(read("Assumptions matter.")), moves_in(read("No report would change my mind."))
    ((), ())
    """
    if len(sentence.text) > _LONGEST_SENTENCE:
        sentence = read(sentence.text[:_LONGEST_SENTENCE])
    if not _wording().fair.fitting(sentence):
        return ()
    # A lone sentence has no others to vouch for loose wording.
    shown = {move.quality for move in judge(sentence, least=Grade.FAIR).moves}
    return tuple(quality for quality in QUALITIES if quality in shown)


def all_moves() -> tuple[Move, ...]:
    """Every move, with each quality's most basic one first."""
    return _wording().moves


def judge(sentence: Sentence, under: str = "", least: Grade = Grade.FAINT) -> Judgement:
    """Read a sentence. One that stands `under` a heading such as "Assumptions" makes that move."""
    wording = _wording()
    signals = wording.signals
    stems = frozenset(sentence.keywords)
    particulars = stems - wording.generic
    roll_call = len(stems & wording.virtues) >= _VIRTUES_IN_A_ROLL_CALL
    discount = _LIP_SERVICE_WORDS * (roll_call + signals["lip_service"].fits(sentence))
    applied = _APPLIED[max(0, min(len(particulars) - discount, len(_APPLIED) - 1))]
    scorns = signals["scorn"].fits(sentence)
    overclaims = not all(map(_is_negated, signals["absolute"].every(sentence)))
    dismisses = scorns or signals["refusal"].fits(sentence)
    moves: dict[Move, Grade] = {}
    if not applied or scorns:
        return Judgement(moves, applied, particulars, overclaims, dismisses)
    if under and not (overclaims or dismisses or signals["none_at_all"].fits(sentence)):
        moves = {s.move: s.grade for s in wording.headings if s.pattern.fits(read(under))}
    # A hint of care inside a sweeping claim is chance wording.
    least = max(least, Grade.FAIR) if overclaims or dismisses else least
    for move, grade, pattern in wording.sentences:
        if (
            grade >= least
            and move not in moves
            and not all(map(_is_denied, pattern.every(sentence)))
        ):
            moves[move] = grade
    return Judgement(moves, applied, particulars, overclaims, dismisses)


def _is_denied(match: Match) -> bool:
    dismissals = _wording().signals["dismissal"].every(match.sentence)
    return _is_negated(match) or any(
        _is_beside(dismissal, match) and not _is_negated(dismissal) for dismissal in dismissals
    )


def _is_beside(other: Match, match: Match) -> bool:
    """Whether it stands in the same clause as the match, and is no part of it."""
    own = set(match.tokens)
    return not own.issuperset(other.tokens) and any(
        other.tokens[0] in clause.tokens and not own.isdisjoint(clause.tokens)
        for clause in match.sentence.clauses
    )


def _is_negated(match: Match) -> bool:
    """Whether a "not" that is no part of the pattern governs one of its words."""
    return match.negated and any(_denies(clause, match) for clause in match.sentence.clauses)


def _denies(clause: Clause, match: Match) -> bool:
    signals, sentence = _wording().signals, match.sentence
    harmless = {t for found in signals["not_a_denial"].every(sentence) for t in found.tokens}
    supposed = [m.start for m in signals["supposing"].every(sentence) if m.start >= clause.start]
    for place, negator in enumerate(clause.tokens):
        if negator.denies and negator not in match.tokens and negator not in harmless:
            reach = clause.tokens[place + 1 : place + 1 + _NEGATION_REACH]
            is_governed = any(token.negated and token in match.tokens for token in reach)
            if is_governed and all(start > negator.start for start in supposed):
                return True
    return False


@cache
def _wording() -> _Wording:
    common = load_wording("common")
    tables = {quality: load_wording(quality) for quality in QUALITIES}
    families = common["families"] | common["signals"]
    for table in tables.values():
        families |= table["families"]
    classes = Classes(families, inflected=False)
    entries = {
        Move(quality, entry["name"], entry["advice"]): entry
        for quality, table in tables.items()
        for entry in table["moves"]
    }

    def shapes(grade: Grade, key: str) -> list[_Shape]:
        return [
            _Shape(move, grade, Pattern(*entry[key], classes=classes))
            for move, entry in entries.items()
            if key in entry
        ]

    virtues = frozenset(Sentence(common["virtues"]).keywords)
    # The surest come first, so that a move's weaker shapes need not be tried.
    sentences = [shape for grade in reversed(Grade) for shape in shapes(grade, grade.name.lower())]
    return _Wording(
        moves=tuple(entries),
        sentences=sentences,
        fair=Patterns({n: s.pattern for n, s in enumerate(sentences) if s.grade >= Grade.FAIR}),
        headings=shapes(Grade.CLEAR, "headings"),
        signals={name: Pattern(f"@{name}", classes=classes) for name in common["signals"]},
        generic=virtues | frozenset(Sentence(common["generic"]).keywords),
        virtues=virtues,
    )
