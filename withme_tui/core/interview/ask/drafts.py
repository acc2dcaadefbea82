"""What could be asked next, and what each question is worth."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.interview.ask.audiences import is_an_engineer
from withme_tui.core.interview.ask.follow_ups import latest, move_of
from withme_tui.core.interview.ask.progress import asked_turns, continues_a_spec, wants_it_concrete
from withme_tui.core.interview.ask.said import ENOUGH_SAID, IN_PASSING, said_so_far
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
_SHARPER_VERSION, _ASKED_ALONG, _OFFERED_AGAIN = 2.0, 1.5, 2.0
# Each statement that touches a facet makes its question likelier to be a repeat. An essential one,
# such as the rules, is a list that is seldom complete.
_PER_TOUCH, _PER_TOUCH_OF_AN_ESSENTIAL, _MOST_TOUCHES = 0.6, 0.3, 3
# Someone who shrugs at general questions gets concrete ones, and a mistaken topic fades.
_PER_EMPTY_ANSWER, _USUAL_SHRUGS, _MOST_EMPTY_COUNTED = 0.2, 2, 7
_LEFT_OVER = 1.0
FREE_FOLLOW_UPS = 4
_PER_FOLLOW_UP, _SAME_MOVE_AGAIN, _NO_LONGER_FRESH = 0.3, 0.7, 0.6
_MOST_ABSOLUTES = 2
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
    facets = by_priority(_Weighing(state, packs).candidates())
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


def asked_along(state: Interview, packs: PackLibrary) -> dict[str, bool]:
    """The facets that another's question also asks for, and whether that question is put."""
    along: dict[str, bool] = {}
    for known in state.facets:
        if (facet := packs.facet(known.id)) and facet.also_asks:
            is_put = bool(known.times_asked or known.is_open or facet.more)
            along |= {name: is_put or along.get(name, False) for name in facet.also_asks}
    return along


def _follow_ups(state: Interview) -> Iterator[Candidate]:
    asked = Counter(follow_up.move for follow_up in state.follow_ups if follow_up.asked)
    absolutes = sum(f.asked and f.reason == "absolute" for f in state.follow_ups)
    recent = latest(state)
    gone_into = {follow_up.statement for follow_up in state.follow_ups if follow_up.asked}
    for follow_up in state.follow_ups:
        move = move_of(follow_up)
        if not move or follow_up.asked or follow_up.answered or follow_up.id in state.dismissed:
            continue
        is_worn = asked[follow_up.move] or (
            move.reason == "absolute" and absolutes >= _MOST_ABSOLUTES
        )
        is_fresh = follow_up.statement in recent
        if move.reason == "open":
            yield Candidate(follow_up, move.worth)
        elif move.lasts or (is_fresh and not is_worn and follow_up.statement not in gone_into):
            worth = move.worth - _PER_FOLLOW_UP * max(0, asked.total() + 1 - FREE_FOLLOW_UPS)
            worth -= _SAME_MOVE_AGAIN * asked[follow_up.move] + _NO_LONGER_FRESH * (not is_fresh)
            yield Candidate(follow_up, worth)


class _Weighing:
    """What each facet's question is worth in one state."""

    def __init__(self, state: Interview, packs: PackLibrary) -> None:
        self._state, self._packs = state, packs
        self._said = said_so_far(state, awake_packs(state, packs))
        self._topics, self._along = open_topics(state, packs), asked_along(state, packs)
        self._asked = {facet.general: facet for facet in state.facets if facet.times_asked}
        self._broad = {f.general for f in state.facets if _group(f.id, packs) == BASE}
        self._pinned = {f.facet for f in state.follow_ups if f.reason == "vague" and _has_a_home(f)}
        self._shrugs, self._is_shrugging = _shrugs(state, packs), wants_it_concrete(state)
        self._has_complained = any(turn.complained for turn in state.turns)

    def candidates(self) -> Iterator[Candidate]:
        state = self._state
        only_survey, dismissed = is_tiny(state), state.dismissed
        only_essentials = continues_a_spec(state) and not only_survey
        for known in state.facets:
            facet, name = self._packs.facet(known.id), pack_of(known.id)
            is_awake = name == BASE or name in self._topics
            if not facet or not is_awake or known.id in dismissed:
                continue
            if only_essentials and not (known.essential and known.is_open):
                continue
            if not known.times_asked:
                if only_survey or self._is_left(facet, known):
                    yield self._weighed(facet, known)
            elif _is_offered_again(known, state):
                yield Candidate(facet, facet.importance - _OFFERED_AGAIN, is_second_offer=True)

    def _is_left(self, facet: Facet, known: FacetState) -> bool:
        """Whether its other versions, and all that was said, leave something to ask."""
        if (sibling := self._asked.get(known.general)) and not facet.verbs:
            follows_the_broad = _group(sibling.id, self._packs) == BASE and self._is_narrow(facet)
            drew_nothing = self._is_shrugging and sibling.status in ("open", "left_to_builder")
            has_more = sibling.status == "settled" and bool(self._packs.general(facet).more)
            if not (follows_the_broad and (drew_nothing or has_more)):
                return False
        if known.status == "settled":
            return bool(facet.more or facet.always) and self._filed(known) < ENOUGH_SAID
        # The follow-up on "fast" is the question about speed.
        return known.essential or self._pinned.isdisjoint((known.id, known.general))

    def _weighed(self, facet: Facet, known: FacetState) -> Candidate:
        said, is_settled = self._said, known.status == "settled"
        is_first = known.general not in self._asked
        is_essential = known.essential and is_first and (facet.always or not is_settled)
        is_touched = facet.id in said.hinted or not said.cued.isdisjoint((facet.id, known.general))
        is_touched |= self._along.get(known.general, False) or self._filed(known) > 0
        is_narrow = self._is_narrow(facet)
        return Candidate(
            facet,
            ESSENTIAL_WORTH if is_essential else self._worth(facet, known, is_narrow),
            is_essential=is_essential,
            asks_for_more=is_settled or is_touched or not said.settled.isdisjoint(facet.also_asks),
            is_narrow=is_narrow,
        )

    def _worth(self, facet: Facet, known: FacetState, is_narrow: bool) -> float:
        worth = weighted_importance(facet, self._state)
        worth -= _PER_EMPTY_ANSWER * self._shrugs.get(_group(facet.id, self._packs), 0)
        each = _PER_TOUCH_OF_AN_ESSENTIAL if known.essential else _PER_TOUCH
        worth -= each * self._touches(facet, known, is_narrow) * (1 + self._has_complained)
        if is_narrow:
            lead = _lead(self._topics[pack_of(facet.id)], self._state, self._packs)
            if self._is_shrugging:
                return worth + (lead if lead < _SUSPECTED_TOPIC else max(lead, _ANY_PRODUCT))
            worth += lead
            worth -= _SHARPER_VERSION * (known.general in self._broad and not facet.verbs)
        if known.general not in self._along:
            return worth
        # When only half of a question was volunteered, the other half takes its place.
        return worth - _ASKED_ALONG if self._along[known.general] else worth + _LEFT_OVER

    def _touches(self, facet: Facet, known: FacetState, is_narrow: bool) -> float:
        """A narrow question has a test of its own, and its hints are only its topic's words."""
        is_settled = known.status == "settled"
        if is_narrow:
            return is_settled
        touching = self._said.touching
        own = {**touching.get(known.general, {}), **touching.get(facet.id, {})}
        along = len(self._said.settled & set(facet.also_asks))
        return min(sum(own.values()) + is_settled + IN_PASSING * along, _MOST_TOUCHES)

    def _filed(self, known: FacetState) -> int:
        return sum(self._said.filed[name] for name in {known.id, known.general})

    def _is_narrow(self, facet: Facet) -> bool:
        return _group(facet.id, self._packs) != BASE


