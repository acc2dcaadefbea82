"""Guessing an idea's topics from all its words, for the many ideas that hold no cue.

Each line of signs.tsv is a word's stem, or two, with the share of sample ideas holding it that each
pack applied to. `python -m tests.fit_signs` writes it.
"""

import os
import re
from bisect import bisect_right
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

from withme_tui.core.language.words import keywords

TABLE = Path(__file__).with_name("signs.tsv")
_MOST_WORDS, _PAGE = 30, 4096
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
    """The rest of the line that starts so. Only one page of the sorted file is read."""
    firsts, offsets = _pages()
    page = max(0, bisect_right(firsts, start) - 1)
    table.seek(offsets[page])
    lines = b"\n" + table.read(offsets[page + 1] - offsets[page])
    return lines.partition(b"\n" + start)[2].partition(b"\n")[0].decode()


@cache
def _pages() -> tuple[list[bytes], list[int]]:
    """The first sign of each page, and where each page starts and the last one ends."""
    firsts, offsets = [], []
    with TABLE.open("rb") as table:
        while line := table.readline():
            firsts.append(line.partition(b"\t")[0] + b"\t")
            offsets.append(table.tell() - len(line))
            table.seek(_PAGE, os.SEEK_CUR)
            table.readline()
        return firsts, [*offsets, table.seek(0, os.SEEK_END)]
