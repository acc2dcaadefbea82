"""Letting a wording put the person's typing right."""

from collections.abc import Sequence
from difflib import get_close_matches

from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.sentence import Sentence, Token, read

_CLOSE, _SHORTEST, _SAME_START = 0.8, 4, 2


def respelt(said: Sentence, wordings: Sequence[Sentence]) -> Sentence:
    """What was said, with each unknown word that the wordings nearly have spelt their way."""
    theirs = {t.word for wording in wordings for t in wording.tokens if t.kind == "word"}
    text = said.text
    for token in reversed(said.tokens):
        if token.word not in theirs and _may_be_a_slip(token, said):
            start = token.word[:_SAME_START]
            alike = sorted(word for word in theirs - {*said.words} if word.startswith(start))
            for word in get_close_matches(token.word, alike, 1, _CLOSE):
                text = text[: token.start] + word + text[token.end :]
    return read(text)


def _may_be_a_slip(token: Token, sentence: Sentence) -> bool:
    """A name, a product or an amount may be one letter from another, and mean something else."""
    is_amount = any(amount.start <= token.start < amount.end for amount in sentence.quantities)
    is_known = token.word in lexicon().known or token.word in lexicon().products
    is_plain = token.is_keyword and token.text.isalpha() and token.text.islower()
    return is_plain and len(token.word) >= _SHORTEST and not (is_amount or is_known)