def _shrugs(state: Interview, packs: PackLibrary) -> Counter[str]:
    """How many of each group's questions drew nothing. "None" is an answer."""
    shrugs = Counter(
        _group(question.facet, packs)
        for question, turn in asked_turns(state)
        if question.facet and not question.follow_up and turn.reply not in ("statement", "none")
    )
    counted = {group: max(0, count - _USUAL_SHRUGS) for group, count in shrugs.items()}
    return Counter({group: min(count, _MOST_EMPTY_COUNTED) for group, count in counted.items()})


def _has_a_home(follow_up: FollowUp) -> bool:
    move = move_of(follow_up)
    return move is not None and bool(move.facet)


@lru_cache(maxsize=2048)
def _group(facet_id: str, packs: PackLibrary) -> str:
    """The facet's pack, with those that only reword the base questions counted as the base."""
    name = pack_of(facet_id)
    is_topic = name in packs.names and packs.header(name).kind != "audience"
    return name if is_topic else BASE


def _is_offered_again(known: FacetState, state: Interview) -> bool:
    """In gap analysis, a facet that was answered once with "I don't know"."""
    if known.status != "unknown" or known.times_asked != 1 or state.phase != "4":
        return False
    return all(q.facet != known.id for q, _ in asked_turns(state)[-_TURNS_BEFORE_OFFERING_AGAIN:])


def _lead(topic: Topic, state: Interview, packs: PackLibrary) -> float:
    if packs.is_own(topic.pack):
        return _OWN_TOPIC
    if not topic.named:
        lead = 0.0 if topic.borne_out else _SUSPECTED_TOPIC
        return lead - _ONLY_THE_SETTING * (not topic.borne_out and is_an_engineer(state))
    return _ANY_PRODUCT if packs.header(topic.pack).general else _NAMED_TOPIC


def _rationed(ranked: list[Candidate], state: Interview, packs: PackLibrary) -> Iterator[Candidate]:
    """A topic that is only suspected gets one question, until an answer bears it out."""
    topics = open_topics(state, packs)
    # A shrug tells nothing against a topic that the idea's cue and its other words agree on.
    wants_concrete = wants_it_concrete(state)
    is_shrugging = wants_concrete and not is_an_engineer(state)
    asked = Counter(pack_of(f.id) for f in state.facets if f.times_asked)
    narrow = sum(
        _group(f.id, packs) != BASE for f in state.facets if f.times_asked and not f.essential
    )
    for candidate in ranked:
        name = pack_of(candidate.subject.id)
        if name != BASE and not candidate.is_second_offer:
            topic = topics[name]
            is_central = is_shrugging and topic.weight == 1 and not topic.guessed
            if not (topic.borne_out or is_central or is_trusted(topic, packs)):
                if asked[name]:
                    continue
                asked[name] += 1
            is_welcome = wants_concrete or candidate.is_essential or packs.is_own(name)
            if candidate.is_narrow and not is_welcome:
                worth = candidate.priority - _PER_NARROW_QUESTION * min(narrow, _MOST_EMPTY_COUNTED)
                candidate, narrow = candidate._replace(priority=worth), narrow + 1
        yield candidate
