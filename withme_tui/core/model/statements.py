"""What was said, what it is taken to mean, and what was set aside."""

from typing import Any, Literal, Self, get_args

from pydantic import model_validator

from withme_tui.core.frozen import Stored
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.dimensions import Dimension, Section

Role = Literal["requirement", "background", "exclusion", "example", "motive", "open"]
Strength = Literal["must", "should", "could"]
Reader = Literal["rules", "document", "model", "agent", "person"]
Author = Literal["withme", "person", "model", "agent"]
Form = Literal["prose", "item", "code"]
# Only a live statement is in the spec. "doubted" is how 1.0.0 stored the role "open".
StatementStatus = Literal["live", "doubted", "replaced", "removed"]
Supplement = Literal["title", "summary", "case", "sample", "assumption"]
AsideKind = Literal["remark", "non_answer", "noise", "repeat"]

ROLES: tuple[Role, ...] = get_args(Role)
STRENGTHS: tuple[Strength, ...] = get_args(Strength)
SUPPLEMENTS: tuple[Supplement, ...] = get_args(Supplement)
IDEA = "idea"

_FILING_KEYS = ("dimension", "facet", "label", "covers", "section", "settles")


class Reading(Stored):
    """What a statement is taken to mean. It may be wrong, and never changes the words."""

    dimension: Dimension
    facet: str
    label: str = ""
    """What a short answer stands after, such as "Delivery delay"."""
    covers: str = ""
    """The facet that this one's is a sharper version of."""
    section: Section = "functional"
    settles: tuple[str, ...] = ()
    """The facets that need no question while the statement is live."""
    role: Role = "requirement"
    strength: Strength | None = "must"
    """None unless the role is a requirement."""
    subject: str = ""
    """The heading that it goes under in the spec."""
    is_placed: bool = False
    """The person chose the subject or the dimension, and not only the role."""
    is_talk: bool = False
    """The person agreed that it tells a builder nothing, so it is background that gets no line."""
    about: str = ""
    """The statement that it illustrates or qualifies."""
    restates: str = ""
    """The statement that the person says they are only repeating."""
    read_by: Reader = "rules"
    doubt: str = ""
    """Why the reading deserves a second look. Empty when the words leave little room."""


class Statement(Stored):
    """One sentence, list item or piece of code, word for word."""

    id: str
    text: str
    turn: int
    reading: Reading
    form: Form = "prose"
    lead_in: str = ""
    """The heading or introducing line that it stood under, such as "It must never:"."""
    asked: str = ""
    """The question, when the text is a fragment or a yes that only makes sense beside it."""
    source: str = ""
    """The file or address that it was found in."""
    number: str = ""
    """Its number in the spec that it was taken from, such as R3."""
    author: Author = "person"
    """A fact that a model or an agent found is theirs, and moves no bar."""
    supplement: Supplement | None = None
    """What it is, when a model or an agent wrote it from the statements in `rests_on`."""
    rests_on: tuple[str, ...] = ()
    recommended_by: Author | None = None
    """Whose suggestion it was, when the person took one in place of answering."""
    status: StatementStatus = "live"
    rewording: str = ""
    """A wording that the person accepted, to stand in place of `text`."""
    earlier: tuple[str, ...] = ()
    """Its wordings before the person changed it, so that they can be kept out of every export."""
    gloss: str = ""
    """A model's English version, used for counting and cues only."""
    words: int = 0
    """The words that count towards uncertainty: padding is left out."""
    examples: int = 0
    hedged: bool = False
    """True from a "maybe" until the person has been asked about it."""
    dharma: tuple[str, ...] = ()
    """The dharma dimensions that the sentence shows."""

    @model_validator(mode="before")
    @classmethod
    def _with_filing_as_a_reading(cls, stored: Any) -> Any:
        """1.0.0 stored the filing beside the words. `interview/upgrade.py` reads the role."""
        if not isinstance(stored, dict) or "reading" in stored:
            return stored
        filing = {key: stored[key] for key in _FILING_KEYS if key in stored}
        return {key: stored[key] for key in stored.keys() - filing.keys()} | {"reading": filing}

    def reread(self, **changes: Any) -> Self:
        """The same words with parts of the reading changed."""
        return self.but(reading=self.reading.but(**changes))

    @property
    def role(self) -> Role:
        return self.reading.role

    @property
    def dimension(self) -> Dimension:
        return self.reading.dimension

    @property
    def facet(self) -> str:
        return self.reading.facet

    @property
    def general_facet(self) -> str:
        """The facet by its general name: "success" for every topic's own measure of success."""
        return self.reading.covers or self.reading.facet

    @property
    def quotation(self) -> str:
        """The wording to show back to the person: theirs, or one that they approved."""
        return self.rewording or self.text

    @property
    def sentence(self) -> Sentence:
        """What the rules read."""
        return read(self.gloss or self.quotation)


class Aside(Stored):
    """Words that are in no spec: a remark, a non-answer, noise or a repeat. It can be restored."""

    id: str
    text: str
    turn: int
    kind: AsideKind
    lead_in: str = ""
    restored: bool = False
