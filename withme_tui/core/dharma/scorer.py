"""The four scores of an answer, with the passages behind them and what would raise them."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from withme_tui.core.dharma.certainty import certainty
from withme_tui.core.dharma.english import is_english
from withme_tui.core.dharma.evidence import Evidence, Judged, find_evidence
from withme_tui.core.dharma.moves import all_moves, judge
from withme_tui.core.dharma.passages import Passage, passages
from withme_tui.core.dharma.qualities import NAMES, QUALITIES
from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.sentence import read

# A longer text has more chances to say something, so beyond this its evidence is thinned.
_FULL_CREDIT_WORDS = 250
_THINNING = 0.5
# Each sweeping or dismissive sentence leaves this share of every score.
_LAPSE = 0.93
_MOST_LAPSES = 5
_GOOD_ENOUGH = 0.9
_QUOTATION = 80


class CannotJudge(WithmeError):
    """The text is in a language that the scorer does not read."""


class Score(NamedTuple):
    """How one text is written."""

    scores: dict[str, float]
    mean: float
    certainty: float
    evidence: tuple[Evidence, ...]
    suggestions: tuple[str, ...]
    passages: list[Passage]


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
    readings = [read(passage.words) for passage in distinct]
    judged = [(p, judge(reading, p.under)) for p, reading in zip(distinct, readings, strict=True)]
    length = sum(len(passage.words.split()) for passage in distinct)
    lapses = sum(judgement.overclaims or judgement.dismisses for _, judgement in judged)
    evidence = find_evidence(text, judged, length, lapses)
    scores = {
        str(quality): _combined(
            [e.strength for e in evidence if e.quality == quality], length, lapses
        )
        for quality in QUALITIES
    }
    return Score(
        scores=scores,
        mean=mean(scores),
        certainty=certainty(readings),
        evidence=tuple(evidence),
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
    density = (_FULL_CREDIT_WORDS / max(length, _FULL_CREDIT_WORDS)) ** _THINNING
    shown: float = 1 - prod(1 - strength for strength in strengths) ** density
    return round(shown * _LAPSE ** min(lapses, _MOST_LAPSES), 2)


def _without_repeats(prose: list[Passage]) -> list[Passage]:
    first: dict[str, Passage] = {}
    for passage in prose:
        first.setdefault(passage.words.casefold(), passage)
    return list(first.values())


def _suggestions(
    scores: dict[str, float], evidence: list[Evidence], judged: Judged, length: int
) -> Iterator[str]:
    """For each weak quality, weakest first, its least shown move. Then what held them all down."""
    shown = {
        move: max((j.moves.get(move, 0) for _, j in judged), default=0) for move in all_moves()
    }
    for quality in sorted(QUALITIES, key=scores.__getitem__):
        if scores[quality] < _GOOD_ENOUGH:
            move = min((move for move in shown if move.quality == quality), key=shown.__getitem__)
            yield f"{NAMES[quality]}: {move.advice}"
    if dismissive := next((passage for passage, j in judged if j.dismisses), None):
        quotation = shorten(dismissive.words, _QUOTATION)
        yield f'Weigh the concern that this waves away: "{quotation}"'
    if sweeping := next((p for p, j in judged if j.overclaims and not j.dismisses), None):
        yield f'Say when this holds and when it does not: "{shorten(sweeping.words, _QUOTATION)}"'
    if evidence and length > 2 * _FULL_CREDIT_WORDS:
        yield f"Cut what adds nothing: the reasoning is spread over {length:,} words."
