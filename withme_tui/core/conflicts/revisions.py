"""A change of mind made in passing: the same point again, with another value in it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from withme_tui.core.conflicts.amounts import differ, measure_alike
from withme_tui.core.conflicts.doubts import rivals_in
from withme_tui.core.conflicts.neighbours import Neighbours
from withme_tui.core.conflicts.outlines import are_different_cases
from withme_tui.core.conflicts.points import Point, points
from withme_tui.core.conflicts.rivals import ADDS
from withme_tui.core.language.likeness import Likeness
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Quantity, Sentence, read

Sign = Literal["basis", "amount", "fate", "rival", "doer", "manner", "subject"]

# The weaker the sign, the more alike the two points must be.
_LIKENESS_NEEDED: dict[Sign, float] = {
    "basis": 0.25,
    "amount": 0.44,
    "fate": 0.3,
    "rival": 0.35,
    "doer": 0.25,
    "manner": 0.52,
    "subject": 0.53,
}
_ENDS = Pattern("+delete|purge|wipe|erase|remove|discard")
_STAYS = Pattern("+keep|=kept|retain|stay|remain|archive ..5 @days|forever|indefinitely")
_SAYS_LITTLE = frozenset(("", "be", "have", "see", "use", "need", "want", "do"))
_MOST_POINTS = 200


class Revision(NamedTuple):
    """Two sentences by their places, and by how much their points are alike enough."""

    margin: float
    earlier: int
    later: int
    sign: Sign


def revisions(
    said: Sequence[Sentence], may_pair: Callable[[int, int], bool], likeness: Likeness
) -> list[Revision]:
    """The likeliest first."""
    every = [(n, p) for n, sentence in enumerate(said) for p in points(sentence)][-_MOST_POINTS:]
    neighbours, found = Neighbours(), []
    for number, (later, new) in enumerate(every):
        keys = {*new.sentence.keywords, *(["per"] if new.per else [])}
        for earlier, old in (every[n] for n in neighbours.nearest(keys)):
            if earlier == later or not may_pair(earlier, later) or ADDS.fits(new.sentence):
                continue
            if sign := min(_signs(old, new), key=_LIKENESS_NEEDED.__getitem__, default=None):
                alike = likeness(new.sentence, [old.sentence])[0]
                if sign == "basis":
                    # What is counted "per" something is often named elsewhere in the sentence.
                    alike = max(alike, *likeness(said[later], [said[earlier]]))
                margin = alike - _LIKENESS_NEEDED[sign]
                found.append(Revision(margin, earlier, later, sign))
        neighbours.add(number, keys)
    ranked = sorted((revision for revision in found if revision.margin >= 0), reverse=True)
    # Two things said of one subject mostly add up, so that is only the last resort.
    return [revision for revision in ranked if revision.sign != "subject"] or ranked[:1]


def _signs(old: Point, new: Point) -> Iterator[Sign]:
    one, other = old.outline, new.outline
    if one.denied or other.denied:
        return
    amounts = [(a, b) for a in one.amounts for b in other.amounts]
    # How many there are is no rule, so it cannot be revised by one.
    uncompared = "count" if one.is_a_count or other.is_a_count else ""
    alike = [(a, b) for a, b in amounts if a.kind != uncompared and _measure_alike(a, b, old, new)]
    if old.per and new.per and old.per.isdisjoint(new.per) and (alike or not amounts):
        yield "basis"
    if _has_another_doer(old, new) and not amounts:
        yield "doer"
    if one.names.isdisjoint(other.names):
        return
    if any(_ENDS.fits(a.sentence) and _STAYS.fits(b.sentence) for a, b in ((old, new), (new, old))):
        yield "fate"
    values = frozenset(term.name for term in (*one.terms, *other.terms) if term.sets)
    if are_different_cases(one, other, apart_from=values):
        return
    if alike and all(differ(*pair) for pair in alike):
        yield "amount"
    if rivals_in(one, other) and not amounts:
        yield "rival"
    is_repeat = one.names <= other.names or other.names <= one.names
    ours, theirs = old.sentence.main, new.sentence.main
    is_one_deed = ours.verb == theirs.verb and ours.verb not in _SAYS_LITTLE
    if is_one_deed and one.subjects and one.subjects == other.subjects and not is_repeat:
        yield "manner"
    is_about_it = other.subjects - other.people and other.subjects <= one.names
    if is_about_it and not (is_repeat or one.amounts or other.amounts or other.is_absolute):
        yield "subject"


def _measure_alike(one: Quantity, other: Quantity, old: Point, new: Point) -> bool:
    """ "Retry three times" and "the 5 retries" count one thing under two names."""
    if one.kind == other.kind == "count" and "time" in (one.unit, other.unit):
        counted = {*read(one.unit).keywords, *read(other.unit).keywords}
        return bool(counted & {*old.sentence.keywords} & {*new.sentence.keywords})
    return measure_alike(one, other)


def _has_another_doer(old: Point, new: Point) -> bool:
    """ "The first to ask gets the place" and "Whoever has had fewest gets the place"."""
    for verb in {old.sentence.main.verb, new.sentence.main.verb} - _SAYS_LITTLE:
        ours, theirs = old.around(verb), new.around(verb)
        if ours and theirs and ours.deed_to == theirs.deed_to and (ours.is_the or theirs.is_the):
            return ours.doer.isdisjoint(theirs.doer)
    return False
