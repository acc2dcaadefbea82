"""A running `withme interview --json`, spoken to one request at a time."""

import json
import os
import subprocess
import sys


class JsonClient:
    def __init__(self, home, prefix=(), **environment):
        self.process = subprocess.Popen(
            [*prefix, sys.executable, "-m", "withme_tui", "interview", "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "WITHME_HOME": str(home), **environment},
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if not self.process.stdout.closed:
            self.process.communicate(timeout=120)

    def send(self, **request):
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()

    def receive(self):
        """The next reply, or None if the process ended before it had written all of it."""
        line = self.process.stdout.readline()
        return json.loads(line) if line.endswith(b"\n") else None

    def ask(self, **request):
        self.send(**request)
        return self.receive()
