"""What an agent gets back from a tool: the state, and a brief on what to do next."""

from collections.abc import Iterator

from withme_tui.cli.replies import question_reply, state_reply
from withme_tui.core.app.session import Session
from withme_tui.core.assist import briefing
from withme_tui.core.frozen import Json
from withme_tui.core.interview.ask.budget import questions_left
from withme_tui.core.interview.phrases import named
from withme_tui.core.interview.proposals import previewed
from withme_tui.core.interview.readiness import open_essentials
from withme_tui.core.interview.standing import thin
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.interview import Interview

_FACETS, _FACETS_AT_THE_END, _DRAFTS, _DOUBTS, _QUOTE_LENGTH = 8, 30, 3, 5, 160
_NEAR_THE_END = 7
# An agent that leads has the conversation in front of it, and needs only how it was read.
_BRIEF_STATEMENT = ("id", "text", "role", "strength", "subject", "source", "recommended_by")


def full_reply(session: Session, is_leading: bool) -> Json:
    """After something that the person did."""
    state = session.state
    reply = state_reply(state, session.workspace.take_notices())
    # The brief has the drafts, and the read-back is in the question's quotes.
    for key in ("drafts", "read_back", *(() if state.done else ("requirements", "open_questions"))):
        del reply[key]
    if is_leading:
        reply["statements"] = [_slim(statement) for statement in reply["statements"]]
        reply["proposals"] = [{"id": p.id, "kind": p.kind} for p in state.open_proposals]
        reply["conflicts"] = [c for c in reply["conflicts"] if not c["resolved"]]
        del reply["dharma"]
        if question := reply["question"]:
            reply["question"] = {key: value for key, value in question.items() if key != "reward"}
    return reply | {"brief": _brief(session)}


def short_reply(session: Session, **more: object) -> Json:
    """After something that the agent did, which adds no statement."""
    state = session.state
    return {
        "session_id": state.session_id,
        "phase": state.phase,
        "done": state.done,
        "question": question_reply(state.question) if state.question else None,
        **more,
        "notices": session.workspace.take_notices(),
        "brief": _brief(session),
    }


def _slim(statement: Json) -> Json:
    usual = {"read_by": "rules", "author": "person"}
    unusual = {key: statement[key] for key, value in usual.items() if statement[key] != value}
    return {key: statement[key] for key in _BRIEF_STATEMENT if statement[key]} | unusual


def _brief(session: Session) -> Json:
    state = session.state
    is_ending = state.question is not None and state.question.kind == "validation"
    ours = [draft for draft in state.drafts if draft.author == "withme"][:_DRAFTS]
    pairs = briefing.related_pairs(state, session.workspace.likeness)
    return {
        "next": _next(state),
        "questions_left": max(0, questions_left(state)),
        "not_yet_surveyed": briefing.unsurveyed(state),
        "thin": thin(state),
        "covered": briefing.covered(state),
        "open_facets": [
            facet.model_dump(include={"id", "label", "dimension", "importance", "essential"})
            for facet in briefing.open_facets(state)[: _FACETS_AT_THE_END if is_ending else _FACETS]
        ],
        "drafts": [
            {
                "text": d.text,
                "facet": d.facet,
                "reward": d.reward and round(d.reward.total_reward, 2),
            }
            for d in ours
        ],
        "doubtful": [
            {"id": s.id, "role": s.role, "doubt": s.reading.doubt}
            for s in briefing.doubtful(state)[-_DOUBTS:]
        ],
        "related_pairs": [{s.id: shorten(s.text, _QUOTE_LENGTH) for s in pair} for pair in pairs],
        "unworded": briefing.unworded(state),
    }


def _next(state: Interview) -> str:
    question = state.question
    if question is None and state.open_proposals:
        return "Proposals are waiting. Show them, and pass on the person's yes or no with decide."
    if question is None and state.accepted and not state.ready and state.open_questions:
        return (
            "It is not ready. Put its `open_questions`, pass on each reply with settle, and export."
        )
    if question is None:
        return "Call export_spec or get_spec."
    if question.kind == "validation":
        return _before_the_read_back(state)
    if pair := briefing.suspected(state):
        return (
            f"withme guesses that {' and '.join(pair)} conflict. If both plainly hold, "
            "propose them as compatible. Otherwise show this question as it is."
        )
    if question.choices:
        return "Show this question as it is, with its quotes and choices, and pass on the reply."
    if question.author != "withme":
        return "Put this question to the person, and pass their reply to answer verbatim."
    if question.check == "anything_missed" and questions_left(state) <= 1:
        return "This is the last question. Put it as it is."
    usual = "Propose a conflict if the last answer changes an earlier one. Then ask the next thing."
    is_near_the_end = questions_left(state) <= _NEAR_THE_END
    return " ".join([usual, *(_short_of_ready(state) if is_near_the_end else ())])


def _short_of_ready(state: Interview) -> Iterator[str]:
    needed = {facet.id for facet in open_essentials(state)}
    if essentials := [facet for facet in briefing.open_facets(state) if facet.id in needed]:
        listed = " ".join(f"{facet.id} ({facet.question})" for facet in essentials)
        yield (
            f"It is not ready while these facets are open: {listed}. Ask each with its `facet`, "
            "or propose a reading that `settles` it if it was answered."
        )
    if names := thin(previewed(state)):
        yield (
            f"It is not ready while so little is said about {named(names, 'en')}. Ask, with that "
            "`dimension`. If the person says that it does not apply, pass that on with settle."
        )


def _before_the_read_back(state: Interview) -> str:
    steps = []
    if briefing.unworded(state):
        steps.append(
            "Propose wording for the `unworded` statements, and say which `open_facets` they "
            "settle and which are irrelevant."
        )
    if unwritten := briefing.unwritten(state):
        steps.append(f"Propose what it lacks: {', '.join(unwritten)}.")
    if untold := briefing.untold(state):
        steps.append(f"{', '.join(untold)} will stand as said, unless the summary cites them.")
    steps += _short_of_ready(state)
    return " ".join([*steps, f"{'Then show' if steps else 'Show'} this read-back whole."])
