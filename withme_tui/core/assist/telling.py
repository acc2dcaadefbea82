"""The model's side of an interview in words, the same for every front end."""

from typing import NamedTuple

from withme_tui.core.language.inflect import counted
from withme_tui.core.model.proposals import Proposal


class Described(NamedTuple):
    """A proposal as the person reads it, with their own words beside the model's."""

    heading: str
    said: tuple[str, ...]
    offer: str
    accepting: str
    """What a yes would do."""


def described(proposal: Proposal) -> Described:
    said = tuple(
        f"{name} “{text}”" for name, text in zip(proposal.statements, proposal.quotes, strict=True)
    )
    heading, accepting = {
        "conflict": ("A possible conflict", "You are asked which of the two holds."),
        "rewording": ("A crisper wording", "It stands beside your own words in the spec."),
        "facet": (f"A new topic: {proposal.label}", "You are asked this question now."),
    }[proposal.kind]
    return Described(heading, said, proposal.text, accepting)


def held_back(count: int, place: str) -> str:
    """
    >>> held_back(2, "localhost:8080")
    'Not sent to localhost:8080: 2 statements from your references.'
    """
    return f"Not sent to {place}: {counted(count, 'statement')} from your references."
