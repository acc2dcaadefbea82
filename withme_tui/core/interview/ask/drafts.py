"""What could be asked next, and what each question is worth."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from withme_tui.core.interview.ask.audiences import is_an_engineer
from withme_tui.core.interview.ask.follow_ups import latest, move_of
from withme_tui.core.interview.ask.progress import asked_turns, continues_a_spec
from withme_tui.core.interview.ask.said import ENOUGH_SAID, said_so_far
from withme_tui.core.interview.ask.topics import awake_packs, weighted_importance
from withme_tui.core.interview.ask.versions import is_tiny, is_trusted, open_topics
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetState, FollowUp, Question, Topic
from withme_tui.core.packs.library import BASE, PackLibrary, pack_of
from withme_tui.core.packs.model import Facet
from withme_tui.core.scoring.reward import RECENT_QUESTIONS, reward

# Worth is on the scale of a facet's importance, from 1 to 5, with these added or taken off.
ESSENTIAL_WORTH = 6.0
_OWN_TOPIC, _NAMED_TOPIC, _ANY_PRODUCT, _SUSPECTED_TOPIC = 0.9, 0.55, 0.35, -0.5
# Narrow questions presume, so each one makes the next worth less.
_PER_NARROW_QUESTION = 0.2
_ASKING_FOR_MORE, _SHARPER_VERSION, _ASKED_ALONG, _OFFERED_AGAIN = 0.15, 2.0, 1.5, 2.0
# Someone who shrugs at general questions gets concrete ones, and a mistaken topic fades.
_PER_EMPTY_ANSWER, _USUAL_SHRUGS, _MOST_EMPTY_COUNTED = 0.2, 2, 7
FREE_FOLLOW_UPS = 3
_PER_FOLLOW_UP, _SAME_MOVE_AGAIN, _NO_LONGER_FRESH = 0.2, 0.7, 0.6
# To an engineer, "orders" or "the CRM" is the setting of the task, and seldom its topic.
_ONLY_THE_SETTING = 1.0
_TURNS_BEFORE_OFFERING_AGAIN = 3


class Candidate(NamedTuple):
    """Something that could be asked next."""

    subject: Facet | FollowUp
    priority: float
    is_essential: bool = False
    is_second_offer: bool = False
    asks_for_more: bool = False
    """Something has been said about it, so the question must ask what else there is."""
    is_narrow: bool = False

    @property
    def dimension(self) -> Dimension:
        return self.subject.dimension


def candidates(state: Interview, packs: PackLibrary) -> list[Candidate]:
    """Every facet and follow-up that is still worth asking about, the worthiest first."""
    facets = by_priority(_facets(state, packs))
    if is_tiny(state):
        return facets
    return by_priority((*_rationed(facets, state, packs), *_follow_ups(state)))


def by_priority(found: Iterable[Candidate]) -> list[Candidate]:
    return sorted(found, key=lambda candidate: -round(candidate.priority, 3))


def scored(question: Question, state: Interview, answer_words: int | None = None) -> Question:
    """The question with its reward in this state."""
    history = [turn.question.text for turn in state.turns if turn.question][-RECENT_QUESTIONS:]
    score = reward(
        question.text,
        state.uncertainties,
        history,
        dimension=question.dimension,
        answer_words=answer_words,
    )
    return question.but(reward=score)


def asked_along(state: Interview, packs: PackLibrary) -> set[str]:
    """The facets that a question about another has asked for, or is going to."""
    asked = (packs.facet(f.id) for f in state.facets if f.times_asked or f.essential or f.is_open)
    return {name for facet in asked if facet for name in facet.also_asks}


def _follow_ups(state: Interview) -> Iterator[Candidate]:
    asked = Counter(follow_up.move for follow_up in state.follow_ups if follow_up.asked)
    recent = latest(state)
    gone_into = {follow_up.statement for follow_up in state.follow_ups if follow_up.asked}
    for follow_up in state.follow_ups:
        move = move_of(follow_up)
        if not move or follow_up.asked or follow_up.answered or follow_up.id in state.dismissed:
            continue
        is_fresh = follow_up.statement in recent
        if move.reason == "open":
            yield Candidate(follow_up, move.worth)
        elif move.lasts or (is_fresh and follow_up.statement not in gone_into):
            worth = move.worth - _PER_FOLLOW_UP * max(0, asked.total() + 1 - FREE_FOLLOW_UPS)
            worth -= _SAME_MOVE_AGAIN * asked[follow_up.move] + _NO_LONGER_FRESH * (not is_fresh)
            yield Candidate(follow_up, worth)


def _facets(state: Interview, packs: PackLibrary) -> Iterator[Candidate]:
    said = said_so_far(state, awake_packs(state, packs))
    topics, along = open_topics(state, packs), asked_along(state, packs)
    asked = {facet.general: facet for facet in state.facets if facet.times_asked}
    leading = {f.general for f in state.facets if pack_of(f.id) == BASE or f.essential}
    recent = [q.facet for q, _ in asked_turns(state)[-_TURNS_BEFORE_OFFERING_AGAIN:]]
    pinned = {f.facet for f in state.follow_ups if f.reason == "vague" and _has_a_home(f)}
    empty = _shrugs(state, packs)
    only_essentials = continues_a_spec(state) and not is_tiny(state)
    for known in state.facets:
        facet, name = packs.facet(known.id), pack_of(known.id)
        if not facet or known.id in state.dismissed or (name != BASE and name not in topics):
            continue
        if only_essentials and not (known.essential and known.is_open):
            continue
        if known.times_asked:
            if _is_offered_again(known, recent, state):
                yield Candidate(facet, facet.importance - _OFFERED_AGAIN, is_second_offer=True)
            continue
        general, is_narrow = packs.general(facet), _group(known.id, packs) != BASE
        is_extra = is_narrow and not known.essential and not facet.verbs and general.id in leading
        sibling = None if facet.verbs or is_tiny(state) else asked.get(general.id)
        if sibling and not (is_extra and general.more and sibling.status != "not_applicable"):
            continue
        is_settled = known.status == "settled"
        filed = sum(said.filed[name] for name in {facet.id, general.id})
        is_full = filed >= ENOUGH_SAID
        if is_settled and not is_tiny(state) and (is_full or not (facet.more or facet.always)):
            continue
        if {facet.id, general.id} & pinned and not known.essential:
            continue
        worth = weighted_importance(facet, state)
        if known.essential and (facet.always or not is_settled):
            worth = ESSENTIAL_WORTH
        else:
            worth += (
                _lead(topics[name], state, packs) - _SHARPER_VERSION * is_extra if is_narrow else 0
            )
            worth -= _ASKING_FOR_MORE * is_settled * (1 + filed)
            worth -= _ASKED_ALONG * (general.id in along)
            worth -= _PER_EMPTY_ANSWER * empty[_group(facet.id, packs)]
        is_touched = facet.id in said.hinted or not said.cued.isdisjoint((facet.id, general.id))
        is_touched |= not said.settled.isdisjoint(facet.also_asks)
        yield Candidate(
            facet,
            worth,
            is_essential=worth == ESSENTIAL_WORTH,
            asks_for_more=is_settled or is_touched,
            is_narrow=is_narrow,
        )


def _shrugs(state: Interview, packs: PackLibrary) -> Counter[str]:
    """How many of each group's questions drew nothing. "None" is an answer."""
    shrugs = Counter(
        _group(question.facet, packs)
        for question, turn in asked_turns(state)
        if question.facet and not question.follow_up and turn.reply not in ("statement", "none")
    )
    shrugs[BASE] = max(0, shrugs[BASE] - _USUAL_SHRUGS)
    return Counter({group: min(count, _MOST_EMPTY_COUNTED) for group, count in shrugs.items()})


