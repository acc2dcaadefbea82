"""The records an interview is made of. They are stored, so a new field needs a default."""

from typing import Literal

from withme_tui.core.dimensions import Dimension, Section
from withme_tui.core.frozen import Stored
from withme_tui.core.language.inflect import plural
from withme_tui.core.scoring.reward import Reward

Phase = Literal["0", "1", "2-1", "2-2", "2-3", "3", "4", "4.5", "5"]
QuestionKind = Literal[
    "references", "opening", "survey", "probe", "why", "conflict", "gap", "validation"
]
FacetStatus = Literal["open", "settled", "not_applicable", "left_to_builder", "unknown"]
# Only a live statement is in the spec. A doubted one is listed among its open questions.
StatementStatus = Literal["live", "doubted", "replaced", "removed"]
Reply = Literal["statement", "choice", "none", "no_preference", "unknown", "noise", "skipped"]
Trigger = Literal["emotional", "decision", "topic_shift", "novel_topic", "spot_check"]


class Statement(Stored):
    """One sentence or list item, in the person's words."""

    id: str
    text: str
    dimension: Dimension
    facet: str
    turn: int
    label: str = ""
    """The facet's name, such as "Double booking"."""
    covers: str = ""
    """The facet that this one's is a sharper version of."""
    section: Section = "functional"
    status: StatementStatus = "live"
    asked: str = ""
    """The question, when the text is a fragment or a yes that only makes sense beside it."""
    source: str = ""
    """The reference it came from, when the person confirmed it and did not type it."""
    rewording: str = ""
    """A clearer wording to stand beside `text`: the earlier sentence with a corrected number put
    in, or a model's wording that the person accepted."""
    gloss: str = ""
    """A model's English version, used for counting and cues only."""
    settles: tuple[str, ...] = ()
    """The facets that need no question while this statement is live."""
    words: int = 0
    """The words that count towards uncertainty: padding is left out."""
    examples: int = 0
    hedged: bool = False
    """True from a "maybe" until the person has been asked about it."""
    dharma: tuple[str, ...] = ()
    """The dharma dimensions that the sentence shows."""

    @property
    def general_facet(self) -> str:
        """The facet by its general name: "success" for every topic's own measure of success."""
        return self.covers or self.facet

    @property
    def quotation(self) -> str:
        """The wording to show back to the person: theirs, or one that they approved."""
        return self.rewording or self.text

    @property
    def reading(self) -> str:
        """The wording that the rules read."""
        return self.gloss or self.quotation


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


class FollowUp(Stored):
    """A question that the person's own words raised."""

    id: str
    reason: Literal["vague", "actor", "object", "rule", "detail", "model"]
    subject: str
    """The word or noun asked about."""
    statement: str
    facet: str = ""
    """Where its answer belongs."""
    dimension: Dimension
    importance: int
    asked: bool = False
    answered: bool = False
    several: bool = True
    """For an actor: there is more than one of them."""

    @property
    def named(self) -> str:
        """The subject as a question names it: "volunteers", but "the treasurer"."""
        if self.reason != "actor":
            return self.subject
        return plural(self.subject) if self.several else f"the {self.subject}"


class Question(Stored):
    """A question on screen, or a draft of one."""

    text: str
    kind: QuestionKind
    dimension: Dimension | None = None
    facet: str = ""
    """The id of the facet or follow-up it asks about."""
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
    author: Literal["withme", "person", "model"] = "withme"
    reward: Reward | None = None
    """The expected reward."""


class Turn(Stored):
    """One question and its answer, or a note, with the scores at that moment."""

    number: int
    at: str
    phase: Phase
    question: Question | None
    """None for a note."""
    answer: str
    reply: Reply
    statements: tuple[str, ...] = ()
    before: dict[Dimension, float]
    after: dict[Dimension, float]
    reward: Reward | None = None
    """The reward after the answer."""
    has_examples: bool = False


class Conflict(Stored):
    """Two statements that seem unable to both hold, the earlier first."""

    statements: tuple[str, str]
    reason: str
    resolved: bool = False
    times_asked: int = 0


class Trait(Stored):
    """Something learned about the person from an answer to a "why" question."""

    kind: Literal["value", "preference", "policy", "motivation"]
    text: str
    quotation: str
    confidence: float
    turn: int
    author: Literal["withme", "model"] = "withme"


class Proposal(Stored):
    """Something a model suggests. It changes nothing until the person accepts it."""

    id: str = ""
    kind: Literal["conflict", "rewording", "facet"]
    statements: tuple[str, ...]
    quotes: tuple[str, ...]
    """Those statements' words when it was made."""
    text: str
    """A conflict's reason, the new wording, or the question about a new facet."""
    label: str = ""
    dimension: Dimension | None = None
    status: Literal["waiting", "accepted", "declined"] = "waiting"


class Fact(Stored):
    """Something a reference says, which becomes a statement once the person confirms it."""

    text: str
    source: str
    facet: str = ""
    """A base facet's id where the reader knows it. Otherwise it is filed like any sentence."""


class Topic(Stored):
    """A pack that is awake."""

    pack: str
    cue: str
    """The person's words that woke it."""
    weight: float
    """How central the topic is to the idea, from 0 to 1."""
    guessed: bool = False
    """No cue woke it, only the idea's words taken together."""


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
