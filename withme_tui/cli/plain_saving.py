"""Saving a spec in the line-by-line interview."""

from pathlib import Path

import click

from withme_tui.cli.plain_input import agrees, reply_to
from withme_tui.core.app import exporting
from withme_tui.core.app.exporting import Export
from withme_tui.core.app.session import Session
from withme_tui.core.errors import WithmeError


def usual_path(session: Session) -> Path:
    return exporting.usual_path(session.workspace, session.state, "markdown", Path())


def save(session: Session, name: str = "") -> bool:
    """Save as Markdown, in the usual place unless one is named. Returns whether it was saved."""
    try:
        path = Path(name).expanduser() if name else usual_path(session)
    except RuntimeError:
        raise WithmeError("There is no such home folder. Choose another path.") from None
    export = exporting.prepared(session.workspace, session.state, "markdown", path)
    agreed = _agreed(session, export) if export.needs_consent else export
    if agreed is None:
        click.echo(f"{export.path} was left as it is.")
        return False
    exporting.write(session.workspace, agreed, force=agreed.needs_consent)
    click.echo(f"Saved {export.path}.")
    return True


def _agreed(session: Session, export: Export) -> Export | None:
    """What the person agrees to write over a file that holds someone's work."""
    if export.is_foreign:
        return export if agrees(f"{export.foreign} exists. Replace it?") else None
    click.echo(f"{export.path} was edited by hand:\n{export.difference}")
    for edit in export.edits:
        click.echo(f"Can be taken in: {edit.summary}")
    for line in export.left_over:
        click.echo(f"Cannot be taken in: {line}")
    taking = "take to take the edits in, " if export.edits else ""
    reply = reply_to(f"Type {taking}overwrite to lose them, or no to leave the file.")
    if reply != "take" or not export.edits:
        return export if reply == "overwrite" else None
    export = exporting.take_in(session, export)
    if export.needs_consent and not agrees("The edits are in. Save, and lose the rest?"):
        return None
    return export
