"""Keeping what an interview never uses out of its memory."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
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


def forgo_pydantic_plugins() -> None:
    """A plugin would see every answer, and the search for one reads every installed package."""
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Even when told not to search, pydantic would import 1 MB of modules to search with.
    loader = ModuleType("pydantic.plugin._loader")
    vars(loader)["get_plugins"] = tuple
    sys.modules.setdefault(loader.__name__, loader)
