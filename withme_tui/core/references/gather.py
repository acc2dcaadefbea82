"""Reading the references a person gave, and proposing what they say as facts to confirm."""

import os
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from withme_tui.core.config import without_credentials
from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import clean, shorten, straighten
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.actions import Attach
from withme_tui.core.model.facts import Fact
from withme_tui.core.references.locations import is_remote, local_path

Fetch = Callable[[str, Path], Path]
"""Saves a URL inside a scratch folder and returns the file or folder. Raises WithmeError."""

MAX_FACTS = 500
_MOST_LOCATIONS = 50
_SECONDS_FOR_A_FOLDER = 10
_MOST_SHAPES_IN_A_FILE = 25
_MOST_SHAPES_IN_A_FOLDER = 40
_MOST_PROBLEMS_IN_A_FOLDER = 5
_LONGEST_LINE = 2_000


def gather(
    locations: Sequence[str], fetch: Fetch | None, progress: Callable[[str], None] | None = None
) -> Attach:
    """Read each file, folder or URL. One that cannot be read becomes a problem, not an error."""
    reader = _Reader(fetch, progress or (lambda _: None))
    distinct = list(dict.fromkeys(filter(str.strip, locations)))
    for location in distinct[:_MOST_LOCATIONS]:
        reader.read(location)
    facts, problems = list(reader.facts.values()), reader.problems
    if len(distinct) > _MOST_LOCATIONS:
        problems.append(
            f"Only the first {_MOST_LOCATIONS} references were read. Name their folder."
        )
    if len(facts) > MAX_FACTS:
        problems.append(
            f"Only the first {MAX_FACTS} of {len(facts):,} facts are proposed, ending in "
            f"{facts[MAX_FACTS - 1].source}. Give fewer or shorter references."
        )
    lines = dict.fromkeys(shorten(clean(problem), _LONGEST_LINE) for problem in problems)
    return Attach(facts=tuple(facts[:MAX_FACTS]), problems=tuple(lines))


class _Reader:
    """Collects facts and problems. The readers are imported on first use, to keep launch short."""

    def __init__(self, fetch: Fetch | None, progress: Callable[[str], None]) -> None:
        self.facts: dict[str, Fact] = {}
        self.problems: list[str] = []
        self._fetch = fetch
        self._progress = progress

    def read(self, location: str) -> None:
        known_problems = len(self.problems)
        name = without_credentials(location) if is_remote(location) else location
        try:
            if is_remote(location):
                facts = self._remote(location, name)
            else:
                facts = self._local(local_path(location))
        except WithmeError as error:
            self.problems.append(str(error))
            return
        except OSError as error:
            self.problems.append(f"{name} cannot be read: {error.strerror}. Fix that and retry.")
            return
        if not facts and len(self.problems) == known_problems:
            self.problems.append(f"{name} has nothing withme can use. Describe it in words.")
        self._keep(facts)

    def _remote(self, url: str, name: str) -> list[Fact]:
        from tempfile import TemporaryDirectory

        if self._fetch is None:
            raise WithmeError(f"{name} cannot be downloaded here. Save it and give the file.")
        self._progress(f"Downloading {clean(name)}")
        with TemporaryDirectory(prefix="withme-", ignore_cleanup_errors=True) as scratch:
            path = self._fetch(url, Path(scratch))
            try:
                return self._local(path, name)
            except WithmeError as error:
                raise WithmeError(str(error).replace(str(path), name)) from error

    def _local(self, path: Path, source: str = "") -> list[Fact]:
        from withme_tui.core.files.loading import unreadable
        from withme_tui.core.references.secrets import is_secret_file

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
            return self._folder(target, source or target.name or str(target))
        return self._file(path, source or path.name)

    def _file(self, path: Path, source: str, records_only: bool = False) -> list[Fact]:
        from withme_tui.core.references.files import facts_in_file

        self._progress(f"Reading {clean(source)}")
        try:
            facts = facts_in_file(path, source, records_only)
        except (WithmeError, OSError):
            raise
        except Exception as error:
            # Parsers meet arbitrary bytes here, and one odd file must not end an interview.
            raise WithmeError(
                f"{source} could not be understood ({type(error).__name__}). Describe it in words."
            ) from error
        return self._few_shapes(facts, _MOST_SHAPES_IN_A_FILE, source)

    def _folder(self, root: Path, source: str) -> list[Fact]:
        from withme_tui.core.references.folders import has_code, language_facts, worth_reading
        from withme_tui.core.references.walk import list_files

        self._progress(f"Searching {clean(source)}")
        # Half the time is held back, so that a huge folder still has its best files read.
        started = time.monotonic()
        files, problems = list_files(root, started + _SECONDS_FOR_A_FOLDER / 2)
        chosen, unread = worth_reading(files, root)
        among_code = has_code(files)
        facts: list[Fact] = []
        for path in chosen:
            if time.monotonic() > started + _SECONDS_FOR_A_FOLDER:
                unread += 1
                continue
            try:
                name = f"{source.rstrip('/')}/{path.relative_to(root).as_posix()}"
                facts += self._file(path, name, records_only=among_code)
            except WithmeError as error:
                problems.append(str(error))
        self.problems += problems[:_MOST_PROBLEMS_IN_A_FOLDER]
        if unread := unread + len(problems[_MOST_PROBLEMS_IN_A_FOLDER:]):
            self.problems.append(
                f"{source} has {counted(unread, 'more file')} not read. Name any that matter."
            )
        if not any(fact.facet == "technology" for fact in facts):
            facts += language_facts(files, source)
        return self._few_shapes(facts, _MOST_SHAPES_IN_A_FOLDER, source)

    def _few_shapes(self, facts: list[Fact], most: int, source: str) -> list[Fact]:
        shapes = [fact for fact in facts if fact.facet == "records"]
        if len(shapes) <= most:
            return facts
        self.problems.append(
            f"{source} describes {len(shapes):,} kinds of record. The first {most} are proposed."
        )
        return [fact for fact in facts if fact.facet != "records"] + shapes[:most]

    def _keep(self, facts: list[Fact]) -> None:
        from withme_tui.core.references.secrets import holds_secret

        for fact in facts:
            # JSON escapes and HTML entities can spell control characters that the file lacks.
            text = shorten(clean(fact.text), _LONGEST_LINE)
            source = shorten(clean(fact.source), _LONGEST_LINE)
            # Exports are told apart by their columns. Their names hold dates and random ids.
            said = text.replace(Path(source).name, "", 1) if fact.facet == "records" else text
            if holds_secret(said):
                self.problems.append(f"{source} seems to hold a secret. That line was left out.")
            else:
                key = straighten(said).casefold().rstrip(".!。")
                self.facts.setdefault(key, fact.but(text=text, source=source))
