"""What a file's name says it is."""

from pathlib import PurePath
from typing import Literal

Kind = Literal["readme", "notes", "page", "sql", "table", "data", "code", "other"]

_SUFFIXES: dict[Kind, str] = {
    "notes": ".md .markdown .mdx .txt .text .rst .adoc .org .docx .pdf .eml .vtt .srt",
    "page": ".html .htm .xhtml",
    "sql": ".sql .ddl",
    "table": ".csv .tsv .tab .psv .xlsx .xlsm",
    "data": ".json .jsonl .ndjson .geojson .yaml .yml .toml .xml",
}
_KINDS = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
# These describe a project as it is, and how to work on it.
_ABOUT_A_PROJECT = frozenset(
    "readme contributing agents claude changelog license licence install architecture".split()
)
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


def kind_of(path: PurePath) -> Kind:
    """
    >>> [kind_of(PurePath(name)) for name in ("README.ja.md", "a.go", "ORDERS.CSV", "logo.png")]
    ['readme', 'code', 'table', 'other']
    """
    suffix, name = path.suffix.lower(), path.name.lower()
    kind = _KINDS.get(suffix, "other") if suffix else "notes"
    is_about = name.startswith("readme") or (
        path.stem.isupper() and path.stem.lower() in _ABOUT_A_PROJECT
    )
    if kind == "notes" and is_about:
        return "readme"
    return "code" if suffix in LANGUAGES else kind
