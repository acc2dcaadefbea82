"""Deciding which facet a sentence is about."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.interview.listen.framing import framing
from withme_tui.core.interview.listen.weighing import (
    CUE,
    DEFAULT_FACET,
    HINT,
    Signs,
    attraction,
    signs_in,
)
from withme_tui.core.language.signals import is_aside, is_demand, is_fragment, is_requirement
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.packs.library import LoadedPack
from withme_tui.core.packs.model import Facet

# What holds a reply to its question, in the units of weighing.py: being a plain remark, being no
# whole sentence, and being on the question's subject.
_PLAIN_REMARK, _FRAGMENT, _ON_THE_SUBJECT = 2.0, 4.0, 3.0
# Anything at all can be a worry, a priority or an example, so its words are no reason to move it.
_OPEN_ENDED = frozenset(
    """problem today motives out_of_scope priority trade_off affected functions flow example
    success never risks assumptions rethink sign_off""".split()
)
_OPEN_QUESTION = 5.0
# These questions are answered with demands, as in "It must be fast" for what matters most.
_TAKES_DEMANDS = frozenset("priority out_of_scope never example success trade_off".split())
# An answer about one of these often reads like a statement about another of its group.
_NEIGHBOURS = (
    {"permissions", "security", "sensitive", "rules"},
    {"integrations", "technology", "source", "output"},
    {"source", "platform"},
    {"legal", "retention", "sensitive"},
    {"ease", "platform", "users"},
    {"volume", "load", "users"},
    {"errors", "bad_data", "mistakes", "availability"},
)
# These are not answered with requirements.
_BACKGROUND = frozenset("problem today users idea".split())
# Saying how things are, or what might go wrong, decides nothing about the product.
_DECIDES_NOTHING = frozenset(
    "problem today motives never priority success trade_off assumptions sign_off".split()
)
# A date, a sum or a time is an answer even when it is given as a reason or a worry.
_PLAIN_WHEREVER_SAID = ("deadline", "budget", "speed")
# Ruling out one device or system leaves open which are wanted.
_OPEN_AFTER_A_NO = frozenset("platform technology integrations output source records".split())
_OTHER_FACETS_SHARE = 0.6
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


def file_sentence(
    sentence: str,
    packs: Sequence[LoadedPack],
    expected: Expected | None = None,
    within: Dimension | None = None,
) -> Filed:
    """File a sentence where it was expected, unless its cues clearly point elsewhere.

    `packs` starts with the base pack.
    """
    signs = signs_in(sentence, packs)
    if within:
        fitting = [facet for facet in signs.facets.values() if facet.dimension == within]
        general = packs[0].facets[GENERAL_FACET[within]]
        facet = max(fitting, key=lambda facet: attraction(facet.id, signs), default=general)
    else:
        facet = _likeliest(signs, packs[0].facets[DEFAULT_FACET])
    if expected and not _points_elsewhere(sentence, signs, facet, expected):
        facet = expected.facet
    return Filed(facet, _answered(sentence, facet, signs))


def cued_facets(sentence: str, packs: Sequence[LoadedPack]) -> list[str]:
    """The facets that have a cue in the sentence."""
    return signs_in(sentence, packs).cued


def _likeliest(signs: Signs, default: Facet) -> Facet:
    facets = signs.facets | {default.id: default}
    scores = {name: attraction(name, signs) for name in facets}
    best: dict[Dimension, str] = {}
    totals: dict[Dimension, float] = defaultdict(float)
    for name, score in sorted(scores.items(), key=lambda item: -item[1]):
        dimension = facets[name].dimension
        totals[dimension] += score * (_OTHER_FACETS_SHARE if dimension in best else 1)
        best.setdefault(dimension, name)
    return facets[best[max(totals, key=totals.__getitem__)]]


def _points_elsewhere(sentence: str, signs: Signs, likeliest: Facet, expected: Expected) -> bool:
    asked = expected.facet
    if likeliest.id == asked.covers:
        return False
    pull = expected.pull + signs.scores.get(asked.id, 0) + signs.scores.get(asked.covers, 0)
    if likeliest.dimension == asked.dimension:
        pull += HINT / 2
    if not is_aside(sentence):
        general, is_direct = asked.general_id, expected.pull > HINT
        pull += _hold(sentence, general, is_direct)
        if is_direct and _is_on_subject(sentence, signs, general, likeliest):
            pull += _ON_THE_SUBJECT
    return attraction(likeliest.id, signs) > pull


def _is_on_subject(sentence: str, signs: Signs, asked: str, likeliest: Facet) -> bool:
    if asked in signs.subjects or asked in signs.cued:
        return True
    is_near = any({asked, likeliest.general_id} <= group for group in _NEIGHBOURS)
    return is_near and not (asked in _BACKGROUND and is_requirement(sentence))


def _hold(sentence: str, asked: str, is_direct: bool) -> float:
    """How much a sentence's manner ties it to the question. Later sentences wander more freely."""
    if asked in ("problem", "today") and " will " in sentence and framing(sentence).is_acting:
        # How things are now is not told in the future tense.
        return -CUE
    if is_requirement(sentence):
        if asked in _BACKGROUND:
            return -CUE
        if not is_direct or " shall " in sentence:
            return 0
        return _OPEN_QUESTION if asked in _TAKES_DEMANDS else HINT * (asked in _OPEN_ENDED)
    if not is_direct:
        return 0 if is_demand(sentence) else HINT
    if is_demand(sentence):
        # "We need to stop double booking" names the problem.
        return _OPEN_QUESTION * (asked in _TAKES_DEMANDS) + HINT * (asked in _BACKGROUND)
    is_open = asked in _OPEN_ENDED
    return _PLAIN_REMARK + _FRAGMENT * is_fragment(sentence) + _OPEN_QUESTION * is_open


def _answered(sentence: str, facet: Facet, signs: Signs) -> tuple[str, ...]:
    general = facet.general_id
    if (general in _DECIDES_NOTHING or facet.section == "risks") and not is_demand(sentence):
        related = ("problem", "today") if general in _BACKGROUND else _PLAIN_WHEREVER_SAID
        return tuple(name for name in signs.cued if name in (facet.id, general, *related))
    # "It need not be quick" answers a question on speed, and not the one on what to leave out.
    left_open = set(_OPEN_AFTER_A_NO) if general == "out_of_scope" else {"out_of_scope"}
    if facet.dimension in ("behavior", "data"):
        # A feature or a list of fields names many things in passing.
        left_open |= signs.passing - {facet.id, general}
    settled = [name for name in signs.cued if name not in left_open]
    if facet.id not in settled and signs.subjects.get(facet.id, 0) > CUE:
        settled.append(facet.id)
    return tuple(settled)
