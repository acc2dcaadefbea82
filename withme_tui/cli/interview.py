"""`withme interview`, which is also what plain `withme` runs."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.cli.options import interview_options, plain_option
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import clean
from withme_tui.core.settings import Depth
from withme_tui.remote.download import fetch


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
    with opened_workspace(fetch) as workspace:
        if as_json:
            from withme_tui.cli.json_lines import JsonFrontEnd
            from withme_tui.core.app.requests import Start

            defaults = Start(idea=idea, depth=depth, references=tuple(references))
            workspace.warm_up()
            JsonFrontEnd(workspace, defaults).serve(sys.stdin.buffer, sys.stdout)
            return
        idea = clean(idea or "").strip()
        # The front end takes the opening turn, once it has something on screen.
        start = partial(Session.start, workspace, None, depth, ask_references=not idea, lazy=True)
        converse(workspace, start, references, plain, idea)


def converse(
    workspace: Workspace,
    open_session: Callable[[], Session],
    references: Sequence[str],
    plain: bool,
    idea: str = "",
) -> None:
    """Run an interview on screen, or line by line where there is no terminal to draw on."""
    if plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
        from withme_tui.cli.plain import PlainFrontEnd

        PlainFrontEnd(open_session()).run(references, idea)
        return
    from withme_tui.ui.launch import run_interview

    raise click.exceptions.Exit(run_interview(workspace, open_session, references, idea))
