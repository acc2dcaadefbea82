"""Reading the references a person gave, and proposing what they say as facts to confirm."""

import os
import time
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from withme_tui.core.config import without_credentials
from withme_tui.core.documents.files import read_document
from withme_tui.core.documents.records import RECORDS
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import unreadable
from withme_tui.core.language.clean import clean, shorten
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.actions import Attach
from withme_tui.core.model.facts import Fact
from withme_tui.core.references.codebase import Codebase, indexed, matches
from withme_tui.core.references.conventions import conventions_of
from withme_tui.core.references.folders import has_code, worth_reading
from withme_tui.core.references.locations import is_remote, local_path
from withme_tui.core.references.proposed import Proposed
from withme_tui.core.references.secret_files import is_secret_file
from withme_tui.core.references.walk import list_files

Fetch = Callable[[str, Path], Path]
"""Saves a URL inside a scratch folder and returns the file or folder. Raises WithmeError."""
Progress = Callable[[str], None]

_MOST_LOCATIONS = 50
_SECONDS_FOR_A_FOLDER = 10
_SECONDS_FOR_NAMES = 3
_MOST_PROBLEMS_IN_A_FOLDER = 5
_MOST_NOTES_AMONG_CODE, _MOST_TICKED = 15, 5
_LONGEST_PROBLEM = 2_000


class Gathering:
    """One reading of some references. One that cannot be read is a problem, not an error."""

    def __init__(
        self, fetch: Fetch | None, progress: Progress | None = None, idea: str = ""
    ) -> None:
        self.codebases: list[Codebase] = []
        self._proposed = Proposed()
        self._problems = self._proposed.problems
        self._fetch, self._idea = fetch, idea
        self._progress: Progress = (
            (lambda line: progress(clean(line))) if progress else lambda _: None
        )

    def read(self, locations: Sequence[str]) -> Attach:
        distinct = list(dict.fromkeys(filter(str.strip, locations)))
        for location in distinct[:_MOST_LOCATIONS]:
            self._location(location)
        if len(distinct) > _MOST_LOCATIONS:
            self._problems.append(
                f"Only the first {_MOST_LOCATIONS} references were read. Name their folder."
            )
        facts = self._proposed.facts()
        lines = dict.fromkeys(shorten(clean(line), _LONGEST_PROBLEM) for line in self._problems)
        return Attach(facts=facts, problems=tuple(lines))

    def _location(self, location: str) -> None:
        known = self._proposed.offered, len(self._problems)
        name = without_credentials(location) if is_remote(location) else location
        try:
            if is_remote(location):
                self._remote(location, name)
            else:
                self._local(local_path(location))
        except WithmeError as error:
            self._problems.append(str(error))
        except OSError as error:
            self._problems.append(f"{name} cannot be read: {error.strerror}. Fix that and retry.")
        if known == (self._proposed.offered, len(self._problems)):
            self._problems.append(f"{name} has nothing withme can use. Describe it in words.")

    def _remote(self, url: str, name: str) -> None:
        if self._fetch is None:
            raise WithmeError(f"{name} cannot be downloaded here. Save it and give the file.")
        self._progress(f"Downloading {name}")
        with TemporaryDirectory(prefix="withme-", ignore_cleanup_errors=True) as scratch:
            path = self._fetch(url, Path(scratch))
            try:
                self._local(path, name)
            except WithmeError as error:
                raise WithmeError(str(error).replace(str(path), name)) from error

    def _local(self, path: Path, address: str = "") -> None:
        try:
            target = Path(os.path.realpath(path, strict=True))
        except (OSError, ValueError) as error:
            raise unreadable(str(path), error) from error
        if is_secret_file(path) or is_secret_file(target):
            raise WithmeError(
                f"{path} was not read: by its name it holds keys or passwords. "
                "Copy what matters to another file."
            )
        if target.is_dir():
            self._folder(target, address.rstrip("/") or target.name or str(target))
        else:
            self._proposed.add(self._file(path, address or path.name, is_published=bool(address)))

    def _file(
        self, path: Path, source: str, is_published: bool = False, among_code: bool = False
    ) -> list[Fact]:
        self._progress(f"Reading {source}")
        facts, cuts = read_document(
            path,
            source,
            hide=self._proposed.hider(source),
            progress=self._progress,
            is_published=is_published,
            records_only=among_code,
        )
        self._problems += cuts
        return self._as_background(facts, source) if among_code else facts

    def _as_background(self, facts: list[Fact], source: str) -> list[Fact]:
        """Notes that lie among code may be years old, and nobody asked for them to be built."""
        if any(fact.role != "background" and fact.ticked for fact in facts):
            self._problems.append(
                f"{source} lies among code, so it was read only as background. "
                "Name it to read it in full."
            )
            live = (f for f in facts if f.ticked and f.role not in ("exclusion", "open", "example"))
            facts = [
                fact.but(role="background", strength=None, number="", about=None, facet="")
                for fact in islice(live, _MOST_NOTES_AMONG_CODE)
            ]
        # A small change should not be buried under all that a repository can say of itself.
        return [
            fact.but(ticked=False) if place >= _MOST_TICKED and fact.facet != RECORDS else fact
            for place, fact in enumerate(facts)
        ]

    def _folder(self, root: Path, source: str) -> None:
        self._progress(f"Searching {source}")
        # Half the time is held back, so that a huge folder still has its best files read.
        started = time.monotonic()
        files, problems = list_files(root, started + _SECONDS_FOR_A_FOLDER / 2)
        chosen, unread = worth_reading(files, root)
        among_code = has_code(files)
        if among_code:
            self._code(root, files, source)
        for path in chosen:
            if time.monotonic() > started + _SECONDS_FOR_A_FOLDER:
                unread += 1
                continue
            try:
                name = f"{source}/{path.relative_to(root).as_posix()}"
                self._proposed.add(self._file(path, name, among_code=among_code), folder=source)
            except WithmeError as error:
                problems.append(str(error))
        self._problems += problems[:_MOST_PROBLEMS_IN_A_FOLDER]
        if unread := unread + len(problems[_MOST_PROBLEMS_IN_A_FOLDER:]):
            self._problems.append(
                f"{source} has {counted(unread, 'more file')} not read. Name any that matter."
            )

    def _code(self, root: Path, files: list[Path], source: str) -> None:
        facts, cuts = conventions_of(root, files, source, self._proposed.hider(source))
        codebase = indexed(root, files, source, time.monotonic() + _SECONDS_FOR_NAMES)
        self.codebases.append(codebase)
        self._proposed.add(facts + matches(codebase, self._idea))
        self._problems += cuts
        if codebase.unread:
            self._problems.append(
                f"{source} is large, so {counted(codebase.unread, 'file')} of code will be matched "
                "to the idea by path alone."
            )


def gather(
    locations: Sequence[str], fetch: Fetch | None, progress: Progress | None = None
) -> Attach:
    """Read each file, folder or URL."""
    return Gathering(fetch, progress).read(locations)
