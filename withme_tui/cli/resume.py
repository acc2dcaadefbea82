"""`withme resume`."""

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.cli.options import has_screen, plain_option
from withme_tui.core.app.session import Session
from withme_tui.remote.download import fetch


@click.command("resume")
@click.argument("name", metavar="[ID]", required=False)
@plain_option
def command(name: str | None, plain: bool) -> None:
    """Continue the latest unfinished interview, or the one with this id, prefix or `last`."""
    with opened_workspace(fetch) as workspace:
        session = Session.resume(workspace, name)
        if plain or not has_screen():
            from withme_tui.cli.plain import PlainFrontEnd

            PlainFrontEnd(session).run(())
        else:
            from withme_tui.ui.launch import run_interview

            raise click.exceptions.Exit(run_interview(session))
