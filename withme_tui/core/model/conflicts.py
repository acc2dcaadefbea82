"""Pairs of statements that may not both hold."""

from collections.abc import Iterable
from typing import Literal

from withme_tui.core.frozen import Stored
from withme_tui.core.model.statements import Author, Statement

Span = tuple[int, int]


class Conflict(Stored):
    """Two statements to put to the person, the earlier first. Nothing changes until they choose."""

    statements: tuple[str, str]
    reason: str
    kind: Literal["conflict", "correction", "related"] = "conflict"
    """Plain evidence of a contradiction; a sign that the later corrects the earlier; or only the
    same subject."""
    spans: tuple[Span, ...] = ()
    """Where in each statement's words the two clash, if whoever raised it could tell."""
    author: Author = "withme"
    resolved: bool = False
    times_asked: int = 0
    listed_only: bool = False
    """It is listed as open, and not asked: a document raised many at once, or a model or an agent
    has proposed that both hold."""

    def span_of(self, statement: Statement) -> Span | None:
        """The part of a statement that clashes, when it says more than that."""
        span = dict(zip(self.statements, self.spans, strict=False)).get(statement.id)
        return None if span == (0, len(statement.text)) or statement.rewording else span

    def twins(self, others: Iterable["Conflict"]) -> list["Conflict"]:
        """One change may undo several statements. Raised for one reason, they are one question."""
        return [
            other
            for other in others
            if other.author == self.author != "withme" and other.statements != self.statements
            if (other.statements[1], other.reason) == (self.statements[1], self.reason)
        ]

    @property
    def is_due(self) -> bool:
        return not (self.times_asked or self.listed_only)
