"""The reply to whether something said with a "maybe" is decided."""

from withme_tui.core.interview import checks, steering
from withme_tui.core.interview.listen.choices import Chosen, yes_or_no
from withme_tui.core.interview.listen.ledger import hear_after_choice
from withme_tui.core.interview.replies.free import answering_back
from withme_tui.core.interview.replies.given import Given
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import close_turn
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Statement

_DECIDED = 1


def to_hedge(before: Interview, question: Question, given: Given, world: Surroundings) -> Interview:
    """Any reply lifts the penalty. What is not confirmed is listed as open, and not lost."""
    hedged = checks.hedged(before)
    chosen = yes_or_no(given.words) if given.words else Chosen(given.choice)
    heard = hear_after_choice(before, chosen, hedged[0] if chosen.is_qualified else None, world)
    if heard.reply == "noise" and heard.remarks & {"explain", "recommend", "progress"}:
        return answering_back(close_turn(before, heard, None, given.text, world), question, heard)
    if (chosen.choice or chosen.named) == _DECIDED:
        settled = [statement.but(hedged=False).reread(doubt="") for statement in hedged]
    elif heard.said and not chosen.named:
        # Neither a yes nor a no, so they keep their mark for the read-back.
        settled = [statement.but(hedged=False) for statement in hedged]
    else:
        settled = list(map(_left_open, hedged))
    heard = heard._replace(state=heard.state.revised(*settled))
    state = close_turn(before, heard, question, given.text, world)
    if "finish" in heard.remarks:
        return steering.wrapping_up(state, world)
    return steering.onward(state, world)


def _left_open(statement: Statement) -> Statement:
    return statement.but(hedged=False).reread(role="open", strength=None, settles=(), doubt="")
