"""How a command opens a workspace, reaches the model and passes on notices."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.language.clean import clean

if TYPE_CHECKING:
    from withme_tui.core.assist.chat import Model
    from withme_tui.core.references.gather import Fetch
    from withme_tui.core.settings import LlmSettings


@contextmanager
def opened_workspace(fetch: Fetch | None = None) -> Iterator[Workspace]:
    """A workspace whose notices go to standard error once the mirror is written."""
    workspace = Workspace(fetch, _connect)
    try:
        with workspace:
            yield workspace
    finally:
        for notice in workspace.take_notices():
            aside(notice)


def aside(text: str) -> None:
    """Say something on standard error, where it stays out of a command's result."""
    click.echo(f"withme: {clean(text)}", err=True)


def _connect(settings: LlmSettings) -> Model:
    """The client is imported only once a model is wanted."""
    from withme_tui.remote.llm import Client
    from withme_tui.remote.llm_command import Program

    return Program(settings) if settings.command else Client(settings)
