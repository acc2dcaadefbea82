"""Keeping track of what has been asked, and of how it was answered."""

from withme_tui.core.interview.ask.thin import after_last_question
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import FacetStatus, Question
from withme_tui.core.model.turns import Reply, Turn

_SHRUGS_THAT_TELL = 2
_STATUS_AFTER: dict[Reply, FacetStatus] = {
    "none": "not_applicable",
    "no_preference": "left_to_builder",
    "unknown": "unknown",
}


def marked_as_asked(state: Interview, question: Question, reply: Reply, said: bool) -> Interview:
    """Note the reply to a facet's question or a follow-up, before its turn is added."""
    if question.follow_up:
        is_dealt_with = said or reply in ("none", "no_preference")
        follow_ups = (
            f.but(asked=True, answered=is_dealt_with) if f.id == question.follow_up else f
            for f in state.follow_ups
        )
        state = state.but(follow_ups=tuple(follow_ups))
        asked = state.statement(question.about[0])
        # Their answer takes the place of a question that an earlier spec left open.
        is_closed = asked.role == "open" and reply == "statement"
        return state.revised(asked.but(status="replaced")) if is_closed else state
    state = after_last_question(state, question, reply)
    turn = len(state.turns) + 1
    answers = [s.id for s in state.live if s.turn == turn] if said and reply == "statement" else []
    facets = (
        facet.but(
            times_asked=facet.times_asked + 1,
            # "Nothing else" does not take back what was said earlier.
            status=_STATUS_AFTER.get(reply, facet.status) if facet.is_open else facet.status,
            question=question.text,
            answers=(*facet.answers, *answers),
        )
        if facet.id == question.facet and question.kind != "why" and not question.check
        else facet
        for facet in state.facets
    )
    return state.but(facets=tuple(facets))


def asked_turns(state: Interview) -> list[tuple[Question, Turn]]:
    """The turns that count towards the cap, each with its question."""
    return [(t.question, t) for t in state.turns if t.question and t.question.is_budgeted]


def follow_ups_in_a_row(state: Interview) -> int:
    """How many of the latest questions were follow-ups or asked why."""
    count = 0
    for question, _ in reversed(asked_turns(state)):
        if not question.follow_up and question.kind != "why":
            break
        count += 1
    return count


def wants_it_concrete(state: Interview) -> bool:
    """Most of the survey drew nothing, so a question that suggests its answers may do better."""
    replies = [turn.reply for question, turn in asked_turns(state) if question.kind == "survey"]
    shrugs = sum(reply not in ("statement", "none") for reply in replies)
    return shrugs >= _SHRUGS_THAT_TELL and 2 * shrugs > len(replies)


def continues_a_spec(state: Interview) -> bool:
    """The interview began from an existing spec, and the person has not asked to go deeper."""
    return state.deepened_at is None and any(s.number and s.source for s in state.live)


def was_led_by_another(state: Interview) -> bool:
    """A model or an agent that put most of the questions has checked the whole ledger itself."""
    authors = [question.author for question, _ in asked_turns(state)]
    return 2 * authors.count("withme") < len(authors)
