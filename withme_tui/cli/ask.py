"""`withme ask`: the dharma loop on the person's model."""

import json
import sys

import click

from withme_tui.cli.opening import aside, opened_workspace
from withme_tui.core.app.answers import LONGEST_ANSWER
from withme_tui.core.app.reasoning import Ending, Reasoning, Writing
from withme_tui.core.app.report import run_json, step_report
from withme_tui.core.app.session import Session
from withme_tui.core.assist.telling import held_back
from withme_tui.core.dharma.qualities import CAVEAT
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import read_stream
from withme_tui.core.settings import DharmaSettings


@click.command("ask")
@click.argument("prompt")
@click.option("--against", metavar="ID", help="Give the model this interview's spec as context.")
@click.option(
    "--send-references", is_flag=True, help="Include what that interview read from references."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, once the loop has ended.")
def command(prompt: str, against: str | None, send_references: bool, as_json: bool) -> None:
    """Have your LLM reason about PROMPT in steps, with each step scored.

    A PROMPT of - is read from standard input. Ctrl+C cancels, and keeps the steps so far.
    """
    with opened_workspace() as workspace:
        workspace.required_model()
        if prompt == "-":
            prompt = read_stream(sys.stdin.buffer, "Standard input", LONGEST_ANSWER)
        interview = None if against is None else Session.resume(workspace, against).state
        loop = Reasoning(workspace, prompt, interview, send_references)
        if loop.withheld:
            aside(f"{held_back(loop.withheld, loop.place)} Add --send-references to send them.")
        has_spec = loop.run.against and loop.run.against.live
        aside(f"Sending the question{' and the spec' if has_spec else ''} to {loop.place}.")
        printer = _Printer(loop.run.settings)
        ending = loop.go((lambda update: None) if as_json else printer.show)
    if as_json:
        extra = {"answer": ending.answer, "ending": ending.reason, "notice": ending.sentence}
        click.echo(json.dumps(run_json(loop.run) | extra, ensure_ascii=False))
    else:
        printer.close(ending)
    if ending.reason == "error":
        raise WithmeError(ending.sentence)
    if ending.reason == "cancelled":
        aside(ending.sentence)
        raise click.Abort


class _Printer:
    """Prints text as it arrives. Nothing is redrawn, so it also suits a pipe or a screen reader."""

    def __init__(self, settings: DharmaSettings) -> None:
        self._settings = settings
        self._heading = ""
        self._printed = ""

    def show(self, update: Writing | Step) -> None:
        if isinstance(update, Step):
            self._extend(update.text)
            self._end_passage()
            feedback = f"Feedback to the model\n{_indented(update.feedback)}"
            click.echo(f"{step_report(update, self._settings)}\n\n{feedback}\n")
            return
        step = f"Reasoning… step {update.step}/{self._settings.max_steps}"
        if (heading := step if update.step else "Answer") != self._heading:
            self._end_passage()
            self._heading = heading
            click.echo(heading)
        self._extend(update.text)

    def close(self, ending: Ending) -> None:
        self._end_passage()
        if ending.reason not in ("error", "cancelled"):
            click.echo(f"{ending.sentence}\n{CAVEAT}")

    def _extend(self, text: str) -> None:
        if self._printed.startswith(text):
            return
        if not text.startswith(self._printed):
            # What came so far turned out to be the model's private thoughts.
            self._end_passage()
        click.echo(text.removeprefix(self._printed), nl=False)
        self._printed = text

    def _end_passage(self) -> None:
        if self._printed:
            click.echo("\n")
        self._printed = ""


def _indented(text: str) -> str:
    return "\n".join(f"  {line}" for line in text.splitlines() if line)
