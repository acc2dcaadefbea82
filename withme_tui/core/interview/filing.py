"""Deciding which facet a sentence is about."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.dimensions import Dimension
from withme_tui.core.language.quantities import quantities
from withme_tui.core.language.signals import is_demand, is_fragment
from withme_tui.core.packs.library import BASE, LoadedPack
from withme_tui.core.packs.model import Facet

_CUE, _PER_EXTRA_WORD, _HINT = 2.0, 0.5, 1.0
# A topic's own cue is more telling than the base pack's.
_TOPIC_BONUS = 0.25
# Most of what people volunteer is something the product should do.
_DEFAULT_FACET, _DEFAULT_LEAD = "functions", 1.2
# A plain remark is most likely an answer: a one-word cue does not move it, but a phrase does.
_PLAIN_REMARK = 0.9
_OTHER_FACETS_SHARE = 0.6
# Hints such as "we", "can" and "if" hold an answer in place but say little about a stray sentence.
_LOOSE_HINT_SHARE = 0.3
# Each dimension's home for a statement that has no cue at all.
GENERAL_FACET: dict[Dimension, str] = {
    "purpose": "problem",
    "data": "records",
    "behavior": "functions",
    "constraints": "other_constraints",
    "quality": "success",
}


class Expected(NamedTuple):
    """The facet that the conversation points to, and how strongly."""

    facet: Facet
    pull: float


class Filed(NamedTuple):
    """Where a sentence goes, and every facet whose question it answers."""

    facet: Facet
    settles: tuple[str, ...]


class _Signs(NamedTuple):
    facets: dict[str, Facet]
    scores: dict[str, float]
    cued: list[str]


def file_sentence(
    sentence: str,
    packs: Sequence[LoadedPack],
    expected: Expected | None = None,
    within: Dimension | None = None,
) -> Filed:
    """File a sentence where it was expected, unless its cues clearly point elsewhere.

    `packs` starts with the base pack.
    """
    signs = _signs(sentence, packs)
    if within:
        fitting = [name for name in signs.scores if signs.facets[name].dimension == within]
        facet = signs.facets[max(fitting, key=signs.scores.__getitem__)] if fitting else None
        facet = facet or packs[0].facets[GENERAL_FACET[within]]
    else:
        facet = _likeliest(signs, packs[0].facets[_DEFAULT_FACET])
    if expected and not _points_elsewhere(sentence, signs, facet, expected):
        facet = expected.facet
    return Filed(facet, _answered(sentence, facet, signs.cued))


def cued_facets(sentence: str, packs: Sequence[LoadedPack]) -> list[str]:
    """The facets that have a cue in the sentence."""
    return _signs(sentence, packs).cued


def _signs(sentence: str, packs: Sequence[LoadedPack]) -> _Signs:
    facets: dict[str, Facet] = {}
    strengths: dict[str, dict[int, float]] = defaultdict(dict)
    cued: dict[str, None] = {}
    for pack in packs:
        for hit in pack.cues.find(sentence):
            name, kind = hit.key
            if kind == "when":
                continue
            strength = _HINT
            if kind == "cues":
                strength = _CUE + _PER_EXTRA_WORD * hit.cue.count(" ")
                strength += _TOPIC_BONUS * (pack.name != BASE)
                cued[name] = None
            facets[name] = pack.facets[name]
            # Cues that end on the same word are one piece of evidence.
            strengths[name][hit.end] = max(strength, strengths[name].get(hit.end, 0))
    return _Signs(facets, {name: sum(s.values()) for name, s in strengths.items()}, list(cued))


def _likeliest(signs: _Signs, default: Facet) -> Facet:
    facets = signs.facets | {default.id: default}
    scores = {name: _attraction(name, signs) for name in facets}
    best: dict[Dimension, str] = {}
    totals: dict[Dimension, float] = defaultdict(float)
    for name, score in sorted(scores.items(), key=lambda item: -item[1]):
        dimension = facets[name].dimension
        totals[dimension] += score * (_OTHER_FACETS_SHARE if dimension in best else 1)
        best.setdefault(dimension, name)
    return facets[best[max(totals, key=totals.__getitem__)]]


def _attraction(name: str, signs: _Signs) -> float:
    score = signs.scores.get(name, 0.0)
    if name == _DEFAULT_FACET:
        return _DEFAULT_LEAD + score * _LOOSE_HINT_SHARE
    is_loose = name not in signs.cued and signs.facets[name].dimension in ("purpose", "quality")
    return score * (_LOOSE_HINT_SHARE if is_loose else 1)


def _points_elsewhere(sentence: str, signs: _Signs, likeliest: Facet, expected: Expected) -> bool:
    if likeliest.id == expected.facet.covers:
        return False
    pull = expected.pull + signs.scores.get(expected.facet.id, 0)
    pull += signs.scores.get(expected.facet.covers, 0)
    if is_demand(sentence):
        # Background questions are not answered with requirements.
        pull -= _HINT * 1.5 * (expected.facet.id in ("problem", "today", "users", "idea"))
    elif not quantities(sentence):
        pull += _PLAIN_REMARK + _HINT * is_fragment(sentence)
    if likeliest.dimension == expected.facet.dimension:
        pull += _HINT / 2
    return _attraction(likeliest.id, signs) > pull


def _answered(sentence: str, facet: Facet, cued: list[str]) -> tuple[str, ...]:
    """Saying how things are today, or what might go wrong, decides nothing about the product."""
    is_background = facet.id in ("problem", "today", "motives") or facet.section == "risks"
    if is_background and not is_demand(sentence):
        return tuple(name for name in cued if name in ("problem", "today", facet.id))
    return tuple(cued)
