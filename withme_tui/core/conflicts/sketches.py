"""A short statement taken as a whole, in terms that survive a wrong reading of its grammar."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from withme_tui.core.conflicts.claims import REMEMBERED_STATEMENTS, Claim, claims
from withme_tui.core.conflicts.clauses import NO_NAMES, Names, Word, clauses, names_in
from withme_tui.core.conflicts.measures import Measure
from withme_tui.core.conflicts.subjects import ANY_USER
from withme_tui.core.language.words import STOP_WORDS, count_words, stem

_MOST_WORDS = 16
# Words that start alike for this long, such as "recover" and "recovery", count as one.
_ROOT_LENGTH = 5


@dataclass(frozen=True, slots=True)
class Sketch:
    """What a statement names, with the parts of all its claims run together."""

    claims: tuple[Claim, ...]
    length: int
    wording: tuple[str, ...]
    """The meanings and marks in order, with any filler that is more than a stop word."""
    roots: dict[str, tuple[str, ...]]
    """Each meaning named, with itself and the beginnings of the words used for it."""
    echoes: Names
    """Every root, with those of the filler."""
    marks: Names
    denied: Names
    """What follows a denial, without its subject."""
    only: Names
    subject: Names
    actors: Names
    verbs: Names
    qualifiers: Names
    conditions: Names
    measures: tuple[Measure, ...]

    def missing_from(self, other: "Sketch") -> Names:
        """The meanings named here that the other statement has in no form."""
        return frozenset(
            name for name, roots in self.roots.items() if other.echoes.isdisjoint(roots)
        )


@lru_cache(maxsize=REMEMBERED_STATEMENTS)
def sketch(text: str) -> Sketch | None:
    """The sketch of a short statement that claims something.

    >>> sorted(sketch("Never email a guest.").denied)
    ['email', 'guest']
    """
    made = claims(text)
    if not made or (length := count_words(text)) > _MOST_WORDS:
        return None
    cut = clauses(text)
    # One of its clauses is about another time.
    if len(cut) != len(made):
        return None
    words = [word for clause in cut for word in clause]
    named = names_in(words) - ANY_USER
    roots = {w.name: (w.name, *_roots(w)) for w in words if not w.mark and w.name in named}
    # "Depends on" is grammar to the rules, and "accept" filler. Here either may be an echo.
    unnamed = (_roots(word) for word in words if word.mark in ("needs", "filler"))
    ruled_out = _union(part for c in made for denial in c.denials for part in denial.parts)
    subject = _union(claim.subject for claim in made) & named
    return Sketch(
        claims=made,
        length=length,
        wording=tuple(_wording(words)),
        roots=roots,
        echoes=named.union(*roots.values(), *unnamed),
        marks=frozenset(word.mark for word in words),
        denied=names_in(word for word in words if word.negator is not None) & ruled_out & named,
        only=_union(claim.only for claim in made),
        subject=subject,
        actors=_union(claim.actors for claim in made) & named,
        verbs=_union(claim.verbs for claim in made) - subject,
        qualifiers=_union(claim.qualifiers for claim in made),
        conditions=names_in(word for word in words if word.zone == "condition").union(
            *(claim.cases for claim in made)
        ),
        measures=tuple(measure for claim in made for measure in claim.measures),
    )


def _union(groups: Iterable[Names]) -> Names:
    return NO_NAMES.union(*groups) or NO_NAMES


def _roots(word: Word) -> Iterator[str]:
    return (
        f"{stem(part)[:_ROOT_LENGTH]}-" for part in word.typed.split() if part not in STOP_WORDS
    )


def _wording(words: list[Word]) -> Iterator[str]:
    for word, following in zip(words, [*words[1:], None], strict=True):
        # In "the annual plan" the period says which plan.
        is_period = word.measure and word.measure.kind == "period" and word.typed.isalpha()
        if is_period and following and not following.mark:
            yield word.typed.lower()
        elif word.mark != "filler":
            yield f"<{word.mark}>" if word.mark else word.name
        elif word.typed not in STOP_WORDS:
            yield stem(word.typed)
