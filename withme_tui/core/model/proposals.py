"""What a model or an agent may do in an interview. None of it counts as the person's words."""

from collections.abc import Iterable, Sequence
from typing import Literal

from withme_tui.core.frozen import Frozen, Stored
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.statements import SUPPLEMENTS, Role, Strength, Supplement

Contributor = Literal["model", "agent"]
OfferKind = Literal[
    "requirement", "conflict", "compatible", "fact", "reading", "subject", "talk", "irrelevant",
    Supplement,
]  # fmt: skip

ALL = "all"


class Proposal(Stored):
    """Something that a model or an agent suggests. It waits until the person accepts it."""

    id: str = ""
    kind: Literal[OfferKind, "rewording", "facet"]
    """A rewording is of a statement that is no requirement. Only 1.0.0 stored "facet" and
    "conflict": both are now put to the person as questions."""
    statements: tuple[str, ...]
    quotes: tuple[str, ...]
    """Those statements' words when it was made."""
    text: str
    """The new wording, the fact or the supplement."""
    omits: tuple[str, ...] = ()
    """The person's words that a wording leaves out on purpose."""
    label: str = ""
    dimension: Dimension | None = None
    status: Literal["waiting", "accepted", "declined", "replaced"] = "waiting"
    author: Contributor = "model"
    role: Role | None = None
    strength: Strength | None = None
    subject: str = ""
    source: str = ""
    settles: tuple[str, ...] = ()
    """The facets that its statements already answer, or that are irrelevant to this project."""

    @property
    def adds_a_line(self) -> bool:
        """It is a line of its author's, and stands for none of the person's."""
        return self.kind == "fact" or self.kind in SUPPLEMENTS


def with_siblings(chosen: Sequence[Proposal], waiting: Sequence[Proposal]) -> list[Proposal]:
    """Half of a split statement would stand for the whole, so its wordings are decided together."""
    cited = (name for p in chosen if p.kind == "requirement" for name in p.statements)
    tied = tied_to(cited, [p.statements for p in waiting if p.kind == "requirement"])
    return [
        p
        for p in waiting
        if (p.kind == "requirement" and tied.intersection(p.statements)) or p in chosen
    ]


def tied_to(statements: Iterable[str], wordings: Sequence[Sequence[str]]) -> set[str]:
    """These statements, and all that share a wording with them, at any remove.

    >>> sorted(tied_to(["S1"], [("S2", "S3"), ("S1", "S2"), ("S4",)]))
    ['S1', 'S2', 'S3']
    """
    tied = set(statements)
    while more := {name for cited in wordings if tied.intersection(cited) for name in cited} - tied:
        tied |= more
    return tied


class Ask(Frozen):
    """Put a question in place of the one on screen."""

    op: Literal["ask"] = "ask"
    text: str
    dimension: Dimension | None = None
    why: str = ""
    facet: str = ""
    """The open facet that an answer would settle."""
    about: tuple[str, ...] = ()
    """The statements that it follows up."""
    label: str = ""
    ideas: tuple[str, ...] = ()
    recommendation: str = ""
    recommendation_reason: str = ""
    author: Contributor = "agent"


class Offer(Frozen):
    """One thing proposed, before it has been checked."""

    kind: OfferKind
    text: str = ""
    statements: tuple[str, ...] = ()
    omits: tuple[str, ...] = ()
    clashing: tuple[str, ...] = ()
    role: Role | None = None
    strength: Strength | None = None
    subject: str = ""
    source: str = ""
    settles: tuple[str, ...] = ()


class Propose(Frozen):
    """Offer any number of things. Each is checked on its own."""

    op: Literal["propose"] = "propose"
    proposals: tuple[Offer, ...]
    author: Contributor = "agent"


class Decide(Frozen):
    """The person's yes or no to one proposal, or to "all" that are waiting."""

    op: Literal["decide"] = "decide"
    proposal: str
    accept: bool


Contribution = Ask | Propose | Decide
