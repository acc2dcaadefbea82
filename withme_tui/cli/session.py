"""`withme session`: the with-me plugin's recording commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import parse_json
from withme_tui.core.history import recording
from withme_tui.core.history.records import as_json


@contextmanager
def _errors_as_json() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except (WithmeError, OSError, click.ClickException) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(as_json({"error": message}), err=True)
        raise click.exceptions.Exit(1) from error


class _JsonErrors(click.Group):
    """The plugin's callers expect every failure, wrong usage included, as JSON with exit 1."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _errors_as_json():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _errors_as_json():
            return super().invoke(ctx)


@click.group(cls=_JsonErrors, no_args_is_help=False)
def command() -> None:
    """Record questions that another tool asked. Errors are JSON on standard error."""


@command.command()
def start() -> None:
    """Begin an interview and print its id."""
    with opened_workspace() as workspace:
        click.echo(recording.start(workspace.store))


# A question may begin with a dash.
@command.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("name", metavar="ID")
@click.argument("question")
@click.argument("context_json")
@click.argument("answer_json")
def record(name: str, question: str, context_json: str, answer_json: str) -> None:
    """Store one question with its answer, and print its reward."""
    item = {
        "question": question,
        "context": parse_json(context_json, "CONTEXT_JSON"),
        "answer": parse_json(answer_json, "ANSWER_JSON"),
    }
    (stored,) = _record(name, [item])
    click.echo(as_json({"reward_scores": stored["reward_scores"]}))


@command.command("record-batch")
@click.argument("name", metavar="ID")
@click.argument("batch_json", metavar="JSON")
def record_batch(name: str, batch_json: str) -> None:
    """Store a list of questions: all of them or none."""
    click.echo(as_json({"recorded": len(_record(name, parse_json(batch_json, "The batch")))}))


@command.command()
@click.argument("name", metavar="ID")
@click.argument("uncertainties_json")
def complete(name: str, uncertainties_json: str) -> None:
    """Complete an interview and print its summary."""
    uncertainties = parse_json(uncertainties_json, "UNCERTAINTIES_JSON")
    with opened_workspace() as workspace:
        summary = recording.complete(workspace.store, name, uncertainties)
        workspace.mirror.refresh()
    click.echo(as_json({"summary": summary}))


def _record(name: str, items: object) -> list[dict[str, Any]]:
    with opened_workspace() as workspace:
        recorded = recording.record(workspace.store, name, items)
        if recorded.late:
            workspace.mirror.refresh()
    return recorded.questions
