"""Making the disk fail a process of our own."""

import os
import resource
from contextlib import contextmanager, suppress

import pytest

# Root writes anywhere, so there a command is run without that right.
OBEYING_PERMISSIONS = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


@contextmanager
def full_disk(pid):
    """The process can write to no file until the block ends."""
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit a running process.")
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    with suppress(ProcessLookupError):
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def read_only(folder):
    modes = {path: path.stat().st_mode for path in (folder, *folder.iterdir())}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
