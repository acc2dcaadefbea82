"""`withme resume`."""

import click

from withme_tui.cli.interview import converse
from withme_tui.cli.opening import opened_workspace
from withme_tui.cli.options import plain_option
from withme_tui.core.app.session import Session
from withme_tui.remote.download import fetch


@click.command("resume")
@click.argument("name", metavar="[ID]", required=False)
@plain_option
def command(name: str | None, plain: bool) -> None:
    """Continue the latest unfinished interview, or the one with this id, prefix or `last`."""
    with opened_workspace(fetch) as workspace:
        session = Session.resume(workspace, name)
        converse(workspace, lambda: session, (), plain)
