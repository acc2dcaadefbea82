"""Which of a spec's statements an answer addresses, misses or contradicts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal

from withme_tui.core.conflicts.detect import conflict_between
from withme_tui.core.dharma.passages import Passage
from withme_tui.core.frozen import Frozen
from withme_tui.core.interview.records import Statement
from withme_tui.core.language.words import keywords

Verdict = Literal["addressed", "missed", "contradicted"]

# The share of a statement's weighted keywords that one passage must repeat.
_ADDRESSED_SHARE = 0.4
# Nobody repeats most of a long statement, so this many shared keywords also do.
_ADDRESSED_KEYWORDS = 4
_QUESTION_WEIGHT = 0.25
# Only the passages closest to a statement are checked for a contradiction.
_CLOSEST = 8
_FILLER = frozenset(
    keywords("app application system tool software use make build keep take fine okay good maybe")
)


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
        for keyword in set(keywords(passage.words)):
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
    for passage in closest:
        if reason := conflict_between(statement.gloss or statement.text, passage.words):
            return _quoting(finding.but(verdict="contradicted", reason=reason), passage, text)
    for passage in closest:
        found = shared[passage]
        # One word in common is chance, unless the statement has hardly any more.
        enough = len(found) > 1 or len(_own_keywords(statement)) == 1
        if len(found) >= _ADDRESSED_KEYWORDS or (
            enough and sum(found) >= _ADDRESSED_SHARE * sum(weights.values())
        ):
            return _quoting(finding.but(verdict="addressed"), passage, text)
    return finding


def _quoting(finding: Finding, passage: Passage, text: str) -> Finding:
    start, end = passage.start, passage.end
    return finding.but(passage=text[start:end], start=start, end=end)


def _own_keywords(statement: Statement) -> set[str]:
    found = set(keywords(statement.gloss or statement.text))
    return found - _FILLER or found


def _weights(statement: Statement, spread: Counter[str]) -> dict[str, float]:
    """A word that runs through the whole spec says little about any one statement."""
    asked = dict.fromkeys(sorted(set(keywords(statement.asked)) - _FILLER), _QUESTION_WEIGHT)
    return asked | {word: spread[word] ** -0.5 for word in sorted(_own_keywords(statement))}
