"""Listing the files of a folder that belong to the project in it."""

import os
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pathspec import GitIgnoreSpec

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import read_text, unreadable
from withme_tui.core.references.secret_files import is_secret_file

MAX_ENTRIES = 20_000
# Each further star multiplies the backtracking of the pattern's regular expression.
_MOST_STARS = 6
_VENDORED = frozenset(
    """node_modules bower_components vendor vendored _vendor third_party third-party site-packages
    venv __pycache__ dist build target obj pods coverage htmlcov secrets credentials""".split()
)


class Listing(NamedTuple):
    """A folder's files, shallowest first, and what got in the way."""

    files: list[Path]
    problems: list[str]


class _Rules(NamedTuple):
    folder: Path
    patterns: GitIgnoreSpec


def list_files(root: Path, deadline: float) -> Listing:
    """Walk an absolute folder. No link is followed, so the walk can neither loop nor leave it."""
    listing = Listing([], [])
    waiting = deque([(root, _outer_rules(root))])
    seen = 0
    while waiting:
        folder, rules = waiting.popleft()
        rules = rules + _rules_in(folder)
        try:
            with os.scandir(folder) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
        except OSError as error:
            listing.problems.append(str(unreadable(str(folder), error)))
            continue
        for entry in entries:
            seen += 1
            if seen > MAX_ENTRIES or time.monotonic() > deadline:
                listing.problems.append(
                    f"{root} is too large to search in full. Name the folders that matter."
                )
                return listing
            path = folder / entry.name
            if entry.name.startswith("."):
                continue
            if entry.is_dir(follow_symlinks=False):
                if not _is_foreign(path) and not _is_ignored(path, rules, "/"):
                    waiting.append((path, rules))
            elif entry.is_file(follow_symlinks=False) and not (
                is_secret_file(path) or _is_ignored(path, rules)
            ):
                listing.files.append(path)
    return listing


def _is_foreign(folder: Path) -> bool:
    name = folder.name.lower()
    return name in _VENDORED or os.path.lexists(folder / "pyvenv.cfg")


def _outer_rules(root: Path) -> list[_Rules]:
    """The rules that reach `root` from the repository around it."""
    above: list[Path] = []
    for folder in (root, *root.parents):
        above.insert(0, folder)
        if os.path.lexists(folder / ".git"):
            rules = _rules_in(folder, ".git/info/exclude")
            rules += [rule for parent in above[:-1] for rule in _rules_in(parent)]
            # Naming an ignored folder is a request to read it all the same.
            return [] if len(above) > 1 and _is_ignored(root, rules, "/") else rules
    return []


def _rules_in(folder: Path, name: str = ".gitignore") -> list[_Rules]:
    try:
        lines = read_text(folder / name).split("\n")
    except WithmeError:
        return []
    patterns: list[Any] = []
    for line in lines:
        # Git passes over a malformed pattern, where pathspec raises.
        with suppress(ValueError):
            if line.replace("**/", "").count("*") <= _MOST_STARS:
                patterns += GitIgnoreSpec.from_lines([line]).patterns
    return [_Rules(folder, GitIgnoreSpec(patterns))]


def _is_ignored(path: Path, rules: list[_Rules], ending: str = "") -> bool:
    """The nearest file with a matching pattern decides, as in git."""
    for folder, patterns in reversed(rules):
        verdict = patterns.check_file(path.relative_to(folder).as_posix() + ending).include
        if verdict is not None:
            return verdict
    return False
