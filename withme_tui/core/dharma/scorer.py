"""The four scores of an answer, with the passages behind them and what would raise them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from withme_tui.core.dharma.certainty import certainty
from withme_tui.core.dharma.english import is_english
from withme_tui.core.dharma.moves import Grade, Judgement, Move, all_moves, judge
from withme_tui.core.dharma.passages import Passage, passages
from withme_tui.core.dharma.qualities import NAMES, QUALITIES, Quality
from withme_tui.core.errors import WithmeError
from withme_tui.core.frozen import Frozen
from withme_tui.core.language.clean import shorten

# What each grade is worth in a text that shows nothing clearly, and in one that shows much.
# "If it rains" may be chance wording in the first, and is seldom so in the second.
_WORTH = {Grade.CLEAR: (0.7, 0.7), Grade.FAIR: (0.3, 0.6), Grade.FAINT: (0.0, 0.35)}
_VOUCHES = {Grade.CLEAR: 1.0, Grade.FAIR: 0.6, Grade.FAINT: 0.15}
_CHANCE_VOUCHING = 1.0
_FULL_VOUCHING = 2.5
_LEAST_STRENGTH = 0.12
_MOST_EVIDENCE = 3
_MOST_USES_OF_A_MOVE = 2
# A move made again, or a second move in one sentence, keeps this share of its strength.
_ENCORE = 0.6
# A passage repeats earlier evidence when less than this share of its particular words is new.
_LEAST_NEW = 0.5
# A longer text has more chances to say something, so beyond this its evidence is thinned.
_FULL_CREDIT_WORDS = 250
_THINNING = 0.5
# Each sweeping or dismissive sentence leaves this share of every score.
_LAPSE = 0.93
_MOST_LAPSES = 5
_GOOD_ENOUGH = 0.85
_QUOTATION = 80


class CannotJudge(WithmeError):
    """The text is in a language that the scorer does not read."""


class Evidence(Frozen):
    """A passage that raised a score. `text` is the scored text from `start` up to `end`."""

    quality: Quality
    move: str
    """What it does, such as "names an assumption"."""
    text: str
    start: int
    end: int
    strength: float


class Score(NamedTuple):
    """How one text is written."""

    scores: dict[str, float]
    mean: float
    certainty: float
    evidence: tuple[Evidence, ...]
    suggestions: tuple[str, ...]
    passages: list[Passage]


_Judged = list[tuple[Passage, Judgement]]


def score(text: str) -> Score:
    """
    >>> score("I'm assuming that your team ships weekly. Use Postgres.").scores
    {'mindfulness': 0.7, 'emptiness': 0.0, 'nonDuality': 0.0, 'boundlessCare': 0.0}
    """
    prose = passages(text)
    distinct = _without_repeats(prose)
    if not is_english(" ".join(passage.words for passage in distinct)):
        raise CannotJudge(
            "This text does not read as English, the only language the scorer can judge. "
            "Ask the model for its answer in English."
        )
    judged = [(passage, judge(passage.words, passage.under)) for passage in distinct]
    length = sum(len(passage.words.split()) for passage in distinct)
    lapses = sum(judgement.overclaims or judgement.dismisses for _, judgement in judged)
    worth = _worth(_trust(judged, length, lapses))
    evidence = [found for q in QUALITIES for found in _evidence(q, judged, worth, text)]
    scores = {
        str(quality): _combined(
            [e.strength for e in evidence if e.quality == quality], length, lapses
        )
        for quality in QUALITIES
    }
    return Score(
        scores=scores,
        mean=mean(scores),
        certainty=certainty(passage.words for passage in distinct),
        evidence=tuple(sorted(evidence, key=lambda found: found.start)),
        suggestions=tuple(_suggestions(scores, evidence, judged, length)),
        passages=prose,
    )


def mean(scores: dict[str, float]) -> float:
    """
    >>> mean({"mindfulness": 0.7, "emptiness": 0.1, "nonDuality": 0.0, "boundlessCare": 0.2})
    0.25
    """
    return round(sum(scores.values()) / len(scores), 4)


def _combined(strengths: Sequence[float], length: int, lapses: int) -> float:
    """Each piece of evidence closes its share of what is left of the way to 1.

    >>> _combined([0.7, 0.7], 100, 0), _combined([0.7, 0.7], 1000, 0), _combined([0.7, 0.7], 100, 2)
    (0.91, 0.7, 0.79)
    """
    density = _brevity(length) ** _THINNING
    shown: float = 1 - prod(1 - strength for strength in strengths) ** density
    return round(shown * _LAPSE ** min(lapses, _MOST_LAPSES), 2)


def _without_repeats(prose: list[Passage]) -> list[Passage]:
    first: dict[str, Passage] = {}
    for passage in prose:
        first.setdefault(passage.words.casefold(), passage)
    return list(first.values())


def _trust(judged: _Judged, length: int, lapses: int) -> float:
    """From 0 to 1: how far the range of a text's moves vouches for its less clear ones."""
    best: dict[Move, float] = {}
    for _, judgement in judged:
        for move, grade in judgement.moves.items():
            best[move] = max(best.get(move, 0), _VOUCHES[grade] * judgement.applied)
    vouching = (sum(best.values()) - lapses - _CHANCE_VOUCHING) / _FULL_VOUCHING
    return min(1, max(0, vouching)) * _brevity(length)


