"""One reading of a sentence, made once and shared by every rule."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from withme_tui.core.language.words import keywords


@dataclass(frozen=True)
class Sentence:
    """A sentence as the rules see it."""

    text: str

    @cached_property
    def keywords(self) -> tuple[str, ...]:
        """The stems of the words that carry meaning, in order."""
        return tuple(keywords(self.text))


@lru_cache(maxsize=4096)
def read(text: str) -> Sentence:
    return Sentence(text)
