"""Turning what the person says into statements."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.dharma.moves import moves_in
from withme_tui.core.dimensions import USUAL_SECTION
from withme_tui.core.interview import phrases
from withme_tui.core.interview.corrections import Correction, find_correction, only_drops
from withme_tui.core.interview.filing import Expected, Filed, cued_facets, file_sentence
from withme_tui.core.interview.records import Fact, Question, Reply, Statement
from withme_tui.core.interview.replacing import untouched_clauses
from withme_tui.core.interview.screening import Kept, is_heading, screen
from withme_tui.core.interview.state import Interview
from withme_tui.core.interview.topics import (
    awake_packs,
    denies_topic,
    dismissed,
    is_off_topic,
    woken,
)
from withme_tui.core.interview.wording import in_language, plain_wording
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.noise import counted_words
from withme_tui.core.language.replies import defers_to_someone, is_bare, is_closed_question
from withme_tui.core.language.signals import (
    continues,
    count_examples,
    is_demand,
    is_fragment,
    is_hedged,
    is_when_then,
)
from withme_tui.core.language.words import keywords, stem, words
from withme_tui.core.packs.library import BASE, LoadedPack, PackLibrary
from withme_tui.core.packs.model import Facet

# How strongly a sentence is drawn to a facet, in the units of filing.py.
_FIRST_SENTENCE, _LATER_SENTENCE, _SHARED_WORDS, _CARRIES_ON, _CERTAIN = 1.5, 0.7, 1.0, 2.0, 100.0


_OPENING_SENTENCES = 4
_WISH = re.compile(
    r"\b(?:(?:i|we)(?:'d| would)? (?:\w+ )?(?:want|need|like|love|wish)|idea"
    r"|thinking (?:of|about|maybe)|wondering (?:if|whether)|hoping (?:to|for)|asked (?:me|us) to"
    r"|(?:wants|needs|would like) an?"
    r"|(?:build|implement|develop|create|make) an?|looking for|could we|can we)\b|^an? |たい|ほしい"
    r"|欲しい",
    re.IGNORECASE,
)
# Headings are worded too freely for a list, and to miss one of these reverses all that is under it.
_RULES_OUT = re.compile(
    r"\W*(?:(?:what(?:'s| is)|things|explicitly) )?(?:not (?:in|for|part|needed|wanted|doing|now)"
    r"|exclu|deferred|for later|(?:phase|version) (?:2|two))"
    r"|.*\b(?:(?:don't|do not) (?:need|want)|(?:doesn't|does not) need to|out[ -]of[ -]scope)\b",
    re.IGNORECASE,
)
_LISTS_FEATURES = re.compile(r"\bfeatures\b|\bwhat .*\b(?:do|does)\W*$", re.IGNORECASE)
_LISTS_DOUBTS = re.compile(r"\W*(?:(?:open )?questions|open (?:points|issues)|tb[cd])\W*$", re.I)
_NAMES_THE_THING = re.compile(r"some (?:kind|sort) of |something like ", re.IGNORECASE)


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
    if question and is_off_topic(text):
        state, asked = dismissed(state, question.facet), None
    if question and (denials := [s for s in kept if denies_topic(s.text, question, packs)]):
        # The rest still answers the general form of the question, though not its wording.
        kept = [sentence for sentence in kept if sentence not in denials]
        asked = packs.facet(asked.covers) if asked and asked.covers else None
        state, non_answer = dismissed(state, question.facet), None if kept else "none"
        question = question.but(text=plain_wording(asked, state, packs)) if asked else None
    about = (asked.covers or asked.id) if asked else ""
    idea = _idea_in(kept) if about == "idea" else []
    said = [(sentence.text, _context(sentence, about, idea, packs)) for sentence in kept]
    state = _waking(state, said, packs)
    scribe = _Scribe(state, question, None if non_answer else asked, idea, packs)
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
        statements.append(_new(state, len(statements), fact.text, filed).but(source=fact.source))
    return state.but(statements=tuple(statements))


def overrule(state: Interview, old: Statement, winner: str, packs: PackLibrary) -> Interview:
    """Replace a statement. What else its sentence said stays, as statements of their own."""
    state = state.revised(old.but(status="replaced"))
    awake = awake_packs(state, packs)
    for clause in untouched_clauses(old, winner):
        rest = _new(state, len(state.statements), clause, file_sentence(clause, awake))
        state = state.but(
            statements=(*state.statements, rest.but(turn=old.turn, source=old.source))
        )
    return state


def measured(statement: Statement) -> Statement:
    """The statement with everything that follows from its words worked out."""
    text = statement.reading
    counted = counted_words(text)
    return statement.but(
        words=counted,
        examples=count_examples(text) if counted else 0,
        hedged=is_hedged(text),
        dharma=moves_in(text),
    )


def filed_as(statement: Statement, filed: Filed, language: str) -> Statement:
    facet = filed.facet
    return statement.but(
        dimension=facet.dimension,
        facet=facet.id,
        covers=facet.covers,
        label=in_language(facet, language).label,
        section=facet.section or USUAL_SECTION[facet.dimension],
        settles=filed.settles,
    )


class _Scribe:
    """Writes one answer's sentences into the ledger, remembering the sentence before."""

    def __init__(
        self,
        state: Interview,
        question: Question | None,
        asked: Facet | None,
        idea: list[Kept],
        packs: PackLibrary,
    ) -> None:
        self.corrections = 0
        self._state = state
        self._question = question.text if question else ""
        self._asked = asked
        self._idea = idea
        self._packs = packs
        self._awake = awake_packs(state, packs)
        self._live = state.live
        self._new: list[Statement] = []
        self._previous: Facet | None = None
        self._answer_leans = False

    def result(self) -> Interview:
        return self._state.but(statements=(*self._state.statements, *self._new))

    def record(self, sentence: Kept, following: Kept | None) -> None:
        if following and is_heading(sentence.text) and self._lives_on_in(following):
            return
        if correction := find_correction(sentence.text, self._live, bool(self._new)):
            self._correct(sentence.text, correction)
            return
        if only_drops(sentence.text):
            # Whatever was asked, the person has turned to changing their mind.
            self._asked = None
        filed = file_sentence(sentence.text, self._awake, self._expected(sentence))
        answers = filed.facet is self._asked
        is_empty_yes = is_bare(sentence.text) and not is_closed_question(self._question)
        if filed.facet is _heading_facet(sentence, self._awake) or (answers and not is_empty_yes):
            filed = filed._replace(settles=tuple(dict.fromkeys((filed.facet.id, *filed.settles))))
        statement = _new(self._state, self._length(), sentence.text, filed)
        statement = statement.but(asked=self._leaned_on(sentence, answers))
        if _LISTS_DOUBTS.match(sentence.heading):
            self._new.append(statement.but(status="doubted", hedged=False))
            return
        if defers_to_someone(sentence.text):
            # Who would know belongs among the open questions, and is no requirement.
            self._new.append(statement.but(status="doubted", hedged=False, asked=self._question))
            return
        self._add(statement.but(words=0, examples=0) if sentence.is_repeat else statement)
        self._previous = filed.facet

    def _leaned_on(self, sentence: Kept, answers: bool) -> str:
        """The heading or question without which the sentence would not be understood."""
        if sentence in self._idea:
            return ""
        leans = is_fragment(sentence.text) or continues(sentence.text)
        if sentence.heading:
            return sentence.heading.strip("#*_ ") if leans else ""
        if self._previous is None:
            # The first sentence decides for the rest, so that an answer is read in one piece.
            self._answer_leans = leans and (answers or self._asked is None)
            return self._question if self._answer_leans else ""
        return self._question if self._answer_leans and answers and leans else ""

    def _lives_on_in(self, following: Kept) -> bool:
        """A heading is no statement when it files, or is quoted by, what stands under it."""
        if not following.heading:
            return False
        if _LISTS_DOUBTS.match(following.heading):
            return True
        quoted = not following.heading.startswith("#") and is_fragment(following.text)
        return quoted or _heading_facet(following, self._awake) is not None

    def _expected(self, sentence: Kept) -> Expected | None:
        asked, previous = self._asked, self._previous
        if asked and sentence in self._idea:
            return Expected(asked, _CERTAIN)
        if facet := _heading_facet(sentence, self._awake):
            # Under "Requirements" anything may stand, which is not so under "Features".
            firmness = _CARRIES_ON if _LISTS_FEATURES.search(sentence.heading) else _LATER_SENTENCE
            pulls = {"out_of_scope": _CERTAIN, "functions": firmness}
            return Expected(facet, pulls.get(facet.id, _CARRIES_ON))
        if only_drops(sentence.text):
            return Expected(self._awake[0].facets["out_of_scope"], _CERTAIN)
        if (about := previous or asked) and defers_to_someone(sentence.text):
            return Expected(about, _CERTAIN)
        if previous and continues(sentence.text):
            return Expected(previous, _CARRIES_ON)
        if asked and self._idea and not sentence.heading:
            # Beside the idea, whatever is no demand is the story of why it is wanted.
            background = self._awake[0].facets["problem"]
            return None if is_demand(sentence.text) else Expected(background, _LATER_SENTENCE)
        if asked is None or self._idea:
            return None
        pull = _LATER_SENTENCE if previous else _FIRST_SENTENCE
        pull += _SHARED_WORDS * bool(set(keywords(sentence.text)) & set(keywords(self._question)))
        if asked.dimension in ("behavior", "quality") and is_when_then(sentence.text):
            pull += _CARRIES_ON
        return Expected(asked, pull)

    def _correct(self, sentence: str, correction: Correction) -> None:
        old = correction.target
        self.corrections += 1
        # A rewording carries the whole of the old sentence, so nothing is left over.
        winner = "" if correction.rewording else correction.remainder
        told = phrases.REWORDED if correction.rewording else phrases.REPLACED
        notice = told.said(self._state.language, text=correction.rewording or old.quotation)
        self._state = overrule(self.result(), old, winner, self._packs).telling(notice)
        self._new, self._live = [], self._state.live
        if correction.remainder:
            successor = old.but(
                id=f"S{self._length() + 1}",
                turn=len(self._state.turns) + 1,
                text=sentence,
                rewording=correction.rewording,
                gloss="",
                source="",
            )
            self._add(measured(successor))

    def _add(self, statement: Statement) -> None:
        self._new.append(statement)
        self._live.append(statement)

    def _length(self) -> int:
        return len(self._state.statements) + len(self._new)


