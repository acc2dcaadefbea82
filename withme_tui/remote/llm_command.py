"""A model behind a program that reads a prompt and prints the reply."""

import os
import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

from withme_tui.core.assist.chat import Cancel, ModelError, Reply, Request, without_thoughts
from withme_tui.core.config import VARIABLES
from withme_tui.core.settings import LlmSettings

_MOST_BYTES = 1_000_000
_CHECK_SECONDS = 0.02


class Program:
    """Runs without a shell, in an empty folder, so that it finds no project to act on."""

    def __init__(self, settings: LlmSettings) -> None:
        self._settings = settings
        try:
            # On Windows a backslash is part of a path.
            self._words = shlex.split(
                settings.command.replace("\\", "\\\\") if os.name == "nt" else settings.command
            )
        except ValueError:
            self._words = []

    @property
    def place(self) -> str:
        return f"the program {Path(self._words[0]).name}" if self._words else "llm.command"

    def reply(self, request: Request, cancel: Cancel, watch: Callable[[Reply], None]) -> Reply:
        if request.tool:
            raise ModelError("A program takes no tool calls.", "unsupported")
        command = [self._program(), *self._words[1:]]
        with (
            tempfile.TemporaryDirectory(prefix="withme-", ignore_cleanup_errors=True) as folder,
            tempfile.TemporaryFile() as prompt,
            tempfile.TemporaryFile() as printed,
        ):
            prompt.write(_as_one_prompt(request).encode(errors="replace"))
            prompt.seek(0)
            self._run(command, folder, prompt, printed, cancel)
            printed.seek(0)
            data = printed.read(_MOST_BYTES)
        text = without_thoughts(data.decode("utf-8-sig", "replace")).strip()
        if not text:
            raise ModelError(f"The reply of {self.place} was empty. Try it in a terminal.")
        reply = Reply(text[: request.longest], truncated=len(text) > request.longest)
        watch(reply)
        return reply

    def _run(
        self, command: list[str], folder: str, prompt: IO[bytes], printed: IO[bytes], cancel: Cancel
    ) -> None:
        limit = self._settings.whole_reply_timeout
        deadline = time.monotonic() + limit
        inherited = {
            k: v for k, v in os.environ.items() if k not in (VARIABLES["llm.key"], "OLDPWD")
        }
        cancel.check()
        try:
            process = subprocess.Popen(
                command,
                stdin=prompt,
                stdout=printed,
                # It may quote a key, and would write over the screen.
                stderr=subprocess.DEVNULL,
                cwd=folder,
                env=inherited | {"PWD": folder},
                start_new_session=True,
            )
        except OSError as error:
            problem = f"llm.command cannot be run: {error.strerror}. Check the program."
            raise ModelError(problem, "settings") from None
        try:
            with cancel.by(lambda: _end(process)):
                while process.poll() is None:
                    if os.fstat(printed.fileno()).st_size > _MOST_BYTES:
                        raise ModelError(f"The reply of {self.place} did not end.")
                    if time.monotonic() > deadline:
                        raise ModelError(
                            f"The reply of {self.place} took over {limit:g} s. Raise llm.timeout."
                        )
                    time.sleep(_CHECK_SECONDS)
        finally:
            _end(process)
            process.wait()
        cancel.check()
        if process.returncode:
            raise ModelError(
                f"The run of {self.place} ended with status {process.returncode}. "
                "Try it in a terminal to see why."
            )

    def _program(self) -> str:
        if not self._words:
            raise ModelError("llm.command has an unclosed quote. Correct it.", "settings")
        found = shutil.which(os.path.expanduser(self._words[0]))  # noqa: PTH111
        # A relative path would run whatever the current project keeps under that name.
        if not found or not Path(found).is_absolute():
            raise ModelError(
                f"llm.command names {self.place}, which is not on the PATH. "
                "Install it, or give its full path.",
                "settings",
            )
        return found


def _as_one_prompt(request: Request) -> str:
    return "\n\n".join(
        f"You replied:\n{said['content']}" if said["role"] == "assistant" else said["content"]
        for said in request.messages
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    """Stop the program, with any that it started."""
    if process.poll() is None:
        with suppress(OSError):
            if os.name == "posix":
                os.killpg(process.pid, signal.SIGKILL)
            process.kill()
