"""What a returning person wants to know of each interview."""

from random import Random
from typing import Literal, NamedTuple

from withme_tui.core import clock
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.exports import Place, places_by_interview
from withme_tui.core.history.listings import Listing, recent
from withme_tui.core.model.events import replay
from withme_tui.core.model.interview import FORMAT, Interview

Status = Literal["ready", "not ready", "unfinished", "imported", "unreadable"]


class Project(NamedTuple):
    """An interview as it stands. An imported one has no state, and nor has a damaged one."""

    listing: Listing
    state: Interview | None
    places: list[Place]
    """Where it was exported, the latest first."""
    problem: str = ""

    @property
    def status(self) -> Status:
        if self.state is None:
            return "unreadable" if self.problem else "imported"
        if not self.state.done:
            return "unfinished"
        return "ready" if self.state.ready else "not ready"

    @property
    def open_questions(self) -> tuple[str, ...]:
        return tuple(question.text for question in self.state.open_questions) if self.state else ()


def projects(workspace: Workspace, limit: int) -> list[Project]:
    """The latest started first. One that cannot be read hides none of the others."""
    listings = recent(workspace.store, limit)
    places = places_by_interview(workspace.store, [listing.session_id for listing in listings])
    found = []
    for listing in listings:
        project = Project(listing, None, places.get(listing.session_id, []))
        try:
            state = state_of(workspace, listing.session_id) if listing.is_ours else None
            found.append(project._replace(state=state))
        except WithmeError as error:
            found.append(project._replace(problem=str(error)))
    return found


def state_of(workspace: Workspace, session_id: str) -> Interview:
    """An interview to look at. It is not opened, and nothing is stored."""
    state = replay(workspace.store.load(session_id, hold=False).events)
    if state.format == FORMAT:
        return state
    from withme_tui.core.interview.surroundings import Surroundings
    from withme_tui.core.interview.upgrade import upgraded

    world = Surroundings(
        workspace.packs, clock.now(), Random(state.seed), likeness=workspace.likeness
    )
    return upgraded(state, world)
