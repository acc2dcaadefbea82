"""The model's part in the line-by-line interview. Nothing is printed while a person types."""

from collections.abc import Callable

import click

from withme_tui.core.app.session import Session
from withme_tui.core.assist.telling import described, held_back
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.proposals import Proposal
from withme_tui.core.model.questions import Question


class PlainModel:
    """Says where text goes, and puts the model's proposals to the person."""

    HELP = """
/proposals          list what the model suggests; /accept P1, /decline P1
/share yes|no       let the model see what was read from references"""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._told: set[Proposal | str] = set()
        self.commands: dict[str, Callable[[str], object]] = {
            "/proposals": lambda _: self._list_proposals(),
            "/accept": lambda name: session.decide(self._named(name), True),
            "/decline": lambda name: session.decide(self._named(name), False),
            "/share": self._share,
        }
        if model := session.workspace.model:
            click.echo(f"A model is helping. What you say is sent to {model.place}.")
        session.enlist()

    def tell_news(self) -> None:
        """Each proposal once, and once that references are being held back."""
        for proposal in self._session.state.open_proposals:
            if proposal not in self._told:
                self._show(proposal)
        assistant = self._session.assistant
        if assistant and (status := assistant.status).withheld and "withheld" not in self._told:
            self._told.add("withheld")
            click.echo(f"{held_back(status.withheld, status.place)} Type /share yes to send them.")

    def remarks(self, question: Question) -> list[str]:
        """Who wrote a question, and whether text goes out while it is being answered."""
        lines = ["The model wrote this question."] if question.author == "model" else []
        assistant = self._session.assistant
        if assistant and assistant.is_active and self._session.state.live:
            lines.append(f"Sending your answers to {assistant.status.place}.")
        return lines

    def _list_proposals(self) -> None:
        for proposal in self._session.state.open_proposals:
            self._show(proposal)
        if not self._session.state.open_proposals:
            click.echo("No proposal is waiting.")

    def _show(self, proposal: Proposal) -> None:
        self._told.add(proposal)
        heading, said, offer, _ = described(proposal)
        lines = [
            f"The model proposes {proposal.id}. {heading}.",
            *(f"You said: {line}" for line in said),
            f"The model says: {offer}",
            f"Type /accept {proposal.id} or /decline {proposal.id} at any time.",
        ]
        click.echo("\n".join(["", *lines]))

    def _named(self, name: str) -> str:
        if not name:
            raise WithmeError("Give the proposal's id, as in /accept P1. /proposals lists them.")
        return name

    def _share(self, reply: str) -> None:
        if reply.lower() not in ("yes", "no"):
            raise WithmeError("Type /share yes or /share no.")
        consent = reply.lower() == "yes"
        self._session.share_references(consent)
        self._told.add("withheld")
        click.echo(f"What your references said {'will' if consent else 'will not'} be sent.")
