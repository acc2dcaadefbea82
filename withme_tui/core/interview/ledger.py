"""Turning what the person says into statements."""

from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.interview import phrases, protests
from withme_tui.core.interview.briefs import heading_facet, idea_in
from withme_tui.core.interview.corrections import dropped_thing
from withme_tui.core.interview.filing import Filed, cued_facets, file_sentence
from withme_tui.core.interview.inquiries import INVITATIONS
from withme_tui.core.interview.records import Fact, Question, Reply
from withme_tui.core.interview.screening import Kept, screen
from withme_tui.core.interview.scribe import Scribe
from withme_tui.core.interview.state import Interview
from withme_tui.core.interview.statements import new_statement
from withme_tui.core.interview.topics import awake_packs
from withme_tui.core.interview.waking import woken
from withme_tui.core.interview.wording import plain_wording
from withme_tui.core.language.replies import defers_to_someone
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
    asked = _asked_facet(state, question, packs)
    if question and protests.is_off_topic(text):
        state, asked = protests.dismissed(state, question.facet), None
        kept = [sentence for sentence in kept if not protests.is_only_protest(sentence.text)]
        non_answer = non_answer if kept else "none"
    if question and (
        denials := [s for s in kept if protests.denies_topic(s.text, question, packs)]
    ):
        # The rest still answers the general form of the question, though not its wording.
        kept = [sentence for sentence in kept if sentence not in denials]
        asked = packs.facet(asked.covers) if asked and asked.covers else None
        state, non_answer = protests.dismissed(state, question.facet), None if kept else "none"
        question = question.but(text=plain_wording(asked, state, packs)) if asked else None
    elif question and kept and protests.doubts_topic(kept[0].text, question, packs):
        # What the product is not belongs with what it leaves out.
        state, asked = protests.doubted(state, question.facet), packs.facet("out_of_scope")
        question = question.but(text="")
    about = asked.general_id if asked else ""
    idea = idea_in(kept) if about == "idea" else []
    said = [(sentence.text, _context(sentence, about, idea, packs)) for sentence in kept]
    state = _waking(state, said, packs)
    state = protests.without_dropped(state, (dropped_thing(sentence.text) for sentence in kept))
    scribe = Scribe(state, question, None if non_answer else asked, idea, packs)
    for position, sentence in enumerate(kept):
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


def _told(state: Interview, notice: phrases.Phrase) -> Heard:
    return Heard(state.telling(notice.said(state.language)), "noise")


def _asked_facet(state: Interview, question: Question | None, packs: PackLibrary) -> Facet | None:
    if question is None:
        return None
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
        statement.but(settles=(*statement.settles, *cued))
        for statement in (state.live if newly else ())
        if statement.general_facet not in ("problem", "today")
        and (cued := cued_facets(statement.reading, newly))
    ]
    return state.revised(*answered).but(topics=topics)
