"""Options that several commands share."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., None])

plain_option = click.option(
    "--plain", is_flag=True, help="Line by line, for screen readers and simple terminals."
)


def has_screen() -> bool:
    """Whether there is a terminal to draw on, and a person at it."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def interview_options(command: Command) -> Command:
    """Add --idea, --ref and --depth."""
    command = click.option(
        "--depth",
        type=click.Choice(["tiny", "quick", "standard", "thorough"]),
        help="Up to 5, 10, 20 or 40 questions. tiny is for a small change.",
    )(command)
    command = click.option(
        "--ref",
        "references",
        metavar="PATH",
        multiple=True,
        help="A file, folder or URL to read first. May be repeated.",
    )(command)
    return click.option("--idea", metavar="TEXT", help="What you want to build.")(command)
