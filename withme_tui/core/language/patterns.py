"""Compiling large patterns when they are first needed, to keep them off the launch path."""

import re
from functools import cache


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """The pattern, matching in any letter case."""
    return re.compile(pattern, re.IGNORECASE)
