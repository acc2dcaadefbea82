"""Drafting questions: importance makes the shortlist, and the reward orders it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.interview import phrases
from withme_tui.core.interview.ask.follow_ups import question_for
from withme_tui.core.interview.ask.topics import SIDE_TOPIC, discount, weighted_importance
from withme_tui.core.interview.ask.wording import in_language, wordings
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.words import STOP_WORDS, keywords
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetState, FollowUp, Question, QuestionKind
from withme_tui.core.packs.library import ABOUT_ANY_SITE, BASE, PackLibrary, pack_of
from withme_tui.core.packs.model import Facet
from withme_tui.core.scoring.reward import LOW_AT, RECENT_QUESTIONS, reward

SHORTLIST = 4
_FEWEST_DRAFTS, _SPARES = 3, 2
_EQUALLY_IMPORTANT = 0.1
# A topic's question is sharper than a general one, and one about the person's own words more so.
_TOPIC_LEAD, _OWN_WORDS_LEAD = 0.9, 1.0
_FOLLOW_UP_LEAD = {"vague": 1.2, "actor": 0.7, "rule": 0.7, "object": 0.7, "detail": 0.7}
# What fits every site gives way to what this one is about, though each needs its colours.
_ANY_SITE = 0.2
# Each question that draws nothing lowers its pack, so someone who shrugs at general questions
# gets concrete ones, and a topic that woke by mistake fades.
_PER_EMPTY_ANSWER = 0.15
_MOST_EMPTY_COUNTED = 7
_SIBLING_ASKED = 1.0
_PARTLY_ANSWERED = 0.7
# One word in passing earns a question or two, and not a third of the interview.
_PER_DETOUR = 0.6
_OFFERED_AGAIN = 2.0
_TURNS_BEFORE_OFFERING_AGAIN = 3
_SAME_QUESTION = 0.6
_PARTICLE = re.compile("[をがにで]")


class Candidate(NamedTuple):
    """Something that could be asked next."""

    subject: Facet | FollowUp
    priority: float
    is_second_offer: bool = False

    @property
    def importance(self) -> float:
        """A base facet stays essential however far empty answers have lowered its priority."""
        return self.subject.importance if pack_of(self.subject.id) == BASE else self.priority

    @property
    def dimension(self) -> Dimension:
        return self.subject.dimension


def candidates(state: Interview, packs: PackLibrary) -> list[Candidate]:
    """Every open facet and follow-up, the most important first."""
    found = [Candidate(f, f.importance + _FOLLOW_UP_LEAD.get(f.reason, 0)) for f in _pending(state)]
    leads = _leads(state)
    filed = {statement.facet for statement in state.live}
    covered = {facet.covers for f in state.facets if f.times_asked and (facet := packs.facet(f.id))}
    for known in _askable(state):
        if facet := packs.facet(known.id):
            pack, second_offer = pack_of(facet.id), known.status == "unknown"
            priority = facet.importance + leads.get(pack, 0) - _OFFERED_AGAIN * second_offer
            priority -= _PARTLY_ANSWERED * (facet.id in filed)
            if facet.verbs:
                priority += _OWN_WORDS_LEAD
            elif facet.covers and facet.covers in covered:
                priority -= _SIBLING_ASKED
            found.append(Candidate(facet, round(priority, 3), second_offer))
    return by_priority(found)


def dimensions_with_questions(state: Interview, packs: PackLibrary) -> set[Dimension]:
    facets = (known for known in _askable(state) if pack_of(known.id) in packs.names)
    return {subject.dimension for subject in _pending(state)} | {f.dimension for f in facets}


def _pending(state: Interview) -> list[FollowUp]:
    return [f for f in state.follow_ups if not f.asked and not f.answered]


def _askable(state: Interview) -> Iterator[FacetState]:
    """The facets not yet asked, and in gap analysis those answered once with "I don't know"."""
    asked = [turn.question.facet for turn in state.turns if turn.question]
    recent = asked[-_TURNS_BEFORE_OFFERING_AGAIN:]
    taken_over = {f.facet for f in state.follow_ups if f.reason == "vague" and not f.answered}
    for known in state.facets:
        if known.status == "unknown":
            is_due = known.times_asked == 1 and known.id not in recent and state.phase == "4"
        else:
            is_due = known.status == "open" and not known.times_asked
        if is_due and known.id not in taken_over:
            yield known


def _leads(state: Interview) -> dict[str, float]:
    """What each awake pack adds to its facets' importance, or takes from it."""
    turns = [(pack_of(t.question.facet), bool(t.statements)) for t in state.turns if t.question]
    asked = Counter(pack for pack, _ in turns)
    empty = Counter(pack for pack, drew_something in turns if not drew_something)
    leads = {BASE: 0.0}
    for topic in state.topics:
        leads[topic.pack] = _TOPIC_LEAD - discount(topic.weight)
        leads[topic.pack] -= _PER_DETOUR * asked[topic.pack] * (topic.weight <= SIDE_TOPIC)
        leads[topic.pack] -= _ANY_SITE * (topic.pack in ABOUT_ANY_SITE - {"look_and_feel"})
    return {
        pack: lead - _PER_EMPTY_ANSWER * min(empty[pack], _MOST_EMPTY_COUNTED)
        for pack, lead in leads.items()
    }


