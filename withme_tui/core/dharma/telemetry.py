"""The local log of runs: one JSON object a line, with figures and no text from any answer."""

import json
import os
from pathlib import Path

from withme_tui.core.clock import now, timestamp

LOG_NAME = "dharma.jsonl"
_OWNER_ONLY_FILE = 0o600
_OWNER_ONLY_FOLDER = 0o700


def log(folder: Path, run_id: str, event: str, **figures: float | str | None) -> None:
    """Append one line in one write, so that runs in several processes do not interleave."""
    line = json.dumps({"at": timestamp(now()), "run_id": run_id, "event": event, **figures})
    folder.mkdir(mode=_OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
    with open(folder / LOG_NAME, "ab", buffering=0, opener=_privately) as file:
        file.write(f"{line}\n".encode())


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, _OWNER_ONLY_FILE)
