"""Exporting a spec: to the same place each time, and never over a hand edit without consent."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import unified_diff
from pathlib import Path

from withme_tui.core.app.session import Session
from withme_tui.core.app.taking_in import is_in_effect, take_edit
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.saving import write_atomically
from withme_tui.core.history import exports
from withme_tui.core.model.interview import Interview
from withme_tui.core.spec import formats, places
from withme_tui.core.spec.formats import FORMATS, FormatName
from withme_tui.core.spec.hand_edits import HandEdit, edits_between

__all__ = [
    "FORMATS",
    "AlreadyExists",
    "EditedByHand",
    "Export",
    "FormatName",
    "prepared",
    "save_text",
    "take_in",
    "text_of",
    "usual_path",
    "write",
]


class AlreadyExists(WithmeError):
    """There is a file at the path, and nobody has agreed to replace it."""

    problem = "already exists. Choose another path, or use --force."

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} {self.problem}")
        self.path = path


class EditedByHand(AlreadyExists):
    problem = (
        "was edited since withme wrote it, and is left as it is. "
        "Keep the edits with `withme export --take-edits`, or drop them with --force."
    )


@dataclass(frozen=True)
class Export:
    """What exporting would write, and what stands in its way."""

    session_id: str
    format: str
    path: Path
    files: Mapping[Path, str]
    """Empty when an OpenSpec change would change nothing."""
    found: Mapping[Path, str | None]
    """What each of them held when it was looked at."""
    difference: str = ""
    """What was changed by hand since the last export, as a unified diff."""
    edits: tuple[HandEdit, ...] = ()
    left_over: tuple[str, ...] = ()
    """The lines that were changed by hand and are no line of the spec, so cannot be taken in."""
    foreign: Path | None = None
    """A file in the way that withme did not write for this interview."""

    @property
    def is_foreign(self) -> bool:
        return self.foreign is not None

    @property
    def needs_consent(self) -> bool:
        return self.is_foreign or bool(self.difference)


def text_of(state: Interview, format_name: str) -> str:
    return formats.render(state, format_name)


def usual_path(
    workspace: Workspace, state: Interview, format_name: str, folder: Path, *, nested: bool = True
) -> Path:
    """Where it went last time in that project, or else where the format's tool looks for it.

    With `nested`, an earlier export in a folder further down counts too.
    """
    formats.check(format_name)
    real, store = _real(folder), workspace.store
    earlier = [p.path for p in exports.places(store, state.session_id) if p.format == format_name]
    for path in earlier:
        home = places.home_of(path, format_name)
        if home == real or (nested and real in home.parents):
            return folder / places.next_path(path, format_name).relative_to(real)
    taken = exports.taken_by_others(store, state.session_id)
    for moved in (folder / places.within_home(path, format_name) for path in earlier):
        if _real(moved) not in taken and places.is_signed(_text_at(moved) or "", state):
            return moved
    return places.first_path(state, format_name, folder, taken)


def prepared(workspace: Workspace, state: Interview, format_name: str, path: Path) -> Export:
    """Work out an export, and write nothing."""
    written = exports.written(workspace.store, state.session_id, format_name)
    project = places.project_of(path, format_name)
    is_again = project is not None and any(old.parent.name == path.parent.name for old in written)
    files = formats.files(state, format_name, path, is_again=is_again)
    export = Export(state.session_id, format_name, path, files, {p: _text_at(p) for p in files})
    taken = exports.taken_by_others(workspace.store, state.session_id)
    elsewhere = {places.within_home(p, format_name): text for p, text in reversed(written.items())}
    for file, found in export.found.items():
        before = written.get(_real(file))
        if before is None and found and _real(file) not in taken and places.is_signed(found, state):
            before = elsewhere.get(places.within_home(file, format_name))
        if found is None or any(_is_same(found, text) for text in (files[file], *written.values())):
            continue
        if before is None:
            export = replace(export, foreign=export.foreign or file)
            continue
        edits, left_over = edits_between(before, found, format_name)
        export = replace(
            export,
            difference=export.difference + "".join(_difference(before, found, file)),
            edits=(*export.edits, *(edit for edit in edits if not is_in_effect(edit, state))),
            left_over=(*export.left_over, *left_over),
        )
    return export


def take_in(session: Session, export: Export) -> Export:
    """Make the hand edits the person's own, and return the export that now has them."""
    for edit in export.edits:
        take_edit(session, edit)
    fresh = prepared(session.workspace, session.state, export.format, export.path)
    refused = [e.after.text for e in fresh.edits if e.after and not e.before]
    left_over = (*export.left_over, *refused)
    difference = export.difference if left_over else ""
    found = {file: export.found.get(file) for file in fresh.files}
    return replace(fresh, found=found, edits=(), left_over=left_over, difference=difference)


def write(workspace: Workspace, export: Export, force: bool = False) -> list[Path]:
    """Write the files and remember them. Without `force`, nothing that a person wrote is lost."""
    if export.foreign and not force:
        raise AlreadyExists(export.foreign)
    # Somebody may have saved the file while the question about it was on screen.
    is_stale = any(_text_at(file) != found for file, found in export.found.items())
    if (export.difference or is_stale) and not force:
        raise EditedByHand(export.path)
    files = {**export.files, **formats.pointers(export.format, export.path)}
    for file, text in files.items():
        write_atomically(file, text)
    # A pipe or a device is no place to come back to.
    if kept := {_real(file): text for file, text in export.files.items() if file.is_file()}:
        exports.remember(
            workspace.store, export.session_id, export.format, _real(export.path), kept
        )
    return list(files)


def save_text(text: str, path: Path, *, overwrite: bool) -> None:
    """Write any other file. Raises `AlreadyExists` unless told to overwrite."""
    if places.is_file(path) and not overwrite:
        raise AlreadyExists(path)
    write_atomically(path, text)


def _text_at(path: Path) -> str | None:
    try:
        return places.text_at(path)
    except WithmeError:
        # It is no text, so it is nothing that withme wrote.
        return ""


def _real(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path))
    except ValueError as error:
        raise WithmeError(f"{str(path)!r} is no path: {error}. Choose another.") from error


def _is_same(found: str, written: str) -> bool:
    """An editor that trims the ends of lines has edited nothing."""
    return [*map(str.rstrip, found.strip().split("\n"))] == [
        *map(str.rstrip, written.strip().split("\n"))
    ]


def _difference(before: str, found: str, file: Path) -> Iterator[str]:
    old, new = (text.rstrip().split("\n") for text in (before, found))
    lines = unified_diff(old, new, f"{file} as exported", f"{file} now", n=1, lineterm="")
    return (f"{line}\n" for line in lines)
