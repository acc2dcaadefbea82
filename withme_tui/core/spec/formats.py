"""The formats a spec can be written in, and where each tool expects to find its file."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.saving import write_atomically
from withme_tui.core.model.interview import Interview
from withme_tui.core.spec import kiro, markdown, openspec, spec_kit
from withme_tui.core.spec.model import build_spec
from withme_tui.core.spec.names import slug

FormatName = Literal["markdown", "json", "spec-kit", "kiro", "openspec"]


class AlreadyExists(WithmeError):
    """There is a file at the path, and nobody has agreed to replace it."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists. Choose another path, or use --force.")
        self.path = path


class Format(NamedTuple):
    """One way to write a spec."""

    label: str
    path: str
    """The usual path, with `{name}` and Spec Kit's numbered `{branch}` to fill in."""


FORMATS: Mapping[str, Format] = {
    "markdown": Format("Markdown", "{name}-spec.md"),
    "json": Format("JSON", "{name}-spec.json"),
    "spec-kit": Format("Spec Kit", "specs/{branch}/spec.md"),
    "kiro": Format("Kiro", ".kiro/specs/{name}/requirements.md"),
    "openspec": Format("OpenSpec", "openspec/specs/{name}/spec.md"),
}
_FEATURE_FOLDER = re.compile(r"(\d{3,4})-.+")


def render(state: Interview, format_name: str, path: Path | None = None) -> str:
    """The interview's spec in one of `FORMATS`. Spec Kit names its branch after the `path`."""
    _check(format_name)
    if format_name == "markdown":
        return markdown.write(build_spec(state))
    # Tools look for English headings, and programs for the same words every time.
    spec = build_spec(state, "en")
    if format_name == "spec-kit":
        numbered = _FEATURE_FOLDER.fullmatch(path.parent.name) if path else None
        return spec_kit.write(spec, numbered[0] if numbered else _branch(1, slug(spec.title)))
    if format_name == "kiro":
        return kiro.write(spec)
    if format_name == "openspec":
        return openspec.write(spec)
    return spec.model_dump_json(indent=2) + "\n"


def usual_path(state: Interview, format_name: str, folder: Path) -> Path:
    """Where the format's tool looks for this spec, in the project at `folder`."""
    _check(format_name)
    name = slug(build_spec(state, "en").title)
    features = (_FEATURE_FOLDER.fullmatch(path.name) for path in folder.glob("specs/*"))
    number = max((int(found[1]) for found in features if found), default=0) + 1
    return folder / FORMATS[format_name].path.format(name=name, branch=_branch(number, name))


def save(state: Interview, format_name: str, path: Path, *, overwrite: bool) -> None:
    """Write the spec to a file, making its folders. Raises `AlreadyExists` unless told to."""
    save_text(render(state, format_name, path), path, overwrite=overwrite)


def save_text(text: str, path: Path, *, overwrite: bool) -> None:
    """Write any export to a file, on the same terms as `save`."""
    # Unlike Path.is_file, this never raises, so the writer gets to explain a bad path.
    if os.path.isfile(path) and not overwrite:  # noqa: PTH113
        raise AlreadyExists(path)
    write_atomically(path, text)


def _check(format_name: str) -> None:
    if format_name not in FORMATS:
        raise WithmeError(f"There is no format {format_name!r}. Use one of: {', '.join(FORMATS)}.")


def _branch(number: int, name: str) -> str:
    return f"{number:03}-{name}"
