"""Words as the two formulas count them."""

import unicodedata

from withme_tui.core.language.clean import fold
from withme_tui.core.language.scripts import is_unspaced
from withme_tui.core.language.sentence import Sentence, read


def typed_words(sentence: Sentence) -> list[str]:
    """Its words in lower case, with each contraction left as one.

    >>> typed_words(read("Don’t e-mail 4,000 people."))
    ["don't", 'e-mail', '4,000', 'people']
    """
    found: list[str] = []
    reached = -1
    for token in sentence.tokens:
        if token.is_word:
            typed = fold(token.text) if token.kind == "word" else token.word
            if token.start == reached and typed.isascii() and found[-1].isascii():
                found[-1] += typed
            else:
                found += typed.split() if typed == "no one" else [typed]
            reached = token.end
    return found


def _spaced_words(text: str) -> list[str]:
    """Whatever stands between spaces, in lower case. Japanese and Chinese are segmented.

    >>> _spaced_words("Who - or what? 预约系统")
    ['who', '-', 'or', 'what?', '预约', '系统']
    """
    if not is_unspaced(text):
        return text.lower().split()
    return [
        word
        for chunk in text.lower().split()
        for word in (
            typed_words(read(unicodedata.normalize("NFKC", chunk)))
            if is_unspaced(chunk)
            else [chunk]
        )
    ]


def count_words(text: str) -> int:
    """How many words the formulas count in a text.

    >>> count_words("Our two receptionists, nobody else.")
    5
    """
    return len(_spaced_words(text))
