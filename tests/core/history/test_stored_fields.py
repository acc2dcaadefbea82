"""No field that a release stored may be renamed, dropped or narrowed without a migration."""

import json

import pytest

from tests.releases import RELEASES
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.events import Event, replay

# Written by 1.0.0: one state with every field set, and every value of every enumeration used.
EVERY_FIELD = json.loads((RELEASES / "1.0.0.every-field.json").read_bytes())


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return {path: value}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {p: v for key, part in parts for p, v in leaves(part, (*path, key)).items()}


def moved(path):
    """Where a value of 1.0.0 is now: a statement's filing is part of its reading."""
    filing = ("dimension", "facet", "label", "covers", "section", "settles")
    is_filing = path[0] == "statements" and path[2] in filing
    return (*path[:2], "reading", *path[2:]) if is_filing else path


def test_every_stored_value_is_read_back():
    opened = leaves(replay([Event({"op": "start"}, EVERY_FIELD)]).model_dump(mode="json"))
    stored = {moved(path): value for path, value in leaves(EVERY_FIELD["set"]).items()}
    assert {path: opened.get(path, "lost") for path in stored} == stored


def test_a_stored_key_that_nothing_reads_is_refused_and_not_dropped():
    fields = EVERY_FIELD["set"]
    renamed = [{**statement, "answers": []} for statement in fields["statements"]]
    with pytest.raises(WithmeError, match="left as it is"):
        replay([Event({"op": "start"}, {"set": {**fields, "statements": renamed}})])
