"""Telling whether a text is English enough to be judged.

Terse technical English has few small words, so their absence alone proves little. The text must
also show signs of another language, or be long and show no sign of English at all.
"""

import re
import unicodedata
from functools import cache

from withme_tui.core.dharma.wordings import load_wording
from withme_tui.core.language.scripts import is_unspaced
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.language.stems import STOP_WORDS

_ENGLISH_ENDING = re.compile(r"..(?:ing|ed|ly|tions?|ness|ity|ities|ous|ful|less|ship|ght|ck)$")
_NAME_OR_CODE = re.compile(
    r"(?<=[^.!?\s] )[A-Z]\S*(?:(?: (?:de|del|der|di|da|du|la|le|van|von|y)){1,3}(?= [A-Z]))?"
    r"|(?<!\S)\S*[\d_/`=@]\S*"
)
_MOST_OTHER_SCRIPT = 0.4
_LEAST_FOREIGN_SIGNS = 2
_ENOUGH_WORDS_TO_TELL = 12
_LEAST_ENGLISH_SHARE = 0.1
# One Japanese or Chinese character says about as much as this many letters.
_LETTERS_PER_CHARACTER = 2
_SAMPLE_CHUNKS = 2000
_LONGEST_CHUNK = 60


def is_english(prose: str) -> bool:
    """
    >>> is_english("Use Postgres. Add indexes. Enable WAL.")
    True
    >>> is_english("Creo que es mejor usar una base de datos.")
    False
    """
    chunks = prose.split()
    sample = " ".join(c[:_LONGEST_CHUNK] for c in chunks[:: len(chunks) // _SAMPLE_CHUNKS + 1])
    if _other_script_share(sample) > _MOST_OTHER_SCRIPT:
        return False
    english_words, foreign_words = _word_lists()
    plain = Sentence(_NAME_OR_CODE.sub(" ", sample)).words
    foreign = sum(word in foreign_words or not word.isascii() for word in plain)
    english = sum(word in english_words or bool(_ENGLISH_ENDING.search(word)) for word in plain)
    if foreign >= _LEAST_FOREIGN_SIGNS and foreign > english:
        return False
    too_few = len(set(plain)) < _ENOUGH_WORDS_TO_TELL
    return too_few or english / len(plain) >= _LEAST_ENGLISH_SHARE


def _other_script_share(text: str) -> float:
    letters = [character for character in text if character.isalpha()]
    other = [c for c in letters if not c.isascii() and "LATIN" not in unicodedata.name(c, "")]
    weight = sum(_LETTERS_PER_CHARACTER if is_unspaced(c) else 1 for c in other)
    return weight / max(1, weight + len(letters) - len(other))


@cache
def _word_lists() -> tuple[frozenset[str], frozenset[str]]:
    table = load_wording("languages")
    english = (STOP_WORDS | set(table["english"].split())) - set(table["shared"].split())
    return english, frozenset(" ".join(table["foreign"].values()).split())
