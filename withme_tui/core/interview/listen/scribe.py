"""Filing an answer sentence by sentence, each in the light of the one before."""

import re

from withme_tui.core.interview import phrases
from withme_tui.core.interview.ask.topics import (
    awake_packs,
)
from withme_tui.core.interview.listen.briefs import heading_facet, lists_doubts, lists_features
from withme_tui.core.interview.listen.corrections import (
    Correction,
    dropped_thing,
    find_correction,
    given_up,
)
from withme_tui.core.interview.listen.filing import Expected, Filed, file_sentence
from withme_tui.core.interview.listen.screening import Kept, is_heading
from withme_tui.core.interview.listen.statements import measured, new_statement, overrule
from withme_tui.core.language.replies import defers_to_someone, is_bare, is_closed_question
from withme_tui.core.language.signals import (
    continues,
    is_demand,
    is_fragment,
    is_when_then,
    opens_with_fragment,
    wants_after_all,
)
from withme_tui.core.language.words import keywords
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Statement
from withme_tui.core.packs.library import PackLibrary
from withme_tui.core.packs.model import Facet

# How strongly a sentence is drawn to a facet, in the units of filing.py.
_FIRST_SENTENCE, _LATER_SENTENCE, _SHARED_WORDS, _CARRIES_ON, _CERTAIN = 1.5, 0.7, 1.0, 2.0, 100.0

# In "No login for customers. Just me." the last words are still about logging in.
_ONLY_US = re.compile(r"(?i)(?:just|only) (?:me|us)\W*")


class Scribe:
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
        if given_up(sentence.text):
            # Whatever was asked, the person has turned to changing their mind.
            self._asked = None
        filed = file_sentence(sentence.text, self._awake, self._expected(sentence))
        answers = filed.facet is self._asked
        is_empty_yes = is_bare(sentence.text) and not is_closed_question(self._question)
        if filed.facet is heading_facet(sentence, self._awake) or (answers and not is_empty_yes):
            filed = filed._replace(settles=tuple(dict.fromkeys((filed.facet.id, *filed.settles))))
        statement = new_statement(self._state, self._length(), sentence.text, filed)
        statement = statement.but(asked=self._leaned_on(sentence, answers))
        if lists_doubts(sentence.heading):
            self._new.append(statement.but(status="doubted", hedged=False))
            return
        if defers_to_someone(sentence.text):
            # Who would know belongs among the open questions, and is no requirement.
            self._new.append(statement.but(status="doubted", hedged=False, asked=self._question))
            return
        self._add(statement.but(words=0, examples=0) if sentence.is_repeat else statement)
        self._previous = filed.facet

    def rule_out(self, sentence: Kept) -> None:
        """What the product is not goes with what it leaves out, without settling that."""
        filed = Filed(self._awake[0].facets["out_of_scope"], ())
        self._add(new_statement(self._state, self._length(), sentence.text, filed))

    def _leaned_on(self, sentence: Kept, answers: bool) -> str:
        """The heading or question without which the sentence would not be understood."""
        if sentence in self._idea:
            return ""
        # "Each booking has…" follows on well from another sentence, but also stands alone.
        points_back = continues(sentence.text) and not sentence.text.lower().startswith("each ")
        leans = is_fragment(sentence.text) or points_back
        if sentence.heading:
            return sentence.heading.strip("#*_ ") if leans else ""
        if self._previous is None:
            # The first sentence decides for the rest, so that an answer is read in one piece.
            leans = leans or opens_with_fragment(sentence.text)
            self._answer_leans = leans and (answers or self._asked is None)
            return self._question if self._answer_leans else ""
        return self._question if self._answer_leans and answers and leans else ""

    def _lives_on_in(self, following: Kept) -> bool:
        """A heading is no statement when it files, or is quoted by, what stands under it."""
        if not following.heading:
            return False
        if lists_doubts(following.heading):
            return True
        quoted = not following.heading.startswith("#") and is_fragment(following.text)
        return quoted or heading_facet(following, self._awake) is not None

    def _expected(self, sentence: Kept) -> Expected | None:
        asked, previous = self._asked, self._previous
        if asked and sentence in self._idea:
            return Expected(asked, _CERTAIN)
        if facet := heading_facet(sentence, self._awake):
            # Under "Requirements" anything may stand, which is not so under "Features".
            firmness = _CARRIES_ON if lists_features(sentence.heading) else _LATER_SENTENCE
            pulls = {"out_of_scope": _CERTAIN, "functions": firmness}
            return Expected(facet, pulls.get(facet.id, _CARRIES_ON))
        if dropped_thing(sentence.text):
            return Expected(self._awake[0].facets["out_of_scope"], _CERTAIN)
        if (about := previous or asked) and defers_to_someone(sentence.text):
            return Expected(about, _CERTAIN)
        if previous and previous.id == "out_of_scope" and wants_after_all(sentence.text):
            return None
        if previous and self._question and _ONLY_US.fullmatch(sentence.text):
            return Expected(previous, _CERTAIN)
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
