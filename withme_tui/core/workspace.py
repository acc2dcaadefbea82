"""One person's settings, store and packs, each opened when it is first needed."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from withme_tui.core.config import load_settings
from withme_tui.core.folders import find_folders

if TYPE_CHECKING:
    from withme_tui.core.history.mirror import Mirror
    from withme_tui.core.history.store import Store
    from withme_tui.core.packs.library import PackLibrary
    from withme_tui.core.references.gather import Fetch


class Workspace:
    """What every front end needs before it can start a session or look at the past."""

    def __init__(self, fetch: Fetch | None = None) -> None:
        self.folders = find_folders()
        self.settings = load_settings(self.folders.config)
        self.fetch = fetch

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def store(self) -> Store:
        from withme_tui.core.history.store import Store

        return Store(self.folders.data)

    @cached_property
    def mirror(self) -> Mirror:
        from withme_tui.core.history.mirror import Mirror

        return Mirror(self.store, self.settings, self.folders)

    @cached_property
    def packs(self) -> PackLibrary:
        from withme_tui.core.packs.library import PackLibrary

        return PackLibrary(self.pack_folders)

    @property
    def pack_folders(self) -> list[Path]:
        """Where a person's own packs go: beside their settings, or in the current project."""
        return [self.folders.config / "packs", Path(".withme", "packs")]

    def check_packs(self) -> None:
        """Report a bad pack now, before anyone has typed an answer."""
        if any(folder.is_dir() for folder in self.pack_folders):
            _ = self.packs

    def take_notices(self) -> list[str]:
        """What the store and the mirror have had to report since the last call."""
        opened = [self.__dict__.get(name) for name in ("store", "mirror")]
        return [notice for part in opened if part for notice in part.take_notices()]

    def close(self) -> None:
        """Wait for the mirror to be written, then close the store."""
        if "mirror" in self.__dict__:
            self.mirror.wait()
        if "store" in self.__dict__:
            self.store.close()
