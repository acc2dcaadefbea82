"""The formats that a spec can be written in, and the files that each is made of."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import parse_json
from withme_tui.core.model.interview import Interview
from withme_tui.core.spec import as_json, kiro, markdown, openspec, places, spec_kit
from withme_tui.core.spec.contents import Contents
from withme_tui.core.spec.deltas import Built

FormatName = Literal["markdown", "json", "spec-kit", "kiro", "openspec"]


class Format(NamedTuple):
    label: str


FORMATS: Mapping[str, Format] = {
    "markdown": Format("Markdown"),
    "json": Format("JSON"),
    "spec-kit": Format("Spec Kit"),
    "kiro": Format("Kiro"),
    "openspec": Format("OpenSpec"),
}


def render(state: Interview, format_name: str) -> str:
    """The interview's spec in one of `FORMATS`, as one text."""
    check(format_name)
    if format_name == "markdown":
        return markdown.write(Contents(state, state.language))
    # Tools look for English headings, and programs for the same words every time.
    contents = Contents(state, "en")
    if format_name == "spec-kit":
        return spec_kit.write(contents, f"001-{places.name_of(state)}")
    writers = {"json": as_json.write, "kiro": kiro.write, "openspec": openspec.write}
    return writers[format_name](contents)


def files(state: Interview, format_name: str, path: Path, *, is_again: bool) -> dict[Path, str]:
    """The spec's files, when `path` is the main one. None, for a change that changes nothing.

    `is_again` says that this interview has been exported to that project before.
    """
    project = places.project_of(path, format_name)
    if project and format_name == "spec-kit":
        return {path: spec_kit.write(Contents(state, "en"), path.parent.name)}
    if not project or format_name != "openspec":
        return {path: render(state, format_name)}
    contents = Contents(state, "en")
    built = Built(places.built_blocks(project, path.parent.name), is_again)
    changes = openspec.changes(contents, built)
    if not any(changes):
        return {}
    return {
        path: openspec.spec(contents, changes, is_new=not built.blocks),
        path.parents[2] / "proposal.md": openspec.proposal(contents, changes),
    }


def pointers(format_name: str, path: Path) -> dict[Path, str]:
    """The tool's own files that must point at the spec. Whatever else they hold is kept."""
    project = places.project_of(path, format_name)
    if not project or format_name != "spec-kit":
        return {}
    pointer, settings = project / ".specify" / "feature.json", None
    with suppress(WithmeError):
        settings = parse_json(places.text_at(pointer) or "{}", str(pointer))
    settings = settings if isinstance(settings, dict) else {}
    settings["feature_directory"] = f"specs/{path.parent.name}"
    return {pointer: json.dumps(settings, ensure_ascii=False, indent=2) + "\n"}


def check(format_name: str) -> None:
    if format_name not in FORMATS:
        raise WithmeError(f"There is no format {format_name!r}. Use one of: {', '.join(FORMATS)}.")
