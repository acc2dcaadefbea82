"""The one way in for a model or an agent, with the same checks for both."""

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.guest_questions import question_from, weaknesses
from withme_tui.core.interview.offers import judged, one_line
from withme_tui.core.interview.opening import opening_question
from withme_tui.core.interview.proposals import accepted, for_read_back, marked, with_pair
from withme_tui.core.interview.steering import resumed
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import refreshed
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import (
    ALL,
    Ask,
    Contribution,
    Decide,
    Offer,
    Proposal,
    Propose,
    with_siblings,
)


def contributed(state: Interview, action: Contribution, world: Surroundings) -> Interview:
    """The next state. Its notices say what was weak about a question, or what was refused."""
    state = state.but(notices=())
    if not state.facets:
        state = refreshed(state, (), world)
    match action:
        case Ask():
            return _asked(state, action, world)
        case Propose():
            return _proposed(state, action, world)
        case Decide():
            return _decided(state, action, world)


def _asked(state: Interview, ask: Ask, world: Surroundings) -> Interview:
    if state.done or state.question is None:
        raise WithmeError("This interview is finished. Reopen it to ask more.")
    if state.proposed_facts:
        raise WithmeError("The person has to confirm what their references say first.")
    question = question_from(state, ask, world)
    notices = weaknesses(state, question)
    if ask.label and not question.label:
        notices.append("Its label was dropped: it is long, or says more than the question.")
    if state.question.check == "pair":
        notices.append("The question about a pair of statements comes back after it.")
    state = state.but(curiosity=state.curiosity.but(awaiting=False)).telling(*notices)
    if question.kind == "opening":
        opening = opening_question(state.language).but(
            text=question.text, author=ask.author, reward=question.reward
        )
        return state.but(phase="1", interrupted=None, question=opening, drafts=())
    ours = (d for d in state.drafts if d.author != ask.author and d.kind != "why")
    return state.but(
        phase=state.interrupted or state.phase,
        interrupted=None,
        question=question,
        drafts=(question, *ours),
    )


def _proposed(before: Interview, action: Propose, world: Surroundings) -> Interview:
    state, refusals = judged(before, action.proposals, action.author)
    notices = [_refusal(action.proposals[place], reason) for place, reason in refusals.items()]
    if len(refusals) == len(action.proposals):
        raise WithmeError(" ".join(notices))
    is_due = state.conflicts != before.conflicts or _is_reading_back(state)
    return (resumed(state, world) if is_due else state).but(notices=tuple(notices))


def _refusal(offer: Offer, reason: str) -> str:
    what = shorten(one_line(offer.text or ", ".join(offer.statements)), 50)
    return f"Refused the {offer.kind} “{what}”: {reason}"


def _is_reading_back(state: Interview) -> bool:
    return state.question is not None and state.question.kind == "validation"


def _decided(state: Interview, decision: Decide, world: Surroundings) -> Interview:
    chosen = _chosen(state, decision.proposal)
    if decision.accept and chosen[0].kind in ("conflict", "facet"):
        return contributed(marked(state, chosen, "accepted"), _as_action(chosen[0]), world)
    if decision.accept:
        state = refreshed(accepted(state, chosen), (), world)
    else:
        state = marked(state, chosen, "declined")
        for proposal in (p for p in chosen if p.kind == "compatible"):
            state = resumed(with_pair(state, proposal, listed_only=False), world)
    return resumed(state, world) if _is_reading_back(state) else state


def _chosen(state: Interview, name: str) -> list[Proposal]:
    waiting = state.open_proposals
    if name.lower() == ALL and (every := for_read_back(state)):
        return every
    proposal = next((p for p in waiting if p.id == name.upper()), None)
    if proposal is None:
        remedy = (
            f"Choose from {', '.join(p.id for p in waiting)}." if waiting else "None is waiting."
        )
        raise WithmeError(f"There is no proposal {shorten(one_line(name), 20)}. {remedy}")
    return with_siblings([proposal], waiting)


def _as_action(stored: Proposal) -> Ask | Propose:
    """1.0.0 kept a model's topics and conflicts as proposals."""
    if stored.kind == "facet":
        return Ask(text=stored.text, dimension=stored.dimension, label=stored.label, author="model")
    conflict = Offer(kind="conflict", text=stored.text, statements=stored.statements)
    return Propose(proposals=(conflict,), author="model")
