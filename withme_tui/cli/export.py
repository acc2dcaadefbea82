"""`withme export`: an interview's spec, or the feedback file, to standard output or a file."""

import sys
from pathlib import Path

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.core.app import exporting
from withme_tui.core.app.exporting import FORMATS, AlreadyExists, Export
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.language.clean import clean, shorten

_FEEDBACK = "feedback"
_LINE_LENGTH = 100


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
    help="A file to write, or a project folder to write or update the format's usual files in.",
)
@click.option("--take-edits", is_flag=True, help="Take hand edits of the file into the interview.")
@click.option("--force", is_flag=True, help="Replace an existing or edited file without asking.")
def command(
    name: str | None, format_name: str, output: str | None, take_edits: bool, force: bool
) -> None:
    """Write an interview's spec.

    ID is an interview's id, a unique prefix of one, or `last`, the default. Without an ID, the
    feedback format holds every interview.
    """
    output = "." if take_edits and output is None and format_name != _FEEDBACK else output
    path = None if output is None or output == "-" else Path(output)
    is_folder = path is not None and (path.is_dir() or str(output).endswith("/"))
    with opened_workspace() as workspace:
        if format_name == _FEEDBACK:
            _feedback(workspace, name, path, is_folder=is_folder, force=force)
            return
        session = Session.resume(workspace, workspace.store.resolve(name))
        if path is None:
            click.echo(exporting.text_of(session.state, format_name), nl=False)
            return
        if is_folder:
            path = exporting.usual_path(workspace, session.state, format_name, path, nested=False)
        export = exporting.prepared(workspace, session.state, format_name, path)
        if export.difference and (take_edits or not force):
            export = _offer_edits(session, export, is_agreed=take_edits)
        force = force or (export.needs_consent and _agrees(_replacing(export)))
        for file in exporting.write(workspace, export, force):
            _say(f"Wrote {file}")
        if not export.files:
            _say("The built spec has all of this already, so there is no change to write.")


def _offer_edits(session: Session, export: Export, *, is_agreed: bool) -> Export:
    _say(export.difference)
    for edit in export.edits:
        _say(f"  {edit.summary}")
    if is_agreed or (
        export.edits and _agrees("Take these edits into the interview?", default=True)
    ):
        export = exporting.take_in(session, export)
    if export.left_over:
        _say("These changes are to no line of the spec, so they cannot be taken in:")
    for line in export.left_over:
        _say(f"  {shorten(line, _LINE_LENGTH)}")
    return export


def _replacing(export: Export) -> str:
    loss = ", and lose those changes" if export.difference else ""
    return f"Replace {export.foreign or export.path}{loss}?"


def _feedback(
    workspace: Workspace, name: str | None, path: Path | None, *, is_folder: bool, force: bool
) -> None:
    from withme_tui.core.history.feedback import feedback_text
    from withme_tui.core.history.mirror import FEEDBACK_FILE

    store = workspace.store
    text = feedback_text(store, None if name is None else store.resolve(name))
    if path is None:
        click.echo(text, nl=False)
        return
    path = path / FEEDBACK_FILE if is_folder else path
    try:
        exporting.save_text(text, path, overwrite=force)
    except AlreadyExists:
        if not _agrees(f"Replace {path}?"):
            raise
        exporting.save_text(text, path, overwrite=True)
    _say(f"Wrote {path}")


def _agrees(question: str, *, default: bool = False) -> bool:
    return sys.stdin.isatty() and click.confirm(clean(question), default=default, err=True)


def _say(text: str) -> None:
    click.echo(clean(text), err=True)
