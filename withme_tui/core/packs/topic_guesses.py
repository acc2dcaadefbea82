"""Guessing an idea's topics from all its words, for the many ideas that hold no cue.

Each line of topic_shares.tsv is a term (a word's stem, or two) with the share of sample ideas
holding it that each pack applied to. `python -m evaluation.topics` writes it.
"""

import os
from bisect import bisect_right
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

from withme_tui.core.language.sentence import Sentence, read

TABLE = Path(__file__).with_name("topic_shares.tsv")
_MOST_WORDS, _PAGE = 30, 4096
_SHORTEST_ACTIVITY = 6
# A longer idea gathers more evidence by chance, though not in proportion.
_LENGTH_POWER = 0.3


def terms(idea: Sentence) -> list[str]:
    """The terms of what the idea asks for. What it denies says nothing of its topic.

    >>> terms(read("A stock screener, with no login")), terms(read("booking"))
    (['stock', 'screener', 'stock screener'], ['booking', 'book'])
    """
    tokens = read(idea.text.replace("-", " ")).tokens
    meant = [token for token in tokens if token.is_keyword and not token.negated][:_MOST_WORDS]
    stems = [token.stem for token in meant]
    # A stem alone cannot tell booking from books, or accounting from accounts.
    words = (token.word.removesuffix("s") for token in meant)
    activities = [
        word for word in words if word.endswith("ing") and len(word) >= _SHORTEST_ACTIVITY
    ]
    return list(dict.fromkeys((*activities, *stems, *map(" ".join, pairwise(stems)))))


def likelihoods(idea: Sentence) -> dict[str, float]:
    """How strongly the idea speaks for each built-in pack."""
    found = terms(idea)
    totals: dict[str, float] = defaultdict(float)
    with TABLE.open("rb") as table:
        for term in found:
            for share in _shares(table, term.encode() + b"\t").split():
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
    """The first term of each page, and where each page starts and the last one ends."""
    firsts, offsets = [], []
    with TABLE.open("rb") as table:
        while line := table.readline():
            firsts.append(line.partition(b"\t")[0] + b"\t")
            offsets.append(table.tell() - len(line))
            table.seek(_PAGE, os.SEEK_CUR)
            table.readline()
        return firsts, [*offsets, table.seek(0, os.SEEK_END)]
