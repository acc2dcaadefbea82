"""Giving an interview that 1.0.0 stored its readings and numbers. No score changes."""

from collections.abc import Iterator

from withme_tui.core.interview.listen.statements import with_role
from withme_tui.core.interview.open_questions import with_open_questions
from withme_tui.core.interview.requirements import with_requirements
from withme_tui.core.interview.subjects import with_subjects
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import FORMAT, Interview
from withme_tui.core.model.questions import Check, Question
from withme_tui.core.model.statements import Statement
from withme_tui.core.scoring.uncertainty import is_resolved

_CHECKS: dict[str, Check] = {
    "check:hedge": "hedge",
    "check:missed": "anything_missed",
    "check:correction": "correction",
}


def upgraded(state: Interview, world: Surroundings) -> Interview:
    if state.format == FORMAT:
        return state
    clear = tuple(d for d in DIMENSIONS if is_resolved(state.uncertainties[d]))
    last = state.turns[-1].question if state.turns else None
    state = state.but(
        format=FORMAT,
        statements=tuple(_read(state)),
        question=state.question and _typed(state.question),
        drafts=tuple(map(_typed, state.drafts)),
        turns=tuple(t.but(question=t.question and _typed(t.question)) for t in state.turns),
        accepted=state.done and last is not None and last.kind == "validation",
        clear=clear,
        # What a finished interview was called then stands until the person changes it.
        ready=state.done and clear == DIMENSIONS and not state.open_conflicts,
    )
    state = with_requirements(with_subjects(state, state.live, world))
    return with_open_questions(state, world)


def _read(state: Interview) -> Iterator[Statement]:
    """1.0.0 kept a lead-in as the statement before its list, or in place of a question."""
    lead_in, turn = "", 0
    for old in state.statements:
        lead_in, turn = lead_in if old.turn == turn else "", old.turn
        is_lead_in = old.text.endswith((":", "："))
        was_heading = old.asked.endswith((":", "："))
        new = old.but(lead_in=old.asked, asked="") if was_heading else old
        new = new.but(lead_in=lead_in) if lead_in and not (is_lead_in or new.lead_in) else new
        new = with_role(new, state.language, "answer").but(hedged=old.hedged)
        if is_lead_in:
            lead_in, new = old.text, new.reread(role="background", strength=None, doubt="")
        elif old.status == "doubted":
            new = new.but(status="live").reread(role="open", strength=None, doubt="")
        elif old.reading.section == "out_of_scope":
            new = new.reread(role="exclusion", strength=None)
        yield new


def _typed(question: Question) -> Question:
    """1.0.0 wrote what a question was about into its facet."""
    kind, _, rest = question.facet.partition(":")
    if kind == "conflict":
        return question.but(facet="", check="pair", about=tuple(rest.split(",")))
    if question.facet in _CHECKS:
        return question.but(facet="", check=_CHECKS[question.facet])
    if kind == "own":
        return question.but(facet=rest)
    return question.but(facet="", follow_up=question.facet) if rest else question
