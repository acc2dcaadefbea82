"""What is worth asking a model at this point of an interview, the most pressing first."""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from withme_tui.core import clock
from withme_tui.core.assist import findings, prompts
from withme_tui.core.assist.chat import Reply, Request, object_in
from withme_tui.core.assist.contributions import Contribution
from withme_tui.core.assist.faithfulness import is_foreign
from withme_tui.core.assist.privacy import LONGEST_STATEMENT, shareable
from withme_tui.core.assist.questions import (
    Draft,
    flaw_in,
    ideas_in,
    inquiry_in,
    is_draftable,
    is_weak,
    tidied,
)
from withme_tui.core.frozen import Json
from withme_tui.core.interview.ask.planner import plan
from withme_tui.core.interview.ask.traits import is_real_answer
from withme_tui.core.interview.engine import apply
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.model.actions import Skip
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Statement
from withme_tui.core.packs.library import PackLibrary
from withme_tui.core.scoring.uncertainty import RESOLVED

_MOST_REFINEMENTS = 2
_STATEMENTS_AT_ONCE = 8
_WEAK = "It is too vague. Ask for one concrete thing, without hedging."

Ask = Callable[[Request], Reply]
# A task's name, with a statement's id and words.
Reading = tuple[str, str, str]


class Job(NamedTuple):
    """One thing to ask for."""

    turn: int
    subject: str
    """A facet's id for a draft, or else the task's name. A turn has one job for each subject."""
    run: Callable[[Ask], Contribution]
    covers: frozenset[Reading] = frozenset()
    """What need not be read again once this job's work is taken. A draft covers nothing."""


def jobs_for(
    state: Interview, consent: bool, read: Collection[Reading], packs: PackLibrary
) -> Iterator[Job]:
    """Lazily, since guessing the next question costs as much as a turn."""
    seen = shareable(state, consent)
    if state.question is None or not seen.live:
        return
    yield from _drafting(state, consent)
    short = [s for s in seen.live if len(s.text) <= LONGEST_STATEMENT]
    turn = len(state.turns)

    def reading(task: str, said: Sequence[Statement], run: _Reader) -> Iterator[Job]:
        unread = [s for s in said if (task, s.id, s.text) not in read][-_STATEMENTS_AT_ONCE:]
        if unread:
            covers = frozenset((task, s.id, s.text) for s in unread)
            yield Job(turn, task, partial(run, seen, unread), covers)

    yield from reading("gloss", [s for s in short if not s.gloss and is_foreign(s.text)], _gloss)
    explained = _explained(state)
    yield from reading("traits", [s for s in short if s.turn in explained], _traits)
    guesses = _likely_next(state, packs)
    yield from _drafting(next(guesses), consent)
    yield from reading("second reading", short, _second_reading)
    yield from _drafting(next(guesses), consent)


def wants_draft(state: Interview) -> bool:
    question = state.question
    has_one = any(
        d.author == "model" and question and d.facet == question.facet for d in state.drafts
    )
    return is_draftable(question) and not has_one


_Reader = Callable[[Interview, Sequence[Statement], Ask], Contribution]


def _explained(state: Interview) -> set[int]:
    """The turn that last gave a real answer to a "why" question."""
    inquiries = [t for t in state.turns if t.question and t.question.kind == "why"]
    return {turn.number for turn in inquiries[-1:] if is_real_answer(turn.answer)}


def _likely_next(state: Interview, packs: PackLibrary) -> Iterator[Interview]:
    """The next turn if this answer resolves its dimension, and then if it does not."""
    question = state.question
    if question is None or question.dimension is None or question.choices:
        yield from (state, state)
        return
    world = Surroundings(packs, clock.now(), random.Random(0))
    skipped = apply(state, Skip(), world)
    resolved = skipped.uncertainties | {question.dimension: RESOLVED}
    yield plan(skipped.but(uncertainties=resolved, phase=state.phase), world)
    yield skipped


def _drafting(state: Interview, consent: bool) -> Iterator[Job]:
    if not state.question or not wants_draft(state):
        return
    seen, question = shareable(state, consent), state.question
    if question.kind == "why" and (trigger := state.curiosity.trigger):
        said = [statement for statement in seen.live if statement.turn == len(state.turns)]
        request = prompts.inquiry(seen, trigger, said) if said else None
    else:
        request = prompts.draft(seen, seen.question) if seen.question else None
    if request:
        yield Job(len(state.turns), question.facet, partial(_draft, state, question, request))


def _draft(state: Interview, offline: Question, request: Request, ask: Ask) -> Contribution:
    best = None
    for _ in range(1 + _MOST_REFINEMENTS):
        reply = ask(request)
        draft = _draft_in(reply, request, offline.facet)
        flaw = flaw_in(draft.text, state)
        best = best if flaw else draft
        if not flaw and not is_weak(draft.text, offline, state):
            break
        request = prompts.refinement(request, reply.text, flaw or _WEAK)
    return Contribution(len(state.turns), draft=best)


def _draft_in(reply: Reply, request: Request, facet: str) -> Draft:
    # Not every server holds its model to the schema.
    inquiry = "" if "{" in reply.text else inquiry_in(reply.text)
    if inquiry or not request.shape:
        return Draft(facet, inquiry)
    data = _data_in(reply)
    return Draft(facet, tidied(data.get("question")), ideas_in(data.get("ideas")))


def _data_in(reply: Reply) -> Json:
    """A reply that rambled past its limit offers nothing, but the server is not at fault."""
    return {} if reply.truncated else object_in(reply.text)


def _gloss(seen: Interview, said: Sequence[Statement], ask: Ask) -> Contribution:
    data = _data_in(ask(prompts.gloss(seen, said)))
    return Contribution(len(seen.turns), glosses=findings.glosses_in(data, said))


def _traits(seen: Interview, said: Sequence[Statement], ask: Ask) -> Contribution:
    data = _data_in(ask(prompts.traits(seen, said)))
    return Contribution(len(seen.turns), traits=findings.traits_in(data, said))


def _second_reading(seen: Interview, said: Sequence[Statement], ask: Ask) -> Contribution:
    data = _data_in(ask(prompts.reading(seen, said)))
    return Contribution(len(seen.turns), proposals=findings.proposals_in(data, said, seen))
