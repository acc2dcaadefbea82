"""The whole state of one interview, and what can be read off it."""

from typing import Literal, Self

from pydantic import Field

from withme_tui.core.frozen import Stored
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.model.questions import Curiosity, FacetState, FollowUp, Question, Topic
from withme_tui.core.model.requirements import OpenQuestion, Requirement
from withme_tui.core.model.scores import UNANSWERED, Evidence
from withme_tui.core.model.statements import Aside, Statement
from withme_tui.core.model.turns import Phase, Trait, Turn
from withme_tui.core.settings import Depth

FORMAT = 2


class Interview(Stored):
    """Everything about an interview at one moment. Front ends draw this and nothing else."""

    format: int = 1
    """1 for an interview that 1.0.0 stored, until `interview/upgrade.py` has read it."""
    session_id: str
    started_at: str
    completed_at: str | None = None
    title: str = ""
    depth: Depth = "standard"
    budget: int = 20
    seed: int = 0
    language: Literal["en", "ja"] = "en"
    follows_language: bool = True
    """Whether the questions switch to Japanese when the person writes in it."""

    phase: Phase = "0"
    interrupted: Phase | None = None
    """The phase to return to after a conflict's question."""
    deep_dive_until: int = 14
    """The number of questions asked at which the deep dive gives way."""
    deepened_at: int | None = None
    """How many turns there were when the person last chose to go deeper."""
    asked_anything_missed: bool = False
    question: Question | None = None
    drafts: tuple[Question, ...] = ()
    notices: tuple[str, ...] = ()
    """What the last action has to tell the person."""

    turns: tuple[Turn, ...] = ()
    statements: tuple[Statement, ...] = ()
    """The ledger, with the statements that are no longer live."""
    asides: tuple[Aside, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    """Every number ever given out, with the retired ones."""
    open_questions: tuple[OpenQuestion, ...] = ()
    dismissed: tuple[str, ...] = ()
    """The open questions and dimensions that the person said do not apply."""
    facets: tuple[FacetState, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    topics: tuple[Topic, ...] = ()
    proposed_facts: tuple[Fact, ...] = ()
    traits: tuple[Trait, ...] = ()
    proposals: tuple[Proposal, ...] = ()
    curiosity: Curiosity = Field(default_factory=Curiosity)

    evidence: dict[Dimension, Evidence] = Field(default_factory=dict)
    """Why each uncertainty is what it is."""
    uncertainties: dict[Dimension, float] = Field(
        default_factory=lambda: dict.fromkeys(DIMENSIONS, UNANSWERED)
    )
    assumed: tuple[Dimension, ...] = ()
    clear: tuple[Dimension, ...] = ()
    """The dimensions that are resolved and have their essential facets covered."""
    accepted: bool = False
    """The person accepted the read-back."""
    ready: bool = False
    dharma: tuple[float, ...] = ()
    """The mean of `dharma_scores` after each turn."""
    dharma_scores: dict[str, float] = Field(default_factory=dict)

    @property
    def done(self) -> bool:
        return self.completed_at is not None

    @property
    def numbered(self) -> list[Requirement]:
        """The requirements and exclusions that stand."""
        return [requirement for requirement in self.requirements if not requirement.retired]

    @property
    def set_aside(self) -> list[Aside]:
        return [aside for aside in self.asides if not aside.restored]

    @property
    def live(self) -> list[Statement]:
        return [statement for statement in self.statements if statement.status == "live"]

    @property
    def open_pairs(self) -> list[Conflict]:
        return [conflict for conflict in self.conflicts if not conflict.resolved]

    @property
    def open_conflicts(self) -> list[Conflict]:
        """The open pairs that there is a reason to doubt. Being related is none."""
        return [conflict for conflict in self.open_pairs if conflict.kind != "related"]

    @property
    def open_proposals(self) -> list[Proposal]:
        """A model's proposals that the person could accept now."""
        return [p for p in self.proposals if p.status == "waiting" and self._could_accept(p)]

    @property
    def questions_asked(self) -> int:
        """How much of the budget is spent."""
        return sum(t.question is not None and t.question.is_budgeted for t in self.turns)

    @property
    def position(self) -> tuple[int, int] | None:
        """The number of the question on screen and the expected total, if it counts."""
        if self.question is None or not self.question.is_budgeted:
            return None
        number = self.questions_asked + 1
        return number, max(number, self.budget)

    def telling(self, *notices: str) -> Self:
        """A copy with more to tell the person."""
        return self.but(notices=(*self.notices, *notices))

    def revised(self, *statements: Statement) -> Self:
        """A copy with these statements in place of the ones that have their ids."""
        changed = {statement.id: statement for statement in statements}
        return self.but(statements=tuple(changed.get(s.id, s) for s in self.statements))

    def statement(self, statement_id: str) -> Statement:
        """Ids are S1, S2… in ledger order, and nothing ever leaves the ledger."""
        return self.statements[int(statement_id[1:]) - 1]

    def coverage(self, dimension: Dimension) -> tuple[int, int]:
        """How many of a dimension's facets are dealt with, and how many it has."""
        statuses = [facet.status for facet in self.facets if facet.dimension == dimension]
        return sum(status not in ("open", "unknown") for status in statuses), len(statuses)

    def _could_accept(self, proposal: Proposal) -> bool:
        said = [self.statement(name) for name in proposal.statements]
        if tuple(s.text for s in said if s.status == "live") != proposal.quotes:
            return False
        if proposal.kind == "facet":
            return self.question is not None
        is_known = any(conflict.statements == proposal.statements for conflict in self.conflicts)
        return proposal.kind != "conflict" or not is_known
