"""What a pack holds. docs/packs.md describes each key for people who write one."""

import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from withme_tui.core.frozen import Frozen
from withme_tui.core.language.clean import clean
from withme_tui.core.language.cues import SHORTEST_PREFIX
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.model.dimensions import Dimension, Section
from withme_tui.core.model.questions import Signal

SLOT = re.compile(r"\{([a-z_]+)(?:\.(plural|a))?\}")
# Filled from what the person said, in any pack, and only when the reading is sure.
HEARD_SLOTS = frozenset("actor object action doer they deed deeds things found".split())
ESSENTIAL = 3

PackKind = Literal["topic", "product", "platform", "field", "audience"]


def _text(value: str) -> str:
    if not (line := " ".join((value if value.isprintable() else clean(value)).split())):
        raise ValueError("must not be empty")
    return line


def _cue(value: str) -> str:
    if 0 <= value.find("*") < SHORTEST_PREFIX and value.split()[0].endswith("*"):
        raise ValueError(f"needs at least {SHORTEST_PREFIX} letters before the *")
    return value


def _verb(value: str) -> str:
    if value not in lexicon().feature_verbs:
        raise ValueError(f"{value!r} is not among the verbs that withme can pick out")
    return value


Text = Annotated[str, AfterValidator(_text)]
Cue = Annotated[Text, AfterValidator(_cue)]


class _Strict(Frozen):
    model_config = ConfigDict(extra="forbid")


class Translation(_Strict):
    """A facet in another language."""

    label: Text
    why: Text = ""
    questions: tuple[Text, ...] = Field(min_length=1)
    more: Text = ""
    ideas: tuple[Text, ...] = ()


class Facet(_Strict):
    """One thing worth knowing, with the ways to ask about it and to recognise its answer."""

    id: str = Field(pattern=r"^[a-z][a-z0-9_]*$")
    label: Text
    dimension: Dimension
    importance: int = Field(default=ESSENTIAL, ge=0, le=5)
    section: Section | None = None
    covers: str = ""
    survey: bool = False
    essential: bool = False
    broad: bool = False
    always: bool = False
    also_asks: tuple[str, ...] = ()
    about: str = ""
    when: tuple[Cue, ...] = ()
    verbs: tuple[Annotated[str, AfterValidator(_verb)], ...] = ()
    cues: tuple[Cue, ...] = ()
    hints: tuple[Cue, ...] = ()
    headings: tuple[Text, ...] = ()
    why: Text = ""
    questions: tuple[Text, ...] = Field(min_length=1)
    more: Text = ""
    ideas: tuple[Text, ...] = ()
    ja: Translation | None = None

    @property
    def general_id(self) -> str:
        """The id of the facet that this one covers, or else its own."""
        return self.covers or self.id


class PackHeader(_Strict):
    """The part of a pack that decides whether it wakes."""

    title: Text
    kind: PackKind = "topic"
    general: bool = False
    wakes_on: Signal = "cues"
    skips: tuple[str, ...] = ()
    cues: tuple[Cue, ...] = ()
    hints: tuple[Cue, ...] = ()
    unless: tuple[Cue, ...] = ()
    also: tuple[str, ...] = ()
    nouns: dict[str, Annotated[tuple[Text, ...], Field(min_length=1)]] = Field(default_factory=dict)


class Pack(PackHeader):
    """A whole pack file."""

    facet: tuple[Facet, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _facets_can_be_asked(self) -> Self:
        seen: set[str] = set()
        for number, facet in enumerate(self.facet, 1):
            if facet.id in seen:
                raise ValueError(f"facet[{number}].id: {facet.id!r} is used twice")
            seen.add(facet.id)
            slots = [{match[1] for match in SLOT.finditer(text)} for text in facet.questions]
            if unknown := set().union(*slots) - HEARD_SLOTS - set(self.nouns):
                raise ValueError(f"facet[{number}].questions: {{{min(unknown)}}} is not in [nouns]")
            if all(used - set(self.nouns) for used in slots):
                heard = min(slots[0] - set(self.nouns))
                raise ValueError(
                    f"facet[{number}].questions: needs one wording without {{{heard}}}"
                )
        return self
