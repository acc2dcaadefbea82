"""Which of a spec's statements an answer addresses, misses or contradicts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import sqrt
from typing import Literal

from withme_tui.core.conflicts.claims import with_broader
from withme_tui.core.conflicts.detect import conflict_between
from withme_tui.core.conflicts.vocabulary import spell_out_symbols, vocabulary
from withme_tui.core.dharma.passages import Passage
from withme_tui.core.frozen import Frozen
from withme_tui.core.language.words import words
from withme_tui.core.model.statements import Statement

Verdict = Literal["addressed", "missed", "contradicted"]

# The share of a statement's weighted keywords that one passage must repeat.
_ADDRESSED_SHARE = 0.4
# Nobody repeats most of a long statement, so this many shared keywords also do.
_ADDRESSED_KEYWORDS = 4
_QUESTION_WEIGHT = 0.25
# Only the passages closest to a statement are checked for a contradiction.
_CLOSEST = 8
# A named format, product or platform counts for this many ordinary words.
_NAME_WEIGHT = 2
_SAID_MANY_WAYS = frozenset({"see", "keep", "send", "create", "collect", "list", "generate", "log"})
_WITHOUT_A_CONNECTION = r"\b(?:without|with no) (?:an? |any |the )?(?:internet|network|connection)"
_FILLER = "app application system tool software use make build take work fine okay good maybe day"


class Finding(Frozen):
    """What the answer does with one statement."""

    statement: str
    """Its id."""
    text: str
    """Its words, after its question when it is a fragment."""
    verdict: Verdict
    passage: str = ""
    start: int = 0
    end: int = 0
    reason: str = ""
    """Why the two seem to conflict."""


def compare(
    statements: Sequence[Statement], text: str, passages: Sequence[Passage]
) -> tuple[Finding, ...]:
    """One finding for each statement, in the ledger's order."""
    distinct = list({passage.words: passage for passage in reversed(passages)}.values())[::-1]
    containing: dict[str, list[Passage]] = defaultdict(list)
    for passage in distinct:
        for keyword in _meanings(passage.words):
            containing[keyword].append(passage)
    spread = Counter(keyword for statement in statements for keyword in _own_keywords(statement))
    return tuple(_finding(s, _weights(s, spread), containing, text) for s in statements)


def _finding(
    statement: Statement, weights: dict[str, float], containing: dict[str, list[Passage]], text: str
) -> Finding:
    shared: dict[Passage, list[float]] = defaultdict(list)
    for keyword, weight in weights.items():
        for passage in containing.get(keyword, ()):
            shared[passage].append(weight)
    closest = sorted(shared, key=lambda passage: (-sum(shared[passage]), passage.start))[:_CLOSEST]
    wording = f"{statement.asked} {statement.text}".strip()
    finding = Finding(statement=statement.id, text=wording, verdict="missed")
    rivals = [p for meaning in sorted(_rivals(statement)) for p in containing.get(meaning, ())]
    for passage in [*closest, *rivals[:_CLOSEST]]:
        if reason := conflict_between(statement.gloss or statement.text, passage.words):
            return _quoting(finding.but(verdict="contradicted", reason=reason), passage, text)
    deed = _deed(statement)
    for passage in closest:
        found = shared[passage]
        # One word in common is chance, unless the statement has hardly any more.
        enough = len(found) > 1 or found[0] >= _NAME_WEIGHT or len(_own_keywords(statement)) == 1
        does_it = not deed or not deed.isdisjoint(with_broader(_meanings(passage.words)))
        if len(found) >= _ADDRESSED_KEYWORDS or (
            enough and does_it and sum(found) >= _ADDRESSED_SHARE * sum(weights.values())
        ):
            return _quoting(finding.but(verdict="addressed"), passage, text)
    return finding


def _deed(statement: Statement) -> frozenset[str]:
    """Names for its first telling action: saving a booking does not address cancelling it."""
    actions = vocabulary().actions - _SAID_MANY_WAYS
    named = (name for name in _in_order(statement.gloss or statement.text) if name in actions)
    return with_broader(islice(named, 1))


def _quoting(finding: Finding, passage: Passage, text: str) -> Finding:
    start, end = passage.start, passage.end
    return finding.but(passage=text[start:end], start=start, end=end)


def _rivals(statement: Statement) -> set[str]:
    """Opposites and alternatives, which can contradict a statement without sharing a word."""
    own, known = _own_keywords(statement), vocabulary()
    opposites = (side.meanings for meaning in own for side in known.sides.get(meaning, ()))
    alternatives = (choice.options for choice in known.choices if choice.options & own)
    return set().union(*opposites, *alternatives) - own


def _own_keywords(statement: Statement) -> frozenset[str]:
    found = _meanings(statement.gloss or statement.text)
    return found - _meanings(_FILLER) or found


@lru_cache(maxsize=1024)
def _meanings(text: str) -> frozenset[str]:
    """
    >>> _meanings("Erase the logs") == _meanings("Logs are deleted")
    True
    """
    return frozenset(_in_order(text))


def _in_order(text: str) -> Iterator[str]:
    plain = re.sub(_WITHOUT_A_CONNECTION, "offline", spell_out_symbols(text.lower()))
    tokens = vocabulary().tokens(words(plain.replace("-", " ")))
    return (token.name for token in tokens if not token.mark)


def _weights(statement: Statement, spread: Counter[str]) -> dict[str, float]:
    """A word that runs through the whole spec says little about any one statement."""
    asked = dict.fromkeys(sorted(_meanings(statement.asked) - _meanings(_FILLER)), _QUESTION_WEIGHT)
    return asked | {
        word: (_NAME_WEIGHT if word in vocabulary().options else 1) / sqrt(spread[word])
        for word in sorted(_own_keywords(statement))
    }
