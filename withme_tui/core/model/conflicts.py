"""Pairs of statements that may not both hold."""

from typing import Literal

from withme_tui.core.frozen import Stored
from withme_tui.core.model.statements import Author


class Conflict(Stored):
    """Two statements to put to the person, the earlier first. Nothing changes until they choose."""

    statements: tuple[str, str]
    reason: str
    kind: Literal["conflict", "correction", "related"] = "conflict"
    """Plain evidence of a contradiction; a sign that the later corrects the earlier; or only the
    same subject."""
    author: Author = "withme"
    resolved: bool = False
    times_asked: int = 0
    listed_only: bool = False
    """One of many that a document raised at once. It is listed as open, and never asked."""
