"""withme in a real pseudo-terminal, with pyte keeping the picture."""

import os
import signal
import sys
import time

import pexpect
import pyte
import pytest

PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, arguments, folder, environment, size):
        columns, rows = size
        self.output = b""
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self._screen)
        # A parallel run sets COLUMNS and LINES, which would override the terminal's own size.
        ours = ("TEXTUAL", "COLUMNS", "LINES")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        self.process = pexpect.spawn(
            sys.executable,
            arguments,
            cwd=folder,
            env={**inherited, "TERM": "xterm-256color", "VISUAL": "", **environment},
            dimensions=(rows, columns),
        )

    @property
    def text(self):
        return "\n".join(self._screen.display)

    @property
    def last_words(self):
        """What was printed after the screen was handed back."""
        return self.output.rpartition(b"\x1b[?1049l")[2].decode()

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            data = data[os.write(self.process.child_fd, data[:1024]) :]

    def paste(self, text):
        self.send(f"\x1b[200~{text}\x1b[201~")

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            assert self._read() or condition(), f"withme ended:\n{self.last_words[-2000:]}"
            assert time.monotonic() < deadline, f"Still showing:\n{self.text}"

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def exit_code(self):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._read():
            assert time.monotonic() < deadline, f"Still running:\n{self.text}"
        return self.process.wait()

    def _read(self):
        try:
            data = self.process.read_nonblocking(1 << 16, timeout=0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += data
        # pyte would print the last letter of the request to leave the kitty key protocol.
        self._stream.feed(data.replace(b"\x1b[<u", b""))
        return True


@pytest.fixture
def launch(tmp_path):
    """Start withme, or a script that stands in for it, and wait for its first question."""
    started = []

    def start(*arguments, script=None, until=None, size=(80, 24), **environment):
        program = ["-c", script] if script else ["-m", "withme_tui"]
        started.append(Terminal([*program, *arguments], tmp_path, environment, size))
        started[-1].wait_for(until or ("Question 1 of" if "--idea" in arguments else "Your answer"))
        return started[-1]

    yield start
    for terminal in started:
        terminal.process.kill(signal.SIGKILL)
        terminal.exit_code()
        terminal.process.close()
