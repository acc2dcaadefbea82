"""Turning what the person says into statements."""

from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.dharma.moves import moves_in
from withme_tui.core.dimensions import USUAL_SECTION
from withme_tui.core.interview import phrases
from withme_tui.core.interview.corrections import Correction, find_correction
from withme_tui.core.interview.filing import Expected, Filed, cued_facets, file_sentence
from withme_tui.core.interview.records import Fact, Question, Reply, Statement
from withme_tui.core.interview.screening import Kept, is_heading, screen
from withme_tui.core.interview.state import Interview
from withme_tui.core.interview.topics import awake_packs, woken
from withme_tui.core.interview.wording import in_language
from withme_tui.core.language.noise import counted_words
from withme_tui.core.language.replies import is_bare, is_closed_question
from withme_tui.core.language.signals import (
    continues,
    count_examples,
    is_fragment,
    is_hedged,
    is_when_then,
)
from withme_tui.core.language.words import keywords
from withme_tui.core.packs.library import BASE, LoadedPack, PackLibrary
from withme_tui.core.packs.model import Facet

# How strongly a sentence is drawn to a facet, in the units of filing.py.
_FIRST_SENTENCE, _LATER_SENTENCE, _SHARED_WORDS, _CARRIES_ON, _CERTAIN = 1.5, 0.7, 1.0, 2.0, 100.0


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
    about = (asked.covers or asked.id) if asked else ""
    state = _waking(
        state, [(k.text, _context(k, n, about, packs)) for n, k in enumerate(kept)], packs
    )
    scribe = _Scribe(state, question, None if non_answer else asked, packs)
    for position, sentence in enumerate(kept):
        scribe.record(sentence, kept[position + 1] if position + 1 < len(kept) else None)
    state = scribe.result()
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
        self, state: Interview, question: Question | None, asked: Facet | None, packs: PackLibrary
    ) -> None:
        self.corrections = 0
        self._state = state
        self._question = question.text if question else ""
        self._asked = asked
        self._packs = packs
        self._awake = awake_packs(state, packs)
        self._earlier = state.live
        self._new: list[Statement] = []
        self._previous: Facet | None = None

    def result(self) -> Interview:
        return self._state.but(statements=(*self._state.statements, *self._new))

    def record(self, sentence: Kept, following: Kept | None) -> None:
        if following and is_heading(sentence.text) and self._lives_on_in(following):
            return
        if not self._new and (correction := find_correction(sentence.text, self._earlier)):
            self._correct(sentence.text, correction)
            return
        filed = file_sentence(sentence.text, self._awake, self._expected(sentence))
        answers = filed.facet is self._asked
        if filed.facet is _heading_facet(sentence, self._awake) or (
            answers and (is_closed_question(self._question) or not is_bare(sentence.text))
        ):
            filed = filed._replace(settles=tuple(dict.fromkeys((filed.facet.id, *filed.settles))))
        statement = self._statement(sentence.text, filed)
        if is_fragment(sentence.text) and filed.facet.id != "idea":
            leans_on = self._question if answers or (not self._asked and not self._new) else ""
            statement = statement.but(asked=sentence.heading.strip("#*_ ") or leans_on)
        self._new.append(statement.but(words=0, examples=0) if sentence.is_repeat else statement)
        self._previous = filed.facet

    def _lives_on_in(self, following: Kept) -> bool:
        """A heading is no statement when it files, or is quoted by, what stands under it."""
        if not following.heading:
            return False
        quoted = not following.heading.startswith("#") and is_fragment(following.text)
        return quoted or _heading_facet(following, self._awake) is not None

    def _expected(self, sentence: Kept) -> Expected | None:
        if facet := _heading_facet(sentence, self._awake):
            return Expected(facet, _CERTAIN if facet.id == "out_of_scope" else _CARRIES_ON)
        asked, previous = self._asked, self._previous
        if asked and asked.id == "idea":
            if previous is None:
                return Expected(asked, _CERTAIN)
            asked = None
        if previous and continues(sentence.text):
            return Expected(previous, _CARRIES_ON)
        if asked is None:
            return None
        shares_words = bool(set(keywords(sentence.text)) & set(keywords(self._question)))
        pull = _LATER_SENTENCE if previous else _FIRST_SENTENCE
        if asked.dimension in ("behavior", "quality") and is_when_then(sentence.text):
            pull += _CARRIES_ON
        return Expected(asked, pull + _SHARED_WORDS * shares_words)

    def _correct(self, sentence: str, correction: Correction) -> None:
        old = correction.target
        self.corrections += 1
        self._earlier.remove(old)
        notice = phrases.REPLACED.said(self._state.language, text=old.reading)
        self._state = self._state.revised(old.but(status="replaced")).telling(notice)
        if not correction.remainder:
            return
        successor = old.but(
            id=f"S{len(self._state.statements) + len(self._new) + 1}",
            turn=len(self._state.turns) + 1,
            text=sentence,
            rewording=correction.rewording,
            gloss="",
            source="",
        )
        self._new.append(measured(successor))

    def _statement(self, text: str, filed: Filed) -> Statement:
        return _new(self._state, len(self._state.statements) + len(self._new), text, filed)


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
    title = " ".join(keywords(sentence.heading))
    return next(
        (
            facet
            for facet in awake[0].facets.values()
            if title in (" ".join(keywords(name)) for name in (facet.label, *facet.headings))
        ),
        None,
    )


def _context(sentence: Kept, position: int, asked: str, packs: PackLibrary) -> str:
    """What a sentence is about, as far as can be told before its packs are awake."""
    base = [packs.pack(BASE)]
    if facet := _heading_facet(sentence, base):
        return facet.id
    return "functions" if asked == "idea" and position > 1 else asked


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
