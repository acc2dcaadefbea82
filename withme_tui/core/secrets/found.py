"""Where a secret stands in a text."""

from typing import Literal, NamedTuple

Kind = Literal["password", "key", "private key", "card number"]

HIDDEN = "[hidden]"


class Secret(NamedTuple):
    """The characters to hide."""

    start: int
    end: int
    kind: Kind
