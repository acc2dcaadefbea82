"""A model's proposals: they change nothing until the person accepts them."""

from withme_tui.core.assist.questions import is_same
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.ask.drafts import scored
from withme_tui.core.interview.ask.planner import asking
from withme_tui.core.interview.gauges import with_uncertainties
from withme_tui.core.interview.listen.filing import GENERAL_FACET
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.interview.steering import resumed
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.clean import clean, shorten
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.model.questions import FollowUp, Question

# More than this would be a second interview on top of the first.
_MOST_WAITING = {"conflict": 3, "rewording": 3, "facet": 1}
_MOST_FACETS = 3
_FACET_IMPORTANCE = 4
_FACET_REASON = Phrase("The model raised a topic: {label}.", "モデルが挙げた話題：{label}")
_CONFLICT_REASON = Phrase("The model's reading: {reason}", "モデルの指摘：{reason}")


def with_proposal(state: Interview, proposal: Proposal) -> Interview:
    """Add a proposal, unless it is known, was declined, or has too many like it waiting."""
    waiting = sum(known.kind == proposal.kind for known in state.open_proposals)
    if _is_unwanted(proposal, state) or waiting >= _MOST_WAITING[proposal.kind]:
        return state
    numbered = proposal.but(id=f"P{len(state.proposals) + 1}")
    added = state.but(proposals=(*state.proposals, numbered))
    return added if numbered in added.open_proposals else state


def decided(state: Interview, name: str, accept: bool, world: Surroundings) -> Interview:
    """The state after the person's yes or no."""
    proposal = next((p for p in state.open_proposals if p.id == name.upper()), None)
    if proposal is None:
        names = ", ".join(waiting.id for waiting in state.open_proposals)
        remedy = f"Choose from {names}." if names else "None is waiting."
        raise WithmeError(f"There is no proposal {shorten(clean(name), 20)}. {remedy}")
    settled = proposal.but(status="accepted" if accept else "declined")
    proposals = tuple(settled if p is proposal else p for p in state.proposals)
    state = state.but(proposals=proposals, notices=())
    if not accept:
        return state
    if proposal.kind == "rewording":
        # The counts stay those of the person's own words, so a model's cannot move a gauge.
        return state.revised(state.statement(proposal.statements[0]).but(rewording=proposal.text))
    if proposal.kind == "facet":
        return _asking_about(state, proposal)
    earlier, later = proposal.statements
    reason = _CONFLICT_REASON.said(state.language, reason=proposal.text)
    conflicts = (*state.conflicts, Conflict(statements=(earlier, later), reason=reason))
    return resumed(with_uncertainties(state.but(conflicts=conflicts)), world)


def _is_unwanted(proposal: Proposal, state: Interview) -> bool:
    earlier = [known for known in state.proposals if known.kind == proposal.kind]
    if proposal.kind != "facet":
        return any(known.quotes == proposal.quotes for known in earlier)
    questions = [*(known.text for known in earlier), *(facet.question for facet in state.facets)]
    return (
        len(earlier) >= _MOST_FACETS
        or any(is_same(proposal.label, known.label) for known in earlier)
        or any(is_same(proposal.text, question) for question in questions)
    )


def _asking_about(state: Interview, proposal: Proposal) -> Interview:
    dimension = proposal.dimension or "behavior"
    # Marked as asked from the start: it is put now, and is not for the planner to word again.
    follow_up = FollowUp(
        id=f"model:{proposal.id}",
        reason="model",
        subject=proposal.label,
        statement=proposal.statements[0],
        facet=GENERAL_FACET[dimension],
        dimension=dimension,
        importance=_FACET_IMPORTANCE,
        asked=True,
    )
    question = Question(
        text=proposal.text,
        kind="gap" if state.phase == "4" else "probe",
        dimension=dimension,
        facet=follow_up.id,
        reason=_FACET_REASON.said(state.language, label=proposal.label),
        importance=_FACET_IMPORTANCE,
        author="model",
    )
    state = state.but(follow_ups=(*state.follow_ups, follow_up))
    return asking(state, [scored(question, state), *state.drafts])
