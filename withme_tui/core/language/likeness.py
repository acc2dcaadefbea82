"""How far two sentences are about the same thing. It never says what is true."""

from collections.abc import Callable, Sequence

from withme_tui.core.language.sentence import Sentence

Likeness = Callable[[Sentence, Sequence[Sentence]], list[float]]
"""From 0 to 1 for each of the others: 0.3 is faintly related, 0.5 the same subject, and 0.7 nearly
the same point."""


def word_overlap(sentence: Sentence, others: Sequence[Sentence]) -> list[float]:
    """The likeness that needs no encoder."""
    own = set(sentence.keywords)
    theirs = (set(other.keywords) for other in others)
    return [len(own & words) / ((len(own) * len(words)) ** 0.5 or 1) for words in theirs]
