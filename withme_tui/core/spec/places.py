"""Where each tool expects to find its files in a project."""

import os
import re
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path

from withme_tui.core.files.loading import read_text
from withme_tui.core.model.interview import Interview
from withme_tui.core.spec.contents import Contents
from withme_tui.core.spec.deltas import Block, blocks_in, sources_of
from withme_tui.core.spec.names import slug
from withme_tui.core.spec.page import SIGNATURE

_PLAIN_PATHS = {
    "markdown": "{}-spec.md",
    "json": "{}-spec.json",
    "kiro": ".kiro/specs/{}/requirements.md",
}
_LAYOUTS = {
    "spec-kit": "specs/[0-9][0-9][0-9]*-*/spec.md",
    "kiro": ".kiro/specs/*/requirements.md",
    "openspec": "openspec/changes/*/specs/*/spec.md",
}
# Spec Kit can also name a feature by its date and time, which is no number to count on from.
_FEATURE = re.compile(r"(\d{3,5})-(.+)")


def project_of(path: Path, format_name: str) -> Path | None:
    """The project's folder, when the file is where the format's tool looks for it."""
    layout = _LAYOUTS.get(format_name)
    return path.parents[layout.count("/")] if layout and path.match(layout) else None


def home_of(path: Path, format_name: str) -> Path:
    """The folder that the file was exported to."""
    return project_of(path, format_name) or path.parent


def within_home(path: Path, format_name: str) -> Path:
    """What stays the same when a project is moved or cloned."""
    if path.name == "proposal.md" and format_name == "openspec":
        return Path(*path.parts[-4:])
    return path.relative_to(home_of(path, format_name))


def name_of(state: Interview) -> str:
    return slug(Contents(state, "en").title)


def first_path(state: Interview, format_name: str, folder: Path, taken: Collection[Path]) -> Path:
    """The usual path for a first export. `taken` has the real paths of other interviews' specs."""
    name = name_of(state)
    if format_name == "spec-kit":
        paths = _features(name, folder)
    elif format_name == "openspec":
        paths = _changes(name, _capability(state, folder) or name, folder)
    else:
        paths = (folder / _PLAIN_PATHS[format_name].format(each) for each in _counted(name))
    return next(path for path in paths if not (path.resolve() in taken and path.exists()))


def next_path(last: Path, format_name: str) -> Path:
    """The same place, unless that was an OpenSpec change and has been archived since."""
    project = project_of(last, format_name)
    if format_name != "openspec" or project is None or last.parents[2].is_dir():
        return last
    capability = last.parent.name
    return next(path for path in _changes(capability, capability, project) if not path.exists())


def built_blocks(project: Path, capability: str) -> list[Block]:
    """The requirements of an OpenSpec capability that is built already."""
    path = project / "openspec" / "specs" / capability / "spec.md"
    return blocks_in(text_at(path) or "")


def is_signed(text: str, state: Interview) -> bool:
    """Whether a file looks like an export of an interview that began that day."""
    return state.session_id in text or (SIGNATURE in text and state.started_at[:10] in text)


def is_file(path: Path) -> bool:
    # Unlike Path.is_file, this never raises, so the writer gets to explain a bad path.
    return os.path.isfile(path)  # noqa: PTH113


def text_at(path: Path) -> str | None:
    """A file's text, whatever line endings an editor or Git has given it. None if it is absent."""
    return read_text(path).replace("\r\n", "\n") if is_file(path) else None


def _features(name: str, folder: Path) -> Iterator[Path]:
    features = [
        found for path in folder.glob("specs/*") if (found := _FEATURE.fullmatch(path.name))
    ]
    yield from (folder / "specs" / found[0] / "spec.md" for found in features if found[2] == name)
    for number in count(max((int(found[1]) for found in features), default=0) + 1):
        yield folder / "specs" / f"{number:03}-{name}" / "spec.md"


def _changes(name: str, capability: str, folder: Path) -> Iterator[Path]:
    """OpenSpec cannot archive two changes of one name on one day."""
    changes = folder / "openspec" / "changes"
    archived = {path.name[len("2000-01-01-") :] for path in changes.glob("archive/*")}
    free = (each for each in _counted(name) if each not in archived)
    return (changes / each / "specs" / capability / "spec.md" for each in free)


def _capability(state: Interview, folder: Path) -> str:
    """The built spec that the interview started from, if it did."""
    if not any(statement.source for statement in state.statements):
        return ""
    shared = {
        name: sum(bool(sources_of(block, state)) for block in built_blocks(folder, name))
        for name in sorted(path.parent.name for path in folder.glob("openspec/specs/*/spec.md"))
    }
    return max(filter(shared.get, shared), key=shared.__getitem__, default="")


def _counted(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}-{number}" for number in count(2))
