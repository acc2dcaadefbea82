"""The word lists in lexicon.toml."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import tomli


class Lexicon(NamedTuple):
    """Each list as a set. `known` is every single word in any of them."""

    actors: frozenset[str]
    objects: frozenset[str]
    verbs: frozenset[str]
    feature_verbs: frozenset[str]
    other_verbs: frozenset[str]
    keeping_verbs: frozenset[str]
    not_objects: frozenset[str]
    products: frozenset[str]
    known: frozenset[str]


@cache
def lexicon() -> Lexicon:
    """Read the lists, once."""
    table = tomli.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    lists = {
        name: frozenset(entry.replace("_", " ") for entry in text.split())
        for name, text in table.items()
    }
    known = frozenset(word for entries in lists.values() for e in entries for word in e.split())
    return Lexicon(known=known, **{name: lists[name] for name in Lexicon._fields[:-1]})
