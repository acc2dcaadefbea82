"""A brief that was written as YAML, JSON, TOML or XML: its keys are headings."""

import re
from collections.abc import Iterator
from typing import Any

from withme_tui.core.documents.captions import states
from withme_tui.core.documents.headings import key_of, meaning_of, moscow_of, use_of
from withme_tui.core.documents.paperwork import is_metadata
from withme_tui.core.documents.tables import lists_work
from withme_tui.core.documents.tree import CAPTION, Block, Kind, Row

_DEEPEST_SEARCH = 3
_WORDS_IN_A_NEED = 3


def is_brief(value: Any, depth: int = 0) -> bool:
    """Whether it lists what is wanted, where other such files hold data or settings.

    >>> is_brief({"requirements": ["Staff book rooms."]}), is_brief({"features": ["tls", "gzip"]})
    (True, False)
    """
    if _is_table(value):
        return lists_work(_rows(value[:50]))
    if not isinstance(value, dict) or depth > _DEEPEST_SEARCH:
        return False
    for key, inner in value.items():
        meaning = meaning_of(_spelled(key)) or moscow_of(key)
        names_work = meaning and (meaning.lists_work or meaning.is_rank) and key != "required"
        if (names_work and _is_worded(inner)) or is_brief(inner, depth + 1):
            return True
    return False


def outline_blocks(value: Any, rank: int = 2) -> Iterator[Block]:
    if _is_table(value) and all(_is_flat(inner) for row in value for inner in row.values()):
        yield Block("table", rows=tuple(_rows(value)))
    elif isinstance(value, list):
        for item in value:
            if isinstance(item, dict | list):
                yield from outline_blocks(item, rank)
            elif text := _text(item):
                yield Block("item", text.replace("\n", " "), 1)
    elif _is_wrapper(value):
        (inner,) = value.values()
        yield from outline_blocks(inner, rank)
    elif _is_one_row(value):
        yield Block("table", rows=tuple(_rows([value])))
    elif isinstance(value, dict):
        # Plain values go first, or they would stand under the heading of the list before them.
        for key, inner in sorted(value.items(), key=lambda pair: _is_a_part(*pair)):
            name = _spelled(key)
            if _is_a_part(key, inner):
                yield Block("heading", name, min(rank, CAPTION - 1))
                yield from outline_blocks(inner, rank + 1)
            elif text := _text(inner):
                is_about_it = (
                    is_metadata(key_of(name)) or use_of(name) == "paperwork" or key == "name"
                )
                kind: Kind = "aside" if is_about_it else "paragraph"
                yield Block(kind, text if states(text) and kind != "aside" else f"{name}: {text}")
    else:
        yield from (Block("paragraph", line) for line in _text(value).split("\n") if line)


def _is_a_part(key: str, value: Any) -> bool:
    return isinstance(value, dict | list) or bool(meaning_of(_spelled(key)))


def _is_wrapper(value: Any) -> bool:
    """XML needs a root, and a tag round each item. They are no headings."""
    if not isinstance(value, dict) or len(value) != 1:
        return False
    ((key, inner),) = value.items()
    is_root = isinstance(inner, dict) and is_brief(inner)
    return not meaning_of(_spelled(key)) and (is_root or use_of(key) in ("statement", "wording"))


def _is_one_row(value: Any) -> bool:
    if not isinstance(value, dict) or not all(map(_is_flat, value.values())):
        return False
    uses = {use_of(_spelled(key)) for key in value}
    return bool(uses & {"statement", "wording"}) and "priority" in uses


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(row, dict) for row in value)


def _is_flat(value: Any) -> bool:
    items = value if isinstance(value, list) else [value]
    return not any(isinstance(item, dict | list) for item in items)


def _is_worded(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_is_worded, value.values() if isinstance(value, dict) else value))
    text = str(value)
    is_pinned = bool(re.search(r"[<>=]=", text))
    return not is_pinned and (len(text.split()) >= _WORDS_IN_A_NEED or text.endswith("。"))


def _rows(records: list[dict[str, Any]]) -> list[Row]:
    keys = list(dict.fromkeys(key for record in records for key in record))[:50]
    body = (tuple(_text(record.get(key)) for key in keys) for record in records)
    return [tuple(map(_spelled, keys)), *body]


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    return "" if value is None or isinstance(value, dict) else str(value).strip()


def _spelled(key: str) -> str:
    """
    >>> _spelled("out_of_scope"), _spelled("niceToHave")
    ('Out of scope', 'Nice to have')
    """
    if " " in key or key.isupper() or key == "MoSCoW":
        return key
    return re.sub(r"[_-]|(?<=[a-z])(?=[A-Z])", " ", key).capitalize()
