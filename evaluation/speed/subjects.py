"""What is measured: this checkout with and without the encoder, and the first release."""

import os
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from withme_tui.core.app.encoder import encoder_folder, load_encoder
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.settings import Settings

FIRST_RELEASE = "498d6d3"
_ROOT = Path(__file__).parents[2]


def with_encoder() -> dict[str, str]:
    """The environment that turns the encoder on. It has to be there, and to load."""
    folder = str(encoder_folder(Settings()))
    if problem := load_encoder(Settings(encoder=folder)):
        sys.exit(problem)
    return {"WITHME_ENCODER": folder}


def first_release() -> Path:
    """Its `withme` command, installed into .cache/ from the history the first time."""
    folder = _ROOT / ".cache" / f"withme-{FIRST_RELEASE}"
    command = folder / "bin" / "withme"
    if not command.exists():
        print(f"Installing {FIRST_RELEASE} into {folder}. This happens once.", file=sys.stderr)
        venv.create(folder, with_pip=True, clear=True)
        source = folder / "source.tar.gz"
        archive = ["git", "archive", "--prefix=withme/", f"--output={source}", FIRST_RELEASE]
        subprocess.run(archive, cwd=_ROOT, check=True)
        install = [str(folder / "bin" / "pip"), "install", "-q", "--disable-pip-version-check"]
        subprocess.run([*install, str(source)], check=True, env=os.environ | {"PYTHONPATH": ""})
    return command


@contextmanager
def workspace_at(home: Path, **environment: str) -> Iterator[Workspace]:
    # The variable stays set throughout, because the mirror looks at it when it is first used.
    with patch.dict(os.environ, WITHME_HOME=str(home), **environment), Workspace() as workspace:
        yield workspace