def _has_a_home(follow_up: FollowUp) -> bool:
    move = move_of(follow_up)
    return move is not None and bool(move.facet)


def _group(facet_id: str, packs: PackLibrary) -> str:
    """The facet's pack, with those that only reword the base questions counted as the base."""
    name = pack_of(facet_id)
    is_topic = name in packs.names and packs.header(name).kind != "audience"
    return name if is_topic else BASE


def _is_offered_again(known: FacetState, recent: list[str], state: Interview) -> bool:
    """In gap analysis, a facet that was answered once with "I don't know"."""
    is_rested = known.times_asked == 1 and known.id not in recent
    return known.status == "unknown" and is_rested and state.phase == "4"


def _lead(topic: Topic, state: Interview, packs: PackLibrary) -> float:
    if packs.is_own(topic.pack):
        return _OWN_TOPIC
    if not topic.named:
        lead = 0.0 if topic.borne_out else _SUSPECTED_TOPIC
        return lead - _ONLY_THE_SETTING * is_an_engineer(state, packs)
    return _ANY_PRODUCT if packs.header(topic.pack).general else _NAMED_TOPIC


def _rationed(ranked: list[Candidate], state: Interview, packs: PackLibrary) -> Iterator[Candidate]:
    """A topic that is only suspected gets one question, until an answer bears it out."""
    topics = open_topics(state, packs)
    asked = Counter(pack_of(f.id) for f in state.facets if f.times_asked)
    narrow = sum(
        _group(f.id, packs) != BASE for f in state.facets if f.times_asked and not f.essential
    )
    for candidate in ranked:
        name = pack_of(candidate.subject.id)
        if name != BASE and not candidate.is_second_offer:
            if not (topics[name].borne_out or is_trusted(topics[name], packs)):
                if asked[name]:
                    continue
                asked[name] += 1
            if candidate.is_narrow and not candidate.is_essential and not packs.is_own(name):
                worth = candidate.priority - _PER_NARROW_QUESTION * min(narrow, _MOST_EMPTY_COUNTED)
                candidate, narrow = candidate._replace(priority=worth), narrow + 1
        yield candidate
