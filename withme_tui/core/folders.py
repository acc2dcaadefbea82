"""Where withme keeps its settings and its data."""

import os
from pathlib import Path
from typing import NamedTuple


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
