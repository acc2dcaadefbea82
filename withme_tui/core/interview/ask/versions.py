"""Which facets are in play. Of a question and its sharper versions, one leads."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.interview.ask.progress import wants_it_concrete
from withme_tui.core.interview.ask.said import Said
from withme_tui.core.interview.ask.wording import features_named, has_its_feature
from withme_tui.core.language.features import Feature
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Topic
from withme_tui.core.packs.library import BASE, LoadedPack, PackLibrary, pack_of
from withme_tui.core.packs.model import Facet

# A base question below this importance gives way even to a topic that is only suspected.
_WORTH_KEEPING = 4
_KEPT_OF_A_SUSPECT = 3


class Claim(IntEnum):
    """How strong a claim one version of a question has to be the one that is asked."""

    MINOR = 0
    SUSPECTED = 1
    GENERAL = 2
    NAMED = 3
    BROAD = 4
    AUDIENCE = 5
    CONCRETE = 6
    OWN = 7


class Playing(NamedTuple):
    facet: Facet
    leads: bool
    """It stands for all the versions of its question."""


def is_tiny(state: Interview) -> bool:
    """Only the five survey questions are asked, until the person chooses to go deeper."""
    return state.depth == "tiny" and state.deepened_at is None


def is_thorough(state: Interview) -> bool:
    return state.depth == "thorough" or state.deepened_at is not None


def open_topics(state: Interview, packs: PackLibrary) -> dict[str, Topic]:
    """The topics that are not closed, and that no surer topic skips."""
    awake = {t.pack: t for t in state.topics if t.weight and t.pack in packs.names}
    skipped = _skipped(awake, packs)
    return {
        name: topic
        for name, topic in awake.items()
        if name not in skipped or (topic.named and topic.cue)
    }


def is_trusted(topic: Topic, packs: PackLibrary) -> bool:
    """Whether its questions may be asked one after another, and in place of general ones."""
    is_plain_audience = topic.weight == 1 and not topic.guessed
    return topic.named or (is_plain_audience and packs.header(topic.pack).kind == "audience")


class _Circumstances(NamedTuple):
    """All that decides which facets are in play. It changes far less often than the ledger."""

    topics: tuple[Topic, ...]
    opened: frozenset[str]
    found: frozenset[str]
    """The facets under which references showed something."""
    features: tuple[Feature, ...]
    language: str
    is_shrugging: bool
    is_thorough: bool


def in_play(
    state: Interview, awake: Sequence[LoadedPack], said: Said, packs: PackLibrary
) -> Mapping[str, Playing]:
    if is_tiny(state):
        surveys = (packs.pack(name).facets for name in packs.waking_on("small_change"))
        return {name: Playing(facet, True) for each in surveys for name, facet in each.items()}
    has_features = any(pack.name in packs.waking_on("feature") for pack in awake)
    has_features |= any(packs.is_own(pack.name) for pack in awake)
    circumstances = _Circumstances(
        tuple(open_topics(state, packs).values()),
        frozenset(said.opened),
        frozenset(statement.facet for statement in state.live if statement.source),
        tuple(features_named(state) if has_features else ()),
        state.language,
        wants_it_concrete(state),
        is_thorough(state),
    )
    return _in_play(circumstances, packs)


@lru_cache(maxsize=4)
def _in_play(circumstances: _Circumstances, packs: PackLibrary) -> dict[str, Playing]:
    topics, is_shrugging = {t.pack: t for t in circumstances.topics}, circumstances.is_shrugging
    versions: dict[str, list[Facet]] = defaultdict(list)
    for facet in _fitting(circumstances, _skipped(topics, packs), packs):
        versions[packs.general(facet).id].append(facet)
    playing: dict[str, Playing] = {}
    for general, facets in versions.items():
        in_own_words = [facet for facet in facets if facet.verbs]
        displaced = {facet.covers for facet in in_own_words}
        others = [f for f in facets if not f.verbs and (f.id not in displaced or f.essential)]
        playing |= {facet.id: Playing(facet, False) for facet in in_own_words}
        if not others:
            continue
        claims = {facet.id: _claim(facet, topics, is_shrugging, packs) for facet in others}
        leader = max(others, key=lambda facet: (claims[facet.id], bool(facet.covers)))
        if leader.id == general or not packs.general(leader).essential:
            playing[leader.id] = Playing(leader, True)
        else:
            # A topic that is only suspected must not stand between the person and Ready.
            playing[leader.id] = Playing(leader, claims[leader.id] > Claim.SUSPECTED)
        # A topic may know of a rule that the open question about rules did not bring to mind.
        has_more = packs.general(leader).more and claims[leader.id] < Claim.AUDIENCE
        if is_shrugging or (has_more and circumstances.is_thorough):
            narrow = [f for f in others if f.covers and claims[f.id] <= Claim.NAMED]
            playing |= {f.id: Playing(f, False) for f in narrow if f is not leader}
    return _without_the_unlikely(playing, circumstances, packs)


def _without_the_unlikely(
    playing: dict[str, Playing], known: _Circumstances, packs: PackLibrary
) -> dict[str, Playing]:
    """A topic that will get one question at most keeps only its likeliest few."""
    room = {
        topic.pack: _KEPT_OF_A_SUSPECT
        for topic in known.topics
        if not (topic.borne_out or is_trusted(topic, packs))
        if not (known.is_shrugging and topic.weight == 1)
    }
    unlikely = set()
    for facet, _ in sorted(playing.values(), key=lambda each: -each.facet.importance):
        if (name := pack_of(facet.id)) in room:
            room[name] -= 1
            if room[name] < 0:
                unlikely.add(facet.id)
    return {name: each for name, each in playing.items() if name not in unlikely}


def _skipped(topics: Mapping[str, Topic], packs: PackLibrary) -> set[str]:
    trusted = (name for name, topic in topics.items() if is_trusted(topic, packs))
    return {skipped for name in trusted for skipped in packs.header(name).skips}


def _fitting(known: _Circumstances, skipped: set[str], packs: PackLibrary) -> list[Facet]:
    return [
        facet
        for name in (BASE, *(topic.pack for topic in known.topics))
        for facet in packs.pack(name).facets.values()
        if facet.importance and facet.id not in skipped
        if not facet.when or facet.id in known.opened
        if not facet.about or facet.covers or facet.about in known.found
        if not facet.verbs or has_its_feature(facet, known.features)
        if known.language == "en" or facet.ja or not facet.questions[0].isascii()
    ]


def _claim(
    facet: Facet, topics: Mapping[str, Topic], is_shrugging: bool, packs: PackLibrary
) -> Claim:
    name = pack_of(facet.id)
    if name == BASE:
        if facet.broad:
            return Claim.BROAD
        return Claim.GENERAL if facet.importance >= _WORTH_KEEPING else Claim.MINOR
    if packs.is_own(name):
        return Claim.OWN
    is_audience = packs.header(name).kind == "audience"
    if is_shrugging and not is_audience and (topics[name].borne_out or topics[name].weight == 1):
        return Claim.CONCRETE
    if not is_trusted(topics[name], packs):
        return Claim.SUSPECTED
    return Claim.AUDIENCE if is_audience else Claim.NAMED
