"""Where withme keeps its settings and its data."""

import os
from pathlib import Path
from typing import NamedTuple

OWNER_ONLY_FILE = 0o600
_OWNER_ONLY_FOLDER = 0o700


class Folders(NamedTuple):
    """The two folders. Neither is created until something is written to it."""

    config: Path
    data: Path


def find_folders() -> Folders:
    """The system's usual folders, or `WITHME_HOME` for both."""
    if home := os.environ.get("WITHME_HOME"):
        folder = Path(home).expanduser()
        return Folders(config=folder, data=folder)
    import platformdirs

    return Folders(
        config=platformdirs.user_config_path("withme", appauthor=False),
        data=platformdirs.user_data_path("withme", appauthor=False),
    )


def make_private_folder(folder: Path) -> None:
    """Create a folder for its owner only. One that exists keeps its permissions."""
    folder.mkdir(_OWNER_ONLY_FOLDER, parents=True, exist_ok=True)
