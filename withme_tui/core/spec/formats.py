"""The formats a spec can be written in, and where each tool expects to find its file."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from withme_tui.core.errors import WithmeError
from withme_tui.core.interview.state import Interview
from withme_tui.core.spec import markdown
from withme_tui.core.spec.model import build_spec
from withme_tui.core.spec.names import slug
from withme_tui.core.spec.records import Spec
from withme_tui.core.writing import write_atomically


class AlreadyExists(WithmeError):
    """There is a file at the path, and nobody has agreed to replace it."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} already exists. Choose another path, or use --force.")
        self.path = path


class Format(NamedTuple):
    """One way to write a spec."""

    label: str
    write: Callable[[Spec], str]
    path: str
    """The usual path, with `{name}` and `{number}` to fill in."""


def _json(spec: Spec) -> str:
    return spec.model_dump_json(indent=2) + "\n"


FORMATS: Mapping[str, Format] = {
    "markdown": Format("Markdown", markdown.write, "{name}-spec.md"),
    "json": Format("JSON", _json, "{name}-spec.json"),
}


def render(state: Interview, format_name: str) -> str:
    """The interview's spec in one of `FORMATS`."""
    # Tools look for English headings, and programs for the same words every time.
    language = state.language if format_name == "markdown" else "en"
    return _format(format_name).write(build_spec(state, language))


def usual_path(state: Interview, format_name: str, folder: Path) -> Path:
    """Where the format's tool looks for this spec, in the project at `folder`."""
    name = slug(build_spec(state, "en").title)
    return folder / _format(format_name).path.format(name=name, number=_next_number(folder))


def save(state: Interview, format_name: str, path: Path, *, overwrite: bool) -> None:
    """Write the spec to a file, making its folders. Raises `AlreadyExists` unless told to."""
    save_text(render(state, format_name), path, overwrite=overwrite)


def save_text(text: str, path: Path, *, overwrite: bool) -> None:
    """Write any export to a file, on the same terms as `save`."""
    try:
        if path.is_dir():
            raise WithmeError(f"{path} is a folder. Give the path of a file.")
        if path.exists() and not overwrite:
            raise AlreadyExists(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text)
    except OSError as error:
        raise WithmeError(f"Cannot write {path}: {error.strerror}. Choose another path.") from error


def _format(name: str) -> Format:
    if name not in FORMATS:
        raise WithmeError(f"There is no format {name!r}. Use one of: {', '.join(FORMATS)}.")
    return FORMATS[name]


def _next_number(folder: Path) -> int:
    """Spec Kit numbers a project's features in order."""
    numbered = (re.match(r"(\d{3,4})-", path.name) for path in folder.glob("specs/*"))
    return max((int(found[1]) for found in numbered if found), default=0) + 1
