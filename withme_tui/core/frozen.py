"""The base of every record that withme passes around or stores."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict

Json = dict[str, Any]
"""A JSON object."""


class Frozen(BaseModel):
    """An immutable record. Its validator is built on first use, which keeps launch short."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        assert changes.keys() <= self.__dict__.keys(), changes.keys() - self.__dict__.keys()
        return self.model_copy(update=changes)


class Stored(Frozen):
    """A record kept in events. An unknown key is an error, so a renamed field cannot lose data."""

    model_config = ConfigDict(extra="forbid")
