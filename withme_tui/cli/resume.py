"""`withme resume`."""

import click

from withme_tui.cli.interview import converse
from withme_tui.cli.model import connect
from withme_tui.cli.past import opened_workspace
from withme_tui.core.session import Session
from withme_tui.core.workspace import Workspace
from withme_tui.remote.download import fetch


@click.command("resume")
@click.argument("name", metavar="[ID]", required=False)
@click.option(
    "--plain", is_flag=True, help="Line by line, for screen readers and simple terminals."
)
def command(name: str | None, plain: bool) -> None:
    """Continue the latest unfinished interview, or the one with this id, prefix or `last`."""
    with opened_workspace(Workspace(fetch, connect)) as workspace:
        session = Session.resume(workspace, name)
        converse(workspace, lambda: session, (), plain)
