"""`withme interview`, which is also what plain `withme` runs."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

from withme_tui.cli.options import has_screen, interview_options, plain_option
from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import clean

if TYPE_CHECKING:
    from withme_tui.core.app.session import Session
    from withme_tui.core.app.workspace import Workspace
    from withme_tui.core.settings import Depth


@click.command("interview")
@interview_options
@plain_option
@click.option("--json", "as_json", is_flag=True, help="As JSON Lines, for programs.")
def command(
    idea: str | None, references: Sequence[str], depth: Depth | None, plain: bool, as_json: bool
) -> None:
    """Be interviewed about an idea, and leave with a spec."""
    if sys.stdin is None:
        raise WithmeError("Standard input is closed, so no answer could be read. Leave it open.")
    if plain and as_json:
        raise click.UsageError("Use --plain or --json, not both.")
    said = clean(idea or "").strip()
    with ExitStack() as stack:

        def start() -> Session:
            """The front end takes the opening turn, once it has something on screen."""
            from withme_tui.core.app.session import Session

            return Session.start(_workspace(stack), depth=depth, ask_references=not said, lazy=True)

        if as_json:
            from withme_tui.cli.json_lines import JsonFrontEnd
            from withme_tui.core.app.requests import Start

            defaults = Start(idea=idea, depth=depth, references=tuple(references))
            workspace = _workspace(stack)
            workspace.warm_up()
            JsonFrontEnd(workspace, defaults).serve(sys.stdin.buffer, sys.stdout)
        elif plain or not has_screen():
            from withme_tui.cli.plain import PlainFrontEnd

            PlainFrontEnd(start()).run(references, said)
        else:
            from withme_tui.ui.launch import start_interview

            raise click.exceptions.Exit(start_interview(start, references, said))


def _workspace(stack: ExitStack) -> Workspace:
    from withme_tui.cli.opening import opened_workspace
    from withme_tui.remote.download import fetch

    return stack.enter_context(opened_workspace(fetch))
