"""Turning what the person says into statements."""

from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.interview import phrases
from withme_tui.core.interview.ask import objections as protests
from withme_tui.core.interview.ask.inquiries import INVITATIONS
from withme_tui.core.interview.ask.topics import awake_packs
from withme_tui.core.interview.ask.waking import woken
from withme_tui.core.interview.ask.wording import plain_wording
from withme_tui.core.interview.listen.briefs import heading_facet, idea_in
from withme_tui.core.interview.listen.corrections import dropped_thing
from withme_tui.core.interview.listen.filing import Filed, cued_facets, file_sentence
from withme_tui.core.interview.listen.screening import Kept, screen
from withme_tui.core.interview.listen.scribe import Scribe
from withme_tui.core.interview.listen.statements import new_statement
from withme_tui.core.language.replies import defers_to_someone
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.turns import Reply
from withme_tui.core.packs.library import BASE, PackLibrary
from withme_tui.core.packs.model import Facet


class Heard(NamedTuple):
    """The state with an answer's statements in it."""

    state: Interview
    reply: Reply
    only_corrected: bool = False
    """The answer changed an earlier statement and left the question unanswered."""


def hear(state: Interview, text: str, question: Question | None, packs: PackLibrary) -> Heard:
    """Record an answer, or a note when there is no question."""
    kept, non_answer = screen(text, question.text if question else "", state.live)
    asked, doubts = None, list[Kept]()
    if question:
        state, question, asked, answered, doubts = _past_protests(
            state, question, text, kept, packs
        )
        if answered != kept or doubts:
            kept, non_answer = answered, None if answered else "none"
    about = asked.general_id if asked else ""
    idea = idea_in(kept) if about == "idea" else []
    said = [(sentence.text, _context(sentence, about, idea, packs)) for sentence in kept]
    state = protests.without_refused(_waking(state, said, packs), said, packs)
    state = protests.without_dropped(state, (dropped_thing(sentence.text) for sentence in kept))
    scribe = Scribe(state, question, None if non_answer else asked, idea, packs)
    for position, sentence in enumerate(kept):
        if sentence in doubts:
            scribe.rule_out(sentence)
        else:
            scribe.record(sentence, kept[position + 1] if position + 1 < len(kept) else None)
    state = scribe.result()
    if len(kept) == 1 and not scribe.corrections and defers_to_someone(kept[0].text):
        return Heard(state, "unknown")
    if non_answer == "said_before":
        return Heard(state, "statement") if kept else _told(state, phrases.SAID_BEFORE)
    if non_answer:
        return Heard(state, non_answer)
    if not kept:
        return _told(state, phrases.NOTHING_HEARD)
    return Heard(state, "statement", only_corrected=scribe.corrections == len(kept))


def confirm(state: Interview, facts: Sequence[Fact], packs: PackLibrary) -> Interview:
    """Record facts from references."""
    known = {statement.text for statement in state.live}
    facts = [fact for fact in facts if fact.text not in known]
    state = _waking(state, [(fact.text, fact.facet) for fact in facts], packs)
    awake = awake_packs(state, packs)
    statements = list(state.statements)
    for fact in facts:
        facet = packs.facet(fact.facet) if fact.facet else None
        # A list of columns names many things and decides none of them.
        filed = Filed(facet, (facet.id,)) if facet else file_sentence(fact.text, awake)
        statements.append(
            new_statement(state, len(statements), fact.text, filed).but(source=fact.source)
        )
    return state.but(statements=tuple(statements))


class _Protested(NamedTuple):
    state: Interview
    question: Question | None
    asked: Facet | None
    kept: list[Kept]
    doubts: list[Kept]
    """The sentences that say what the product is not."""


def _past_protests(
    state: Interview, question: Question, text: str, kept: list[Kept], packs: PackLibrary
) -> _Protested:
    """What is left of a question and its answer when the person rejects the question's topic."""
    asked = _asked_facet(state, question, packs)
    if protests.is_off_topic(text) or protests.redefines_cue(text, state, question.facet):
        state, asked = protests.dismissed(state, question.facet), None
        kept = [sentence for sentence in kept if not protests.is_only_protest(sentence.text)]
    denials = [s for s in kept if protests.text_denies_topic(s.text, question, packs)]
    doubts = [s for s in kept[:1] if protests.doubts_topic(s.text, question, packs)]
    if not denials and not doubts:
        return _Protested(state, question, asked, kept, [])
    state = (protests.dismissed if denials else protests.doubted)(state, question.facet)
    # The rest still answers the general form of the question, though not its wording.
    general = packs.facet(asked.covers) if asked and asked.covers else None
    plainer = question.but(text=plain_wording(general, state, packs)) if general else None
    return _Protested(state, plainer, general, [s for s in kept if s not in denials], doubts)


def _told(state: Interview, notice: phrases.Phrase) -> Heard:
    return Heard(state.telling(notice.said(state.language)), "noise")


def _asked_facet(state: Interview, question: Question, packs: PackLibrary) -> Facet | None:
    if question.wording in INVITATIONS:
        return None
    follow_up = next((f for f in state.follow_ups if f.id == question.facet), None)
    return packs.facet(follow_up.facet if follow_up else question.facet.removeprefix("own:"))


def _context(sentence: Kept, asked: str, idea: list[Kept], packs: PackLibrary) -> str:
    """What a sentence is about, as far as can be told before its packs are awake."""
    if sentence in idea:
        return "idea"
    if facet := heading_facet(sentence, [packs.pack(BASE)]):
        return facet.id
    return "functions" if idea else asked


def _waking(state: Interview, said: list[tuple[str, str]], packs: PackLibrary) -> Interview:
    """Wake packs, and let earlier statements settle whichever of their facets they answer."""
    topics = woken(state.topics, said, packs)
    newly = [packs.pack(topic.pack) for topic in topics[len(state.topics) :]]
    answered = [
        statement.reread(settles=(*statement.reading.settles, *cued))
        for statement in (state.live if newly else ())
        if statement.general_facet not in ("problem", "today")
        and (cued := cued_facets(statement.sentence.text, newly))
    ]
    return state.revised(*answered).but(topics=topics)
