"""The sample cases under tests/cases."""

import json
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def rows(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines() if line]
