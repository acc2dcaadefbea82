"""Telling whether withme was started inside a repository. Nothing in it is read."""

import os
from pathlib import Path


def repository_here() -> str:
    """The top folder of the repository around the working folder, or nothing."""
    try:
        here, home = Path.cwd(), Path.home()
    except (OSError, RuntimeError):
        return ""
    # A home folder that is kept in git holds someone's settings, not their project.
    folders = (folder for folder in (here, *here.parents) if folder != home)
    return next((str(folder) for folder in folders if os.path.lexists(folder / ".git")), "")
