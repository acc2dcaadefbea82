"""Making, measuring and overruling one statement."""

from withme_tui.core.dharma.moves import moves_in
from withme_tui.core.interview.ask.topics import (
    awake_packs,
)
from withme_tui.core.interview.ask.wording import in_language
from withme_tui.core.interview.listen.filing import Filed, file_sentence
from withme_tui.core.interview.listen.replacing import untouched_clauses
from withme_tui.core.language.noise import counted_words
from withme_tui.core.language.signals import (
    count_examples,
    is_hedged,
)
from withme_tui.core.model.dimensions import USUAL_SECTION
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Reading, Statement
from withme_tui.core.packs.library import BASE, PackLibrary


def new_statement(state: Interview, position: int, text: str, filed: Filed) -> Statement:
    statement = Statement(
        id=f"S{position + 1}",
        text=text,
        reading=Reading(dimension=filed.facet.dimension, facet=filed.facet.id),
        turn=len(state.turns) + 1,
    )
    return measured(filed_as(statement, filed, state.language))


def overrule(state: Interview, old: Statement, winner: str, packs: PackLibrary) -> Interview:
    """Replace a statement. What else its sentence said stays, as statements of their own."""
    state = state.revised(old.but(status="replaced"))
    awake = awake_packs(state, packs)
    for position, clause in enumerate(untouched_clauses(old, winner)):
        # What is left of the idea is still the idea.
        is_idea = old.facet == "idea" and not position
        filed = Filed(awake[0].facets["idea"], ()) if is_idea else file_sentence(clause, awake)
        rest = new_statement(state, len(state.statements), clause, filed)
        state = state.but(
            statements=(*state.statements, rest.but(turn=old.turn, source=old.source))
        )
    return state


def as_the_idea(state: Interview, statement: Statement, packs: PackLibrary) -> Interview:
    """What overruled the whole idea takes its place."""
    filed = Filed(packs.pack(BASE).facets["idea"], statement.reading.settles)
    return state.revised(filed_as(statement, filed, state.language))


def measured(statement: Statement) -> Statement:
    """The statement with everything that follows from its words worked out."""
    text = statement.sentence.text
    counted = counted_words(text)
    return statement.but(
        words=counted,
        examples=count_examples(text) if counted else 0,
        hedged=is_hedged(text),
        dharma=moves_in(text),
    )


def filed_as(statement: Statement, filed: Filed, language: str) -> Statement:
    facet = filed.facet
    return statement.reread(
        dimension=facet.dimension,
        facet=facet.id,
        covers=facet.covers,
        label=in_language(facet, language).label,
        section=facet.section or USUAL_SECTION[facet.dimension],
        settles=filed.settles,
    )
