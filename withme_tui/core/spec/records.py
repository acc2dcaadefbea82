"""What a spec is made of. Every text here is plain: each writer quotes it for its own format."""

from typing import Literal

from pydantic import Field

from withme_tui.core.frozen import Frozen
from withme_tui.core.model.dimensions import Dimension, Section

Language = Literal["en", "ja"]
Status = Literal["ready", "not_ready", "unfinished"]
PointKind = Literal[
    "left_to_builder",
    "not_applicable",
    "assumed",
    "conflict",
    "hedged",
    "doubted",
    "unknown",
    "follow_up",
    "not_covered",
    "more",
]


class Entry(Frozen):
    """One statement, in the person's words."""

    id: str
    turn: int
    text: str
    label: str
    dimension: Dimension
    facet: str
    general_facet: str = Field(default="", exclude=True)
    section: Section
    asked: str = ""
    """The question, or the line that opens its list, when the text only makes sense beside it."""
    source: str = ""
    rewording: str = ""
    unsettled: bool = False
    """Hedged or in conflict, so it is among the open questions too."""
    confirmed: bool = False
    """It sounds hedged, but the person has since said that it is decided."""
    traits: tuple[str, ...] = ()
    """The kinds of trait that it shows, such as "value"."""


class Group(Frozen):
    """The statements about one facet, in the order they were made."""

    label: str
    entries: tuple[Entry, ...]


class Part(Frozen):
    """One section of the spec."""

    section: Section
    title: str
    groups: tuple[Group, ...]


class Point(Frozen):
    """An assumption or an open question: withme's words, then the statements they are about."""

    kind: PointKind
    text: str
    label: str = ""
    quotes: tuple[Entry, ...] = ()


class Spec(Frozen):
    """An interview as a document. Every format is written from this."""

    session_id: str
    title: str
    date: str
    language: Language
    status: Status
    warnings: tuple[str, ...]
    """What a reader must know before relying on it."""
    uncertainties: dict[Dimension, float]
    sections: tuple[Part, ...]
    assumptions: tuple[Point, ...]
    open_questions: tuple[Point, ...]
    next_steps: tuple[str, ...]

    def groups(self, *sections: Section) -> list[Group]:
        """The groups of these sections, in the order the sections are given."""
        parts = {part.section: part.groups for part in self.sections}
        return [group for section in sections for group in parts.get(section, ())]

    def entries(self, *sections: Section) -> list[Entry]:
        """The statements of these sections, in reading order."""
        return [entry for group in self.groups(*sections) for entry in group.entries]
