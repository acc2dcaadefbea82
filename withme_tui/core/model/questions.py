"""Questions, and what is known about the things worth asking."""

from typing import Literal

from withme_tui.core.frozen import Stored
from withme_tui.core.model.dimensions import Dimension, Section
from withme_tui.core.model.scores import Reward
from withme_tui.core.model.statements import Author

QuestionKind = Literal[
    "references", "opening", "survey", "probe", "why", "conflict", "gap", "validation"
]
Check = Literal["pair", "hedge", "anything_missed", "correction", "fetch"]
FacetStatus = Literal["open", "settled", "not_applicable", "left_to_builder", "unknown"]
Reason = Literal[
    "vague", "term", "absolute", "rule", "detail", "feature", "open", "actor", "object", "model"
]
Signal = Literal["cues", "feature", "jargon", "small_change"]
Trigger = Literal["emotional", "decision", "topic_shift", "novel_topic", "spot_check"]

PLANNED_KINDS = frozenset({"survey", "probe", "gap"})
BUDGETED_KINDS = PLANNED_KINDS | {"why"}


class FacetState(Stored):
    """Where one facet stands. It repeats the pack's wording so that the past needs no pack."""

    id: str
    label: str
    dimension: Dimension
    importance: int
    question: str
    section: Section = "functional"
    status: FacetStatus = "open"
    times_asked: int = 0
    general: str = ""
    """The most general facet that this one is a version of, or its own id."""
    essential: bool = False
    """No dimension is clear, and no spec ready, until it or another version is dealt with."""
    answers: tuple[str, ...] = ()
    """The statements made in reply to its question, wherever they were filed."""

    @property
    def is_open(self) -> bool:
        return self.status in ("open", "unknown")


class FollowUp(Stored):
    """A question that the person's own words raised."""

    id: str
    reason: Reason
    subject: str
    """The word or words asked about."""
    statement: str
    facet: str = ""
    """Where its answer belongs."""
    dimension: Dimension
    importance: int
    move: str = ""
    """Its entry in moves.toml. One that 1.0.0 stored has none, and is no longer asked."""
    quote: str = ""
    """The clause that raised it, as it was typed."""
    asked: bool = False
    answered: bool = False
    several: bool = True
    """Stored by 1.0.0 for an actor, and not read."""


class Question(Stored):
    """A question on screen, or a draft of one."""

    text: str
    kind: QuestionKind
    dimension: Dimension | None = None
    facet: str = ""
    """The id of the facet that it asks about, or where the answer to a follow-up belongs."""
    follow_up: str = ""
    """The id of the follow-up that it puts."""
    check: Check | None = None
    """Which of the interviewer's own checks it is, when it is about no facet."""
    about: tuple[str, ...] = ()
    """The statements that it follows up or puts side by side."""
    label: str = ""
    """What a short answer stands after in the spec, when the facet's name would not do."""
    recommendation: str = ""
    """An answer that its author recommends. It counts only if the person takes it."""
    recommendation_reason: str = ""
    choices: tuple[str, ...] = ()
    ideas: tuple[str, ...] = ()
    """Example answers to insert and edit. None is ever preselected."""
    quotes: tuple[str, ...] = ()
    """Lines to show with it: conflicting statements, facts to confirm, a summary."""
    reason: str = ""
    """One line on what prompted it, such as "Asked because you mentioned booking."."""
    why: str = ""
    """What the answer is for, shown when the person asks."""
    wording: str = ""
    """The pack's wording before any noun was filled in. History is kept by this."""
    importance: int = 0
    author: Author = "withme"
    reward: Reward | None = None
    """The expected reward."""

    @property
    def is_budgeted(self) -> bool:
        """Questions about a pair, and the read-back, come on top of the depth's cap."""
        return self.kind in BUDGETED_KINDS and self.check != "pair"


class Topic(Stored):
    """A pack that is awake."""

    pack: str
    cue: str
    """The person's words that woke it."""
    weight: float
    """How central the topic is to the idea, from 0 to 1."""
    guessed: bool = False
    """No cue woke it, only the idea's words taken together."""
    signal: Signal = "cues"
    """What kind of thing woke it."""
    named: bool = False
    """The idea says that this is what the product is, as "a booking system" does."""
    borne_out: bool = False
    """An answer to one of its questions showed that it applies."""

    @property
    def is_sure(self) -> bool:
        return bool(self.weight) and (self.named or self.borne_out)


class Curiosity(Stored):
    """The Why Engine's memory."""

    enabled: bool = True
    level: float = 0.5
    inquiries: int = 0
    unanswered_in_a_row: int = 0
    last_turn: int | None = None
    last_at: str | None = None
    awaiting: bool = False
    trigger: Trigger | None = None
    recent_keywords: tuple[str, ...] = ()
