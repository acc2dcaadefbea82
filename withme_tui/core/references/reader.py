"""Reading references for one interview, and matching the code in them against its idea."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from withme_tui.core.model.actions import Attach
from withme_tui.core.model.interview import Interview
from withme_tui.core.references.repositories import repository_here

if TYPE_CHECKING:
    from withme_tui.core.references.codebase import Codebase
    from withme_tui.core.references.gather import Fetch, Progress


class Reader:
    """It remembers the code that it has read, since the idea is often typed afterwards.

    The readers are imported on first use, since most interviews have no references.
    """

    def __init__(self, fetch: Fetch | None) -> None:
        self._fetch = fetch
        self._codebases: list[Codebase] = []

    def read(
        self, locations: Sequence[str], state: Interview, progress: Progress | None = None
    ) -> Attach:
        """The facts in these references, to be confirmed."""
        from withme_tui.core.references.gather import Gathering

        gathering = Gathering(self._fetch, progress, _idea(state))
        found = gathering.read(locations)
        self._codebases += gathering.codebases
        return found

    def after_idea(self, before: Interview, state: Interview) -> Attach | None:
        """The matching code, when the idea has just been given and a code base was kept before."""
        kept = {s.source for s in state.live if s.facet.startswith("existing_code.") and s.source}
        if not kept or _idea(before) or not (idea := _idea(state)):
            return None
        from withme_tui.core.references.codebase import matches

        known = {codebase.source: codebase for codebase in self._codebases or _read_again(kept)}
        facts = [
            fact for source in sorted(kept & known.keys()) for fact in matches(known[source], idea)
        ]
        return Attach(facts=tuple(facts)) if facts else None


def _idea(state: Interview) -> str:
    return " ".join(statement.quotation for statement in state.live if not statement.source)


def _read_again(kept: set[str]) -> list[Codebase]:
    """An interview that is resumed before its idea, in the repository that it was given."""
    from pathlib import Path

    from withme_tui.core.references.gather import Gathering

    here = repository_here()
    gathering = Gathering(None)
    if here and Path(here).name in kept:
        gathering.read([here])
    return gathering.codebases
