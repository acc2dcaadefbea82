"""A real llama-server with a small model, set up under .cache/llm on first use.

It uses the llama-server on PATH, or else installs conda-forge's with micromamba.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

MODEL = "SmolLM2-360M-Instruct"
CACHE = Path(__file__).parents[2] / ".cache" / "llm"
_SECONDS_TO_START = 120


@contextmanager
def llama_server(threads):
    """Yields the server's URL, and stops it afterwards."""
    CACHE.mkdir(parents=True, exist_ok=True)
    program, weights = _program(), _weights()
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} -c 4096 -np 1 -t {threads} --jinja".split()
    with (
        (CACHE / "server.log").open("w") as log,
        subprocess.Popen([program, "-m", weights, *options], stdout=log, stderr=log) as process,
    ):
        try:
            _wait_until_ready(process, port)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def _program():
    folder = CACHE / "llama"
    if found := shutil.which("llama-server", path=folder / "bin") or shutil.which("llama-server"):
        return found
    if not shutil.which("micromamba"):
        sys.exit("Put llama-server or micromamba on PATH, then run this again.")
    _run("micromamba", "create", "--yes", "--quiet", "-p", folder, "-c", "conda-forge", "llama.cpp")
    return folder / "bin" / "llama-server"


def _weights():
    weights = CACHE / f"{MODEL}.gguf"
    if not weights.exists():
        python, unfinished = CACHE / "tools" / "bin" / "python", weights.with_suffix(".part")
        _run(sys.executable, "-m", "venv", CACHE / "tools")
        _run(python, "-m", "pip", "install", "--quiet", "gguf", "huggingface_hub", "numpy")
        converter = Path(__file__).with_name("gguf_from_hub.py")
        _run(python, converter, f"HuggingFaceTB/{MODEL}", unfinished)
        unfinished.rename(weights)
    return weights


def _run(*command):
    print("Setting up:", *command, flush=True)
    subprocess.run(command, check=True, env=os.environ | {"HF_HOME": str(CACHE / "hub")})


def _wait_until_ready(process, port):
    deadline = time.monotonic() + _SECONDS_TO_START
    while process.poll() is None and time.monotonic() < deadline:
        connection = HTTPConnection("127.0.0.1", port, timeout=5)
        try:
            connection.request("GET", "/health")
            if connection.getresponse().status == 200:
                return
        except OSError:
            pass
        finally:
            connection.close()
        time.sleep(0.2)
    sys.exit(f"llama-server did not start. See {CACHE / 'server.log'}.")
