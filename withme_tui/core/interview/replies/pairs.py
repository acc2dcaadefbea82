"""The reply to two statements that may not both hold. Only a plain choice takes one away."""

from withme_tui.core.interview import checks, phrases, steering
from withme_tui.core.interview.amending import amended
from withme_tui.core.interview.ask.planner import asking
from withme_tui.core.interview.comparable import is_only_an_announcement
from withme_tui.core.interview.listen.choices import BOTH, EARLIER, LATER, Chosen, side_chosen
from withme_tui.core.interview.listen.ledger import hear_after_choice
from withme_tui.core.interview.listen.replacing import replaced
from withme_tui.core.interview.replies.free import answering_back
from withme_tui.core.interview.replies.given import Given
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import close_turn
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import IDEA, Statement

_MOST_TRIES = 2


def to_pair(before: Interview, question: Question, given: Given, world: Surroundings) -> Interview:
    pair = next(c for c in before.open_pairs if c.statements == question.about)
    earlier, later = (before.statement(name) for name in pair.statements)
    chosen = Chosen(given.choice)
    if given.words:
        chosen = side_chosen(given.words, pair.kind, earlier.sentence, later.sentence)
    named = {EARLIER: earlier, BOTH: None}.get(chosen.named or BOTH, later)
    qualified = named if chosen.is_qualified else None
    heard = hear_after_choice(before, chosen, qualified, world)
    state, side = heard.state, chosen.choice
    twins = pair.twins(before.open_pairs)
    if side and side != BOTH:
        state = _decided(state, pair, (earlier, later), side == EARLIER, world)
    for twin in twins if side == LATER else ():
        old = state.statement(twin.statements[0])
        state = replaced(state, old, later, world, twin.span_of(old))
    if side and is_only_an_announcement(later.sentence):
        # "Scratch that" has done its work, and is no line of a spec.
        state = state.revised(state.statement(later.id).but(status="replaced"))
    tries_again = not side and chosen.is_attempt and _tries(before, question) < _MOST_TRIES
    asked = {"times_asked": pair.times_asked + (not tries_again), "resolved": bool(side)}
    state = state.but(
        conflicts=tuple(c.but(**asked) if c in (pair, *twins) else c for c in state.conflicts)
    )
    state = close_turn(before, heard._replace(state=state), question, given.text, world)
    state = answering_back(state, None if side else question, heard)
    if "finish" in heard.remarks and not state.done:
        return steering.wrapping_up(state, world)
    if tries_again and (still := _still_open(state, pair)):
        state = state.telling(phrases.NOTHING_CHANGED.said(state.language))
        return asking(state, [checks.pair_question(state, still)])
    return steering.onward(state, world)


def _decided(
    state: Interview,
    pair: Conflict,
    sides: tuple[Statement, Statement],
    keeps_earlier: bool,
    world: Surroundings,
) -> Interview:
    earlier, later = sides
    if keeps_earlier:
        return replaced(state, later, earlier, world, pair.span_of(later))
    if span := pair.span_of(earlier):
        return replaced(state, earlier, later, world, span)
    if merged := amended(earlier, later):
        # The person saw this wording in the question, and has now chosen it.
        later = later.but(rewording=merged, reading=earlier.reading, asked=earlier.asked)
        return state.revised(later.but(lead_in=earlier.lead_in), earlier.but(status="replaced"))
    if earlier.facet == IDEA or (later.sentence.is_fragment and not later.lead_in):
        # What takes the place of the idea is the idea, and a few words need the same label.
        later = later.but(reading=earlier.reading, asked=earlier.asked)
    return replaced(state.revised(later), earlier, later, world)


def _tries(state: Interview, question: Question) -> int:
    """How many times in a row this pair has been put, counting now."""
    latest = (turn.question for turn in state.turns[-_MOST_TRIES:])
    return 1 + sum(asked is not None and asked.about == question.about for asked in latest)


def _still_open(state: Interview, pair: Conflict) -> Conflict | None:
    return next((c for c in state.open_pairs if c.statements == pair.statements), None)
