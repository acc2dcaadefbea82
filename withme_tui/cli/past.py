"""What the commands that work on past interviews share."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from withme_tui.core.language.clean import clean
from withme_tui.core.workspace import Workspace

if TYPE_CHECKING:
    from withme_tui.core.references.gather import Fetch


@contextmanager
def opened_workspace(fetch: Fetch | None = None) -> Iterator[Workspace]:
    """A workspace whose notices go to standard error once the mirror is written."""
    workspace = Workspace(fetch)
    try:
        with workspace:
            yield workspace
    finally:
        for notice in workspace.take_notices():
            click.echo(f"withme: {clean(notice)}", err=True)
