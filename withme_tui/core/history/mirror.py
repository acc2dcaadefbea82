"""The mirror: a `question_feedback.json` shared with the with-me plugin and kept up to date."""

from __future__ import annotations

import os
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from withme_tui.core.errors import WithmeError

if TYPE_CHECKING:
    from withme_tui.core.files.folders import Folders
    from withme_tui.core.history.database import Database
    from withme_tui.core.history.intake import Progress, Taken
    from withme_tui.core.settings import Settings

FEEDBACK_FILE = "question_feedback.json"


def mirror_path(settings: Settings, folders: Folders) -> Path | None:
    """Where the mirror is kept, or None when it is turned off."""
    if settings.feedback_file.lower() == "off":
        return None
    if settings.feedback_file:
        # A relative path must not move with the working folder.
        chosen = folders.config / Path(settings.feedback_file).expanduser()
        return chosen / FEEDBACK_FILE if chosen.is_dir() else chosen
    return _usual_places(folders)[0]


def _usual_places(folders: Folders) -> list[Path]:
    claude = Path.home() / ".claude"
    if not os.environ.get("WITHME_HOME") and claude.is_dir():
        return [claude / "with_me" / FEEDBACK_FILE, folders.data / FEEDBACK_FILE]
    return [folders.data / FEEDBACK_FILE]


class Mirror:
    """Rewrites the file on a thread of its own. A failure becomes a notice, never an error."""

    def __init__(self, store: Database, settings: Settings, folders: Folders) -> None:
        self.path = mirror_path(settings, folders)
        self.fault = ""
        """Why the last refresh left a file as it was, if it did."""
        self._store = store
        self._usual = [path.absolute() for path in _usual_places(folders)]
        self._notices: deque[str] = deque()
        self._state = threading.Condition()
        self._wanted = self._running = False

    def refresh(self) -> None:
        """Start taking in what others wrote, then rewriting. Calls made meanwhile share one run."""
        with self._state:
            self._wanted = True
            if not self._running:
                threading.Thread(target=self._run, name="mirror").start()
                self._running = True

    def wait(self) -> None:
        """Return once every refresh asked for so far is done."""
        with self._state:
            self._state.wait_for(lambda: not self._running)

    def take_notices(self) -> list[str]:
        """What there has been to report since the last call."""
        return [self._notices.popleft() for _ in range(len(self._notices))]

    def import_file(self, path: Path, progress: Progress | None = None) -> Taken:
        """Take in another feedback file, and start a refresh."""
        from withme_tui.core.history.intake import read_feedback, take_in
        from withme_tui.core.history.mirror_file import catch_up

        document = read_feedback(path)
        # The mirror goes first, or its older copy of an interview would undo the import.
        if self.path and self.path.resolve() != path.resolve():
            with self._reporting():
                catch_up(self._store, self.path, self._notices.append)
        taken = take_in(self._store, document, progress)
        self.refresh()
        return taken

    def _run(self) -> None:
        while self._take_request():
            self.fault = ""
            path = self.path and self.path.absolute()
            with self._reporting():
                from withme_tui.core.history.mirror_file import rewrite
                from withme_tui.core.history.old_mirrors import remember_place

                if path:
                    remember_place(self._store, path)
                    rewrite(self._store, path, self._notices.append)
            with self._reporting():
                from withme_tui.core.history.old_mirrors import clear_old_mirrors

                clear_old_mirrors(self._store, path, self._usual)

    def _take_request(self) -> bool:
        with self._state:
            self._running, self._wanted = self._wanted, False
            self._state.notify_all()
            return self._running

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        # Whatever goes wrong on this thread, `wait` must return and the interview must go on.
        except Exception as error:
            known = isinstance(error, WithmeError | OSError)
            cause = str(error).rstrip(".") if known else f"Unexpected {type(error).__name__}"
            self.fault = cause
            self._notices.append(
                f"The feedback file is not up to date. {cause}. "
                "It is tried again when an interview is next completed or deleted."
            )
