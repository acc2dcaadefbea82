"""Everything the engine needs from outside, so that it does no I/O of its own."""

from datetime import datetime
from random import Random
from typing import NamedTuple

from withme_tui.core.interview.recall import Recall
from withme_tui.core.language.likeness import Likeness, word_overlap
from withme_tui.core.packs.library import PackLibrary


class Surroundings(NamedTuple):
    """The world as it stands at one action."""

    packs: PackLibrary
    now: datetime
    random: Random
    recall: Recall = Recall()
    likeness: Likeness = word_overlap
