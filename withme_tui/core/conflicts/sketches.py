"""A short statement taken as a whole, in terms that survive a wrong reading of its grammar."""

from dataclasses import dataclass
from functools import lru_cache

from withme_tui.core.conflicts.claims import REMEMBERED_STATEMENTS, Claim, claims, with_related
from withme_tui.core.conflicts.clauses import Names, Word, clauses, names_in
from withme_tui.core.conflicts.measures import Measure
from withme_tui.core.conflicts.subjects import ANY_USER
from withme_tui.core.conflicts.vocabulary import vocabulary
from withme_tui.core.language.words import STOP_WORDS, count_words, stem

_MOST_WORDS = 13
# Words that start alike for this long, such as "recover" and "recovery", count as one.
_ROOT_LENGTH = 5


@dataclass(frozen=True, slots=True)
class Sketch:
    """What a statement names, wherever in it the words stand."""

    claims: tuple[Claim, ...]
    roots: dict[str, Names]
    """Each meaning named, with the beginnings of the words used for it."""
    echoes: Names
    """Every root, and every meaning related to one that is named."""
    denied: Names
    marks: Names
    only: Names
    roles: Names
    verbs: Names
    conditions: Names
    measures: tuple[Measure, ...]

    def shared_with(self, other: "Sketch") -> Names:
        """The meanings named here that the other statement has in some form."""
        return frozenset(
            name for name, roots in self.roots.items() if not roots.isdisjoint(other.echoes)
        )


@lru_cache(maxsize=REMEMBERED_STATEMENTS)
def sketch(text: str) -> Sketch | None:
    """The sketch of a short statement that claims something.

    >>> sorted(sketch("Never email a guest.").denied)
    ['email', 'guest']
    """
    made = claims(text)
    if not made or count_words(text) > _MOST_WORDS:
        return None
    cut = clauses(text)
    # One of its clauses is about another time.
    if len(cut) != len(made):
        return None
    words = [word for clause in cut for word in clause]
    named = names_in(words) - ANY_USER
    roots = {w.name: _roots(w) | {w.name} for w in words if not w.mark and w.name in named}
    # "Depends on" is grammar to the rules, and here an echo of "dependencies".
    needing = (_roots(word) for word in words if word.mark == "needs")
    denials = [denial for claim in made for denial in claim.denials if not denial.is_aside]
    return Sketch(
        claims=made,
        roots=roots,
        echoes=with_related(named).union(*roots.values(), *needing),
        denied=named
        & frozenset[str]().union(*(part for denial in denials for part in denial.parts)),
        marks=frozenset(word.mark for word in words),
        only=frozenset[str]().union(*(claim.only for claim in made)),
        roles=named & vocabulary().roles,
        verbs=frozenset[str]().union(*(claim.verbs for claim in made)),
        conditions=frozenset[str]().union(*(claim.conditions | claim.cases for claim in made)),
        measures=tuple(measure for claim in made for measure in claim.measures),
    )


def _roots(word: Word) -> Names:
    parts = (part for part in word.typed.split() if part not in STOP_WORDS)
    return frozenset(f"{stem(part)[:_ROOT_LENGTH]}-" for part in parts)
