"""The kinds of record in nested data, a JSON Schema or an API description. No value is taken."""

from collections.abc import Iterator
from typing import Any

from withme_tui.core.documents.formats.values import value_at
from withme_tui.core.documents.records import is_value, naming, record
from withme_tui.core.model.facts import Fact

_DEEPEST_RECORDS = 4
_METHODS = ("get", "post", "put", "patch", "delete")


def shapes_in(value: Any, name: str, source: str, records_only: bool = False) -> list[Fact]:
    """With `records_only`, what is merely configuration says nothing.

    >>> shapes_in({"pets": [{"name": "Rex"}, {"name": "Tom", "age": 3}]}, "db.json", "")[0].text
    'In db.json, pets has the fields name and age.'
    """
    is_api = is_api_description(value)
    shapes = list(_declared(value)) or ([] if is_api else _observed([value], "", 0, records_only))
    records = [
        record(f"{f'In {name}, {label}' if label else name} has {naming('field', fields)}.", source)
        for label, fields in shapes
        if fields
    ]
    offered = (Fact(text=text, source=source, role="background") for text in _operations(value))
    return [*offered, *records] if is_api else records


def is_api_description(value: Any) -> bool:
    return isinstance(value, dict) and bool(value.keys() & {"openapi", "swagger"})


def _operations(api: Any) -> Iterator[str]:
    if isinstance(purpose := value_at(api, "info", "description"), str) and purpose.strip():
        yield " ".join(purpose.strip().split("\n\n")[0].split())
    for path, operations in _member(api, "paths").items():
        for method in _METHODS:
            if method in _member(operations):
                summary = " ".join(str(value_at(operations, method, "summary") or "").split())
                yield f"The API has `{method.upper()} {path}`{f': {summary}' if summary else '.'}"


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
    items = [item for value in values for item in _records_in(value) or [value]]
    fields: dict[str, list[Any]] = {}
    for item in items:
        for key, inner in _member(item).items():
            fields.setdefault(key, []).append(inner)
    fields = {key: inner for key, inner in fields.items() if key.strip("< ") and not is_value(key)}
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
        return [item for item in value if isinstance(item, dict)]
    members = list(_member(value).values())
    if members and all(isinstance(member, dict) for member in members):
        shared = set.intersection(*map(set, members))
        is_alike = len(members) > 1 and 2 * len(shared) >= max(1, *map(len, members))
        if is_alike or all(map(is_value, value)):
            return members
    return []
