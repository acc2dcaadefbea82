"""Writing an answer in the person's own editor."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import read_text


def edit(app: App[Any], text: str) -> str:
    """Hand the terminal to $VISUAL or $EDITOR, and return what was saved."""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not editor:
        raise WithmeError("No editor is set. Set EDITOR, to nano for example, and start again.")
    try:
        with tempfile.TemporaryDirectory(prefix="withme-") as folder:
            path = Path(folder, "answer.md")
            path.write_text(text, encoding="utf-8")
            # An exception that left this block would leave the app suspended for good.
            with app.suspend():
                problem = _run(editor, path)
            if not problem:
                return read_text(path).rstrip("\n")
    except SuspendNotSupported:
        problem = "cannot take over this terminal"
    except OSError as error:
        problem = f"has no file to work on ({error.strerror})"
    raise WithmeError(f"The editor `{editor}` {problem}. Your text is unchanged; check EDITOR.")


def command_words(command: str, is_windows: bool) -> list[str]:
    """A command's words without their quotes. On Windows a backslash is part of a path."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if is_windows:
        words.escape, words.quotes = "", '"'
    return list(words)


def _run(editor: str, path: Path) -> str:
    """What went wrong, or nothing."""
    try:
        code = subprocess.call([*command_words(editor, os.name == "nt"), str(path)])
    except OSError as error:
        return f"did not start ({error.strerror})"
    except ValueError as error:
        return f"did not start ({error})"
    return f"ended with code {code}" if code else ""
