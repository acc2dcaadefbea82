"""What the line-by-line interview reads."""

import sys

import click

from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import clean


class Quit(Exception):
    """The person left, or their input ended."""


def read_line() -> str:
    lines: list[str] = []
    while not lines or lines[-1].endswith("\\"):
        click.echo("> ", nl=False)
        if not (line := sys.stdin.buffer.readline()):
            if not lines:
                raise Quit
            break
        lines.append(clean(line.decode(sys.stdin.encoding or "utf-8", "replace")).rstrip("\n"))
    return "\n".join(line.removesuffix("\\") for line in lines)


def reply_to(question: str) -> str:
    click.echo(question)
    return read_line().strip().lower()


def agrees(question: str) -> bool:
    return reply_to(f"{question} Type yes or no.") in ("y", "yes")


def from_editor() -> str:
    try:
        return click.edit("", extension=".md") or ""
    except click.ClickException as error:
        raise WithmeError(f"{error.message}. Set $EDITOR to your editor.") from None
