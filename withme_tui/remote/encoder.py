"""Downloading the sentence encoder. Only `withme setup`, or a yes to the offer, comes here."""

import hashlib
import io
import tempfile
from collections.abc import Callable
from logging import ERROR
from pathlib import Path
from typing import Any, NamedTuple

from withme_tui.core.errors import WithmeError
from withme_tui.core.language.encoder import MODEL_FILE, TOKENIZER_FILE

Progress = Callable[[int, int], object]
"""Takes the bytes that are here and the bytes in all."""


class Pinned(NamedTuple):
    """A file exactly as it was measured with. No other is accepted."""

    name: str
    size: int
    sha256: str


REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = (
    Pinned(
        TOKENIZER_FILE, 711_661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
    ),
    Pinned(
        MODEL_FILE, 22_972_370, "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
    ),
)


def missing_files(folder: Path) -> list[Pinned]:
    """The files that are absent or damaged."""
    return [file for file in FILES if not _matches(folder / file.name, file)]


def fetch_encoder(folder: Path, progress: Progress = lambda done, total: None) -> None:
    """Put what is missing into the folder. A failure is a `WithmeError`, and leaves no part."""
    try:
        wanted = missing_files(folder)
        total, done = sum(file.size for file in wanted), 0
        for file in wanted:
            _fetch(file, folder, _bar(progress, done, total))
            done += file.size
            progress(done, total)
    except WithmeError:
        raise
    # The hub's client passes on the errors of several libraries, which differ by version.
    except Exception as error:
        cause = (str(error.__cause__ or error).strip() or type(error).__name__).splitlines()[0]
        raise _failed(cause.rstrip(".")) from error


def _fetch(file: Pinned, folder: Path, bar: Any) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import logging

    logging.set_verbosity(ERROR)
    target = folder / file.name
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        # The model is public, so the person's own token for the hub is not sent.
        path = hf_hub_download(
            REPOSITORY, file.name, revision=REVISION, local_dir=scratch, token=False, tqdm_class=bar
        )
        if not _matches(Path(path), file):
            raise _failed(f"{file.name} does not have the expected checksum")
        Path(path).replace(target)


def _bar(progress: Progress, before: int, total: int) -> Any:
    """The hub's client reports only to a tqdm class. This one draws nothing itself."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        monitor_interval = 0

        def __init__(self, *_: object, **options: Any) -> None:
            super().__init__(total=options.get("total"), file=io.StringIO())

        def update(self, n: float = 1) -> None:
            super().update(n)
            progress(min(before + int(self.n), total), total)

    return Bar


def _matches(path: Path, file: Pinned) -> bool:
    if not path.is_file() or path.stat().st_size != file.size:
        return False
    return hashlib.sha256(path.read_bytes()).hexdigest() == file.sha256


def _failed(cause: str) -> WithmeError:
    return WithmeError(
        f"The sentence encoder was not fetched: {cause}. withme works without it, matching by "
        "words. `withme setup` tries again."
    )
