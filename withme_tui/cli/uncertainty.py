"""`withme uncertainty`."""

import json

import click

from withme_tui.core.files.loading import parse_json
from withme_tui.core.scoring.reports import uncertainty_report


@click.command("uncertainty")
@click.argument("dimensions", metavar="DIMENSIONS_JSON")
def command(dimensions: str) -> None:
    """Print each dimension's uncertainty and the next focus as JSON.

    Each dimension may hold "answered", "content", "examples" and "contradictions".
    """
    click.echo(json.dumps(uncertainty_report(parse_json(dimensions, "DIMENSIONS_JSON")), indent=2))
