"""The Why Engine: when to step aside from the plan and ask what lies behind an answer."""

import math
from collections.abc import Mapping
from datetime import datetime

from withme_tui.core.clock import timestamp
from withme_tui.core.interview.ask.inquiries import inquiry_drafts
from withme_tui.core.interview.ask.traits import is_real_answer, traits_in
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import PLANNED_KINDS, Question, Trigger
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Turn
from withme_tui.core.packs.library import BASE, pack_of
from withme_tui.core.settings import Depth

MOST_INQUIRIES: Mapping[Depth, int] = {"tiny": 0, "quick": 1, "standard": 3, "thorough": 6}
TURNS_BETWEEN = 3
SECONDS_BETWEEN = 30
MOST_UNANSWERED = 2
SHORTEST_ANSWER = 10
QUIET_TURNS = 8
RECENT_KEYWORDS = 20
SHIFT_UNDER = 0.4
CHANCE: Mapping[Trigger, float] = {"topic_shift": 0.7, "novel_topic": 0.5, "spot_check": 0.35}
FIRST_LEVEL, LEAST_LEVEL = 0.5, 0.15
_PLAIN_FACTS = ("out_of_scope", "users", "records", "source", "platform", "budget", "deadline")

_EMOTION = Pattern(
    "+(frustrat*|worry|excited|exciting|anxious|scared|terrified|nervous|stressed|stressful|annoy"
    "|angry|furious|=upset|fed up|sick of|tired of|overwhelm*|embarrass*|nightmare|exhausted"
    "|exhausting|thrilled|passionate|desperate|infuriat*|heartbreaking)",
    "+afraid of|that",
    "i|we @adverb? +(hate|love|dread|fear)",
    "drive me|us _",
    "不安|心配|イライラ|うんざり|ストレス|怖い|楽しみ|ワクワク|つらい|悔しい",
)
_DECISION = Pattern(
    "^ should i|we",
    "which is better",
    "pros-and-cons|=torn|on-the-fence|in-two-minds|weighing-up",
    "can not decide|choose",
    "deciding|choosing between|whether",
    "(not sure|unsure|wondering|do not know|debating) whether|if ... or",
    "迷って|迷い|悩んで|どちらがいい|どちらが良い|どっちが",
)


def curiosity_level(traits: int, episodes: int) -> float:
    """High while little is known about the person, and never quite zero.

    >>> curiosity_level(0, 0), curiosity_level(0, 1), curiosity_level(100, 1000)
    (0.5, 0.893, 0.15)
    """
    if not episodes:
        return FIRST_LEVEL
    trait_factor = 1 - 0.85 * _sigmoid(traits, 12, 5)
    novice_factor = 0.7 + 0.3 * (1 - _sigmoid(episodes, 20, 10))
    return round(min(1.0, max(LEAST_LEVEL, trait_factor * novice_factor)), 3)


def after_turn(state: Interview, world: Surroundings) -> tuple[Interview, Trigger | None]:
    """Take in the latest turn, and say whether it calls for an inquiry."""
    turn, memory = state.turns[-1], state.curiosity
    if turn.question and turn.question.kind == "why":
        is_real = bool(turn.statements) and is_real_answer(turn.answer)
        learned = traits_in(_said_in(turn, state)) if is_real else []
        state = state.but(traits=(*state.traits, *learned))
        memory = memory.but(unanswered_in_a_row=0 if is_real else memory.unanswered_in_a_row + 1)
    if _turns_since_inquiry(state) >= QUIET_TURNS:
        memory = memory.but(unanswered_in_a_row=0)
    level = curiosity_level(world.recall.traits, world.recall.episodes)
    state = state.but(curiosity=memory.but(awaiting=False, level=level))
    trigger = _trigger(state, turn, world) if _is_within_budget(state, turn, world.now) else None
    recent = (*memory.recent_keywords, *_keywords(turn, state))
    return state.but(
        curiosity=state.curiosity.but(recent_keywords=recent[-RECENT_KEYWORDS:])
    ), trigger


