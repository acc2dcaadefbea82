"""The person's corrections to what was said and how it was read."""

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.ask.topics import awake_packs
from withme_tui.core.interview.ask.waking import woken_by
from withme_tui.core.interview.listen.filing import Expected, file_sentence
from withme_tui.core.interview.listen.ledger import restored
from withme_tui.core.interview.listen.statements import filed_as, measured, with_role
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import refreshed
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.actions import Edit
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.requirements import Requirement
from withme_tui.core.model.statements import IDEA, Statement

_LONGEST_SUBJECT = 60
# A facet in one of these says what role its statements have.
_ROLE_SECTIONS = ("out_of_scope", "motives", "risks")


def edited(state: Interview, edit: Edit, world: Surroundings) -> Interview:
    """The state with a statement, or all those of one requirement, changed. Ids and turns stay."""
    name = edit.statement.strip().upper()
    if edit.strength and edit.role not in (None, "requirement"):
        raise WithmeError("Only a requirement has a strength. Leave out the role or the strength.")
    if aside := next((aside for aside in state.set_aside if aside.id == name), None):
        if edit.text == "":
            raise WithmeError(f"{name} is set aside already, and is in no spec.")
        state = restored(state, aside, world)
        new = state.statements[-1]
        return with_statements(
            refreshed(state, [new], world), [_changed(state, new, edit, world)], world
        )
    if edit.text is None and not (edit.dimension or edit.role or edit.strength or edit.subject):
        raise WithmeError(
            "An edit needs new text, a dimension, a role, a strength or a subject. "
            "Empty text removes a statement."
        )
    if line := next((line for line in state.numbered if line.id == name), None):
        return with_statements(state, _changed_line(state, line, edit, world), world)
    return with_statements(state, [_changed(state, _live(state, name), edit, world)], world)


def with_statements(state: Interview, changed: list[Statement], world: Surroundings) -> Interview:
    """Put in changed statements, and withdraw what rested on their old words."""
    olds = [state.statement(new.id) for new in changed]
    pairs = list(zip(olds, changed, strict=True))
    fresh = [
        new
        for old, new in pairs
        if new.status == "live" and (new.sentence, new.role) != (old.sentence, old.role)
    ]
    reread = {statement.id for statement in fresh}
    unsaid = {old.text for old, new in pairs if new.text != old.text or new.status != "live"}
    state = state.revised(*changed).but(
        conflicts=tuple(c for c in state.conflicts if reread.isdisjoint(c.statements)),
        follow_ups=tuple(f for f in state.follow_ups if f.statement not in reread or f.asked),
        traits=tuple(trait for trait in state.traits if trait.quotation not in unsaid),
    )
    return refreshed(_rewoken(state, world) if fresh or unsaid else state, fresh, world)


def _rewoken(state: Interview, world: Surroundings) -> Interview:
    """The topics of what still stands. One that the person closed stays closed."""
    wanted = [s for s in state.live if s.role != "exclusion" and not s.supplement]
    wanted = [s for s in wanted if not (s.source and s.role == "background")]
    closed = tuple(topic for topic in state.topics if not topic.weight)
    return woken_by(
        state.but(topics=closed), [(s.sentence, s.general_facet) for s in wanted], world
    )


def _live(state: Interview, name: str) -> Statement:
    for statement in state.live:
        if statement.id == name:
            return statement
    raise WithmeError(
        f"There is no statement {shorten(name, 20)} in the spec. Use an id from it, such as S1."
    )


def _changed_line(
    state: Interview, line: Requirement, edit: Edit, world: Surroundings
) -> list[Statement]:
    first, *rest = (state.statement(name) for name in line.statements)
    if edit.text in (None, "", line.text):
        edit = edit.but(text=None) if edit.text else edit
        return [_changed(state, statement, edit, world) for statement in (first, *rest)]
    # The new words stand for the whole line, with its label, its lead-in and its other parts.
    whole = _changed(state, first.but(lead_in="", asked="").reread(about=""), edit, world)
    cited = {name for other in state.numbered if other is not line for name in other.statements}
    return [whole, *(s.but(status="replaced") for s in rest if s.id not in cited)]


def _changed(state: Interview, old: Statement, edit: Edit, world: Surroundings) -> Statement:
    if edit.text == "":
        return old.but(status="removed")
    if old.supplement:
        return _changed_supplement(state, old, edit, world)
    new = (
        old if edit.text in (None, old.quotation) else _reworded(state, old, edit.text or "", world)
    )
    new = new.reread(is_talk=False)
    role = edit.role or ("requirement" if edit.strength else None)
    leaves_its_facet = role not in (None, new.role) and new.reading.section in _ROLE_SECTIONS
    if edit.dimension not in (None, new.dimension) or (leaves_its_facet and new.facet != IDEA):
        new = _moved(state, new, edit.dimension, world)
    if role:
        strength = edit.strength or new.reading.strength or "must"
        new = new.reread(role=role, strength=strength if role == "requirement" else None)
        new = new.but(hedged=False)
    if edit.subject:
        new = new.reread(subject=shorten(edit.subject, _LONGEST_SUBJECT))
    if role or edit.subject or edit.dimension:
        is_placed = new.reading.is_placed or bool(edit.subject or edit.dimension)
        return new.reread(read_by="person", doubt="", is_placed=is_placed)
    return new


def _changed_supplement(
    state: Interview, old: Statement, edit: Edit, world: Surroundings
) -> Statement:
    """New words make it the person's. An assumption that they correct or take up is a decision."""
    is_reworded = edit.text not in (None, old.text)
    role = edit.role or ("requirement" if edit.strength else old.role)
    if is_reworded and old.supplement == "assumption" and not edit.role:
        role = "requirement"
    if role == old.role:
        if not is_reworded:
            return old.reread(doubt="")
        earlier = (*old.earlier, old.text)
        return old.but(text=edit.text, earlier=earlier, author="person").reread(doubt="")
    credit = None if is_reworded or old.author == "person" else old.author
    own = old.but(supplement=None, rests_on=(), author="person", recommended_by=credit)
    beside = state.statement(old.rests_on[0]).reading
    own = _moved(state, measured(own).reread(about=""), own.dimension, world)
    return _changed(state, own, edit.but(role=role, subject=edit.subject or beside.subject), world)


def _reworded(state: Interview, old: Statement, text: str, world: Surroundings) -> Statement:
    earlier = (*old.earlier, *(was for was in (old.text, old.rewording) if was not in ("", text)))
    new = old.but(text=text, earlier=earlier, rewording="", gloss="", author="person")
    new = measured(new.but(asked=old.asked if new.sentence.is_fragment else ""))
    if facet := world.packs.facet(new.facet):
        awake = awake_packs(state, world.packs)
        cued = file_sentence(new.sentence, awake, Expected(facet, float("inf"))).settles
        own = [name for name in new.reading.settles if name == facet.id]
        new = new.reread(settles=tuple(dict.fromkeys((*own, *cued))))
    # The person has just looked at this line, so only words that speak for themselves change it.
    is_settled = new.reading.read_by == "person" and old.role != "open"
    return (new if is_settled else with_role(new, state.language, place=None)).reread(doubt="")


def _moved(
    state: Interview, statement: Statement, dimension: Dimension | None, world: Surroundings
) -> Statement:
    awake = awake_packs(state, world.packs)
    filed = file_sentence(statement.sentence, awake, within=dimension or "behavior")
    moved = filed_as(statement, filed, state.language).reread(subject="")
    # "Payroll" was an answer to what is out of scope, and must not go on saying so.
    return moved.but(asked="") if statement.reading.section in _ROLE_SECTIONS else moved
