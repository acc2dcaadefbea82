"""The `withme` command. A subcommand's module is imported only when it runs."""

import importlib
import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import click

from withme_tui import __version__
from withme_tui.cli.options import interview_options
from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import clean

# Each module holds a click command called `command`.
COMMANDS = {
    "interview": ("interview", "Be interviewed: on screen, line by line or as JSON Lines."),
    "resume": ("resume", "Continue the latest unfinished interview, or the one named."),
    "export": ("export", "Write an interview's spec in one of several formats."),
    "stats": ("stats", "Review past interviews."),
    "score": ("score", "Check an LLM's plan against a spec, and score how it is written."),
    "ask": ("ask", "Have your LLM reason in steps, with each step scored."),
    "import": ("import_feedback", "Read a question_feedback.json."),
    "delete": ("delete", "Remove an interview for good."),
    "reward": ("reward", "Print a question's reward as JSON."),
    "uncertainty": ("uncertainty", "Print the five uncertainties as JSON."),
    "session": ("session", "Record questions that another tool asked."),
    "mcp": ("mcp", "Serve coding agents over the Model Context Protocol."),
    "setup": ("setup", "Download the sentence encoder, to match by meaning."),
    "config": ("config", "Show each setting, its source, and where data lives."),
}


def _load(name: str) -> click.Command:
    command: click.Command = importlib.import_module(f"withme_tui.cli.{COMMANDS[name][0]}").command
    return command


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@interview_options
@click.version_option(__version__, message="withme %(version)s")
@click.pass_context
def withme(context: click.Context, /, **options: Any) -> None:
    """Be interviewed about an idea, and leave with a spec to build from."""
    if context.invoked_subcommand is None:
        context.invoke(_load("interview"), **options)
    elif any(options.values()):
        raise click.UsageError("--idea, --ref and --depth go after `interview`, or on their own.")


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, turning every failure into one line and an exit code."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A plugin would see every answer.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        code = withme.main(arguments, prog_name="withme", standalone_mode=False)
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "withme"
        code = _fail(f"{error.format_message()} See `{path} --help`.", 2)
    except click.Abort:
        code = 130
    except (WithmeError, click.ClickException) as error:
        code = _fail(str(error), 1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        code = _fail(f"{place}{error.strerror or error}. Fix that and try again.", 1)
    except Exception as error:
        if os.environ.get("WITHME_DEBUG"):
            raise
        code = _fail(
            f"Unexpected {type(error).__name__}. Saved answers are safe. "
            "Set WITHME_DEBUG=1 for a traceback to report.",
            1,
        )
    code = code if isinstance(code, int) else 0
    if arguments is None:
        _leave_background_work(code)
    sys.exit(code)


def _leave_background_work(code: int) -> None:
    """Exit now if a request is still under way. Everything is stored by this point.

    Python's own shutdown can crash on a daemon thread that is inside a compiled library.
    """
    if any(thread.daemon for thread in threading.enumerate()):
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                stream.flush()
        os._exit(code)


def _fail(message: str, code: int) -> int:
    click.echo(f"withme: {' '.join(clean(message).split())}", err=True)
    return code
