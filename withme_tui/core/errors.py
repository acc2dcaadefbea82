"""The errors a person is meant to read."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import ValidationError


class WithmeError(Exception):
    """A problem whose message, on one line, names the cause and the remedy."""


def first_problem(error: ValidationError) -> str:
    """Name the first key that pydantic rejected, counting list items from 1."""
    problem = error.errors()[0]
    key = "".join(
        f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in problem["loc"]
    ).lstrip(".")
    message = problem["msg"].removeprefix("Value error, ")
    if problem["type"] == "extra_forbidden":
        message = "not a known key"
    return f"{key}: {message}" if key else message
