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
        if _is_only_presumed(statement) and (
            is_story or (not sentence.quantities and (said_none or opens_with_none(sentence)))
        ):
            doubt = phrases.DOUBTS["background"].said(language)
            statement = statement.reread(role="background", strength=None, doubt=doubt)
        yield statement


def _is_only_presumed(statement: Statement) -> bool:
    """Whether it is a requirement by default, with nothing in its words to make it one."""
    if statement.role != "requirement" or statement.form != "prose" or statement.lead_in:
        return False
    sentence = statement.sentence
    is_a_phrase = sentence.is_fragment and len(sentence.words) <= _LONGEST_PHRASE
    return not (is_a_phrase or is_demand(sentence) or sense_of(sentence))