def inquire(state: Interview, trigger: Trigger, now: datetime) -> tuple[Interview, list[Question]]:
    """Spend one inquiry, and draft its question."""
    memory = state.curiosity.but(
        inquiries=state.curiosity.inquiries + 1,
        last_turn=len(state.turns) + 1,
        last_at=timestamp(now),
        awaiting=True,
        trigger=trigger,
    )
    cue = {"emotional": _EMOTION, "decision": _DECISION}.get(trigger)
    said = _said_in(state.turns[-1], state)
    longest = max(said, key=lambda statement: (_tells_a_story(statement), len(statement.text)))
    quoted = next((s for s in said if cue and cue.fits(s.sentence)), longest)
    return state.but(curiosity=memory), inquiry_drafts(state, trigger, quoted)


def _said_in(turn: Turn, state: Interview) -> list[Statement]:
    return [state.statement(name) for name in turn.statements]


def _keywords(turn: Turn, state: Interview) -> list[str]:
    return [stem for statement in _said_in(turn, state) for stem in read(statement.text).keywords]


def _sigmoid(value: float, centre: float, width: float) -> float:
    return 1 / (1 + math.exp(-(value - centre) / width))


def _turns_since_inquiry(state: Interview) -> int:
    return len(state.turns) - (state.curiosity.last_turn or 0)


def _is_within_budget(state: Interview, turn: Turn, now: datetime) -> bool:
    memory = state.curiosity
    has_rested = memory.last_at is None or (
        _turns_since_inquiry(state) >= TURNS_BETWEEN
        and (now - datetime.fromisoformat(memory.last_at)).total_seconds() >= SECONDS_BETWEEN
    )
    return (
        memory.enabled
        and has_rested
        and turn.question is not None
        and turn.question.kind in PLANNED_KINDS
        and turn.reply == "statement"
        and bool(turn.statements)
        and not turn.complained
        and not turn.question.follow_up
        and not turn.question.check
        and len(turn.answer) >= SHORTEST_ANSWER
        and memory.inquiries < MOST_INQUIRIES[state.depth]
        and memory.unanswered_in_a_row < MOST_UNANSWERED
    )


def _trigger(state: Interview, turn: Turn, world: Surroundings) -> Trigger | None:
    filed = _said_in(turn, state)
    if any(_EMOTION.fits(statement.sentence) for statement in filed):
        return "emotional"
    if any(_DECISION.fits(statement.sentence) for statement in filed):
        return "decision"
    said = set(_keywords(turn, state))
    roll = world.random.random
    is_telling = any(map(_tells_a_story, filed))
    if is_telling and _is_shift(state, turn, said) and roll() < CHANCE["topic_shift"]:
        return "topic_shift"
    if is_telling and not said & world.recall.known_keywords and roll() < CHANCE["novel_topic"]:
        return "novel_topic"
    is_quiet = _turns_since_inquiry(state) >= QUIET_TURNS
    if is_quiet and roll() < CHANCE["spot_check"] * state.curiosity.level:
        return "spot_check"
    return None


def _tells_a_story(statement: Statement) -> bool:
    """A list of fields, of people or of things left out has none behind it."""
    sentence = statement.sentence
    is_told = any(clause.actor and not clause.is_past for clause in sentence.clauses)
    is_told |= sentence.is_unspaced and not sentence.is_fragment
    is_plain = statement.general_facet in _PLAIN_FACTS or bool(statement.examples)
    return is_told and not is_plain and statement.role != "exclusion"


def _is_shift(state: Interview, turn: Turn, said: set[str]) -> bool:
    """The person changed the subject. Following withme's own change of subject is no shift."""
    question = turn.question
    if not said or question is None or question.follow_up or not question.facet:
        return False
    filed = _said_in(turn, state)
    # A story goes wherever it goes.
    if question.kind == "survey" and question.dimension == "purpose" and len(filed) > 1:
        return False
    if any(question.facet in (s.facet, *s.reading.settles) for s in filed):
        return False
    # Another facet of the same topic is the same subject.
    if pack_of(question.facet) != BASE and pack_of(question.facet) == pack_of(filed[0].facet):
        return False
    familiar = {*read(question.text).keywords, *state.curiosity.recent_keywords}
    return len(said & familiar) / len(said) < SHIFT_UNDER
