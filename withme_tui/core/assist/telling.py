"""The model's side of an interview in words, the same for every front end."""

from typing import NamedTuple

from withme_tui.core.language.inflect import counted
from withme_tui.core.model.proposals import Proposal

_HEADINGS = {
    "requirement": "A wording",
    "rewording": "A wording",
    "reading": "A reading",
    "subject": "A subject",
    "irrelevant": "Irrelevant topics",
    "fact": "A fact",
    "conflict": "A possible conflict",
    "compatible": "Two statements that can both hold",
    "title": "A title",
    "summary": "A summary",
    "case": "An acceptance case",
    "sample": "A sample",
    "talk": "Talk to leave out",
    "assumption": "An assumption",
    "facet": "A question",
}


class Described(NamedTuple):
    """A proposal as the person reads it, with their own words beside its author's."""

    heading: str
    said: tuple[str, ...]
    offer: str


def described(proposal: Proposal) -> Described:
    said = tuple(
        f"{name} “{text}”" for name, text in zip(proposal.statements, proposal.quotes, strict=True)
    )
    parts = (proposal.role, proposal.strength, proposal.subject, proposal.source)
    reading = " · ".join(filter(None, (*parts, *(f"closes {name}" for name in proposal.settles))))
    offer = (
        f"{proposal.text} ({reading})" if proposal.text and reading else proposal.text or reading
    )
    return Described(f"{_HEADINGS[proposal.kind]} from the {proposal.author}", said, offer)


def held_back(count: int, place: str) -> str:
    """
    >>> held_back(2, "localhost:8080")
    'Not sent to localhost:8080: 2 statements from your references.'
    """
    return f"Not sent to {place}: {counted(count, 'statement')} from your references."
