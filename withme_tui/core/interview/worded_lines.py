"""The person's corrections to a line that a model or an agent worded."""

from withme_tui.core.interview import read_back
from withme_tui.core.interview.engine import apply
from withme_tui.core.interview.offers import one_line
from withme_tui.core.interview.proposals import accepted, marked
from withme_tui.core.interview.steering import resumed
from withme_tui.core.interview.supplements import without_stale
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import refreshed
from withme_tui.core.model.actions import Edit
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import with_siblings
from withme_tui.core.model.requirements import Requirement


def edited_as_shown(state: Interview, edit: Edit, world: Surroundings) -> Interview:
    """The read-back shows a line as proposed, so that is the line which an edit there changes."""
    name = edit.statement.strip().upper()
    is_reading_back = state.question is not None and state.question.kind == "validation"
    is_previewed = state.open_proposals and (is_reading_back or name.startswith("P"))
    lines = read_back.in_order(state) if is_previewed else []
    if shown := next(
        (line for line in lines if line.id == name and line.statements and line.proposals), None
    ):
        if shown.proposals[0].adds_a_line and edit.text == "":
            return resumed(marked(state.but(notices=()), shown.proposals[:1], "declined"), world)
        waiting = state.open_proposals
        together = [p for own in shown.proposals for p in with_siblings([own], waiting)]
        state = refreshed(accepted(state, list(dict.fromkeys(together))), (), world)
        numbers = (line.id for line in state.numbered if line.text == shown.text)
        is_added = shown.proposals[0].adds_a_line
        name = state.statements[-1].id if is_added else next(numbers, shown.statements[0])
    line = next((line for line in state.numbered if line.id == name), None)
    if line and _shared(line, state) and edit.role in (None, line.role) and not edit.dimension:
        return resumed(refreshed(_with_part(state.but(notices=()), line, edit), (), world), world)
    return apply(state, edit.but(statement=name), world)


def _shared(line: Requirement, state: Interview) -> set[str]:
    """Its statements that were split, so that a change to them would take the other parts along."""
    others = {name for other in state.numbered if other is not line for name in other.statements}
    return others.intersection(line.statements) if line.worded_by else set()


def _with_part(state: Interview, old: Requirement, edit: Edit) -> Interview:
    new = old
    if edit.text is not None:
        text = one_line(edit.text)
        struck = old.but(text="", quotes=(), worded_by=None, retired=True)
        new = old.but(text=text, worded_by="person") if text else struck
        unshared = () if text else set(old.statements) - _shared(old, state)
        state = state.revised(*(state.statement(name).but(status="removed") for name in unshared))
        state = without_stale(state, old.statements)
    for field, value in (("strength", edit.strength), ("subject", edit.subject)):
        if value:
            new = new.but(**{field: value}, pinned=tuple(dict.fromkeys((*new.pinned, field))))
    return state.but(requirements=tuple(new if r is old else r for r in state.requirements))
