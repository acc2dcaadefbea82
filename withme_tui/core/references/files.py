"""The facts in one file, from the reader that suits it."""

import re
from pathlib import Path
from typing import Literal

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.loading import MEGABYTE, decode, parse_json, read_bytes
from withme_tui.core.model.facts import Fact
from withme_tui.core.references.blocks import html_blocks, rendered_blocks, typed_blocks
from withme_tui.core.references.manifests import (
    describe_manifest,
    is_manifest,
    is_requirements_list,
)
from withme_tui.core.references.office import excel_sheets, word_blocks
from withme_tui.core.references.prose import all_sentences, describing_sentences
from withme_tui.core.references.schemas import SAMPLE_RECORDS, describe_json, describe_sql
from withme_tui.core.references.secrets import without_key_blocks
from withme_tui.core.references.tables import describe_rows, describe_table, is_table

Kind = Literal["readme", "manifest", "notes", "page", "sql", "table", "json", "code", "other"]

_MOST_BYTES = 20 * MEGABYTE
_MOST_PROSE_BYTES = MEGABYTE // 2
_MOST_PAGE_BYTES = 5 * MEGABYTE
# A header is at the top, so data files of any size are read only this far.
_SAMPLE_BYTES = MEGABYTE
_LINE_BY_LINE = (".jsonl", ".ndjson")
_SUFFIXES: dict[Kind, str] = {
    "notes": ".md .markdown .mdx .txt .text .rst .adoc .org .docx",
    "page": ".html .htm",
    "sql": ".sql .ddl",
    "table": ".csv .tsv .tab .psv .xlsx",
    "json": ".json .jsonl .ndjson .geojson",
}
_KINDS = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
LANGUAGES = {
    f".{suffix}": language
    for language, suffixes in {
        "Python": "py",
        "JavaScript": "js jsx mjs vue",
        "TypeScript": "ts tsx",
        "Go": "go",
        "Rust": "rs",
        "Ruby": "rb",
        "Java": "java",
        "Kotlin": "kt",
        "Swift": "swift",
        "C": "c",
        "C++": "cpp cc",
        "C#": "cs",
        "PHP": "php",
        "Dart": "dart",
        "Elixir": "ex",
        "Scala": "scala",
        "R": "r",
        "Lua": "lua",
        "shell script": "sh",
    }.items()
    for suffix in suffixes.split()
}


def kind_of(path: Path) -> Kind:
    """What a file's name says it is.

    >>> [kind_of(Path(name)) for name in ("README.rst", "go.mod", "ORDERS.CSV", "logo.png")]
    ['readme', 'manifest', 'table', 'other']
    """
    suffix = path.suffix.lower()
    kind = _KINDS.get(suffix, "other") if suffix else "notes"
    if is_manifest(path.name):
        return "manifest"
    if path.name.lower().startswith("readme") and kind == "notes" and suffix != ".docx":
        return "readme"
    return "code" if suffix in LANGUAGES else kind


def facts_in_file(path: Path, source: str, records_only: bool = False) -> list[Fact]:
    """Read one file. With `records_only`, JSON that is merely configuration says nothing."""
    kind = kind_of(path)
    if not read_bytes(path, 1, truncate=True):
        raise WithmeError(f"{source} is empty. Check that it is the right file.")
    if kind == "code":
        text = f"{path.name} is written in {LANGUAGES[path.suffix.lower()]}."
        return [Fact(text=text, source=source, facet="technology")]
    if kind in ("sql", "table", "json"):
        shapes = _shapes(path, kind, source, records_only)
        return [Fact(text=text, source=source, facet="records") for text in shapes]
    if path.suffix.lower() == ".docx":
        blocks = word_blocks(read_bytes(path, _MOST_BYTES), source)
        return [Fact(text=text, source=source) for text in all_sentences(blocks)]
    return _facts_in_text(path, kind, source)


def _facts_in_text(path: Path, kind: Kind, source: str) -> list[Fact]:
    start = _sample(path, source)
    if kind == "manifest" and (path.suffix != ".txt" or is_requirements_list(start)):
        return describe_manifest(start, path.name, source)
    if kind == "page":
        found = describing_sentences(
            html_blocks(decode(read_bytes(path, _MOST_PAGE_BYTES), source))
        )
    elif kind == "readme":
        found = describing_sentences(rendered_blocks(start[:_MOST_PROSE_BYTES]))
    elif path.suffix.lower() != ".md" and is_table(start):
        return [Fact(text=describe_table(start, path.name), source=source, facet="records")]
    elif kind == "other" and not _reads_as_prose(start):
        raise WithmeError(f"{source} is not a kind of file withme reads. Describe it in words.")
    else:
        text = decode(read_bytes(path, _MOST_PROSE_BYTES), source)
        found = all_sentences(typed_blocks(without_key_blocks(text)))
    return [Fact(text=text, source=source) for text in found]


def _shapes(path: Path, kind: Kind, source: str, records_only: bool) -> list[str]:
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return _workbook_shapes(path, source)
    if kind == "table":
        return [describe_table(_sample(path, source), path.name)]
    if kind == "sql":
        return describe_sql(_sample(path, source, _MOST_BYTES))
    if suffix in _LINE_BY_LINE:
        lines = _sample(path, source).split("\n")[:SAMPLE_RECORDS]
        # Joined so that each record stays on its own line, for an error to name.
        text = "[" + re.sub(r"(?<=\S)(?=[ \t]*\n\s*\S)", ",", "\n".join(lines)) + "]"
    else:
        text = decode(read_bytes(path, _MOST_BYTES), source)
    return describe_json(parse_json(text, source), path.name, records_only)


def _workbook_shapes(path: Path, source: str) -> list[str]:
    sheets = excel_sheets(read_bytes(path, _MOST_BYTES), source)
    shapes, failures = [], []
    for title, rows in sheets.items():
        name = f"The {title} sheet of {path.name}" if len(sheets) > 1 else path.name
        try:
            shapes.append(describe_rows(rows, name))
        except WithmeError as error:
            failures.append(error)
    if failures and not shapes:
        raise failures[0]
    return shapes


def _sample(path: Path, source: str, limit: int = _SAMPLE_BYTES) -> str:
    """The whole lines at the start of a file."""
    data = read_bytes(path, limit, truncate=True)
    text = decode(data, source)
    return text if len(data) < limit else text.rpartition("\n")[0] or text


def _reads_as_prose(text: str) -> bool:
    """Code, logs and settings are thick with digits and symbols."""
    return 20 * len(re.findall(r"[\d=<>{}\[\]\\/_;:$]", text)) < len(text)
