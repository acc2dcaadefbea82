"""`withme score`: whether a plan keeps a spec, and how thoughtfully it is written."""

import json
import math
import sys
from pathlib import Path

import click

from withme_tui.cli.opening import aside, opened_workspace
from withme_tui.core.app.answers import LONGEST_ANSWER, Scored, read_answer
from withme_tui.core.app.report import run_json, run_report
from withme_tui.core.app.run import Run
from withme_tui.core.app.specs import spec_named
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import read_stream, read_text
from withme_tui.core.model.findings import VERDICTS, Verdict

_STDIN = "-"
# Fewer passages than this are checked before anyone wonders.
_WORTH_PROGRESS = 600


@click.command("score")
@click.argument("files", metavar="[FILE|-]...", nargs=-1)
@click.option("--against", metavar="ID|FILE", help="Check against an interview or a spec file.")
@click.option(
    "--fail-on",
    type=click.Choice(VERDICTS),
    multiple=True,
    help="Exit with 1 when the last step has this verdict. May be repeated.",
)
@click.option(
    "--fail-under",
    type=click.FloatRange(0, 1),
    metavar="MEAN",
    help="Exit with 1 when the last step's mean is under this.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--review", is_flag=True, help="Open the result on screen, to settle what is unsure.")
@click.option("--offline", is_flag=True, help="Do not ask your model for its verdicts.")
@click.option(
    "--send-references", is_flag=True, help="Let your model see what came from references."
)
def command(
    files: tuple[str, ...],
    against: str | None,
    fail_on: tuple[Verdict, ...],
    fail_under: float | None,
    as_json: bool,
    review: bool,
    offline: bool,
    send_references: bool,
) -> int:
    """Check an LLM's plan or a diff against a spec, and score how thoughtfully it is written.

    Several files are successive revisions. A file may hold a model's own step JSON. With no file,
    standard input is read if it is piped, and otherwise the paste screen opens.
    """
    if files.count(_STDIN) > 1:
        raise click.UsageError("Standard input can be read only once, so give - once.")
    if fail_under is not None and math.isnan(fail_under):
        raise click.UsageError("--fail-under takes a number from 0 to 1.")
    if fail_on and against is None:
        raise click.UsageError("--fail-on needs a spec. Name one with --against.")
    has_keyboard = sys.stdin is not None and sys.stdin.isatty()
    is_scripted = as_json or bool(fail_on) or fail_under is not None or not sys.stdout.isatty()
    if review and (is_scripted or not has_keyboard or _STDIN in files):
        raise click.UsageError("--review needs a terminal and a file, and no --json or --fail-….")
    if has_keyboard and not files and is_scripted:
        raise click.UsageError("There is nothing to score. Name a file, or - for standard input.")
    with opened_workspace() as workspace:
        spec = None if against is None else spec_named(workspace, against)
        names = files if has_keyboard else files or (_STDIN,)
        answers = [scored for name in names for scored in _read(name, spec is not None)]
        if review or not names:
            from withme_tui.ui.launch import run_score
            from withme_tui.ui.score.worker import Opening

            return run_score(workspace, spec, Opening(answers, offline, send_references))
        run = Run(workspace, spec, source="score")
        run.add_scored(answers, _show_progress)
        if spec and not offline and workspace.model:
            _ask_the_model(workspace, run, send_references)
        run.end()
    click.echo(json.dumps(run_json(run), ensure_ascii=False) if as_json else run_report(run))
    _require(run.steps[-1], fail_on, fail_under)
    return 0


def _read(name: str, has_spec: bool) -> list[Scored]:
    if name == _STDIN:
        name = "Standard input"
        text = read_stream(sys.stdin.buffer, name, LONGEST_ANSWER) if sys.stdin else ""
    else:
        text = read_text(Path(name), LONGEST_ANSWER)
    if not text.strip():
        raise WithmeError(f"{name} is empty. Give it an LLM's answer to score.")
    try:
        return read_answer(text, has_spec)
    except WithmeError as error:
        raise WithmeError(f"{name}: {error}") from error


def _show_progress(done: int, total: int) -> None:
    if total >= _WORTH_PROGRESS:
        aside(f"Checking passage {done + 1:,} of {total:,}…")


def _ask_the_model(workspace: Workspace, run: Run, send_references: bool) -> None:
    from withme_tui.core.app.judging import Judging

    judging = Judging(workspace, run, send_references)
    aside(f"Sending the text and the spec to {judging.place} for its verdicts. --offline does not.")
    for step in tuple(run.steps):
        outcome = judging.ask(step)
        judging.take(step, outcome)
        if isinstance(outcome, WithmeError):
            # A server that never answers costs one wait, not one a revision.
            aside(f"{outcome} The verdicts from step {step.number} on are withme's own.")
            return


def _require(step: Step, fail_on: tuple[Verdict, ...], fail_under: float | None) -> None:
    failed = [
        f"{verdict.capitalize()}: {', '.join(finding.requirement for finding in found)}."
        for verdict in VERDICTS
        if verdict in fail_on and (found := step.findings(verdict))
    ]
    if fail_under is not None and step.mean is None:
        failed.append("The text has no score, so it cannot meet --fail-under.")
    elif fail_under is not None and step.mean is not None and step.mean < fail_under:
        failed.append(
            f"The mean, {step.mean:g}, is under {fail_under:g}. Revise the answer as suggested."
        )
    if failed:
        raise WithmeError(" ".join(failed))
