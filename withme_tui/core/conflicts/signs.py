"""Coarse signs of whether two short statements speak of one thing in one situation."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from withme_tui.core.conflicts.clauses import Names
from withme_tui.core.conflicts.overlaps import Overlap, overlaps
from withme_tui.core.conflicts.sketches import Sketch
from withme_tui.core.conflicts.subjects import (
    about_different_people,
    in_different_situations,
    stand_in_contrast,
)
from withme_tui.core.conflicts.tensions import Signs, could_pull_apart, tensions
from withme_tui.core.conflicts.vocabulary import vocabulary

# More of anything than this says nothing further.
_PLENTY = 3
_SHORT = 12
_EDGE = "<edge>"
_SCENE_MARKS = ("<in>", "<when>", "<to>", "<by>")


def signs(one: Sketch, other: Sketch) -> list[tuple[str, Signs, Signs]]:
    """Each tension between two statements, with its own signs and those of the pair, from 0 to 1.

    >>> from withme_tui.core.conflicts.sketches import sketch
    >>> (kind, own, _), = signs(sketch("Never email guests."), sketch("Email each guest."))
    >>> kind, own["share_met"]
    ('denial', 1.0)
    >>> signs(sketch("It exports CSV."), sketch("It exports PDF."))
    []
    """
    if not could_pull_apart(one, other):
        return []
    ours, theirs = overlaps(one, other)
    if not (found := list(tensions(ours, theirs))):
        return []
    of_the_pair = _likeness(ours, theirs) | _differences(ours, theirs) | _frames(one, other)
    return [(kind, own, of_the_pair) for kind, own in found]


def _likeness(*sides: Overlap) -> Signs:
    known = vocabulary()
    units = {measure.unit for side in sides for measure in side.said.measures}
    things = min(len(side.shared - side.said.verbs - known.roles - units) for side in sides)
    # Opposites and what "only" applies to are meant to differ.
    own = max(len(side.own - known.sided - side.said.only) for side in sides)
    named = sum(len(side.said.roots) for side in sides)
    return {
        "start": 1,
        "shared_things": min(things / _PLENTY, 1),
        "shared_verb": any(side.shared & side.said.verbs for side in sides),
        "share_of_words": sum(len(side.shared) for side in sides) / (named or 1),
        "own_words": min(own / (2 * _PLENTY), 1),
    }


def _differences(one: Overlap, other: Overlap) -> Signs:
    sides = one, other
    pairs = [(a, b) for a in one.said.claims for b in other.said.claims]
    sided = vocabulary().sided
    return {
        "two_subjects": all(side.own_subject - sided for side in sides),
        "two_actors": all(side.own & side.said.actors - side.said.only for side in sides),
        "two_conditions": all(side.own_conditions for side in sides),
        "two_qualifiers": all(side.own & side.said.qualifiers for side in sides),
        "two_verbs": all(side.own & side.said.verbs for side in sides),
        "two_modifiers": all(side.own_modifiers - sided - side.said.only for side in sides),
        "two_openings": all(map(_opens_with_its_own, sides)),
        "scenes": sum(_opens_with_a_scene(side.said) for side in sides) / len(sides),
        "other_situations": any(in_different_situations(a, b) for a, b in pairs),
        "other_people": any(about_different_people(a, b) for a, b in pairs),
        "in_contrast": any(stand_in_contrast(a, b, frozenset()) for a, b in pairs),
        "softened": "soft" in one.said.marks | other.said.marks,
        "lists": sum("and" in side.said.marks for side in sides) / len(sides),
        "long": max(side.said.length for side in sides) > _SHORT,
    }


def _opens_with_its_own(side: Overlap) -> bool:
    return next(iter(side.said.roots), "") in side.own - side.said.only


def _opens_with_a_scene(said: Sketch) -> bool:
    """As "In winter..." does, and "About 200..." does not."""
    opening = said.wording[:2]
    return bool(opening) and opening[0] in _SCENE_MARKS and opening != ("<in>", "<amount>")


def _frames(one: Sketch, other: Sketch) -> Signs:
    """Whoever repeats a sentence with one word swapped means another thing, however near it is.

    "Thumbnails are 150 pixels wide" and "Images are 1,920 pixels wide".
    """
    common = frozenset(one.wording) & frozenset(other.wording)
    (ours, our_gaps), (theirs, their_gaps) = _frame(one, common), _frame(other, common)
    swaps = our_gaps & their_gaps
    words = one.wording + other.wording
    kept = sum(word in common for word in words) / (len(words) or 1)
    likeness = kept * 2 * len(ours & theirs) / (len(ours) + len(theirs))
    return {
        "one_frame": likeness if our_gaps and their_gaps else 0,
        "swap": bool(swaps),
        "swap_in_one_frame": likeness**2 if swaps else 0,
        "swapped_opening": any(before == _EDGE for before, _ in swaps),
    }


_Neighbours = set[tuple[str, str]]


def _frame(said: Sketch, common: Names) -> tuple[_Neighbours, _Neighbours]:
    """The neighbours once each run of unshared words is a gap, and those around a telling gap."""
    runs = [(_EDGE, False), *_runs(said, common), (_EDGE, False)]
    gaps = {
        (before, after)
        for (before, _), (_, is_telling), (after, _) in zip(runs, runs[1:], runs[2:], strict=False)
        if is_telling
    }
    return set(pairwise(name for name, _ in runs)), gaps


def _runs(said: Sketch, common: Names) -> Iterator[tuple[str, bool]]:
    sided = vocabulary().sided
    for is_shared, run in groupby(said.wording, common.__contains__):
        if is_shared:
            yield from ((name, False) for name in run)
        else:
            yield "", any(n[0] != "<" and n not in sided and n not in said.only for n in run)
