"""What the ledger adds up to: conflicts, uncertainty and stuck dimensions."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from withme_tui.core.conflicts.detect import find_conflicts
from withme_tui.core.dimensions import DIMENSIONS, Dimension
from withme_tui.core.interview import phrases
from withme_tui.core.interview.corrections import given_up
from withme_tui.core.interview.records import Conflict, Statement
from withme_tui.core.interview.state import PLANNED_KINDS, Interview
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.signals import is_demand
from withme_tui.core.language.words import keywords
from withme_tui.core.scoring.uncertainty import Evidence, is_resolved, uncertainty

STUCK_AFTER = 3
_MOST_LEFT_BEHIND = 3
_NOWADAYS = re.compile(
    r"(?i)\b(?:currently|today|now|at (?:the moment|present)|so far)\b|今は|現在|現状"
)
_DENIES = re.compile(r"(?i)\b(?:no|not|never|without|nothing|nobody)\b|n't\b")
_COMPLAINT = re.compile(
    r"\b(?:i|my|can't|cannot|no way|by hand|manually|on paper"
    r"|(?:we|they) (?:keep|lose|spend|wait)|nobody (?:knows|can tell)"
    r"|takes (?!an? [a-z]+ to)\w+)\b"
    r"|できない|できません|手作業|かかって",
    re.IGNORECASE,
)


def claim(statement: Statement) -> str:
    """What a statement asserts. A fragment needs its facet's name to assert anything."""
    return f"{statement.label}: {statement.reading}" if statement.asked else statement.reading


def with_conflicts(state: Interview, fresh: Sequence[Statement]) -> Interview:
    """Close the conflicts that lost a statement, and find the ones that fresh statements raise."""
    live = {statement.id: statement for statement in state.live}
    conflicts = [
        c if c.resolved or all(s in live for s in c.statements) else c.but(resolved=True)
        for c in state.conflicts
    ]
    binding = [statement for statement in live.values() if _is_binding(statement, state)]
    fresh_ids = {statement.id for statement in fresh}
    known = [statement for statement in binding if statement.id not in fresh_ids]
    new = [statement for statement in binding if statement.id in fresh_ids]
    compared = known + new
    for found in find_conflicts([claim(s) for s in known], [claim(s) for s in new]):
        pair = (compared[found.earlier].id, compared[found.later].id)
        earlier, later = sorted(pair, key=lambda name: int(name[1:]))
        conflicts.append(Conflict(statements=(earlier, later), reason=found.reason))
    raised = {conflict.statements for conflict in conflicts}
    conflicts += [c for c in _left_behind(known, new, state.language) if c.statements not in raised]
    return state.but(conflicts=tuple(conflicts))


def _left_behind(known: list[Statement], new: list[Statement], language: str) -> Iterator[Conflict]:
    """After "Scrap the points", what still speaks of points. Only the person knows if it goes."""
    for later in new:
        if thing := given_up(later.text):
            unwanted = set(keywords(thing))
            reason = phrases.STILL_MENTIONS.said(language, thing=thing)
            mentioning = [
                earlier
                for earlier in known
                if unwanted and unwanted <= set(keywords(earlier.reading))
                if earlier.facet != "idea" and earlier.section != "out_of_scope"
                if not _DENIES.search(straighten(earlier.reading))
            ]
            for earlier in mentioning[-_MOST_LEFT_BEHIND:]:
                yield Conflict(statements=(earlier.id, later.id), reason=reason)


def with_uncertainties(state: Interview) -> Interview:
    contested = {
        state.statement(name).dimension for c in state.open_conflicts for name in c.statements
    }
    live = state.live
    evidence = {
        dimension: _evidence([s for s in live if s.dimension == dimension], dimension in contested)
        for dimension in DIMENSIONS
    }
    uncertainties = {dimension: uncertainty(found) for dimension, found in evidence.items()}
    assumed = tuple(d for d in state.assumed if not is_resolved(uncertainties[d]))
    return state.but(evidence=evidence, uncertainties=uncertainties, assumed=assumed)


def fruitless(state: Interview) -> set[Dimension]:
    """The dimensions where three questions have added no statement."""
    empty = Counter(
        turn.question.dimension
        for turn in state.turns[state.deepened_at or 0 :]
        if turn.question and turn.question.kind in PLANNED_KINDS
        if turn.reply != "choice" and not turn.statements
    )
    return {dimension for dimension in DIMENSIONS if empty[dimension] >= STUCK_AFTER}


def _is_binding(statement: Statement, state: Interview) -> bool:
    """A complaint or a fear is meant to differ from how things should be, so it cannot conflict."""
    facet, text = statement.general_facet, straighten(statement.reading)
    if facet == "today":
        is_stored = statement.turn <= len(state.turns)
        question = state.turns[statement.turn - 1].question if is_stored else state.question
        is_complaint = bool(
            _NOWADAYS.search(text) or (question and question.facet == statement.facet)
        )
    else:
        is_complaint = facet == "problem" and bool(
            _COMPLAINT.search(text) or _NOWADAYS.search(text)
        )
    is_fear = statement.section in ("motives", "risks")
    return not (is_complaint or is_fear) or is_demand(text)


def _evidence(statements: Sequence[Statement], contested: bool) -> Evidence:
    return Evidence(
        answered=bool(statements),
        words=sum(statement.words for statement in statements),
        examples=sum(statement.examples for statement in statements),
        contradictions=contested,
        vague=any(statement.hedged for statement in statements),
    )
