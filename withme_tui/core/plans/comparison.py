"""Which of a spec's statements an answer addresses, misses or contradicts."""

from collections.abc import Sequence
from typing import Literal

from withme_tui.core.dharma.passages import Passage
from withme_tui.core.frozen import Frozen
from withme_tui.core.model.statements import Statement

Verdict = Literal["addressed", "missed", "contradicted"]


class Finding(Frozen):
    """What the answer does with one statement."""

    statement: str
    """Its id."""
    text: str
    """Its words, after its question when it is a fragment."""
    verdict: Verdict
    passage: str = ""
    start: int = 0
    end: int = 0
    reason: str = ""
    """Why the two seem to conflict."""


def compare(
    statements: Sequence[Statement], text: str, passages: Sequence[Passage]
) -> tuple[Finding, ...]:
    """Nothing, until the comparison is rebuilt on the new reading of sentences."""
    return ()
