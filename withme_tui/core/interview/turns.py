"""Closing a turn: everything that follows from the ledger is brought up to date."""

import re
from collections.abc import Sequence

from withme_tui.core.clock import timestamp
from withme_tui.core.interview import checks, phrases
from withme_tui.core.interview.budget import shortened
from withme_tui.core.interview.drafts import scored
from withme_tui.core.interview.follow_ups import with_follow_ups
from withme_tui.core.interview.gauges import with_conflicts, with_uncertainties
from withme_tui.core.interview.records import FacetStatus, Question, Reply, Statement, Turn
from withme_tui.core.interview.state import Interview
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.interview.topics import with_facets
from withme_tui.core.interview.understanding import with_dharma
from withme_tui.core.language.clean import shorten, straighten
from withme_tui.core.language.words import count_words
from withme_tui.core.packs.library import PackLibrary

_TITLE_LENGTH = 60
_STATUS_AFTER: dict[Reply, FacetStatus] = {
    "none": "not_applicable",
    "no_preference": "left_to_builder",
    "unknown": "unknown",
}
_LEAD_IN = re.compile(
    r"(?:(?:so|well|um|ok|okay|hi|basically|maybe|please|could we have|can we have|can you"
    r"|i'm thinking (?:of|about)|i was thinking (?:of|about)|i'm wondering if|my idea is|it's"
    r"|this is|(?:i was|i'm) (?:sort of |kind of |just )?(?:thinking|wondering|hoping)(?: if)?"
    r"|[^.]{0,80} asked (?:me|us)|sort out|set up|something (?:for|to)"
    r"|(?:i|we)(?:'d| would)? (?:really |just )?(?:want|need|like|love|have to)|(?:i'm|we're) going"
    r"|(?:to )?(?:build|make|create|implement|develop|design|write|have)|building|making|to"
    r"|i've been told|(?:our|my) \w+ (?:wants|needs)(?= an? )|there(?:'s| is)(?= (?:a|some) way)"
    r"|way (?:to|of)"
    r"|(?:i|we|me|my)\b[^.]{0,120}? (?:and|so)"
    r"(?= (?:i|we)(?: want| need| was wondering|'ve been told))"
    r"|some (?:kind|sort) of|an?|some|the)[ ,]+)*",
    re.IGNORECASE,
)
_TITLE_END = re.compile(r"[,;:.!?。、](?:\s|$)|[。、]| (?:that|which|where|so|because|without) ")
_TRAILING_OFF = re.compile(
    r"(?: or something| or whatever| i guess| i suppose"
    r"|[がを](?:ほしい|欲しい|作りたい)(?:です|と思っています)?"
    r"|(?<=たい)(?:ん|の)?です(?:が|けど)?)$"
)
_LAST_PHRASE = re.compile(r"(.{20,}) (?:for|to|with|in|at|from|and|on) ")


def close_turn(
    before: Interview,
    state: Interview,
    question: Question | None,
    answer: str,
    reply: Reply,
    world: Surroundings,
) -> Interview:
    """Add the turn that led from `before` to `state`, with its scores."""
    fresh = [s for s in state.statements[len(before.statements) :] if s.status == "live"]
    if question:
        state = _marked_as_asked(state, question, reply, bool(fresh))
    # A pack that has just woken has not seen the earlier statements yet.
    has_new_topics = len(state.topics) > len(before.topics)
    state = refreshed(state, world.packs, fresh, state.live if has_new_topics else fresh)
    answer_words = count_words(answer) if fresh else 0
    turn = Turn(
        number=len(before.turns) + 1,
        at=timestamp(world.now),
        phase=before.phase,
        question=question,
        answer=answer,
        reply=reply,
        statements=tuple(statement.id for statement in fresh),
        before=before.uncertainties,
        after=state.uncertainties,
        reward=scored(question, before, answer_words).reward if question else None,
        has_examples=any(statement.examples for statement in fresh),
    )
    state = _after_brief(before, state.but(turns=(*state.turns, turn)))
    covered = {f.id: facet.covers for f in state.facets if (facet := world.packs.facet(f.id))}
    return with_dharma(state, covered)


def refreshed(
    state: Interview, packs: PackLibrary, fresh: Sequence[Statement], unseen: Sequence[Statement]
) -> Interview:
    """Facets, follow-ups, conflicts and uncertainties, after a change to the ledger."""
    state = with_follow_ups(with_facets(state, packs, unseen), fresh)
    state = with_uncertainties(with_conflicts(state, fresh))
    # Someone who passed over the opening still gets a title, from what they said first.
    live = state.live
    naming = [s for s in live if s.facet == "idea"] or [
        s for s in live if not s.asked and not s.source
    ]
    return state.but(title=title_of(naming[0].quotation) if naming else "")


def title_of(idea: str) -> str:
    """
    >>> title_of("I want to build a booking system for our clinic, so that nobody waits.")
    'Booking system for our clinic'
    """
    lead_in = _LEAD_IN.match(straighten(idea))
    title = idea[lead_in.end() if lead_in else 0 :].lstrip("# ") or idea
    end = _TITLE_END.search(title, len("a short name"))
    is_short = len(title) <= _TITLE_LENGTH and end is not None and end[0].strip().isalpha()
    title = title[: end.start()] if end and not is_short else title
    title = _TRAILING_OFF.sub("", title.rstrip(".!?。"))
    if len(title) > _TITLE_LENGTH and (whole := _LAST_PHRASE.match(title[:_TITLE_LENGTH])):
        # A whole phrase less reads better than half of one.
        title = whole[1]
    title = shorten(title, _TITLE_LENGTH)
    first_word = title.partition(" ")[0]
    return title[:1].upper() + title[1:] if first_word.isalpha() and first_word.islower() else title


def _marked_as_asked(state: Interview, question: Question, reply: Reply, said: bool) -> Interview:
    facets = tuple(
        facet.but(
            times_asked=facet.times_asked + 1,
            status=_STATUS_AFTER.get(reply, facet.status),
            question=question.text,
        )
        if facet.id == question.facet
        else facet
        for facet in state.facets
    )
    is_dealt_with = said or reply in ("none", "no_preference")
    follow_ups = tuple(
        f.but(asked=True, answered=is_dealt_with) if f.id == question.facet else f
        for f in state.follow_ups
    )
    missed = state.asked_anything_missed or question.facet == checks.ANYTHING_MISSED
    return state.but(facets=facets, follow_ups=follow_ups, asked_anything_missed=missed)


def _after_brief(before: Interview, state: Interview) -> Interview:
    def settled(interview: Interview) -> int:
        return sum(facet.status == "settled" for facet in interview.facets)

    count = settled(state) - settled(before)
    shorter = shortened(state, count) if len(state.turns[-1].statements) > 3 else state
    if shorter is state:
        return state
    return shorter.telling(phrases.SHORTER.said(state.language, count=count))
