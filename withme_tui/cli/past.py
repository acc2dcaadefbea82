"""What the commands that work on past interviews share."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from withme_tui.core.language.clean import clean
from withme_tui.core.workspace import Workspace


@contextmanager
def opened_workspace(workspace: Workspace | None = None) -> Iterator[Workspace]:
    """A workspace whose notices go to standard error once the mirror is written."""
    workspace = workspace or Workspace()
    try:
        with workspace:
            yield workspace
    finally:
        for notice in workspace.take_notices():
            click.echo(f"withme: {clean(notice)}", err=True)
