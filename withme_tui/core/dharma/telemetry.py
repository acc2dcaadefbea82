"""The local log of runs: one JSON object a line, with figures and no text from any answer."""

import json
import os
from pathlib import Path

from withme_tui.core.clock import now, timestamp
from withme_tui.core.files.folders import OWNER_ONLY_FILE, make_private_folder

LOG_NAME = "dharma.jsonl"


def log(folder: Path, run_id: str, event: str, **figures: float | str | None) -> None:
    """Append one line in one write, so that runs in several processes do not interleave."""
    line = json.dumps({"at": timestamp(now()), "run_id": run_id, "event": event, **figures})
    make_private_folder(folder)
    with open(folder / LOG_NAME, "ab", buffering=0, opener=_privately) as file:
        file.write(f"{line}\n".encode())


def _privately(path: str, flags: int) -> int:
    return os.open(path, flags, OWNER_ONLY_FILE)
