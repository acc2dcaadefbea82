"""Deciding which facet a sentence is about."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.interview.listen.framing import framing
from withme_tui.core.interview.listen.weighing import (
    CUE,
    DEFAULT_FACET,
    HINT,
    Clues,
    attraction,
    clues_in,
)
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.language.signals import is_demand
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.packs.library import LoadedPack
from withme_tui.core.packs.model import Facet

# What holds a reply to its question, in the units of weighing.py: being a plain remark, being no
# whole sentence, and being on the question's subject.
_PLAIN_REMARK, _FRAGMENT, _ON_THE_SUBJECT = 2.0, 4.0, 3.0
# Anything at all can be a worry, a priority or an example, so its words are no reason to move it.
_OPEN_ENDED = frozenset(
    """problem today motives out_of_scope priority trade_off affected functions flow example
    occasion success never risks assumptions rethink sign_off""".split()
)
_OPEN_QUESTION, _BROAD_QUESTION = 5.0, 2.5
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
_BACKGROUND = frozenset("problem today occasion users idea".split())
# Saying how things are, or what might go wrong, decides nothing about the product.
_DECIDES_NOTHING = frozenset(
    "problem today occasion motives never priority success trade_off assumptions sign_off".split()
)
# A date, a sum or a time is an answer even when it is given as a reason or a worry.
_PLAIN_WHEREVER_SAID = ("deadline", "budget", "speed")
# Ruling out one device or system leaves open which are wanted.
_OPEN_AFTER_A_NO = frozenset("platform technology integrations output source records".split())
_OTHER_FACETS_SHARE = 0.6
_CHANGES_THE_SUBJECT = Pattern(
    "by the way",
    "btw",
    "^ oh? ,? (also|unrelated|separately|before i forget|incidentally|i forgot to|ps)",
    "^ oh ,? and",
    "^ one? (more|other|another) thing",
    "^ (ところで|ちなみに|それと|あと ,|話は変わ|言い忘れ)",
)
# It says what the product does, which a wish of the speaker's own does not.
_LAYS_DOWN = Pattern(
    "shall",
    "^ ..8 !<(i|we) (must|should)",
    "(it|this|system|product|app|application|site|website|software|tool) (will|needs to|has to)",
    "(will|need to|have to|has to) be able",
    "べき|なければな|必要があ|ようにしたい|ようにして|てほしい|て欲しい",
)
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
    is_broad: bool = False
    """The question invites all sorts of answers, so a cue is no reason to file one elsewhere."""


class Filed(NamedTuple):
    """Where a sentence goes, and every facet whose question it answers."""

    facet: Facet
    settles: tuple[str, ...]


def file_sentence(
    sentence: Sentence,
    packs: Sequence[LoadedPack],
    expected: Expected | None = None,
    within: Dimension | None = None,
) -> Filed:
    """File a sentence where it was expected, unless its cues clearly point elsewhere.

    `packs` starts with the base pack.
    """
    clues = clues_in(sentence, packs)
    if within:
        fitting = [facet for facet in clues.facets.values() if facet.dimension == within]
        general = packs[0].facets[GENERAL_FACET[within]]
        facet = max(fitting, key=lambda facet: attraction(facet.id, clues), default=general)
    else:
        facet = _likeliest(clues, packs[0].facets[DEFAULT_FACET])
    if expected and not _points_elsewhere(sentence, clues, facet, expected):
        facet = expected.facet
    return Filed(facet, _answered(sentence, facet, clues))


def _likeliest(clues: Clues, default: Facet) -> Facet:
    facets = clues.facets | {default.id: default}
    scores = {name: attraction(name, clues) for name in facets}
    best: dict[Dimension, str] = {}
    totals: dict[Dimension, float] = defaultdict(float)
    for name, score in sorted(scores.items(), key=lambda item: -item[1]):
        dimension = facets[name].dimension
        totals[dimension] += score * (_OTHER_FACETS_SHARE if dimension in best else 1)
        best.setdefault(dimension, name)
    return facets[best[max(totals, key=totals.__getitem__)]]


def _points_elsewhere(
    sentence: Sentence, clues: Clues, likeliest: Facet, expected: Expected
) -> bool:
    asked = expected.facet
    if likeliest.id == asked.covers:
        return False
    pull = expected.pull + clues.scores.get(asked.id, 0) + clues.scores.get(asked.covers, 0)
    if likeliest.dimension == asked.dimension:
        pull += HINT / 2
    if not _CHANGES_THE_SUBJECT.fits(sentence):
        general, is_direct = asked.general_id, expected.pull > HINT
        pull += _hold(sentence, general, is_direct)
        pull += _BROAD_QUESTION * (expected.is_broad and general not in _BACKGROUND)
        if is_direct and _is_on_subject(sentence, clues, general, likeliest):
            pull += _ON_THE_SUBJECT
    return attraction(likeliest.id, clues) > pull


def _is_on_subject(sentence: Sentence, clues: Clues, asked: str, likeliest: Facet) -> bool:
    if asked in clues.subjects or asked in clues.cued:
        return True
    is_near = any({asked, likeliest.general_id} <= group for group in _NEIGHBOURS)
    return is_near and not (asked in _BACKGROUND and _LAYS_DOWN.fits(sentence))


def _hold(sentence: Sentence, asked: str, is_direct: bool) -> float:
    """How much a sentence's manner ties it to the question. Later sentences wander more freely."""
    if asked in ("problem", "today") and "will" in sentence.words and framing(sentence).is_acting:
        # How things are now is not told in the future tense.
        return -CUE
    if _LAYS_DOWN.fits(sentence):
        if asked in _BACKGROUND:
            return -CUE
        if not is_direct or "shall" in sentence.words:
            return 0
        return _OPEN_QUESTION if asked in _TAKES_DEMANDS else HINT * (asked in _OPEN_ENDED)
    if not is_direct:
        return 0 if is_demand(sentence) else HINT
    if is_demand(sentence):
        # "We need to stop double booking" names the problem.
        return _OPEN_QUESTION * (asked in _TAKES_DEMANDS) + HINT * (asked in _BACKGROUND)
    is_open = asked in _OPEN_ENDED
    return _PLAIN_REMARK + _FRAGMENT * sentence.is_fragment + _OPEN_QUESTION * is_open


def _answered(sentence: Sentence, facet: Facet, clues: Clues) -> tuple[str, ...]:
    general = facet.general_id
    if (general in _DECIDES_NOTHING or facet.section == "risks") and not is_demand(sentence):
        related = ("problem", "today") if general in _BACKGROUND else _PLAIN_WHEREVER_SAID
        return tuple(name for name in clues.cued if name in (facet.id, general, *related))
    # "It need not be quick" answers a question on speed, and not the one on what to leave out.
    left_open = set(_OPEN_AFTER_A_NO) if general == "out_of_scope" else {"out_of_scope"}
    if facet.dimension in ("behavior", "data"):
        # A feature or a list of fields names many things in passing.
        left_open |= clues.passing - {facet.id, general}
    settled = [name for name in clues.cued if name not in left_open]
    if facet.id not in settled and clues.subjects.get(facet.id, 0) > CUE:
        settled.append(facet.id)
    return tuple(settled)
