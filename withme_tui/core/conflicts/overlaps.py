"""What one sketch has in common with another, and what is its own."""

from typing import NamedTuple

from withme_tui.core.conflicts.claims import with_broader, with_related
from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.sketches import Sketch
from withme_tui.core.conflicts.vocabulary import vocabulary


class Overlap(NamedTuple):
    """One statement of a pair, seen against the other."""

    said: Sketch
    met: Names
    """Its meanings that the other has, or has a kind of."""
    shared: Names
    """Those, and the meanings that are a kind of something in the other."""
    own: Names

    @property
    def own_conditions(self) -> Names:
        return self.said.conditions - self.shared

    @property
    def own_subject(self) -> Names:
        return self.own & self.said.subject - self.said.actors - self.said.only

    @property
    def own_modifiers(self) -> Names:
        """Its own words that narrow a shared one, as "tracking" in "tracking cookies"."""
        compounds = (pair for claim in self.said.claims for pair in claim.compounds)
        return frozenset(a for a, b in compounds if b in self.shared) & self.own - self.said.verbs


def overlaps(one: Sketch, other: Sketch) -> tuple[Overlap, Overlap]:
    """Each statement against the other.

    A word that both have is used up: "card payments" is no nearer to "cash payments" for a card
    being a kind of payment.

    >>> from withme_tui.core.conflicts.sketches import sketch
    >>> found, _ = overlaps(sketch("Sell dogs and hats."), sketch("We never sell pets."))
    >>> sorted(found.met), sorted(found.shared), sorted(found.own)
    (['sell'], ['dog', 'sell'], ['hat'])
    """
    ours, theirs = one.missing_from(other), other.missing_from(one)
    # What is kept for a week is deleted after a week.
    if one.measures and other.measures:
        ours, theirs = _not_measured_alike(ours, other), _not_measured_alike(theirs, one)
    return _overlap(one, ours, theirs), _overlap(other, theirs, ours)


def _not_measured_alike(names: Names, other: Sketch) -> Names:
    alike = vocabulary().measured_as
    measured = {alike.get(name, name) for name in other.roots}
    return frozenset(name for name in names if alike.get(name, name) not in measured)


def _overlap(said: Sketch, ours: Names, theirs: Names) -> Overlap:
    named, unmet = frozenset(said.roots), ours - with_related(theirs)
    own = frozenset(name for name in unmet if theirs.isdisjoint(with_broader([name])))
    return Overlap(said, named - unmet, named - own, own)
