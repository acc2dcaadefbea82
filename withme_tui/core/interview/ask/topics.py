"""The packs that are awake, and where each of their facets stands."""

from collections import Counter
from collections.abc import Mapping, Sequence

from withme_tui.core.interview.ask.wording import (
    features_named,
    has_its_feature,
    in_language,
    plain_wording,
    wordings,
)
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.dimensions import USUAL_SECTION
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetState
from withme_tui.core.model.statements import Statement
from withme_tui.core.packs.library import BASE, LoadedPack, PackLibrary, pack_of
from withme_tui.core.packs.model import Facet

_IMPORTANCE_PER_WEIGHT = 2.5
SIDE_TOPIC, _CORE = 0.6, 5
# These have one answer, whichever topic's wording asks for it.
_ASKED_ONCE = frozenset(
    "problem today users volume bad_data platform speed load budget deadline success".split()
)
# This many statements under a facet settle it, even when none had its exact cue.
_ENOUGH_SAID = 3


def awake_packs(state: Interview, packs: PackLibrary) -> list[LoadedPack]:
    """The base pack, then the topic packs that still exist."""
    names = [
        BASE,
        *(topic.pack for topic in state.topics if topic.weight and topic.pack in packs.names),
    ]
    return [packs.pack(name) for name in names]


def weighted_importance(facet: Facet, state: Interview) -> float:
    """A facet matters less when its topic came up only in passing."""
    name = pack_of(facet.id)
    weight = next((topic.weight for topic in state.topics if topic.pack == name), 1.0)
    return facet.importance - discount(weight)


def discount(weight: float) -> float:
    return (1 - weight) * _IMPORTANCE_PER_WEIGHT


def with_facets(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """Bring the facets into line with the ledger."""
    packs = world.packs
    known = {facet.id: facet for facet in state.facets}
    settled = _settled(state.live)
    awake = awake_packs(state, packs)
    waiting = [pack for pack in awake if any(facet.when for facet in pack.facets.values())]
    opened = {
        hit.key[0]
        for statement in state.live
        for pack in waiting
        for hit in pack.cues.find(statement.sentence.text)
        if hit.key[1] == "when"
    }
    named = features_named(state)
    in_play = {
        facet.id: facet
        for pack in awake
        for facet in pack.facets.values()
        if facet.importance
        if not facet.when or facet.id in known or facet.id in opened or facet.id in settled
        if not facet.verbs or has_its_feature(facet, named)
        if pack.name == BASE
        or state.language == "en"
        or facet.ja
        or not facet.questions[0].isascii()
    }
    touched = settled | {f.id for f in state.facets if f.times_asked}
    in_play = _without_doubles(in_play, touched, state)
    facets = {name: facet for name, facet in known.items() if name in in_play or name in touched}
    for name, facet in in_play.items():
        facets[name] = _described(facet, state, packs, known.get(name))
    return state.but(facets=tuple(_with_status(facet, settled) for facet in facets.values()))


def _without_doubles(
    facets: Mapping[str, Facet], touched: set[str], state: Interview
) -> dict[str, Facet]:
    """Of a question and its sharper versions, only the fittest is ever asked."""
    side_topics = {topic.pack for topic in state.topics if topic.weight <= SIDE_TOPIC}
    in_own_words = {facet.covers for facet in facets.values() if facet.verbs}
    dealt_with = touched | ({f.covers for f in facets.values() if f.id in touched} & _ASKED_ONCE)

    def gives_way(facet: Facet) -> bool:
        general = facets.get(facet.covers)
        # What the whole product is for must not be asked in a side topic's terms.
        presumes = pack_of(facet.id) in side_topics and general and general.importance == _CORE
        is_plainer = facet.covers in in_own_words and not facet.verbs
        return facet.covers in dealt_with or bool(presumes) or is_plainer

    yielding = {f.id for f in facets.values() if f.covers and gives_way(f)}
    replaced = {f.covers for f in facets.values() if f.id not in yielding or f.id in touched}
    replaced |= {facets[name].covers for name in replaced if name in facets}
    doubles = (yielding | replaced) - touched
    return {name: facet for name, facet in facets.items() if name not in doubles}


def _settled(live: Sequence[Statement]) -> set[str]:
    filed = Counter(statement.facet for statement in live)
    well_covered = {facet for facet, count in filed.items() if count >= _ENOUGH_SAID}
    return well_covered.union(*(statement.reading.settles for statement in live))


def _described(
    facet: Facet, state: Interview, packs: PackLibrary, known: FacetState | None
) -> FacetState:
    local = in_language(facet, state.language)
    importance = max(1, round(weighted_importance(facet, state)))
    if known and (known.importance, known.label) == (importance, local.label):
        return known
    return FacetState(
        id=facet.id,
        label=local.label,
        dimension=facet.dimension,
        importance=importance,
        question=known.question if known and known.times_asked else _unasked(facet, state, packs),
        section=facet.section or USUAL_SECTION[facet.dimension],
        status=known.status if known else "open",
        times_asked=known.times_asked if known else 0,
    )


def _unasked(facet: Facet, state: Interview, packs: PackLibrary) -> str:
    """The wording that the spec lists among its open questions."""
    return (
        wordings(facet, state, packs)[0][1] if facet.verbs else plain_wording(facet, state, packs)
    )


def _with_status(facet: FacetState, settled: set[str]) -> FacetState:
    if (facet.id in settled) == (facet.status == "settled"):
        return facet
    if facet.id in settled:
        return facet.but(status="settled")
    # Its statement was taken back, so the question is worth asking again.
    return facet.but(status="open", times_asked=0)
