"""Choosing the passages that count towards each score, and what each is worth."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.dharma.moves import Grade, Judgement, Move
from withme_tui.core.dharma.passages import Passage
from withme_tui.core.dharma.qualities import QUALITIES, Quality
from withme_tui.core.frozen import Frozen

Judged = Sequence[tuple[Passage, Judgement]]


class _Worth(NamedTuple):
    alone: float
    vouched_for: float
    vouches: float
    """How far it speaks for the text's other moves."""


# "If it rains" is chance wording in a text that shows nothing else, and seldom so in a careful one.
_WORTH = {
    Grade.CLEAR: _Worth(alone=0.7, vouched_for=0.7, vouches=1.0),
    Grade.FAIR: _Worth(alone=0.4, vouched_for=0.6, vouches=0.7),
    Grade.LOOSE: _Worth(alone=0.1, vouched_for=0.55, vouches=0.5),
    Grade.FAINT: _Worth(alone=0.0, vouched_for=0.35, vouches=0.15),
}
# One move in this many words is put down to chance.
_WORDS_PER_CHANCE = 160
_FULL_VOUCHING = 2.5
_LEAST_STRENGTH = 0.12
_MOST_PASSAGES = 3
_MOST_USES_OF_A_MOVE = 2
# A move made again, or a second move in one sentence, keeps this share of its strength.
_ENCORE = 0.6
# A passage repeats earlier evidence when less than this share of its particular words is new.
_LEAST_NEW = 0.5


class Evidence(Frozen):
    """A passage that raised a score. `text` is the scored text from `start` up to `end`."""

    quality: Quality
    move: str
    """What it does, such as "names an assumption"."""
    text: str
    start: int
    end: int
    strength: float


def find_evidence(text: str, judged: Judged, length: int, lapses: int) -> list[Evidence]:
    """The evidence for all four qualities, in the order of the text."""
    trust = _trust(judged, length, lapses)
    found = [
        Evidence(
            quality=quality,
            move=move.name,
            text=text[passage.start : passage.end],
            start=passage.start,
            end=passage.end,
            strength=round(strength, 3),
        )
        for quality in QUALITIES
        for passage, (move, strength) in _strongest(quality, judged, trust).items()
    ]
    return sorted(found, key=lambda evidence: evidence.start)


def _trust(judged: Judged, length: int, lapses: int) -> float:
    """From 0 to 1: how far the range of a text's moves vouches for its less clear ones."""
    best: dict[Move, float] = {}
    for _, judgement in judged:
        for move, grade in judgement.moves.items():
            best[move] = max(best.get(move, 0), _WORTH[grade].vouches * judgement.applied)
    chances = max(1, length / _WORDS_PER_CHANCE)
    vouching = (sum(best.values()) - lapses - chances) / _FULL_VOUCHING
    return min(1, max(0, vouching)) / chances


def _strength(grade: Grade, trust: float) -> float:
    """
    >>> [round(_strength(grade, trust=0.5), 3) for grade in Grade]
    [0.175, 0.325, 0.5, 0.7]
    """
    worth = _WORTH[grade]
    return worth.alone + (worth.vouched_for - worth.alone) * trust


def _strongest(quality: Quality, judged: Judged, trust: float) -> dict[Passage, tuple[Move, float]]:
    """The few passages that each add something new, each with its main move."""
    candidates = [
        (_strength(grade, trust) * judgement.applied, passage, move, judgement.particulars)
        for passage, judgement in judged
        for move, grade in judgement.moves.items()
        if move.quality == quality
    ]
    uses: Counter[Move] = Counter()
    said: set[str] = set()
    chosen: dict[Passage, tuple[Move, float]] = {}
    for strength, passage, move, particulars in sorted(candidates, key=lambda c: -c[0]):
        strength *= _ENCORE ** uses[move]
        if uses[move] == _MOST_USES_OF_A_MOVE or strength < _LEAST_STRENGTH:
            continue
        is_new = len(particulars - said) >= _LEAST_NEW * len(particulars)
        if passage in chosen:
            main, so_far = chosen[passage]
            chosen[passage] = main, so_far + (1 - so_far) * strength * _ENCORE
            uses[move] += 1
        elif is_new and len(chosen) < _MOST_PASSAGES:
            chosen[passage] = move, strength
            said |= particulars
            uses[move] += 1
    return chosen
