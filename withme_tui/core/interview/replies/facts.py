"""The replies of phase 0: whether there are references, and which of their facts to keep."""

from collections.abc import Collection

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview import checks, phrases, steering
from withme_tui.core.interview.ask.planner import asking, plan
from withme_tui.core.interview.listen.choices import Chosen
from withme_tui.core.interview.listen.ledger import confirm, hear, hear_after_choice
from withme_tui.core.interview.listen.selection import Selection, require_known, selected
from withme_tui.core.interview.opening import opening_question
from withme_tui.core.interview.phases import moved
from withme_tui.core.interview.replies.free import answering_back, to_question
from withme_tui.core.interview.replies.given import Given
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import close_turn
from withme_tui.core.model.actions import Attach
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import IDEA

_KEEP_ALL = 1


def attached(state: Interview, found: Attach, world: Surroundings) -> Interview:
    if state.questions_asked or state.done:
        raise WithmeError("References are read before the first question. Paste the text instead.")
    state = state.telling(*found.problems)
    if found.offered and not found.facts:
        return asking(moved(state, "attach"), [checks.fetch_question(state, found.offered)])
    if not found.facts and not found.problems:
        state = state.telling(phrases.NO_FACTS.said(state.language))
    return plan(moved(state, "attach").but(proposed_facts=found.facts), world)


def to_references(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    facts = before.proposed_facts
    if not facts:
        return _to_invitation(before, question, given, world)
    if given.words:
        selection = selected(given.words, facts)
    else:
        ticked = [n for n, fact in enumerate(facts) if fact.ticked and given.choice == _KEEP_ALL]
        selection = Selection(ticked, (), Chosen(given.choice))
    return _confirmed(before, question, given.text, selection, world)


def to_ticks(
    before: Interview, question: Question, numbers: Collection[int], world: Surroundings
) -> Interview:
    if not before.proposed_facts:
        raise WithmeError("No facts are waiting to be confirmed.")
    require_known(numbers, len(before.proposed_facts))
    kept = sorted({number - 1 for number in numbers})
    text = phrases.KEPT_FACTS.said(before.language, count=len(kept))
    return _confirmed(before, question, text, Selection(kept, (), Chosen(_KEEP_ALL)), world)


def _confirmed(
    before: Interview, question: Question, text: str, selection: Selection, world: Surroundings
) -> Interview:
    facts = before.proposed_facts
    state = confirm(before, facts, selection.kept, world)
    heard = hear_after_choice(state, selection.chosen, None, world)
    # A scenario's link counts positions, which no longer hold among the rest.
    waiting = tuple(facts[position].but(about=None) for position in selection.undecided)
    if len(waiting) == len(facts):
        state = answering_back(close_turn(before, heard, None, text, world), question, heard)
        state = state.telling(phrases.NOTHING_CHANGED.said(state.language))
        return steering.resumed(state, world)
    heard = heard._replace(state=heard.state.but(proposed_facts=waiting))
    return plan(close_turn(before, heard, question, text, world), world)


def _to_invitation(
    before: Interview, question: Question, given: Given, world: Surroundings
) -> Interview:
    heard = hear(before, given.words, None, world)
    if heard.said and any(statement.facet == IDEA for statement in before.live):
        return plan(close_turn(before, heard, None, given.text, world), world)
    if heard.said:
        # People often lead with their idea, whatever the first question is.
        opening = opening_question(before.language)
        return to_question(moved(before, "next"), opening, given, world)
    if "explain" in heard.remarks:
        return steering.explained(before, question)
    if "yes" in heard.remarks and question.text not in phrases.WHICH_REFERENCES:
        which = phrases.WHICH_REFERENCES.said(before.language)
        return asking(before, [question.but(text=which, reward=None)])
    return plan(before, world)
