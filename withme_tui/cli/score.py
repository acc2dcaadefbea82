"""`withme score`: how thoughtfully an LLM's answers are written."""

import json
import math
import sys
from pathlib import Path

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.core.app.run import LONGEST_ANSWER, Run, Scored, read_answer
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.dharma.report import run_json, run_report
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import read_stream, read_text
from withme_tui.core.history.steps import latest_state
from withme_tui.core.model.interview import Interview

_STDIN = "-"


@click.command("score")
@click.argument("files", metavar="[FILE|-]...", nargs=-1)
@click.option("--against", metavar="ID", help="Compare the answer with this interview's spec.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 1),
    metavar="MEAN",
    help="Exit with 1 when the last step's mean is under this.",
)
def command(
    files: tuple[str, ...], against: str | None, as_json: bool, fail_under: float | None
) -> int:
    """Score how thoughtfully an LLM's answer is written.

    Several files are successive revisions. A file may hold a model's own step JSON. With no file,
    standard input is read if it is piped, and otherwise the paste screen opens.
    """
    if files.count(_STDIN) > 1:
        raise click.UsageError("Standard input can be read only once, so give - once.")
    if fail_under is not None and math.isnan(fail_under):
        raise click.UsageError("--fail-under takes a number from 0 to 1.")
    at_a_terminal = not files and sys.stdin is not None and sys.stdin.isatty()
    if at_a_terminal and (as_json or fail_under is not None or not sys.stdout.isatty()):
        raise click.UsageError("There is nothing to score. Name a file, or - for standard input.")
    with opened_workspace() as workspace:
        interview = _interview(workspace, against)
        if at_a_terminal:
            from withme_tui.ui.launch import run_score

            return run_score(workspace, interview)
        run = Run(workspace, interview, source="score")
        run.add_scored([scored for name in files or (_STDIN,) for scored in _read(name)])
        run.end()
    click.echo(json.dumps(run_json(run), ensure_ascii=False) if as_json else run_report(run))
    if fail_under is not None and run.means[-1] < fail_under:
        raise WithmeError(
            f"The mean, {run.means[-1]:g}, is under {fail_under:g}. Revise the answer as suggested."
        )
    return 0


def _interview(workspace: Workspace, name: str | None) -> Interview | None:
    if name is None:
        return None
    interview = latest_state(workspace.store, workspace.store.resolve(name))
    if not interview.live:
        raise WithmeError(
            f"Interview {interview.session_id} has no statements to compare with. "
            "Continue it with `withme resume`, or leave out --against."
        )
    return interview


def _read(name: str) -> list[Scored]:
    if name == _STDIN:
        name = "Standard input"
        text = read_stream(sys.stdin.buffer, name, LONGEST_ANSWER) if sys.stdin else ""
    else:
        text = read_text(Path(name), LONGEST_ANSWER)
    if not text.strip():
        raise WithmeError(f"{name} is empty. Give it an LLM's answer to score.")
    try:
        return read_answer(text)
    except WithmeError as error:
        raise WithmeError(f"{name}: {error}") from error
