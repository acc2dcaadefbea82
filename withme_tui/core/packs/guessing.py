"""Guessing an idea's topics from all its words, for the many ideas that hold no cue.

Each line of signs.tsv is a word's stem, or two, with the share of sample ideas holding it that each
pack applied to. `python -m tests.fit_signs` writes it.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

from withme_tui.core.language.words import keywords

TABLE = Path(__file__).with_name("signs.tsv")
_MOST_WORDS = 30
_DOING = re.compile(r"\b(?!\w*thing)([a-z]{3,}ing)s?\b")
# A longer idea gathers more evidence by chance, though not in proportion.
_LENGTH_POWER = 0.3


def signs(idea: str) -> list[str]:
    """
    >>> signs("A stock screener for me"), signs("booking")
    (['stock', 'screener', 'stock screener'], ['booking', 'book'])
    """
    text = idea.replace("-", " ")
    stems = keywords(text)[:_MOST_WORDS]
    # A stem alone cannot tell booking from books, or accounting from accounts.
    doings = _DOING.findall(text.lower())[:_MOST_WORDS]
    return list(dict.fromkeys((*doings, *stems, *map(" ".join, pairwise(stems)))))


def likelihoods(idea: str) -> dict[str, float]:
    """How strongly the idea speaks for each built-in pack."""
    found = signs(idea)
    totals: dict[str, float] = defaultdict(float)
    with TABLE.open("rb") as table:
        for sign in found:
            for share in _shares(table, sign.encode() + b"\t").split():
                pack, _, percent = share.partition(":")
                totals[pack] += int(percent) / 100 / len(found) ** _LENGTH_POWER
    return dict(totals)


def _shares(table: BinaryIO, start: bytes) -> str:
    """The rest of the line that starts so. The sorted file is searched in place, to save memory."""

    def line_after(offset: int) -> bytes:
        table.seek(offset)
        table.readline()
        return table.readline() or b"\xff"

    line = line_after(bisect_left(range(table.seek(0, 2)), start, key=line_after))
    return line[len(start) :].decode() if line.startswith(start) else ""
