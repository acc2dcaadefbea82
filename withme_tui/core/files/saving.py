"""The one way out for files: after a crash, a file is either as it was or wholly new."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.folders import OWNER_ONLY_FILE, make_private_folder


def write_atomically(path: Path, text: str, private: bool = False) -> None:
    """Write UTF-8 text, creating missing folders. A `private` file is for its owner only."""
    data = text.encode("utf-8", "replace")
    try:
        if path.is_dir():
            raise WithmeError(f"{path} is a folder. Name a file inside it.")
        if path.exists() and not path.is_file():
            # A pipe or a device such as /dev/stdout must be written to, never replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data, private)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise WithmeError(
            f"{path} cannot be written: {cause}. Put that right or choose another place."
        ) from error


def _replace(path: Path, data: bytes, private: bool) -> None:
    if not path.parent.exists():
        if private:
            make_private_folder(path.parent)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
    mode = OWNER_ONLY_FILE if private else 0o666
    draft = path.with_name(f".withme-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if not private and path.exists():
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Make the rename survive a power cut, on systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
