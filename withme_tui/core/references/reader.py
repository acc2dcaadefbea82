"""Reading references for one interview, and matching the code in them against its idea."""

from collections.abc import Callable, Sequence

from withme_tui.core.model.actions import Attach
from withme_tui.core.model.interview import Interview
from withme_tui.core.references.codebase import Codebase, matches
from withme_tui.core.references.gather import Fetch, gather

Progress = Callable[[str], None]


class Reader:
    """It remembers the code that it has read, since the idea is often typed afterwards."""

    def __init__(self, fetch: Fetch | None) -> None:
        self._fetch = fetch
        self._codebases: list[Codebase] = []

    def read(
        self, locations: Sequence[str], state: Interview, progress: Progress | None = None
    ) -> Attach:
        """The facts in these references, to be confirmed."""
        self._codebases = []
        found = gather(locations, self._fetch, progress)
        return found

    def after_idea(self, before: Interview, state: Interview) -> Attach | None:
        """The matching code, when the idea has just been given and a code base was kept before."""
        if _idea(before) or not (idea := _idea(state)):
            return None
        kept = {s.source for s in state.statements if s.facet.startswith("existing_code.")} - {""}
        facts = [
            fact for code in self._codebases if code.source in kept for fact in matches(code, idea)
        ]
        return Attach(facts=tuple(facts)) if facts else None


def _idea(state: Interview) -> str:
    said = (s for s in state.statements if s.status == "live" and not s.source)
    return " ".join(statement.quotation for statement in said)
