"""`withme reward`."""

import json

import click

from withme_tui.core.files.loading import parse_json
from withme_tui.core.scoring.reports import reward_report


@click.command("reward")
@click.argument("question")
@click.argument("context", metavar="[CONTEXT_JSON]", default="{}")
def command(question: str, context: str) -> None:
    """Print a question's reward and its parts as JSON.

    CONTEXT_JSON may hold "uncertainties", "question_history" and "answer": {"text": …}.
    """
    click.echo(json.dumps(reward_report(question, parse_json(context, "CONTEXT_JSON")), indent=2))
