"""The parts of an answer that only tell: the story that was asked for, or why there is nothing."""

from collections.abc import Iterator, Sequence

from withme_tui.core.interview import phrases
from withme_tui.core.interview.listen.sorting import opens_with_none
from withme_tui.core.interview.roles import sense_of
from withme_tui.core.language.signals import is_demand
from withme_tui.core.model.questions import Question
from withme_tui.core.model.statements import Statement

_LONGEST_PHRASE = 12


def with_its_telling(
    said: Sequence[Statement], question: Question, said_none: bool, language: str
) -> Iterator[Statement]:
    """Such a sentence is background, marked as unsure, unless its own words ask for something."""
    asks_for_a_story = (question.facet or "").endswith("occasion") and not question.about
    for place, statement in enumerate(said):
        sentence = statement.sentence
        is_story = asks_for_a_story and place == 0
        is_excuse = (said_none or opens_with_none(sentence)) and not sentence.quantities
        is_plain_prose = statement.form == "prose" and not statement.lead_in
        is_a_phrase = sentence.is_fragment and len(sentence.words) <= _LONGEST_PHRASE
        says_itself = is_a_phrase or is_demand(sentence) or sense_of(sentence)
        is_guessed = statement.role == "requirement" and is_plain_prose and not says_itself
        if is_guessed and (is_story or is_excuse):
            doubt = phrases.DOUBTS["background"].said(language)
            statement = statement.reread(role="background", strength=None, doubt=doubt)
        yield statement
