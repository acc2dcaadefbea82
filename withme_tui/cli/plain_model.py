"""The model's part in the line-by-line interview. Nothing is printed while a person types."""

import signal
from collections.abc import Callable
from types import FrameType

import click

from withme_tui.core.app.session import Session
from withme_tui.core.assist.telling import described, held_back
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.proposals import Decide
from withme_tui.core.model.questions import Question


class PlainModel:
    """Says where text goes, and puts the model's proposals to the person."""

    HELP = """
/proposals          list what the model suggests; /accept P1, /decline P1
/share yes|no       let the model see what was read from references"""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._told_withheld = False
        self.commands: dict[str, Callable[[str], object]] = {
            "/proposals": lambda _: self._list_proposals(),
            "/accept": lambda name: self._decide(name, True),
            "/decline": lambda name: self._decide(name, False),
            "/share": self._share,
        }
        if model := session.workspace.model:
            click.echo(f"A model is leading. What you say is sent to {model.place}.")
            self._let_ctrl_c_end_a_wait()
        session.enlist(skip_key="Ctrl+C", progress=click.echo)

    def tell_news(self) -> None:
        """Say once that references are being held back. Proposals wait for the read-back."""
        assistant = self._session.assistant
        if assistant and (status := assistant.status).withheld and not self._told_withheld:
            self._told_withheld = True
            click.echo(f"{held_back(status.withheld, status.place)} Type /share yes to send them.")

    def remarks(self, question: Question) -> list[str]:
        """Whether text goes out while a question is being answered."""
        status = self._session.assistant.status if self._session.assistant else None
        if status and status.activity == "sending":
            return [f"Sending your answers to {status.place}."]
        return []

    def _let_ctrl_c_end_a_wait(self) -> None:
        def interrupted(number: int, frame: FrameType | None) -> None:
            if not self._session.is_waiting:
                raise KeyboardInterrupt
            self._session.stop_waiting()

        signal.signal(signal.SIGINT, interrupted)

    def _list_proposals(self) -> None:
        for proposal in self._session.state.open_proposals:
            heading, said, offer = described(proposal)
            lines = [f"{proposal.id}. {heading}: {offer}", *(f"You said: {line}" for line in said)]
            click.echo("\n".join(lines))
        if not self._session.state.open_proposals:
            click.echo("No proposal is waiting.")

    def _decide(self, name: str, accept: bool) -> None:
        if not name:
            raise WithmeError("Give the proposal's id, as in /accept P1. /proposals lists them.")
        self._session.act(Decide(proposal=name, accept=accept))

    def _share(self, reply: str) -> None:
        if reply.lower() not in ("yes", "no"):
            raise WithmeError("Type /share yes or /share no.")
        consent = reply.lower() == "yes"
        self._session.share_references(consent)
        self._told_withheld = True
        click.echo(f"What your references said {'will' if consent else 'will not'} be sent.")
