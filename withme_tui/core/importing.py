"""Keeping what an interview never uses out of its memory."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from typing import Any


@contextmanager
def standing_in(modules: Mapping[str, Any]) -> Iterator[None]:
    """Have imports find these, unless the real ones are loaded. None makes an import fail."""
    absent = {name: module for name, module in modules.items() if name not in sys.modules}
    sys.modules.update(absent)
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]


def import_without_openssl(name: str) -> None:
    """Import a standard module as a Python built without OpenSSL would, which saves 4 MB.

    Whatever opens a connection later still gets the real `ssl`.
    """
    # Some distributions leave out Python's own hashes, and there `hashlib` needs OpenSSL's.
    if find_spec("_md5"):
        with standing_in({"ssl": None, "_hashlib": None}):
            import_module(name)
