"""The person's say over where the interview goes."""

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview import checks, phrases
from withme_tui.core.interview.ask.budget import at_depth, extended, questions_left
from withme_tui.core.interview.ask.drafts import scored
from withme_tui.core.interview.ask.planner import about, asking, plan, still_stands
from withme_tui.core.interview.phases import moved
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.turns import refreshed
from withme_tui.core.model.dimensions import Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.scoring.dag import blockers, redirect
from withme_tui.core.scoring.reward import target_dimension
from withme_tui.core.settings import Depth


def explained(state: Interview, question: Question) -> Interview:
    """Say why the question is asked, with an example answer."""
    language = state.language
    why = question.why or phrases.PLAIN_WHY.said(language)
    if not question.ideas:
        return state.telling(why)
    if language == "ja":
        ideas = "".join(f"「{idea}」" for idea in question.ideas[:2])
    else:
        ideas = " or ".join(f"“{idea}”" for idea in question.ideas[:2])
    return state.telling(phrases.FOR_EXAMPLE.said(language, why=why, ideas=ideas))


def picked(state: Interview, number: int) -> Interview:
    if not 1 <= number <= len(state.drafts):
        remedy = f"Pick 1 to {len(state.drafts)}." if state.drafts else "This question has none."
        raise WithmeError(f"There is no draft {number}. {remedy}")
    return state.but(question=state.drafts[number - 1])


def own_question(state: Interview, text: str) -> Question:
    """A question that the person wrote, scored like any other."""
    question = Question(
        text=text,
        kind="gap" if state.phase == "4" else "probe",
        dimension=target_dimension(text),
        why=phrases.OWN_WHY.said(state.language),
        author="person",
    )
    return scored(question, state)


def asked_own(state: Interview, text: str, world: Surroundings) -> Interview:
    _require_free_choice(state)
    question = own_question(state, text)
    if question.dimension and _is_blocked(state, question.dimension):
        return focused(state, question.dimension, world)
    others = [draft for draft in state.drafts if draft.author != "person"]
    return asking(_not_awaiting(state), [question, *others])


def focused(state: Interview, dimension: Dimension, world: Surroundings) -> Interview:
    """Turn to a dimension, or explain which one it waits for and turn to that."""
    _require_free_choice(state)
    if _is_blocked(state, dimension):
        state = state.telling(_redirection(state, dimension))
        dimension = redirect(dimension, state.uncertainties, state.assumed)
    if not (drafts := about(dimension, state, world)):
        raise WithmeError(f"I have no questions left about {dimension}. Add a thought instead.")
    return asking(_not_awaiting(state), drafts)


def with_redirection(state: Interview) -> Interview:
    """When the latest turn jumped to a blocked dimension, say why the questions do not follow."""
    turn = state.turns[-1]
    if turn.question and turn.question.author in ("model", "agent"):
        return state
    touched = {state.statement(name).dimension for name in turn.statements}
    asked = turn.question.dimension if turn.question else None
    if len(touched) != 1 or asked in touched or state.phase not in ("2-1", "2-2"):
        return state
    dimension = touched.pop()
    if not _is_blocked(state, dimension) or state.open_conflicts:
        return state
    name = phrases.named([dimension], state.language)
    kept = phrases.KEPT_FOR_LATER.said(state.language, dimension=name)
    # The survey visits every dimension whatever the graph says, so there is nothing to explain.
    is_survey = state.phase == "2-1" and turn.question is not None
    return state.telling(kept if is_survey else f"{kept} {_redirection(state, dimension)}")


def resumed(state: Interview, world: Surroundings) -> Interview:
    """After a note or an edit: the same question, unless it no longer needs asking."""
    question = state.question
    has_new_conflict = any(conflict.is_due for conflict in state.open_conflicts)
    if question and question.check == "pair":
        pair = next((c for c in state.open_pairs if c.statements == question.about), None)
        if pair and not pair.listed_only:
            return asking(state, [checks.pair_question(state, pair)])
        return onward(state, world)
    if question is None or has_new_conflict:
        return onward(_not_awaiting(state), world)
    if question.kind == "references" and not state.proposed_facts:
        return state
    if question.kind == "validation":
        return asking(state, [checks.validation_question(state)])
    if not still_stands(state, question):
        return plan(_not_awaiting(state), world)
    drafts = tuple(scored(draft, state) for draft in state.drafts if still_stands(state, draft))
    return state.but(question=scored(question, state), drafts=drafts)


def onward(state: Interview, world: Surroundings) -> Interview:
    """The next question. A finished interview asks only about a decision that has just changed."""
    if not state.done:
        return plan(state, world)
    pair = next((conflict for conflict in state.open_conflicts if conflict.is_due), None)
    return state.but(question=pair and checks.pair_question(state, pair), drafts=())


def dismissing(state: Interview, name: str, world: Surroundings) -> Interview:
    """Leave a point out of the open questions, because the person says that it is none."""
    if name and name not in state.dismissed:
        state = state.but(dismissed=(*state.dismissed, name))
    return refreshed(state, (), world)


def with_depth(state: Interview, depth: Depth, world: Surroundings) -> Interview:
    state = refreshed(at_depth(state, depth), (), world)
    state = state.telling(phrases.DEPTH_SET.said(state.language, count=state.budget))
    return plan(state, world) if state.question and state.question.is_budgeted else state


def going_deeper(state: Interview, world: Surroundings) -> Interview:
    state = moved(extended(state), "deeper").but(
        completed_at=None,
        deepened_at=len(state.turns),
        assumed=(),
        accepted=False,
        ready=False,
        asked_anything_missed=False,
    )
    return plan(state, world)


def wrapping_up(state: Interview, world: Surroundings) -> Interview:
    """Go straight to the read-back. Only the person's yes there ends the interview."""
    state = moved(_not_awaiting(state), "wrap_up").but(asked_anything_missed=True)
    return plan(state.telling(phrases.WRAPPING_UP.said(state.language)), world)


def finished(state: Interview) -> Interview:
    """Stop asking. The session then checks the record, which is phase 4.5."""
    state = _not_awaiting(state).but(question=None, drafts=(), proposed_facts=())
    return state if state.done else moved(state, "finish")


def _require_free_choice(state: Interview) -> None:
    if not state.question or not state.question.is_budgeted or questions_left(state) < 1:
        raise WithmeError("This question has to come first. Answer it or skip it.")


def _is_blocked(state: Interview, dimension: Dimension) -> bool:
    return state.phase != "4" and bool(blockers(dimension, state.uncertainties, state.assumed))


def _redirection(state: Interview, dimension: Dimension) -> str:
    first = redirect(dimension, state.uncertainties, state.assumed)
    return phrases.REDIRECTED.said(
        state.language,
        first=phrases.named([first], state.language),
        dimension=phrases.named([dimension], state.language),
    )


def _not_awaiting(state: Interview) -> Interview:
    return state.but(curiosity=state.curiosity.but(awaiting=False))
