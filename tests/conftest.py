"""Every test gets a home of its own, and none of the developer's settings."""

import os
import subprocess
import sys

import pytest
from hypothesis import settings

# The same examples on every run, however busy the machine is.
settings.register_profile("steady", derandomize=True, deadline=None, database=None)
settings.load_profile("steady")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("WITHME_", "DHARMA_", "OPENAI_")) or name == "NO_COLOR":
            monkeypatch.delenv(name)
    folder = tmp_path / "withme-home"
    monkeypatch.setenv("WITHME_HOME", str(folder))
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("WITHME_ENCODER", "off")
    return folder


@pytest.fixture
def withme(tmp_path):
    """Run the real command in a scratch folder, and return the finished process."""

    def run(*arguments, stdin=""):
        return subprocess.run(
            [sys.executable, "-m", "withme_tui", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            timeout=120,
        )

    return run
