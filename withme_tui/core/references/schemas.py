"""The shape of the records in JSON and SQL files. Only names are taken, never values."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from withme_tui.core.references.fields import is_value, naming, value_at

SAMPLE_RECORDS = 200
_DEEPEST_RECORDS = 4

_SQL_NAME = r"""(?:"[^"\n]+"|`[^`\n]+`|\[[^\]\n]+\]|“[^”\n]+”|[\w$]+)"""
_SQL_NOISE = re.compile(
    r"(?ms)--[^\n]*|^#[^\n]*|/\*.*?(?:\*/|\Z)|^COPY [^\n]* FROM stdin;.*?(?:^\\\.$|\Z)"
    r"|'\\'(?=[\s,);])|'(?:[^'\\]|\\.)*+'|‘[^‘’\n]*’"
)
_SQL_TABLE = re.compile(
    r"(?i)\b(?:CREATE\s+(?:OR\s+REPLACE\s+|UNLOGGED\s+|TEMP\w*\s+)?|(?P<alter>ALTER)\s+)TABLE\s+"
    rf"(?:IF\s+(?:NOT\s+)?EXISTS\s+)?(?:ONLY\s+)?(?:{_SQL_NAME}\.)*(?P<name>{_SQL_NAME})\s*"
)
_SQL_CONSTRAINT = re.compile(
    r"(?i)(?:CONSTRAINT|(?:PRIMARY|FOREIGN)\s+KEY|UNIQUE|CHECK|FULLTEXT|SPATIAL|EXCLUDE|LIKE)\b"
    rf"|(?:KEY|INDEX)\b\s*(?:{_SQL_NAME}\s*)?\(\s*[^\d\s]"
)
_SQL_CHANGE = re.compile(
    r"(?i)(ADD|DROP)\s+(?:COLUMN\s+)?(?:IF\s+(?:NOT\s+)?EXISTS\s+)?(.*)", re.DOTALL
)


def describe_sql(text: str) -> list[str]:
    """One sentence for each table that a schema, a migration or a dump creates or extends.

    >>> describe_sql("CREATE TABLE pets (id INT, fee DECIMAL(5, 2), PRIMARY KEY (id));")
    ['The pets table has the columns id and fee.']
    """
    tables: dict[str, list[str]] = {}
    created: set[str] = set()
    code = unicodedata.normalize("NFC", _SQL_NOISE.sub(" ", text))
    for statement in re.split(r"(?i);|(?=\bCREATE\s)", code):
        if not (match := _SQL_TABLE.search(statement)):
            continue
        table, body = _unquoted(match["name"]), statement[match.end() :]
        if match["alter"]:
            _alter(tables.setdefault(table, []), body)
        elif body.startswith("("):
            tables[table] = [column for part in _parts(body[1:]) if (column := _column(part))]
            created.add(table)
    return [
        f"The {table} table {'has' if table in created else 'gains'} {naming('column', columns)}."
        for table, columns in tables.items()
        if columns
    ]


def describe_json(value: Any, name: str, records_only: bool = False) -> list[str]:
    """One sentence for each kind of record in a JSON value, JSON Schema or OpenAPI document.

    >>> describe_json({"pets": [{"name": "Rex"}, {"name": "Tom", "age": 3}]}, "db.json")
    ['In db.json, pets has the fields name and age.']
    """
    shapes = list(_declared(value)) or list(_observed([value], "", 0, records_only))
    return [
        f"{f'In {name}, {label}' if label else name} has {naming('field', fields)}."
        for label, fields in shapes
        if fields
    ]


def _unquoted(name: str) -> str:
    return name.strip('"`[]“”')


def _parts(body: str) -> Iterator[str]:
    """The comma-separated parts of a list, up to the bracket that closes it."""
    depth = start = 0
    for mark in re.finditer(r"[(),]|\Z", body):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        if depth < 0 or not mark[0] or (mark[0] == "," and depth == 0):
            yield body[start : mark.start()].strip()
            start = mark.end()
        if depth < 0:
            return


def _column(definition: str) -> str:
    match = re.match(_SQL_NAME, definition)
    return _unquoted(match[0]) if match and not _SQL_CONSTRAINT.match(definition) else ""


def _alter(columns: list[str], body: str) -> None:
    for part in _parts(body):
        if (change := _SQL_CHANGE.match(part)) and (column := _column(change[2])):
            if change[1].upper() == "ADD":
                columns.append(column)
            elif column in columns:
                columns.remove(column)


def _member(value: Any, *keys: str) -> dict[str, Any]:
    value = value_at(value, *keys)
    return value if isinstance(value, dict) else {}


def _declared(value: Any) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(value, dict):
        return
    if value.keys() & {"$schema", "openapi", "swagger"} or value.get("type") == "object":
        schemas = {"": value, **_member(value, "components", "schemas")}
        schemas |= _member(value, "definitions") | _member(value, "$defs")
        for label, schema in schemas.items():
            if properties := _member(schema, "properties"):
                yield label, list(properties)


def _observed(
    values: list[Any], label: str, depth: int, records_only: bool
) -> Iterator[tuple[str, list[str]]]:
    """The fields of the objects among `values`, then of the collections inside them."""
    items = [item for value in values for item in _records_in(value) or [value]][:SAMPLE_RECORDS]
    fields: dict[str, list[Any]] = {}
    for item in items:
        for key, inner in _member(item).items():
            if key.strip() and not is_value(key):
                fields.setdefault(key, []).append(inner)
    nested = {
        key: inner
        for key, inner in fields.items()
        if any(isinstance(one, dict) or _records_in(one) for one in inner)
    }
    is_collection = any(map(_records_in, values))
    if is_collection or (not records_only and len(nested) < len(fields)):
        yield label, list(fields)
    if depth < _DEEPEST_RECORDS:
        for key, inner in nested.items():
            yield from _observed(inner, key, depth + 1, records_only and not is_collection)


def _records_in(value: Any) -> list[Any]:
    """The records of a list, or of an object whose keys are ids, and so data themselves."""
    if isinstance(value, list):
        return [item for item in value[:SAMPLE_RECORDS] if isinstance(item, dict)]
    members = list(_member(value).values())[:SAMPLE_RECORDS]
    if members and all(isinstance(member, dict) for member in members):
        shared = set.intersection(*map(set, members))
        is_alike = len(members) > 1 and 2 * len(shared) >= max(1, *map(len, members))
        if is_alike or all(map(is_value, value)):
            return members
    return []