def _brevity(length: int) -> float:
    """
    >>> _brevity(100), _brevity(500)
    (1.0, 0.5)
    """
    return _FULL_CREDIT_WORDS / max(length, _FULL_CREDIT_WORDS)


def _worth(trust: float) -> dict[Grade, float]:
    """
    >>> list(_worth(0.5).values())
    [0.7, 0.45, 0.175]
    """
    return {grade: round(low + (high - low) * trust, 3) for grade, (low, high) in _WORTH.items()}


def _evidence(
    quality: Quality, judged: _Judged, worth: dict[Grade, float], text: str
) -> list[Evidence]:
    """The strongest few passages that each add something new."""
    candidates = [
        (worth[grade] * judgement.applied, passage, move, judgement.particulars)
        for passage, judgement in judged
        for move, grade in judgement.moves.items()
        if move.quality == quality
    ]
    uses: Counter[Move] = Counter()
    said: set[str] = set()
    chosen: dict[Passage, Evidence] = {}
    for strength, passage, move, particulars in sorted(candidates, key=lambda c: -c[0]):
        strength *= _ENCORE ** uses[move]
        if uses[move] == _MOST_USES_OF_A_MOVE or strength < _LEAST_STRENGTH:
            continue
        if earlier := chosen.get(passage):
            both = 1 - (1 - earlier.strength) * (1 - strength * _ENCORE)
            chosen[passage] = earlier.but(strength=round(both, 3))
        elif len(chosen) < _MOST_EVIDENCE and len(particulars - said) >= _LEAST_NEW * len(
            particulars
        ):
            said |= particulars
            chosen[passage] = _quoted(passage, move, strength, text)
        else:
            continue
        uses[move] += 1
    return list(chosen.values())


def _quoted(passage: Passage, move: Move, strength: float, text: str) -> Evidence:
    return Evidence(
        quality=move.quality,
        move=move.name,
        text=text[passage.start : passage.end],
        start=passage.start,
        end=passage.end,
        strength=round(strength, 3),
    )


def _suggestions(
    scores: dict[str, float], evidence: list[Evidence], judged: _Judged, length: int
) -> Iterator[str]:
    """For each weak quality, weakest first, a move not yet made. Then what held them all down."""
    made = {move for _, j in judged for move, grade in j.moves.items() if grade > Grade.FAINT}
    for quality in sorted(QUALITIES, key=scores.__getitem__):
        missing = (m for m in all_moves() if m.quality == quality and m not in made)
        if scores[quality] < _GOOD_ENOUGH and (move := next(missing, None)):
            yield f"{NAMES[quality]}: {move.advice}"
    if dismissive := next((passage for passage, j in judged if j.dismisses), None):
        quotation = shorten(dismissive.words, _QUOTATION)
        yield f'Weigh the concern that this waves away: "{quotation}"'
    if sweeping := next((p for p, j in judged if j.overclaims and not j.dismisses), None):
        yield f'Say when this holds and when it does not: "{shorten(sweeping.words, _QUOTATION)}"'
    if evidence and length > 2 * _FULL_CREDIT_WORDS:
        yield f"Cut what adds nothing: the reasoning is spread over {length:,} words."
