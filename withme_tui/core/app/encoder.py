"""Which likeness an interview gets."""

from withme_tui.core.language.likeness import Likeness, word_overlap
from withme_tui.core.settings import Settings


def likeness_for(settings: Settings) -> Likeness:
    return word_overlap
