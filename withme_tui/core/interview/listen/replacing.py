"""Taking a statement out at the person's word, without losing what else its sentence said."""

from withme_tui.core.interview import phrases
from withme_tui.core.interview.listen.scribe import Scribe
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.language.signals import could_stand
from withme_tui.core.model.conflicts import Span
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement

_JOINS_EQUALS = ("", "and", "but")
_LEAST_KEYWORDS = 2


def replaced(
    state: Interview,
    old: Statement,
    winner: Statement,
    world: Surroundings,
    span: Span | None = None,
) -> Interview:
    """The points of `old` that `winner` does not touch stay, marked for a second look.

    `span` is the part that the person was asked about, where that was not the whole.
    """
    language, count = state.language, len(state.statements)
    state = state.revised(old.but(status="replaced"))
    if span:
        gone, others = old.text[slice(*span)], _around(old.text, span)
    else:
        gone, is_prose = old.quotation, old.form == "prose"
        others = _other_points(read(gone), winner.sentence, world) if is_prose else []
    state = state.telling(phrases.REPLACED.said(language, text=gone))
    passages = [Fact(text=text, source=old.source, lead_in=old.lead_in) for text in others]
    state = Scribe(state, None, world).record(passages)
    doubt = phrases.DOUBT_LEFT_OVER.said(language)
    left = [s.but(turn=old.turn).reread(doubt=doubt) for s in state.statements[count:]]
    kept = (phrases.STILL_STANDS.said(language, text=statement.text) for statement in left)
    return state.revised(*left).telling(*kept)


def _around(text: str, span: Span) -> list[str]:
    """A detail leaves a marked gap in its sentence. A whole point leaves the points beside it."""
    pieces = (text[: span[0]].rstrip(" ,;:、"), text[span[1] :].lstrip(" ,;:.!、。"))
    if not could_stand(read(text[slice(*span)]).tokens):
        return [" … ".join(pieces).strip()]
    return [piece for piece in pieces if piece]


def _other_points(old: Sentence, winner: Sentence, world: Surroundings) -> list[str]:
    """A condition or a reason belongs to the clause beside it, and goes or stays with it."""
    starts = [
        clause.start
        for before, clause in zip(old.clauses, old.clauses[1:], strict=False)
        if clause.link in _JOINS_EQUALS and not before.is_condition
    ]
    spans = zip([0, *starts], [*starts, len(old.text)], strict=True)
    points = [read(old.text[start:end].strip(" ,;")) for start, end in spans]
    likeness = world.likeness(winner, points)
    touched = points[likeness.index(max(likeness))]
    return [
        point.text
        for point in points
        if point is not touched and len(point.keywords) >= _LEAST_KEYWORDS
        if set(point.keywords).isdisjoint(winner.keywords)
    ]
