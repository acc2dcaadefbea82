"""The packs that are awake, and where each of their facets stands."""

from collections.abc import Sequence

from withme_tui.core.interview.ask.audiences import with_audience
from withme_tui.core.interview.ask.said import said_so_far
from withme_tui.core.interview.ask.versions import in_play, open_topics
from withme_tui.core.interview.ask.wording import in_language, plain_wording, wordings
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.dimensions import USUAL_SECTION
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetState
from withme_tui.core.model.statements import Statement
from withme_tui.core.packs.library import BASE, LoadedPack, PackLibrary, pack_of
from withme_tui.core.packs.model import Facet

_IMPORTANCE_PER_WEIGHT = 2.5


def awake_packs(state: Interview, packs: PackLibrary) -> list[LoadedPack]:
    """The base pack, then the topic packs that still exist."""
    return [packs.pack(name) for name in (BASE, *open_topics(state, packs))]


def weighted_importance(facet: Facet, state: Interview) -> float:
    """A facet matters less when its topic came up only in passing."""
    if (name := pack_of(facet.id)) == BASE:
        return facet.importance
    for topic in state.topics:
        if topic.pack == name:
            return facet.importance - (1 - topic.weight) * _IMPORTANCE_PER_WEIGHT
    return facet.importance


def with_facets(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """Bring the facets into line with the ledger."""
    packs = world.packs
    state = with_audience(state, packs)
    awake = awake_packs(state, packs)
    said = said_so_far(state, awake)
    known = {facet.id: facet for facet in state.facets}
    playing = in_play(state, awake, said, packs)
    # A topic's cue alone is too narrow to answer the general question.
    telling = (name for name in said.settled if said.filed[name] or pack_of(name) == BASE)
    answered = {packs.general(facet).id for name in telling if (facet := packs.facet(name))}
    asked = (facet for facet in state.facets if facet.times_asked and facet.id not in playing)
    facets = {facet.id: _left_behind(facet, packs) for facet in asked}
    settled = set(said.settled)
    for name, (facet, leads) in playing.items():
        facets[name] = _described(facet, leads, state, packs, known.get(name))
        if leads and facets[name].general in answered:
            settled.add(name)
    return state.but(facets=tuple(_with_status(facet, settled) for facet in facets.values()))


def _described(
    facet: Facet, leads: bool, state: Interview, packs: PackLibrary, known: FacetState | None
) -> FacetState:
    local, general = in_language(facet, state.language), packs.general(facet)
    importance = max(1, round(weighted_importance(facet, state)))
    essential = leads and (facet.essential or general.essential)
    wanted = (importance, local.label, essential, general.id)
    if known and (known.importance, known.label, known.essential, known.general) == wanted:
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
        general=general.id,
        essential=essential,
        answers=known.answers if known else (),
    )


def _left_behind(known: FacetState, packs: PackLibrary) -> FacetState:
    """One that was asked still counts for its other versions, and is itself no longer essential."""
    if known.general and not known.essential:
        return known
    facet = packs.facet(known.id)
    return known.but(general=packs.general(facet).id if facet else known.id, essential=False)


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