def _new(state: Interview, position: int, text: str, filed: Filed) -> Statement:
    statement = Statement(
        id=f"S{position + 1}",
        text=text,
        dimension=filed.facet.dimension,
        facet=filed.facet.id,
        turn=len(state.turns) + 1,
    )
    return measured(filed_as(statement, filed, state.language))


def _told(state: Interview, notice: phrases.Phrase) -> Heard:
    return Heard(state.telling(notice.said(state.language)), "noise")


def _asked_facet(state: Interview, question: Question | None, packs: PackLibrary) -> Facet | None:
    if question is None:
        return None
    follow_up = next((f for f in state.follow_ups if f.id == question.facet), None)
    return packs.facet(follow_up.facet if follow_up else question.facet.removeprefix("own:"))


def _heading_facet(sentence: Kept, awake: Sequence[LoadedPack]) -> Facet | None:
    if not sentence.heading:
        return None
    if _RULES_OUT.match(straighten(sentence.heading)):
        return awake[0].facets["out_of_scope"]
    if _LISTS_FEATURES.search(sentence.heading):
        return awake[0].facets["functions"]
    title = _heading_key(sentence.heading)
    return next(
        (
            facet
            for facet in awake[0].facets.values()
            if title in map(_heading_key, (facet.label, *facet.headings))
        ),
        None,
    )


@lru_cache(maxsize=512)
def _heading_key(heading: str) -> tuple[str, ...]:
    """The words that name a heading. "Must have" and "Won't have" have only little ones."""
    return tuple(keywords(heading) or map(stem, words(heading)))


def _idea_in(opening: list[Kept]) -> list[Kept]:
    """The sentences that say what is wanted. People often tell their story first."""
    early = opening[:_OPENING_SENTENCES]
    titles = [sentence for sentence in early[:1] if sentence.text.startswith("# ")]
    prose = [sentence for sentence in early if not is_heading(sentence.text)]
    wishes = [sentence for sentence in prose if _WISH.search(straighten(sentence.text))]
    idea = titles + (wishes or prose or early)[:1]
    return idea + [s for s in prose if s not in idea and _NAMES_THE_THING.match(s.text)]


def _context(sentence: Kept, asked: str, idea: list[Kept], packs: PackLibrary) -> str:
    """What a sentence is about, as far as can be told before its packs are awake."""
    if sentence in idea:
        return "idea"
    if facet := _heading_facet(sentence, [packs.pack(BASE)]):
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
