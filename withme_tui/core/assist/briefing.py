"""Where an interview stands, as a model or an agent needs to know it."""

from withme_tui.core.interview.ask.budget import questions_left
from withme_tui.core.interview.guest_questions import surveyed
from withme_tui.core.interview.proposals import previewed
from withme_tui.core.interview.supplements import told_by_summary
from withme_tui.core.language.likeness import Likeness
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetState
from withme_tui.core.model.statements import Statement, Supplement

_ALWAYS_WRITTEN: tuple[Supplement, ...] = ("title", "summary", "case")
_SAME_SUBJECT = 0.5
_LATEST_COMPARED = 6
_MOST_FOLLOW_UPS_IN_A_ROW = 2


def open_facets(state: Interview) -> list[FacetState]:
    """What is still to be asked: first what withme would ask now, then by importance."""
    answered = {name for proposal in state.open_proposals for name in proposal.settles}
    answered.update(state.dismissed)
    listed = {point.id for point in state.open_questions}
    drafted = {draft.facet for draft in state.drafts if draft.author == "withme"}
    found = (f for f in state.facets if f.status == "open" and f.id not in answered)
    return sorted(
        found,
        key=lambda f: (
            bool(f.times_asked),
            f.id not in drafted,
            not f.essential,
            f.id not in listed,
            -f.importance,
        ),
    )


def covered(state: Interview) -> list[str]:
    """The labels of the facets that need no more questions."""
    closed = (facet.label for facet in state.facets if facet.status not in ("open", "unknown"))
    return list(dict.fromkeys(closed))


def unsurveyed(state: Interview) -> list[Dimension]:
    """The dimensions that the survey still owes a question."""
    is_surveying = (state.interrupted or state.phase) == "2-1"
    return [d for d in DIMENSIONS if d not in surveyed(state)] if is_surveying else []


def is_short_of_questions(state: Interview) -> bool:
    """Every question that is left is owed to the survey."""
    return 0 < len(unsurveyed(state)) >= questions_left(state)


def may_follow_up(state: Interview) -> bool:
    """Whether a model may pass over the open topics once more."""
    asked = [turn.question for turn in state.turns if turn.question and turn.question.is_budgeted]
    own = sum(q.author == "model" and not q.facet for q in asked[-_MOST_FOLLOW_UPS_IN_A_ROW:])
    is_closing = state.question is not None and state.question.check == "anything_missed"
    return is_closing or own < _MOST_FOLLOW_UPS_IN_A_ROW


def suspected(state: Interview) -> tuple[str, ...]:
    """The statements of a conflict that withme's rules are about to ask about, if there is one."""
    about = state.question.about if state.question and state.question.check == "pair" else ()
    guesses = (c for c in state.open_conflicts if c.author == "withme" and c.is_due)
    return about if any(conflict.statements == about for conflict in guesses) else ()


def doubtful(state: Interview) -> list[Statement]:
    """The statements that the rules were unsure of, and that nobody has read since."""
    judged = {name for p in state.open_proposals if p.role or p.strength for name in p.statements}
    return [
        statement
        for statement in state.live
        if statement.reading.doubt and statement.reading.read_by != "person"
        if not statement.supplement
        if statement.id not in judged
    ]


def unworded(state: Interview) -> list[str]:
    """The statements behind the numbered lines that nobody has offered a wording for."""
    lines = previewed(state).numbered
    return [name for line in lines if not line.worded_by for name in line.statements]


def unwritten(state: Interview) -> list[Supplement]:
    """What any spec reads better with, unless the person has struck it."""
    seen = previewed(state)
    known = {s.supplement for s in seen.statements if s.status != "replaced"}
    declined = {proposal.kind for proposal in state.proposals if proposal.status == "declined"}
    wanted = _ALWAYS_WRITTEN if seen.numbered else ()
    return [kind for kind in wanted if kind not in known and kind not in declined]


def untold(state: Interview) -> list[str]:
    """The person's background that stands beside a summary, because that does not cite it."""
    seen = previewed(state)
    if all(statement.supplement != "summary" for statement in seen.live):
        return []
    own = (s for s in seen.live if s.role == "background" and not (s.source or s.supplement))
    told = told_by_summary(seen)
    return [s.id for s in own if s.id not in told and not (s.rewording or s.reading.is_talk)]


def related_pairs(state: Interview, likeness: Likeness) -> list[tuple[Statement, Statement]]:
    """Each of the latest statements, after the earlier decision on the same subject."""
    decisions = [s for s in state.live if s.role in ("requirement", "exclusion")]
    latest = [s for s in decisions if s.turn == len(state.turns)][-_LATEST_COMPARED:]
    earlier = [s for s in decisions if s.turn < len(state.turns)]
    known = {conflict.statements for conflict in state.conflicts}
    pairs = []
    for statement in latest if earlier else ():
        scores = likeness(statement.sentence, [other.sentence for other in earlier])
        closest = earlier[scores.index(max(scores))]
        if max(scores) >= _SAME_SUBJECT and (closest.id, statement.id) not in known:
            pairs.append((closest, statement))
    return pairs
