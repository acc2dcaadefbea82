"""Taking a statement out of the ledger without losing what else its sentence said."""

import re

from withme_tui.core.conflicts.detect import conflict_between
from withme_tui.core.language.words import count_words
from withme_tui.core.model.statements import Statement

_BETWEEN_CLAUSES = re.compile(r"; |,? (?:and|but) (?=\w+ (?!(?:and|or)\b)\w+ \w)")
_SHORTEST_CLAUSE = 3


def untouched_clauses(statement: Statement, winner: str) -> list[str]:
    """The clauses of an overruled statement that `winner` has no quarrel with.

    >>> said = "Uploads are capped at 5 MB and members pay online."
    >>> old = Statement(id="S1", text=said, dimension="data", facet="volume", turn=1)
    >>> untouched_clauses(old, "Uploads are capped at 2 GB.")
    ['members pay online.']
    """
    clauses = _BETWEEN_CLAUSES.split(statement.quotation)
    if not winner or any(count_words(clause) < _SHORTEST_CLAUSE for clause in clauses):
        return []
    untouched = [clause for clause in clauses if not conflict_between(clause, winner)]
    # When no one clause is at fault, the conflict is with the sentence as a whole.
    return untouched if len(untouched) < len(clauses) else []
