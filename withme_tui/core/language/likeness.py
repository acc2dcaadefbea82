"""How far two sentences are about the same thing. It never says what is true."""

from collections.abc import Callable, Sequence

from withme_tui.core.language.sentence import Sentence

Likeness = Callable[[Sentence, Sequence[Sentence]], list[float]]
"""From 0 to 1 for each of the others: 0.3 is faintly related, 0.5 the same subject, and 0.7 nearly
the same point."""

# Sentences that share a third of their keywords get about 0.5 from the encoder.
_TO_THE_ENCODERS_SCALE = 0.6


def word_overlap(sentence: Sentence, others: Sequence[Sentence]) -> list[float]:
    """The likeness that needs no encoder."""
    own = set(sentence.keywords)
    theirs = (set(other.keywords) for other in others)
    shares = (len(own & words) / ((len(own) * len(words)) ** 0.5 or 1) for words in theirs)
    return [share**_TO_THE_ENCODERS_SCALE for share in shares]
