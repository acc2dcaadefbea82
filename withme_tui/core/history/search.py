"""Finding past interviews by the words in them."""

import re
import unicodedata
from sqlite3 import Connection
from typing import NamedTuple

from withme_tui.core.history.database import Database
from withme_tui.core.history.faults import past_damage
from withme_tui.core.history.listings import Listing, listing_of
from withme_tui.core.history.tables import searchable
from withme_tui.core.language.clean import clean, shorten
from withme_tui.core.language.scripts import is_unspaced
from withme_tui.core.language.stems import stem

LONGEST_QUERY = 200
_EXCERPT = 120
_BEFORE_MATCH = 30
_SHORT_STEM = 3
_MATCHING = "FROM search JOIN turns ON key = search.rowid WHERE search MATCH ?"


class Hit(NamedTuple):
    """An interview, with the turn that matches best."""

    interview: Listing
    turn: int
    excerpt: str


@past_damage
def search(store: Database, query: str, limit: int = 50) -> list[Hit]:
    """The interviews that have every word or its beginning, in any turn, the latest first.

    Those that have them in answers come before those that have them only in questions.
    """
    words = [word for word in clean(query)[:LONGEST_QUERY].split() if any(map(str.isalnum, word))]
    phrases = [_phrase(word) for word in dict.fromkeys(words)]
    if not phrases:
        return []
    with store.reading() as db:
        found = _having(db, [f"answer: {phrase}" for phrase in phrases], limit)
        if len(found) < limit:
            found |= _having(db, phrases, limit)
        return [
            Hit(listing_of(db, session_id), *_best_turn(db, key, words))
            for key, session_id in list(found.items())[:limit]
        ]


def matches(text: str, query: str) -> list[tuple[int, int]]:
    """Where a query's words stand in a text, each from its start to its end.

    >>> matches("Café bookings, rebooked 予約表", "booked cafe 予約")
    [(0, 4), (5, 13), (24, 26)]
    """
    letters = [(at, letter) for at, whole in enumerate(text) for letter in _folded(whole)]
    folded, found = "".join(letter for _, letter in letters), []
    for part in _stems(query.split()):
        word = re.escape(part) if is_unspaced(part) else rf"(?<![a-z0-9]){re.escape(part)}[a-z0-9]*"
        for match in re.finditer(word, folded):
            found.append((letters[match.start()][0], letters[match.end() - 1][0] + 1))
    return sorted(found)


def _phrase(word: str) -> str:
    """A word as an FTS5 string, in which nothing is an operator.

    >>> print(_phrase('NOT"a'))
    "NOT""a"*
    """
    return '"' + searchable(word).replace('"', '""') + '"*'


def _having(db: Connection, phrases: list[str], limit: int) -> dict[int, str]:
    every = " INTERSECT ".join([f"SELECT interview {_MATCHING}"] * len(phrases))
    return dict(
        db.execute(
            f"SELECT key, id FROM interviews WHERE key IN ({every}) "
            "ORDER BY started_at DESC LIMIT ?",
            (*phrases, limit),
        )
    )


def _best_turn(db: Connection, interview: int, words: list[str]) -> tuple[int, str]:
    stems = _stems(words)
    rows = db.execute(
        "SELECT number, answer, added, question FROM turns WHERE interview = ? ORDER BY number",
        (interview,),
    ).fetchall()
    texts = [(row[0], row[column]) for column in (1, 2, 3) for row in rows if row[column]]
    number, text = max(texts, key=lambda item: len(_places(item[1], stems)))
    start = max(0, min(_places(text, stems), default=0) - _BEFORE_MATCH)
    if start:
        start = max(start, text.find(" ", start - 1, start + _BEFORE_MATCH) + 1)
    return number, "…" * bool(start) + shorten(text[start:], _EXCERPT)


def _stems(words: list[str]) -> set[str]:
    stems = (stem(part) for word in words for part in re.findall(r"\w+", _folded(word)))
    # A stem may end in an "i" that the word spells as "y".
    return {part.removesuffix("i") if len(part) > _SHORT_STEM else part for part in stems}


def _places(text: str, stems: set[str]) -> list[int]:
    folded = _folded(text)
    return [at for part in stems if (at := folded.find(part)) >= 0]


def _folded(text: str) -> str:
    """Lower case without accents, as the index compares words."""
    letters = unicodedata.normalize("NFKD", text.lower())
    return letters if letters.isascii() else re.sub("[\u0300-\u036f\u3099\u309a]", "", letters)
