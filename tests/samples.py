"""The sample cases under tests/cases."""

import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def rows(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines() if line]


def labelled(name):
    """Lines of comma-separated pack names, a tab and a text."""
    lines = (line.split("\t") for line in (CASES / name).read_text("utf-8").splitlines())
    return [(set(packs.split(",")) - {""}, text) for packs, text in lines]
