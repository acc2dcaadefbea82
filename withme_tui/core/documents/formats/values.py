"""JSON, YAML, TOML and XML, each as the same nested lists, tables and text."""

import re
from typing import Any

from withme_tui.core.documents.formats.opened import Opened
from withme_tui.core.files.loading import MAX_NESTING, MEGABYTE, parse_json, parse_toml, read_bytes
from withme_tui.core.language.clean import straighten

MAX_JSON_BYTES = 20 * MEGABYTE
MAX_BYTES = 5 * MEGABYTE
MAX_VALUES = 200_000


def value_in(file: Opened) -> Any:
    """The parsed content of a file with one of those suffixes."""
    if file.suffix in (".yaml", ".yml"):
        return _yaml(file)
    if file.suffix == ".xml":
        return _xml(file)
    if file.suffix == ".toml" or file.path.name == "Pipfile":
        return parse_toml(file.text(MAX_BYTES), file.source)
    if file.suffix in (".jsonl", ".ndjson"):
        lines, has_more = file.start()
        if has_more:
            file.cut("is long. The names of its fields come from its first megabyte.")
        # Joined so that each record stays on its own line, for an error to name.
        return parse_json("[" + re.sub(r"(?<=\S)(?=[ \t]*\n\s*\S)", ",", lines) + "]", file.source)
    return parse_json(file.text(MAX_JSON_BYTES), file.source)


def value_at(value: Any, *keys: str) -> Any:
    """What lies under these keys in a value of any shape, or None.

    >>> value_at({"a": {"b": 1}}, "a", "b"), value_at({"a": [1]}, "a", "b")
    (1, None)
    """
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _yaml(file: Opened) -> Any:
    import yaml

    # The base loader leaves every value as text, so "no" is a word and no tag runs any code.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    text = re.sub(
        r"(?m)(?:^|(?<=[ \[]))“[^“”\n]*”(?=[:,\]]| *$)",
        lambda m: straighten(m[0]),
        file.text(MAX_BYTES),
    )
    try:
        _check_expansion(yaml.parse(text, loader), file)
        documents = [document for document in yaml.load_all(text, loader) if document]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = (
            f"{getattr(error, 'problem', '')} (at line {mark.line + 1})" if mark else "unreadable"
        )
        raise file.refusal(f"is not valid YAML: {cause}. Correct that line.") from error
    return documents[0] if len(documents) == 1 else documents


def _check_expansion(events: Any, file: Opened) -> None:
    """Count the values as they would be with every alias written out, before any is built."""
    import yaml

    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    count = 0
    for event in events:
        count += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, count))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = count - start
        elif isinstance(event, yaml.ScalarEvent):
            # An alias of a long text costs by its length.
            sizes[event.anchor] = 1 + len(event.value) // 20
        if len(opened) > MAX_NESTING:
            raise file.refusal(f"is nested more than {MAX_NESTING} levels deep. Flatten it.")
        if count > MAX_VALUES:
            raise file.refusal(
                f"has more than {MAX_VALUES:,} values, counting its aliases. Give less of it."
            )


def _xml(file: Opened) -> Any:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(read_bytes(file.path, MAX_BYTES).lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise file.refusal(f"is not valid XML: {error.msg}. Correct that line.") from error
    return {_local(root.tag): _element(root)}


def _element(element: Any) -> Any:
    children: dict[str, list[Any]] = {}
    for child in element.iterchildren("*"):
        children.setdefault(_local(child.tag), []).append(_element(child))
    value: dict[str, Any] = {_local(name): text for name, text in element.attrib.items()}
    value |= {name: alike if len(alike) > 1 else alike[0] for name, alike in children.items()}
    if not (element.text or "").strip():
        return value or ""
    text = " ".join("".join(element.itertext()).split())
    attributes = {name: value[name] for name in value if name not in children}
    return attributes | {"text": text} if attributes else text


def _local(name: str) -> str:
    return name.rpartition("}")[2]
