"""Phase 4: the gaps, then whether anything was missed, related pairs, and the read-back."""

from collections.abc import Sequence

from withme_tui.core.interview import checks
from withme_tui.core.interview.ask.budget import questions_left
from withme_tui.core.interview.ask.drafts import Candidate, by_priority
from withme_tui.core.interview.ask.follow_ups import latest
from withme_tui.core.interview.ask.progress import (
    continues_a_spec,
    follow_ups_in_a_row,
    was_led_by_another,
)
from withme_tui.core.interview.ask.shortlist import SHORTLIST, shortlist
from withme_tui.core.interview.ask.thin import last_question, thin_dimensions
from withme_tui.core.interview.ask.versions import is_tiny
from withme_tui.core.interview.ask.worth import MOST_IN_A_ROW, affordable, room
from withme_tui.core.interview.disagreements import next_related
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.understanding import REFLECTIVE_FACETS, weakest_first
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FollowUp, Question
from withme_tui.core.model.turns import Turn
from withme_tui.core.packs.model import Facet
from withme_tui.core.scoring.uncertainty import is_resolved

# Ready waits for every dimension, so a question that may resolve one comes first among its equals,
# and ahead of all but the costly ones.
_MAY_RESOLVE, _AHEAD_OF_ITS_EQUALS = 4.6, 0.3
_REPEATS_UNDER = 2.0
_MOST_SECOND_OFFERS = 2
_REFLECTION = Phrase("A step back, before we finish.", "最後に少し視野を広げてみます。")
_ANYTHING_MORE = Phrase(
    "What else like that have I not asked about?", "同じように、まだ伺っていないことは何ですか？"
)


def next_questions(
    state: Interview, ranked: Sequence[Candidate], world: Surroundings
) -> tuple[Interview, list[Question]]:
    """The next question, with its drafts. Putting a related pair adds it to the state."""
    turns = state.turns[state.deepened_at or 0 :]
    is_read_back = any(t.question and t.question.kind == "validation" for t in turns)
    has_room = questions_left(state) > 0 and not is_tiny(state)
    if has_room and not is_read_back and not state.asked_anything_missed:
        missed = [t for t in turns if t.question and t.question.check == "anything_missed"]
        found = _on_what_was_missed(state, missed, ranked, world) if missed else None
        if questions := _gaps(state, ranked, world) if found is None else found:
            return state, questions
    waiting = [pair for pair in state.open_pairs if pair.kind == "related" and not pair.times_asked]
    may_recheck = not (waiting or is_read_back or is_tiny(state) or was_led_by_another(state))
    if may_recheck and (pair := next_related(state, world)):
        state, waiting = state.but(conflicts=(*state.conflicts, pair)), [pair]
    if waiting:
        return state, [checks.pair_question(state, waiting[0])]
    return state, [checks.validation_question(state)]


def _gaps(state: Interview, ranked: Sequence[Candidate], world: Surroundings) -> list[Question]:
    """Open facets, keeping room for a reflection, the hedges and "anything missed?"."""
    if follow_ups_in_a_row(state) >= MOST_IN_A_ROW:
        ranked = [c for c in ranked if isinstance(c.subject, Facet) or _is_left_open(c)]
    if sum(facet.times_asked > 1 for facet in state.facets) >= _MOST_SECOND_OFFERS:
        ranked = [candidate for candidate in ranked if not candidate.is_second_offer]
    ranked = _with_the_unresolved_first(ranked, state)
    essentials = [candidate for candidate in ranked if candidate.is_essential]
    # The question kept for following up on "anything missed?" is better spent on an essential.
    if essentials and len(essentials) >= room(state) and questions_left(state) > 1:
        return shortlist(essentials, "gap", state, world)
    reflection, hedged = _reflection(state, ranked, world), checks.hedged(state)
    spare = room(state) - bool(hedged)
    planned = [c for c in affordable(state, ranked) if c is not reflection]
    # Other answers often fill a thin dimension, so it waits for the last of the room.
    thin = [] if state.depth == "quick" or continues_a_spec(state) else thin_dimensions(state)
    if thin and spare <= len(thin) + len(essentials):
        planned = essentials or [c for c in planned if c.dimension in thin]
        reflection = None
    if spare > bool(reflection) and (drafts := shortlist(planned, "gap", state, world)):
        return drafts
    if thin and spare >= 0 and questions_left(state) > 1:
        first = last_question(thin[0], state)
    elif reflection and spare > 0:
        first = shortlist([reflection], "gap", state, world)[0]
        first = first.but(reason=_REFLECTION.said(state.language))
    elif hedged and spare >= 0:
        first = checks.hedge_question(state, "gap", hedged[0].dimension)
    else:
        first = checks.anything_missed_question(state)
    others = [q for q in shortlist(ranked, "gap", state, world) if q.facet != first.facet]
    return [first, *others][:SHORTLIST]


def _is_left_open(candidate: Candidate) -> bool:
    return isinstance(candidate.subject, FollowUp) and candidate.subject.reason == "open"


def _with_the_unresolved_first(ranked: Sequence[Candidate], state: Interview) -> list[Candidate]:
    lagging = {d for d, value in state.uncertainties.items() if not is_resolved(value)}
    lagging -= {*state.assumed, *state.dismissed}
    # A question that presumes, or that repeats part of another, is no way to get more said.
    broad = (c for c in reversed(ranked) if not c.is_narrow and c.priority >= _REPEATS_UNDER)
    best = {c.dimension: c for c in broad if not c.is_second_offer}
    return by_priority(
        candidate._replace(priority=max(candidate.priority, _MAY_RESOLVE) + _AHEAD_OF_ITS_EQUALS)
        if candidate.dimension in lagging and best.get(candidate.dimension) is candidate
        else candidate
        for candidate in ranked
    )


def _on_what_was_missed(
    state: Interview, missed: Sequence[Turn], ranked: Sequence[Candidate], world: Surroundings
) -> list[Question]:
    """Follow up on something new. If it needs none, there may be more where it came from."""
    recent = latest(state)
    fresh = [c for c in ranked if isinstance(c.subject, FollowUp) and c.subject.statement in recent]
    if fresh and follow_ups_in_a_row(state) < MOST_IN_A_ROW:
        # A follow-up that fits what was said is better than the one that fits anything.
        fresh.sort(key=lambda c: isinstance(c.subject, FollowUp) and c.subject.reason == "feature")
        return shortlist(fresh[:1], "gap", state, world, fresh[1:])
    if missed == [state.turns[-1]] and missed[0].statements and not missed[0].complained:
        again = checks.anything_missed_question(state)
        return [again.but(text=_ANYTHING_MORE.said(state.language), reason="")]
    return []


def _reflection(
    state: Interview, ranked: Sequence[Candidate], world: Surroundings
) -> Candidate | None:
    """One question for the weakest dharma dimension."""
    asked = any(turn.question and turn.question.reason in _REFLECTION for turn in state.turns)
    if asked or continues_a_spec(state):
        return None
    general = {
        world.packs.general(c.subject).id: c
        for c in ranked
        if isinstance(c.subject, Facet) and not c.is_narrow and not c.is_second_offer
        if not c.asks_for_more
    }
    names = (name for quality in weakest_first(state) for name in REFLECTIVE_FACETS[quality])
    return next((general[name] for name in names if name in general), None)
