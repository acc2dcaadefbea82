"""Writing passages into the ledger, each read in the light of the one before."""

from collections.abc import Sequence

from withme_tui.core.interview import phrases
from withme_tui.core.interview.ask.topics import awake_packs
from withme_tui.core.interview.ask.waking import woken_by
from withme_tui.core.interview.listen.briefs import heading_facet, idea_in
from withme_tui.core.interview.listen.context import (
    TURNED_ROUND,
    carries_on,
    needs_its_question,
    points_back,
    rules_out_the_last,
)
from withme_tui.core.interview.listen.filing import Expected, Filed, file_sentence
from withme_tui.core.interview.listen.statements import Place, filed_as, measured, with_role
from withme_tui.core.interview.roles import sense_of, strength_of
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.language.signals import is_demand, is_when_then
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import IDEA, Author, Reading, Statement
from withme_tui.core.packs.library import BASE, pack_of
from withme_tui.core.packs.model import Facet

# How strongly a sentence is drawn to a facet, in the units of weighing.py.
_FIRST_SENTENCE, _LATER_SENTENCE, _SHARED_WORDS, _CARRIES_ON, _CERTAIN = 1.5, 0.7, 1.0, 2.0, 100.0


class Scribe:
    """Records the passages of one answer, one note or one set of references."""

    def __init__(self, state: Interview, question: Question | None, world: Surroundings) -> None:
        self._state, self._question, self._world = state, question, world
        self._base = world.packs.pack(BASE)
        self._asked = world.packs.facet(question.facet) if question and question.facet else None
        self._idea: list[Fact] = []
        self._new: list[Statement] = []

    def record(self, passages: Sequence[Fact], recommended_by: Author | None = None) -> Interview:
        """One statement for each passage. Only the first can be a suggestion that was taken."""
        if self._question and self._question.kind == "opening":
            self._idea = idea_in(passages)
        said = [(read(p.text), about) for p in passages if (about := self._about(p)) is not None]
        self._state = woken_by(self._state, said, self._world)
        # A topic that is only suspected must not lend its labels to what was said.
        unsure = {topic.pack for topic in self._state.topics if not topic.is_sure}
        unsure -= {pack_of(self._asked.id)} if self._asked else set()
        awake = awake_packs(self._state, self._world.packs)
        self._awake = [pack for pack in awake if pack.name not in unsure]
        for passage in passages:
            statement = self._statement(passage, None if self._new else recommended_by)
            last = self._new[-1] if self._new else None
            if last and last.sentence.is_fragment and rules_out_the_last(statement.sentence):
                self._new[-1] = last.reread(role="exclusion", strength=None, doubt="")
                statement = statement.reread(role="exclusion", strength=None, about=last.id)
            self._new.append(statement)
        return self._state.but(statements=(*self._state.statements, *self._new))

    def _about(self, passage: Fact) -> str | None:
        """What it is about, as far as can be told before its packs wake. None wakes nothing."""
        if passage in self._idea:
            return IDEA
        sense = sense_of(read(passage.text))
        role = passage.role or (sense and sense.role)
        if (
            role == "exclusion"
            or passage.form == "code"
            or (passage.source and role == "background")
        ):
            return None
        if facet := heading_facet(passage, self._base):
            return facet.id
        return "functions" if self._idea else self._asked.general_id if self._asked else ""

    def _statement(self, passage: Fact, recommended_by: Author | None) -> Statement:
        sentence, language = read(passage.text), self._state.language
        leans = self._leans_on_the_question(passage, sentence)
        filed = self._filed(passage, sentence, leans)
        statement = Statement(
            id=f"S{len(self._state.statements) + len(self._new) + 1}",
            text=passage.text,
            turn=len(self._state.turns) + 1,
            reading=Reading(dimension=filed.facet.dimension, facet=filed.facet.id),
            form=passage.form,
            lead_in=passage.lead_in,
            source=passage.source,
            number=passage.number,
            recommended_by=recommended_by,
        )
        statement = measured(filed_as(statement, filed, language))
        statement = self._in_context(statement, leans and self._answers(filed.facet))
        statement = with_role(statement, language, self._place(filed.facet, leans))
        if statement.role == "exclusion" and self._question and self._question.about:
            # To a follow-up, "Bills can wait" speaks only of the case that was put.
            statement = (
                statement if "scope" in sentence.words else _as_a_doubted_need(statement, language)
            )
        if self._new and not leans and carries_on(sentence) and not sense_of(sentence):
            last = self._new[-1].reading
            statement = statement.reread(role=last.role, strength=last.strength, doubt=last.doubt)
        if recommended_by and self._is_told_as_a_story(statement):
            statement = statement.reread(role="requirement", strength="must", doubt="")
        if statement.asked and self._was_said(statement):
            statement = statement.but(words=0, examples=0)
        return _decided_only(_as_its_document_says(statement, passage))

    def _filed(self, passage: Fact, sentence: Sentence, leans: bool) -> Filed:
        if passage.facet and (named := self._world.packs.facet(passage.facet)):
            return Filed(named, (named.id,))
        question = self._question
        is_free = question and leans and self._asked is None
        within = question.dimension if question and is_free else None
        filed = file_sentence(
            sentence, self._awake, self._expected(passage, sentence, leans), within
        )
        sense = sense_of(sentence)
        role = passage.role or (sense and sense.role)
        scope = self._base.facets["out_of_scope"]
        if role == "exclusion" and passage not in self._idea:
            return Filed(scope, tuple(dict.fromkeys((scope.id, *filed.settles))))
        if filed.facet.section == scope.section and not (leans and filed.facet is self._asked):
            filed = file_sentence(sentence, self._awake, within="behavior")
        is_follow_up = bool(question and question.about)
        answers = filed.facet is self._asked and not is_follow_up
        if answers or filed.facet is heading_facet(passage, self._base):
            return filed._replace(settles=tuple(dict.fromkeys((filed.facet.id, *filed.settles))))
        return filed

    def _expected(self, passage: Fact, sentence: Sentence, leans: bool) -> Expected | None:
        asked, packs = self._asked, self._world.packs
        previous = packs.facet(self._new[-1].facet) if self._new else None
        if passage in self._idea:
            return Expected(self._base.facets[IDEA], _CERTAIN)
        if facet := heading_facet(passage, self._base):
            # Under "Requirements" anything may stand.
            return Expected(facet, _LATER_SENTENCE if facet.id == "functions" else _CARRIES_ON)
        if previous and previous.id != IDEA and self._goes_with_the_last(passage, sentence):
            return Expected(previous, _CERTAIN if sentence.is_fragment else _CARRIES_ON)
        if self._idea and not passage.lead_in and not is_demand(sentence):
            # Beside the idea, whatever is no demand is the story of why it is wanted.
            return Expected(self._base.facets["problem"], _LATER_SENTENCE)
        if asked is None or self._question is None or self._idea:
            return None
        if leans and asked.general_id in TURNED_ROUND:
            return Expected(asked, _CERTAIN)
        pull = _LATER_SENTENCE if previous else _FIRST_SENTENCE
        pull += _SHARED_WORDS * bool({*sentence.keywords} & {*read(self._question.text).keywords})
        if asked.dimension in ("behavior", "quality") and is_when_then(sentence):
            pull += _CARRIES_ON
        return Expected(asked, pull, asked.broad or asked.essential or asked.always)

    def _goes_with_the_last(self, passage: Fact, sentence: Sentence) -> bool:
        if passage.lead_in.endswith((":", "：")):
            return passage.lead_in == self._new[-1].lead_in and sentence.is_fragment
        return carries_on(sentence)

    def _leans_on_the_question(self, passage: Fact, sentence: Sentence) -> bool:
        if self._question is None or self._idea or passage.lead_in:
            return False
        facet = self._asked.general_id if self._asked else ""
        return needs_its_question(
            sentence, self._question, facet, self._new[-1] if self._new else None
        )

    def _place(self, facet: Facet, leans: bool) -> Place:
        question = self._question
        if question is None:
            return "volunteered"
        if facet is self._asked and (leans or not self._new):
            return "answer"
        is_about_them = self._idea or (question.dimension == "purpose" and not question.about)
        return "volunteered" if is_about_them else "about_the_product"

    def _answers(self, facet: Facet) -> bool:
        return self._asked is None or facet is self._asked

    def _in_context(self, statement: Statement, leans: bool) -> Statement:
        question = self._question
        if question and leans:
            # With no facet asked and no cue heard, the facet is only a default.
            is_known = self._asked is not None or statement.facet in statement.reading.settles
            label = question.label or (statement.reading.label if is_known else "")
            statement = statement.but(asked=question.text).reread(label=label)
        if question and question.about and (leans or not self._new):
            return statement.reread(about=question.about[0])
        if self._new and not leans and not statement.lead_in and points_back(statement.sentence):
            return statement.reread(about=self._new[-1].id)
        return statement

    def _is_told_as_a_story(self, taken: Statement) -> bool:
        """A recommendation is of what to build, whatever its words look like."""
        is_recommended = self._question is not None and taken.text == self._question.recommendation
        return is_recommended and taken.role in ("background", "example")

    def _was_said(self, statement: Statement) -> bool:
        return any(said.text.casefold() == statement.text.casefold() for said in self._state.live)


def _as_its_document_says(statement: Statement, passage: Fact) -> Statement:
    """A heading or a priority column outranks the words."""
    if passage.subject:
        statement = statement.reread(subject=passage.subject, read_by="document")
    if not (passage.role or passage.strength):
        return statement
    role = passage.role or "requirement"
    strength = passage.strength or strength_of(statement.sentence)
    statement = statement.but(hedged=statement.hedged and role == "requirement")
    return statement.reread(
        role=role,
        strength=strength if role == "requirement" else None,
        read_by="document",
        doubt="",
    )


def _as_a_doubted_need(statement: Statement, language: str) -> Statement:
    doubt = phrases.DOUBT_ONLY_THEN.said(language)
    return statement.reread(role="requirement", strength="must", settles=(), doubt=doubt)


def _decided_only(statement: Statement) -> Statement:
    """An open question answers none of ours."""
    return statement.reread(settles=()) if statement.role == "open" else statement
