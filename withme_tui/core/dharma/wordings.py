"""The tables in the `wording` folder, whose patterns language/patterns.py describes."""

from pathlib import Path
from typing import Any

import tomli


def load_wording(name: str) -> dict[str, Any]:
    table = Path(__file__).with_name("wording") / f"{name}.toml"
    return tomli.loads(table.read_text("utf-8"))
