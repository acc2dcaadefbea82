"""What the readers of data files share: finding fields, telling them from values, naming them."""

import re
from typing import Any

from withme_tui.core.language.clean import shorten
from withme_tui.core.language.inflect import listed

_MOST_NAMES = 30
_LONGEST_NAME = 80
_VALUE = re.compile(
    r"^[\W\d_]*\d[\W\d_]*$|\S@\S+\.|://|\d{4}[-/.]\d|\d[-/.]\d+[-/.]\d|\d:\d\d|^(?i:true|false)$"
    r"|^[A-Za-z]{1,4}[-_]?\d{3,}$|^[\da-f]{8}-|^\d+ \w+ \d{4}$"
)


def value_at(value: Any, *keys: str) -> Any:
    """What lies under these keys in parsed JSON or TOML of any shape, or None.

    >>> value_at({"a": {"b": 1}}, "a", "b"), value_at({"a": [1]}, "a", "b")
    (1, None)
    """
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def is_value(text: str) -> bool:
    """Whether text is a number, date, address or id, and so not the name of a field.

    >>> [is_value(text) for text in ("1.234,50", "ann@example.com", "Address 2")]
    [True, True, False]
    """
    return bool(_VALUE.search(text[:_LONGEST_NAME]))


def naming(noun: str, names: list[str]) -> str:
    """A phrase that lists names once each, and counts those past the limit.

    >>> naming("column", ["id", "total"]), naming("field", ["id"])
    ('the columns id and total', 'the field id')
    """
    names = list(dict.fromkeys(names))
    shown = [shorten(name, _LONGEST_NAME) for name in names[:_MOST_NAMES]]
    if len(names) > _MOST_NAMES:
        shown.append(f"{len(names) - _MOST_NAMES:,} more")
    return f"the {noun}{'s' if len(names) > 1 else ''} {listed(shown)}"
