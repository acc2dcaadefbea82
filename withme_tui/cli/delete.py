"""`withme delete`: remove an interview for good."""

import sys

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.core.history.deletion import delete_interview
from withme_tui.core.history.listings import listing


@click.command()
@click.argument("name", metavar="ID")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first. Scripts are never asked.")
def command(name: str, yes: bool) -> None:
    """Remove an interview from the store and the feedback file, with its traits, for good.

    ID may be a unique prefix, or `last`.
    """
    with opened_workspace() as workspace:
        found = listing(workspace.store, workspace.store.resolve(name))
        label = f"{found.session_id} ({found.title})" if found.title else found.session_id
        attended = sys.stdin.isatty() and sys.stdout.isatty()
        if attended and not yes and not click.confirm(f"Delete {label} for good?"):
            click.echo("Nothing was deleted.")
            return
        delete_interview(workspace.store, workspace.mirror, found.session_id)
    click.echo(f"Deleted {label}.")
