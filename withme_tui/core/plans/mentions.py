"""What a requirement or a passage mentions: its terms, named things and amounts."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from math import isclose

from withme_tui.core.conflicts.terms import Term, terms_of
from withme_tui.core.language.sentence import Quantity, Sentence, Token, read
from withme_tui.core.language.tokens import tokenise

# A month is not quite four weeks, and a kilobyte may be 1,024 bytes.
_ROUNDING = {"time": 0.02, "size": 0.08}
# Sets whose members are everyday words, which turn up in plans for other reasons.
_EVERYDAY = frozenset("audience obligation connection effort interface device part_of_week".split())


@dataclass(frozen=True, eq=False)
class Mentions:
    """One sentence, with synonyms folded together."""

    sentence: Sentence

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """Without the words of its amounts, though what is counted stays."""
        spans = [(q.start, q.number_end if q.kind == "count" else q.end) for q in self.amounts]
        tokens = [t for t in self.sentence.tokens if not any(a <= t.start < b for a, b in spans)]
        whole = list(terms_of(tokens))
        named = {term.start for term in whole if term.sets}
        parts = (_parts(token) for token in tokens if token.start not in named)
        return (*whole, *(term for part in parts for term in terms_of(part)))

    @cached_property
    def topics(self) -> frozenset[str]:
        """Its terms, with a compound such as "on-call" taken apart."""
        return frozenset(t.name for t in self.terms if t.sets or t.name.lstrip("=").isalnum())

    @cached_property
    def affirmed(self) -> frozenset[str]:
        return frozenset(term.name for term in self.terms if not term.negated)

    @cached_property
    def denied(self) -> frozenset[str]:
        return frozenset(term.name for term in self.terms if term.negated) & self.topics

    @cached_property
    def names(self) -> tuple[Term, ...]:
        """Known formats and technologies, and whatever else is written as a name."""
        words = [token for token in self.sentence.tokens if token.is_word]
        is_title = sum(token.text[:1].isupper() for token in words) * 2 > len(words)
        written = {
            token.start
            for before, token in pairwise(words)
            if token.text[:1].isupper()
            and not is_title
            and not set(self.sentence.text[before.end : token.start]) & set(".:!?")
        }
        return tuple(
            term
            for term in self.terms
            if term.name in self.topics
            and (term.sets - _EVERYDAY or (term.start in written and not term.sets))
        )

    @cached_property
    def amounts(self) -> tuple[Quantity, ...]:
        return tuple(amount for amount in self.sentence.quantities if not amount.vague)

    @cached_property
    def figures(self) -> frozenset[str]:
        """Numbers as typed, whatever their unit. Small and round ones match by chance."""
        runs = ("".join(run) for _, run in groupby(self.sentence.text, str.isdigit))
        return frozenset(r for r in runs if r.isdigit() and len(r.strip("0")) > 1)

    @cached_property
    def periods(self) -> tuple[Quantity, ...]:
        """How often, where a word such as "hourly" says it."""
        found = (term for term in self.terms if term.period)
        return tuple(Quantity(t.start, t.end, t.end, t.period, "time", "") for t in found)

    def typed(self, part: Term | Quantity) -> str:
        return self.sentence.text[part.start : part.end]


def measure_alike(ours: Quantity, theirs: Quantity) -> bool:
    """Code often gives a bare number, which may measure anything."""
    if is_bare(theirs):
        return True
    if ours.kind != theirs.kind:
        return False
    return ours.kind not in ("count", "rate") or is_bare(ours) or _counted(ours) == _counted(theirs)


def is_same_amount(ours: Quantity, theirs: Quantity) -> bool:
    rounding = _ROUNDING.get(ours.kind, 1e-6)
    return ours.kind == theirs.kind and isclose(ours.value, theirs.value, rel_tol=rounding)


def is_bare(amount: Quantity) -> bool:
    return amount.kind == "count" and not amount.unit


def _counted(amount: Quantity) -> frozenset[str]:
    return frozenset(term.name for term in terms_of(read(amount.unit).tokens))


def _parts(token: Token) -> list[Token]:
    """The words in "resident-facing" or "report.csv", each where the whole stands."""
    if not token.is_word or token.word.isalnum():
        return []
    apart = "".join(letter if letter.isalnum() else " " for letter in token.word)
    return [
        part._replace(start=token.start, end=token.end, negated=token.negated)
        for part in tokenise(apart)
    ]
