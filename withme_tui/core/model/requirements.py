"""The numbered lines of the spec, and the questions that it leaves open."""

from typing import Literal

from withme_tui.core.frozen import Stored
from withme_tui.core.model.statements import Author, Strength


class Requirement(Stored):
    """One line that stands alone. R3 is a requirement and X3 an exclusion, for good."""

    id: str
    text: str
    statements: tuple[str, ...]
    role: Literal["requirement", "exclusion"] = "requirement"
    strength: Strength | None = "must"
    subject: str = ""
    worded_by: Author | None = None
    """Set when `text` is a wording that the person accepted, and not derived from statements."""
    quotes: tuple[str, ...] = ()
    """The statements' words when that wording was accepted. It lasts while they do."""
    pinned: tuple[Literal["role", "strength", "subject"], ...] = ()
    """What came with that wording, and holds in place of the statements' readings."""
    retired: bool = False
    """It has left the spec, and keeps its number from being used again."""

    @property
    def number(self) -> int:
        return int(self.id[1:])


class OpenQuestion(Stored):
    """Something that a builder would have to ask."""

    id: str
    """That of the facet, follow-up or statement that leaves it open."""
    text: str
