"""Rewording, moving and removing statements."""

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.ask.topics import awake_packs
from withme_tui.core.interview.ask.waking import woken
from withme_tui.core.interview.listen.filing import Expected, file_sentence
from withme_tui.core.interview.listen.statements import filed_as, measured
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import refreshed
from withme_tui.core.language.signals import is_fragment
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement
from withme_tui.core.packs.library import PackLibrary


def edited(
    state: Interview, name: str, text: str | None, dimension: Dimension | None, world: Surroundings
) -> Interview:
    """The state with one statement changed. It keeps its id and its turn."""
    old = _editable(state, name)
    if text is None and dimension is None:
        raise WithmeError("An edit needs new text or a dimension. Empty text removes a statement.")
    if text == "":
        return with_statement(state, old.but(status="removed"), world)
    new = old
    if text is not None and (text != old.text or old.status == "doubted"):
        asked = old.asked if is_fragment(text) else ""
        new = measured(old.but(text=text, asked=asked, status="live", rewording="", gloss=""))
        new = new.but(earlier=(*old.earlier, *filter(None, (old.text, old.rewording))))
    return with_statement(state, _refiled(state, new, dimension, world.packs), world)


def with_statement(state: Interview, new: Statement, world: Surroundings) -> Interview:
    """Put in a changed statement, and withdraw what rested on its old words."""
    old = state.statement(new.id)
    state = state.revised(new)
    is_reread = new.status == "live" and (new.sentence.text, new.status) != (
        old.sentence.text,
        old.status,
    )
    if is_reread:
        state = state.but(
            conflicts=tuple(c for c in state.conflicts if new.id not in c.statements),
            follow_ups=tuple(f for f in state.follow_ups if f.statement != new.id or f.asked),
        )
    if new.text != old.text or new.status != "live":
        state = state.but(traits=tuple(t for t in state.traits if t.quotation != old.text))
    asleep = [topic for topic in state.topics if not topic.weight]
    state = state.but(
        topics=woken(asleep, [(s.sentence.text, s.general_facet) for s in state.live], world.packs)
    )
    return refreshed(state, [new] if is_reread else [], world)


def _editable(state: Interview, name: str) -> Statement:
    for statement in state.statements:
        if statement.id == name.upper() and statement.status in ("live", "doubted"):
            return statement
    raise WithmeError(f"There is no statement {name} in the spec. Use an id from it, such as S1.")


def _refiled(
    state: Interview, statement: Statement, dimension: Dimension | None, packs: PackLibrary
) -> Statement:
    awake = awake_packs(state, packs)
    if dimension not in (None, statement.dimension):
        filed = file_sentence(statement.sentence.text, awake, within=dimension)
        return filed_as(statement, filed, state.language)
    if (facet := packs.facet(statement.facet)) is None:
        return statement
    cued = file_sentence(statement.sentence.text, awake, Expected(facet, float("inf"))).settles
    own = [name for name in statement.reading.settles if name == facet.id]
    return statement.reread(settles=tuple(dict.fromkeys((*own, *cued))))
