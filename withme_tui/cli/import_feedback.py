"""`withme import`: read a `question_feedback.json`."""

import sys
from pathlib import Path

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.core.language.inflect import counted


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def command(file: Path) -> None:
    """Read the interviews in a question_feedback.json. Running it twice changes nothing."""
    with opened_workspace() as workspace:
        taken = workspace.mirror.import_file(file, _show_progress if sys.stderr.isatty() else None)
    others = {
        "updated": taken.updated,
        "already here": taken.unchanged,
        "deleted earlier and left out": taken.deleted,
    }
    parts = [f"{count:,} {what}" for what, count in others.items() if count]
    click.echo("; ".join([f"Imported {counted(taken.added, 'new interview')}", *parts]) + ".")


def _show_progress(done: int, total: int) -> None:
    line = f"Reading interview {done:,} of {total:,}"
    click.echo(f"\r{line}" if done < total else f"\r{' ' * len(line)}\r", nl=False, err=True)
