"""How a model's work enters an interview. Nothing here changes a question that is on screen."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from withme_tui.core.assist.questions import Draft, with_draft
from withme_tui.core.interview.ask.topics import awake_packs
from withme_tui.core.interview.editing import with_statement
from withme_tui.core.interview.gauges import with_uncertainties
from withme_tui.core.interview.listen.filing import Expected, file_sentence
from withme_tui.core.interview.listen.statements import measured
from withme_tui.core.interview.proposals import with_proposal
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.model.statements import Statement
from withme_tui.core.model.turns import Trait


class Contribution(NamedTuple):
    """What one request came to, after checking."""

    turn: int
    """How many turns the interview must have for this to count."""
    draft: Draft | None = None
    glosses: Mapping[str, str] = MappingProxyType({})
    traits: tuple[Trait, ...] = ()
    proposals: tuple[Proposal, ...] = ()


def with_contribution(
    state: Interview, given: Contribution, world: Surroundings, is_shown: bool = True
) -> Interview:
    """The state with a model's work in it, or unchanged when that was for another turn."""
    if given.turn != len(state.turns) or state.question is None:
        return state
    for name, gloss in given.glosses.items():
        state = _with_gloss(state, state.statement(name), gloss, world)
    for trait in given.traits:
        others = (known for known in state.traits if known.quotation != trait.quotation)
        state = state.but(traits=(*others, trait))
    for proposal in given.proposals:
        state = with_proposal(state, proposal)
    return with_draft(state, given.draft, may_lead=not is_shown) if given.draft else state


def _with_gloss(state: Interview, old: Statement, gloss: str, world: Surroundings) -> Interview:
    """Count and cue a statement by its English. It stays where it was filed."""
    if old.status != "live" or old.gloss or old.rewording:
        return state
    new = measured(old.but(gloss=gloss))
    if not old.words:
        # A repeat or padding counts for nothing in any language.
        new = new.but(words=0, examples=0)
    if facet := world.packs.facet(old.facet):
        cued = file_sentence(gloss, awake_packs(state, world.packs), Expected(facet, float("inf")))
        new = new.reread(settles=tuple(dict.fromkeys((*old.reading.settles, *cued.settles))))
    # The question on screen may be about its hedge, its conflicts or its follow-ups, so they stay.
    after = with_statement(state, new.but(hedged=old.hedged or new.hedged), world)
    pairs = {conflict.statements for conflict in state.conflicts}
    raised = {follow_up.id for follow_up in state.follow_ups}
    after = after.but(
        title=state.title,
        conflicts=(*state.conflicts, *(c for c in after.conflicts if c.statements not in pairs)),
        follow_ups=(*state.follow_ups, *(f for f in after.follow_ups if f.id not in raised)),
    )
    return with_uncertainties(after)
