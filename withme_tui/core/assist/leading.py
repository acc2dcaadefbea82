"""How a model's advice enters an interview. It never changes a question that is on screen."""

from contextlib import suppress

from withme_tui.core.assist.advice import Advice
from withme_tui.core.assist.briefing import is_short_of_questions, may_follow_up, unsurveyed
from withme_tui.core.assist.glosses import with_glosses
from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.ask.budget import questions_left
from withme_tui.core.interview.ask.drafts import scored
from withme_tui.core.interview.door import contributed
from withme_tui.core.interview.guest_questions import question_from
from withme_tui.core.interview.offers import judged
from withme_tui.core.interview.phrases import Phrase
from withme_tui.core.interview.steering import resumed
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.proposals import Ask, Offer
from withme_tui.core.model.questions import Question

# Rewards mostly follow the dimension, so a wording is set against a plain one on its own.
_PLAIN, _WORDING_ALLOWANCE = "What do you need?", 0.06
_MOST_FALSE_CONFLICTS = _MOST_COMPLAINTS = 2
_UNASKED = Phrase(
    "The model would also ask: “{question}” Add the answer as a thought, or go deeper.",
    "モデルからの追加の質問：「{question}」 答えをメモとして追加するか、さらに掘り下げてください。",
)


def is_replaceable(state: Interview) -> bool:
    """Checks keep their fixed wording, and a question that somebody chose is theirs."""
    question = state.question
    if question is None or question.author != "withme" or not question.is_budgeted:
        return False
    # The last question is kept for "anything missed?".
    is_early = question.check == "anything_missed" and questions_left(state) > 1
    return is_early or (question.check is None and not question.choices)


def advised(state: Interview, advice: Advice, world: Surroundings, is_shown: bool) -> Interview:
    """The state with a model's work in it. Only a question not yet shown can give way."""
    before = state
    state = with_glosses(state, advice.glosses, world)
    for trait in advice.traits:
        others = (known for known in state.traits if known.quotation != trait.quotation)
        state = state.but(traits=(*others, trait))
    offers = tuple(o for o in advice.offers if o.kind != "compatible" or not is_shown)
    state = _with_offers(state, offers)
    if (
        not is_shown
        and state.question
        and (state.conflicts != before.conflicts or state.question.kind == "validation")
    ):
        state = resumed(state, world)
    if advice.is_review:
        return _with_gaps(state, advice, world) if not is_shown else state
    return _with_questions(state, advice, world, may_lead=not is_shown)


def _with_offers(state: Interview, offers: tuple[Offer, ...]) -> Interview:
    live = {statement.id for statement in state.live}
    false = sum(
        c.author == "model" and c.resolved and live >= set(c.statements) for c in state.conflicts
    )
    wanted = [o for o in offers if o.kind != "conflict" or false < _MOST_FALSE_CONFLICTS]
    if not wanted:
        return state
    state, refusals = judged(state, wanted, "model")
    # A wording may be refused where the subject that came with it is sound.
    subjects = [
        Offer(kind="subject", statements=offer.statements, subject=offer.subject)
        for offer in (wanted[place] for place in refusals)
        if offer.kind == "requirement" and offer.subject
    ]
    return judged(state, subjects, "model").state if subjects else state


def _with_questions(
    state: Interview, advice: Advice, world: Surroundings, may_lead: bool
) -> Interview:
    ours = state.question
    if ours is None or not is_replaceable(state):
        return state
    is_current = len(advice.basis.turns) == len(state.turns)
    drafts: list[Question] = []
    for ask in advice.questions:
        # A draft from an earlier turn knows nothing of the last answer, so it only words a topic.
        if is_current or (ask.facet and ask.facet == ours.facet):
            with suppress(WithmeError):
                drafts.append(_drafted(state, ours, ask, world))
    drafts = [d for d in drafts if all(d.text != known.text for known in state.drafts)]
    leader = next(
        (d for d in drafts if may_lead and advice.is_sound and _may_lead(state, ours, d)), None
    )
    if leader is None:
        # At the end, so that no number moves.
        return state.but(drafts=(*(state.drafts or (ours,)), *drafts)) if drafts else state
    rest = [draft for draft in (*drafts, *(state.drafts or (ours,))) if draft is not leader]
    return state.but(question=leader, drafts=(leader, *sorted(rest, key=_total, reverse=True)))


def _drafted(state: Interview, ours: Question, ask: Ask, world: Surroundings) -> Question:
    theirs = question_from(state, ask, world)
    if ours.kind == "why":
        # The Why Engine has chosen to ask, and awaits the answer.
        return scored(ours.but(text=theirs.text, ideas=(), wording="", author="model"), state)
    return theirs


def _may_lead(state: Interview, ours: Question, theirs: Question) -> bool:
    """The model judges what matters, the reward judges its wording, and the survey comes first."""
    asked = [turn for turn in state.turns if turn.question and turn.question.is_budgeted]
    if (
        sum(t.complained for t in asked[-4:] if t.question and t.question.author == "model")
        >= _MOST_COMPLAINTS
    ):
        return False
    if _total(theirs) < _total(scored(theirs.but(text=_PLAIN), state)) - _WORDING_ALLOWANCE:
        return False
    if theirs.kind == "why":
        return True
    if is_short_of_questions(state) and not (
        theirs.dimension in unsurveyed(state) and theirs.facet
    ):
        return False
    if state.depth == "tiny" and state.deepened_at is None:
        return theirs.facet == ours.facet
    if theirs.facet:
        return any(
            f.id == theirs.facet and f.status != "settled" for f in state.facets
        ) or may_follow_up(state)
    return may_follow_up(state)


def _with_gaps(state: Interview, advice: Advice, world: Surroundings) -> Interview:
    """A gap that the last reading found is asked within the cap, and otherwise only named."""
    if not (advice.is_sound and advice.questions and state.question):
        return state
    ask = advice.questions[0]
    if state.question.kind == "validation" and questions_left(state) > 0:
        with suppress(WithmeError):
            return contributed(state, ask, world).but(notices=state.notices)
    return state.telling(_UNASKED.said(state.language, question=ask.text))


def _total(question: Question) -> float:
    return question.reward.total_reward if question.reward else 0.0
