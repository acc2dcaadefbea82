"""The spec as a view of the ledger. It holds nothing that the interview's state does not."""

from collections.abc import Iterator, Sequence
from typing import get_args

from withme_tui.core.language.clean import shorten
from withme_tui.core.language.signals import is_hedged
from withme_tui.core.model.dimensions import DIMENSIONS, Section
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement
from withme_tui.core.spec import gaps
from withme_tui.core.spec.lead_ins import lead_ins
from withme_tui.core.spec.records import Entry, Group, Language, Part, Point, Spec, Status
from withme_tui.core.spec.withdrawn import Withdrawn
from withme_tui.core.spec.wording import Wording

IDEA = "idea"
_TITLE_LENGTH = 60


def build_spec(state: Interview, language: Language | None = None) -> Spec:
    """The spec so far, with withme's own words in `language` or else the interview's."""
    language = language or state.language
    say, withdrawn = Wording(language), Withdrawn(state)
    openings = lead_ins(state)
    entries = {
        statement.id: _entry(statement, openings.get(statement.id, ""), state, withdrawn)
        for statement in state.statements
        if statement.status in ("live", "doubted")
    }
    live = [entries[statement.id] for statement in state.live]
    assumptions = tuple(gaps.assumptions(state, say))
    questions = tuple(
        point.but(text=withdrawn.blanked(point.text))
        for point in gaps.open_questions(state, entries, say)
    )
    return Spec(
        session_id=state.session_id,
        title=_title(state, live, withdrawn) or say("untitled"),
        date=state.started_at[:10],
        language=language,
        status=_status(state),
        warnings=tuple(_warnings(state, questions, say)),
        uncertainties=state.uncertainties,
        sections=tuple(_parts(live, say)),
        assumptions=assumptions,
        open_questions=questions,
        next_steps=tuple(_next_steps(state, (*assumptions, *questions), say)),
    )


def _entry(statement: Statement, lead_in: str, state: Interview, withdrawn: Withdrawn) -> Entry:
    disputed = any(statement.id in conflict.statements for conflict in state.open_conflicts)
    traits = [
        trait.kind
        for trait in state.traits
        if trait.turn == statement.turn
        and (trait.quotation in statement.text or statement.text in trait.quotation)
    ]
    return Entry(
        **statement.model_dump(include=set(Entry.model_fields) - {"asked"}),
        **statement.reading.model_dump(include=set(Entry.model_fields)),
        general_facet=statement.general_facet,
        asked=lead_in or withdrawn.blanked(statement.asked),
        unsettled=statement.status == "live" and (statement.hedged or disputed),
        confirmed=statement.status == "live"
        and not statement.hedged
        and is_hedged(statement.sentence.text),
        traits=tuple(dict.fromkeys(traits)),
    )


def _title(state: Interview, live: Sequence[Entry], withdrawn: Withdrawn) -> str:
    if state.title.strip() and not withdrawn.shaped(state.title):
        return " ".join(state.title.split())
    return next((shorten(entry.text, _TITLE_LENGTH) for entry in live if entry.facet == IDEA), "")


def _status(state: Interview) -> Status:
    if not state.done:
        return "unfinished"
    return "ready" if state.ready else "not_ready"


def _warnings(state: Interview, questions: Sequence[Point], say: Wording) -> Iterator[str]:
    if not state.done:
        yield say("in_progress")
    unresolved = gaps.unresolved(state)
    if state.depth == "quick":
        yield say("sketch")
        # The survey touches every dimension once. Only a question beyond it explores one.
        probed = {
            t.question.dimension for t in state.turns if t.question and t.question.kind == "probe"
        }
        if unexplored := [name for name in DIMENSIONS if name in unresolved and name not in probed]:
            yield say("unexplored", say.names(unexplored))
        unresolved = [name for name in unresolved if name in probed]
    if unresolved:
        yield say("unresolved", say.names(unresolved))
    if state.open_conflicts:
        yield say("in_conflict")
    if state.done and state.ready and questions:
        yield say("some_open")


def _parts(live: Sequence[Entry], say: Wording) -> Iterator[Part]:
    for section in get_args(Section):
        by_label: dict[str, list[Entry]] = {}
        # The idea leads even where facts from references came before it.
        for entry in sorted(live, key=lambda entry: (entry.facet != IDEA, entry.turn)):
            if entry.section == section:
                by_label.setdefault(entry.label or say("other"), []).append(entry)
        if by_label:
            groups = (Group(label=label, entries=tuple(said)) for label, said in by_label.items())
            yield Part(section=section, title=say(section), groups=tuple(groups))


def _next_steps(state: Interview, points: Sequence[Point], say: Wording) -> Iterator[str]:
    kinds = {point.kind for point in points}
    sections = {statement.reading.section for statement in state.live}
    if not state.done:
        yield say("resume")
    if "conflict" in kinds:
        yield say("settle")
    if state.done and (unresolved := gaps.unresolved(state)):
        yield say("deepen", say.names(unresolved))
    if kinds - {"conflict", "left_to_builder", "not_applicable", "assumed"}:
        yield say("answer")
    if "left_to_builder" in kinds:
        yield say("decide")
    if "functional" in sections:
        yield say("build")
    if "acceptance" in sections:
        yield say("test")
