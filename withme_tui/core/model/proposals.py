"""What a model or an agent may offer. None of it counts until the person accepts it."""

from typing import Literal

from withme_tui.core.frozen import Stored
from withme_tui.core.model.dimensions import Dimension


class Proposal(Stored):
    """Something a model suggests. It changes nothing until the person accepts it."""

    id: str = ""
    kind: Literal["conflict", "rewording", "facet"]
    statements: tuple[str, ...]
    quotes: tuple[str, ...]
    """Those statements' words when it was made."""
    text: str
    """A conflict's reason, the new wording, or the question about a new facet."""
    label: str = ""
    dimension: Dimension | None = None
    status: Literal["waiting", "accepted", "declined"] = "waiting"
