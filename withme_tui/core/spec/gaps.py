"""What the interview did not settle: assumptions and open questions."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from withme_tui.core.language.clean import shorten
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetState
from withme_tui.core.packs.library import BASE, pack_of
from withme_tui.core.packs.model import ESSENTIAL
from withme_tui.core.scoring.uncertainty import is_resolved
from withme_tui.core.spec.records import Entry, Point, PointKind
from withme_tui.core.spec.wording import Wording

# Past this many, a reader stops reading questions, so the rest are only named.
_QUESTIONS_SPELLED_OUT = 8
_SUBJECT_LENGTH = 30


class _Gap(NamedTuple):
    point: Point
    name: str
    """What to call it when there is no room for its question. A lesser one goes unnamed."""
    dimension: Dimension
    importance: int


def unresolved(state: Interview) -> list[Dimension]:
    """The dimensions that are still too uncertain to build on."""
    return [name for name, value in state.uncertainties.items() if not is_resolved(value)]


def assumptions(state: Interview, say: Wording) -> Iterator[Point]:
    """What the builder may decide, may ignore, or will have to guess."""
    for status in ("left_to_builder", "not_applicable"):
        for facet in _facets(state, status):
            yield Point(kind=status, label=facet.label, text=say(status, facet.question))
    if assumed := [name for name in unresolved(state) if name in state.assumed]:
        yield Point(kind="assumed", text=say("assumed", say.names(assumed)))


def open_questions(state: Interview, entries: Mapping[str, Entry], say: Wording) -> Iterator[Point]:
    """What is still to be asked, most pressing first. `entries` has the live and the doubted."""
    for conflict in state.open_conflicts:
        if all(name in entries for name in conflict.statements):
            quotes = tuple(entries[name] for name in conflict.statements)
            yield Point(kind="conflict", text=say("conflict", conflict.reason), quotes=quotes)
    for statement in state.statements:
        if statement.status == "doubted" or (statement.status == "live" and statement.hedged):
            kind: PointKind = "doubted" if statement.status == "doubted" else "hedged"
            entry = entries[statement.id]
            yield Point(kind=kind, label=entry.label, text=say(kind), quotes=(entry,))
    for facet in _facets(state, "unknown"):
        yield Point(kind="unknown", label=facet.label, text=say("unknown", facet.question))

    ranked = [*_follow_ups(state, entries, say), *_not_covered(state)]
    ranked.sort(key=lambda gap: -gap.importance)
    yield from (gap.point for gap in ranked[:_QUESTIONS_SPELLED_OUT])
    unspoken = [gap for gap in ranked[_QUESTIONS_SPELLED_OUT:] if gap.name]
    for dimension in DIMENSIONS:
        rest = [gap.name for gap in unspoken if gap.dimension == dimension]
        if rest:
            text = say("more", "; ".join(dict.fromkeys(rest)))
            yield Point(kind="more", label=say(dimension), text=text)


def _facets(state: Interview, status: str) -> list[FacetState]:
    dropped = {topic.pack for topic in state.topics if not topic.weight}
    matching = [f for f in state.facets if f.status == status and pack_of(f.id) not in dropped]
    return sorted(matching, key=lambda facet: -facet.importance)


def _not_covered(state: Interview) -> Iterator[_Gap]:
    # A question that was answered is not open, nor is one that the spec has a section on.
    live = {statement.id for statement in state.live}
    answered = {t.question.facet for t in state.turns if t.question and live & set(t.statements)}
    answered |= {name for s in state.live for name in (s.facet, s.reading.covers)}
    for facet in _facets(state, "open"):
        if facet.importance >= ESSENTIAL and facet.id not in answered:
            point = Point(kind="not_covered", label=facet.label, text=facet.question)
            is_lesser = pack_of(facet.id) != BASE and facet.importance == ESSENTIAL
            yield _Gap(point, "" if is_lesser else facet.label, facet.dimension, facet.importance)


def _follow_ups(state: Interview, entries: Mapping[str, Entry], say: Wording) -> Iterator[_Gap]:
    live = {statement.id for statement in state.live}
    for follow_up in state.follow_ups:
        # A model's question is not the person's gap.
        if follow_up.answered or follow_up.reason == "model":
            continue
        if follow_up.statement in live:
            entry = entries[follow_up.statement]
            label = "" if follow_up.reason in ("actor", "object") else entry.label
            text = say(follow_up.reason, follow_up.named)
            point = Point(kind="follow_up", label=label, text=text, quotes=(entry,))
            name = f"“{shorten(follow_up.subject, _SUBJECT_LENGTH)}” ({entry.id})"
            is_lesser = follow_up.importance == ESSENTIAL
            yield _Gap(point, "" if is_lesser else name, follow_up.dimension, follow_up.importance)
