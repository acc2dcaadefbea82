"""`withme export`: an interview's spec, or the feedback file, to standard output or a file."""

import sys
from pathlib import Path

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.steps import latest_state
from withme_tui.core.language.clean import clean
from withme_tui.core.spec.formats import FORMATS, AlreadyExists, render, save_text, usual_path

_FEEDBACK = "feedback"


@click.command("export")
@click.argument("name", metavar="[ID]", required=False)
@click.option(
    "--format",
    "format_name",
    type=click.Choice([*FORMATS, _FEEDBACK]),
    default="markdown",
    show_default=True,
    help="What to write.",
)
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="A file to write, or a project folder to write the format's usual file in.",
)
@click.option("--force", is_flag=True, help="Replace an existing file without asking.")
def command(name: str | None, format_name: str, output: str | None, force: bool) -> None:
    """Write an interview's spec.

    ID is an interview's id, a unique prefix of one, or `last`, the default. Without an ID, the
    feedback format holds every interview.
    """
    with opened_workspace() as workspace:
        text, path = _export(workspace, name, format_name, output)
    if path is None:
        click.echo(text, nl=False)
        return
    try:
        save_text(text, path, overwrite=force)
    except AlreadyExists:
        if not (sys.stdin.isatty() and click.confirm(f"Replace {clean(str(path))}?", err=True)):
            raise
        save_text(text, path, overwrite=True)
    click.echo(f"Wrote {clean(str(path))}", err=True)


def _export(
    workspace: Workspace, name: str | None, format_name: str, output: str | None
) -> tuple[str, Path | None]:
    """The text, and the file it is meant for."""
    store = workspace.store
    path = None if output is None or output == "-" else Path(output)
    folder = path if path and (path.is_dir() or str(output).endswith("/")) else None
    if format_name == _FEEDBACK:
        from withme_tui.core.history.feedback import feedback_text
        from withme_tui.core.history.mirror import FEEDBACK_FILE

        text = feedback_text(store, None if name is None else store.resolve(name))
        return text, folder / FEEDBACK_FILE if folder else path
    state = latest_state(store, store.resolve(name))
    if folder:
        path = usual_path(state, format_name, folder)
    return render(state, format_name, path), path
