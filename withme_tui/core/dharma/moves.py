"""Recognising the moves of careful reasoning in one sentence.

The tables in `wording` give the shapes that each move takes. A shape counts only when the sentence
does not deny it and applies it to something: "I assume things" shows nothing.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from withme_tui.core.dharma.grammar import Grammar, Reading, Span, load_wording
from withme_tui.core.dharma.qualities import QUALITIES, Quality
from withme_tui.core.language.words import keywords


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


class _Wording(NamedTuple):
    moves: tuple[Move, ...]
    sentences: Grammar[_Shape]
    headings: Grammar[_Shape]
    generic: frozenset[str]
    virtues: frozenset[str]


def moves_in(sentence: str) -> tuple[str, ...]:
    """The qualities that one sentence really shows.

    >>> moves_in("I'm assuming the clinic has one front desk.")
    ('mindfulness',)
    >>> moves_in("Assumptions matter."), moves_in("No report would change my mind on the price.")
    ((), ())
    """
    # A lone sentence has no others to vouch for loose wording.
    shown = {move.quality for move in judge(sentence[:_LONGEST_SENTENCE], least=Grade.FAIR).moves}
    return tuple(quality for quality in QUALITIES if quality in shown)


def all_moves() -> tuple[Move, ...]:
    """Every move, with each quality's most basic one first."""
    return _wording(Grade.FAINT).moves


def judge(sentence: str, under: str = "", least: Grade = Grade.FAINT) -> Judgement:
    """Read a sentence. One that stands `under` a heading such as "Assumptions" makes that move."""
    wording = _wording(least)
    reading = wording.sentences.read(sentence)
    stems = frozenset(keywords(sentence))
    particulars = stems - wording.generic
    roll_call = len(stems & wording.virtues) >= _VIRTUES_IN_A_ROLL_CALL
    discount = _LIP_SERVICE_WORDS * (roll_call + bool(reading.where("@lip_service")))
    applied = _APPLIED[max(0, min(len(particulars) - discount, len(_APPLIED) - 1))]
    scorns = bool(reading.where("@scorn"))
    overclaims = any(not _is_negated(reading, (span,)) for span in reading.where("@absolute"))
    dismisses = scorns or bool(reading.where("@refusal"))
    shapes = [shape for shape, spans in reading.matches if not _is_denied(reading, spans)]
    if under and not (overclaims or dismisses or reading.where("@none_at_all")):
        shapes += [shape for shape, _ in wording.headings.read(under).matches]
    moves: dict[Move, Grade] = {}
    for move, grade in shapes if applied and not scorns else ():
        # A hint of care inside a sweeping claim is chance wording.
        if grade >= Grade.FAIR or not (overclaims or dismisses):
            moves[move] = max(moves.get(move, grade), grade)
    return Judgement(moves, applied, particulars, overclaims, dismisses)


def _is_denied(reading: Reading[_Shape], spans: tuple[Span, ...]) -> bool:
    first, _ = reading.clause_around(min(spans)[0])
    _, last = reading.clause_around(max(spans)[1] - 1)
    dismissed = any(
        first <= span[0] < last and not _is_negated(reading, (span,)) and not _within(span, spans)
        for span in reading.where("@dismissal")
    )
    return dismissed or _is_negated(reading, spans)


def _is_negated(reading: Reading[_Shape], spans: tuple[Span, ...]) -> bool:
    """Whether a "not" that is no part of the pattern governs one of its slots."""
    for negator in reading.where("@not"):
        if _within(negator, spans) or _within(negator, tuple(reading.where("@not_a_denial"))):
            continue
        first, last = reading.clause_around(negator[0])
        last = min([last, *(start for start, _ in reading.where("@joint") if start > negator[0])])
        supposed = any(first <= start < negator[0] for start, _ in reading.where("@supposing"))
        reach = min(last, negator[1] + _NEGATION_REACH)
        if not supposed and any(negator[1] <= start < reach for start, _ in spans):
            return True
    return False


def _within(inner: Span, spans: tuple[Span, ...]) -> bool:
    return any(start <= inner[0] and inner[1] <= end for start, end in spans)


@cache
def _wording(least: Grade) -> _Wording:
    common = load_wording("common")
    families = dict(common["families"])
    moves: list[Move] = []
    shapes: list[tuple[_Shape, str]] = []
    headings: list[tuple[_Shape, str]] = []
    for quality in QUALITIES:
        table = load_wording(quality)
        families |= table["families"]
        for entry in table["moves"]:
            move = Move(quality, entry["name"], entry["advice"])
            moves.append(move)
            shapes += [
                (_Shape(move, grade), pattern)
                for grade in Grade
                for pattern in entry.get(grade.name.lower(), ())
                if grade >= least
            ]
            headings += [
                (_Shape(move, Grade.CLEAR), pattern) for pattern in entry.get("headings", ())
            ]
    virtues = frozenset(keywords(common["virtues"]))
    return _Wording(
        moves=tuple(moves),
        sentences=Grammar(families | common["signals"], shapes, watch=common["signals"]),
        headings=Grammar(families, headings),
        generic=virtues | frozenset(keywords(common["generic"])),
        virtues=virtues,
    )