def by_priority(found: Iterable[Candidate]) -> list[Candidate]:
    return sorted(found, key=lambda candidate: -candidate.priority)


def shortlist(
    ranked: Sequence[Candidate], kind: QuestionKind, state: Interview, world: Surroundings
) -> list[Question]:
    """A few drafts, with the one to ask first.

    Among the most important, the reward and the wording's history decide. A less important draft
    fills the list only if it would not outrank them, so no wording can buy its way to the top.
    """
    asked = [_meaning(turn.question.text) for turn in state.turns if turn.question]
    drafted: list[tuple[Candidate, Question]] = []
    for candidate in ranked:
        question = _best_wording(candidate, kind, state, world)
        meaning = _meaning(question.text)
        # Two questions about one feature share most of their words and still differ.
        is_distinct = isinstance(candidate.subject, Facet) and bool(candidate.subject.verbs)
        if (
            candidate.is_second_offer
            or is_distinct
            or not any(_is_same(meaning, other) for other in asked)
        ):
            drafted.append((candidate, question))
            asked.append(meaning)
        if len(drafted) == SHORTLIST + _SPARES * (kind != "gap"):
            break
    if not drafted:
        return []
    floor = drafted[0][0].priority - _EQUALLY_IMPORTANT
    leading = [question for candidate, question in drafted if candidate.priority >= floor]
    rest = [question for candidate, question in drafted if candidate.priority < floor]
    leading = sorted(leading[:SHORTLIST], key=lambda question: -_merit(question, world))
    if kind == "gap":
        return (leading + rest)[:SHORTLIST]
    behind = [question for question in rest if _total(question) <= _total(leading[-1])]
    drafts = leading + sorted(behind[: SHORTLIST - len(leading)], key=lambda q: -_total(q))
    return drafts + [q for q in rest if q not in drafts][: max(0, _FEWEST_DRAFTS - len(drafts))]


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


@lru_cache(maxsize=512)
def _meaning(question: str) -> frozenset[str]:
    return frozenset(keywords(question))


def _is_same(first: frozenset[str], second: frozenset[str]) -> bool:
    return bool(first) and len(first & second) >= _SAME_QUESTION * len(first | second)


def _total(question: Question) -> float:
    return question.reward.total_reward if question.reward else 0.0


def _merit(question: Question, world: Surroundings) -> float:
    return _total(question) + world.recall.wording_bias.get(question.wording, 0.0)


def _reason(facet: Facet, state: Interview, packs: PackLibrary) -> str:
    topic = next((topic for topic in state.topics if topic.pack == pack_of(facet.id)), None)
    if topic is None or not (topic.cue or topic.guessed):
        return ""
    # What comes with every site needs no reason, and "because you mentioned sell" would be none.
    if topic.pack in ABOUT_ANY_SITE:
        return ""
    title = packs.pack(topic.pack).title.lower()
    if topic.guessed:
        return phrases.GUESSED.said(state.language, title=title)
    # A cue such as "tells me if", or the stem of a Japanese verb, makes no sense quoted.
    if STOP_WORDS.intersection(topic.cue.split()) or _PARTICLE.search(topic.cue):
        return phrases.TOPIC.said(state.language, title=title)
    return phrases.MENTIONED.said(state.language, cue=topic.cue)


def _best_wording(
    candidate: Candidate, kind: QuestionKind, state: Interview, world: Surroundings
) -> Question:
    """The pack's first wording, unless it scores low, has fared worse, or was already tried."""
    if isinstance(candidate.subject, FollowUp):
        return scored(question_for(candidate.subject, state, kind), state)
    facet = candidate.subject
    local = in_language(facet, state.language)
    reason = _reason(facet, state, world.packs)
    plain = Question(
        text="",
        kind=kind,
        dimension=facet.dimension,
        facet=facet.id,
        ideas=local.ideas,
        reason=phrases.ONCE_MORE.said(state.language) if candidate.is_second_offer else reason,
        why=local.why,
        importance=max(1, round(weighted_importance(facet, state))),
    )
    options = [
        scored(plain.but(text=text, wording=wording), state)
        for wording, text in wordings(facet, state, world.packs)
    ]
    tried = {turn.question.wording for turn in state.turns if turn.question}
    return max(
        options,
        key=lambda question: (
            question.wording not in tried,
            _total(question) > LOW_AT,
            "{" in question.wording,
            world.recall.wording_bias.get(question.wording, 0.0),
        ),
    )
