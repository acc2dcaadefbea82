"""What earlier interviews have to tell this one. The store supplies it; the engine only reads."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple


class Recall(NamedTuple):
    """Facts from history, as of just before one action."""

    episodes: int = 0
    """How many turns are stored, in all interviews."""
    traits: int = 0
    known_keywords: frozenset[str] = frozenset()
    """Those of the answer's keywords that some stored turn has."""
    wording_bias: Mapping[str, float] = MappingProxyType({})
    """For each `Question.wording`, a small amount to add to its reward when ranking drafts."""
