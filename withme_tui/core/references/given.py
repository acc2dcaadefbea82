"""What a reply to the references question asks to have read. Nothing is fetched on a guess."""

from typing import NamedTuple

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.language.stems import stem
from withme_tui.core.model.actions import Action, Answer
from withme_tui.core.model.interview import Interview
from withme_tui.core.references.locations import is_remote, local_path, locations_in, words_around

READ_IT = 2
"""The choice that has an offered place read. The first declines, so no default reaches out."""

# The words with which people hand something over. Any other makes the reply a sentence.
_HANDING_OVER = frozenset(
    map(
        stem,
        """yes yeah yep ok okay sure please thanks also plus here see read check look use try start
        take fetch go got attached file folder directory repo repository link url page doc document
        brief note spec specification prd requirement minutes readme code project reference
        はい これ こちら です 資料 参照 読ん 見 ください お願い ファイル リンク 仕様 書""".split(),
    )
)
_AGREES = Pattern(
    "^ (yes|yeah|yep|y|ok|okay|sure|please|go ahead|do|read|fetch|はい|うん|お願い|読んで) "
    "!@not|no|but|later"
)
_WORDS_IN_A_WISH, _WORDS_IN_A_BRIEF = 2, 7
_WISHES = Pattern("want|need|like|must|should|build|make|add|たい|ほしい|欲しい", "^ a|an")


class Given(NamedTuple):
    """The references in a reply."""

    to_read: tuple[str, ...] = ()
    to_offer: tuple[str, ...] = ()
    """Named inside a sentence, and so to be asked about."""
    is_also_an_answer: bool = False


def references_in(state: Interview, action: Action) -> Given | None:
    """What is to be read or offered, or None when the action is the engine's alone."""
    question = state.question
    if not isinstance(action, Answer) or not question or question.kind != "references":
        return None
    if state.proposed_facts:
        return None
    offered = question.quotes
    if offered and (action.choice == READ_IT or action.text.strip() == str(READ_IT)):
        return Given(offered)
    locations = locations_in(action.text)
    around = read(words_around(action.text, locations))
    said = [word for word in around.keywords if word not in _HANDING_OVER]
    if not locations:
        return Given(offered) if offered and not said and _AGREES.fits(around) else None
    return _among_words(locations, around, len(said))


def _among_words(locations: list[str], around: Sentence, said: int) -> Given | None:
    wishes = _WISHES.fits(around)
    says_more = said >= (_WORDS_IN_A_WISH if wishes else _WORDS_IN_A_BRIEF)
    is_declined = any(clause.negated for clause in around.clauses)
    if (said or is_declined) and any(map(is_remote, locations)):
        return Given((), tuple(locations), says_more or wishes or said > _WORDS_IN_A_WISH)
    if says_more:
        # "It exports to rota.csv" names a file that is still to be made.
        locations = [name for name in locations if _exists(name)]
    return Given(tuple(locations), (), says_more) if locations else None


def _exists(location: str) -> bool:
    try:
        return local_path(location).exists()
    except (OSError, ValueError):
        return False
