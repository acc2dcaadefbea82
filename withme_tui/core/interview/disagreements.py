"""Which pairs of statements to put to the person. Nothing here changes a statement."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from withme_tui.core.conflicts.changes import Change, announced_change
from withme_tui.core.conflicts.corrections import corrected
from withme_tui.core.conflicts.evidence import Disagreement, disagreement
from withme_tui.core.conflicts.neighbours import Neighbours
from withme_tui.core.conflicts.reasons import why_corrected, why_doubted, why_revised
from withme_tui.core.conflicts.related import LATEST, related_pairs
from withme_tui.core.conflicts.revisions import revisions
from withme_tui.core.interview.comparable import (
    are_one_text,
    go_together,
    in_full,
    is_binding,
    is_comparable,
    is_meant,
    is_only_an_announcement,
    may_be_revised,
    only_names,
    outline_of,
    place_of,
    stands_alone,
    tested_absolute,
)
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.sentence import read
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA, Statement

_MOST_AT_ONCE = _MOST_RELATED = 3
# A longer turn is a pasted text, and its "actually" and "instead" are not addressed to us.
_LONGEST_SPOKEN_TURN = 8
_MOST_FAINT = _MOST_SHOWINGS = 2


def with_conflicts(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """Close the pairs that lost a statement, and add those that the fresh statements raise."""
    live = {statement.id: statement for statement in state.live}
    pairs = [
        c if c.resolved or all(name in live for name in c.statements) else c.but(resolved=True)
        for c in state.conflicts
    ]
    fresh = [live[s.id] for s in fresh if s.id in live and is_comparable(s)]
    known = {pair.statements for pair in pairs}
    raised = 0
    if fresh:
        corrections = list(_corrections(state, fresh, world))
        announced = {correction.statements[1] for correction in corrections}
        conflicts = (c for c in _conflicts(state, fresh) if c.statements[1] not in announced)
        for pair in (*corrections, *conflicts):
            if pair.statements not in known:
                known.add(pair.statements)
                raised += 1
                pairs.append(pair.but(listed_only=raised > _MOST_AT_ONCE))
    return state.but(conflicts=tuple(pairs))


def next_related(state: Interview, world: Surroundings) -> Conflict | None:
    """The next pair to re-check before the read-back, while there is a reason to ask about one."""
    asked = [pair for pair in state.conflicts if pair.kind == "related"]
    if len(asked) >= _MOST_RELATED:
        return None
    known = {pair.statements for pair in state.conflicts}
    times_shown = Counter(name for pair in state.conflicts for name in pair.statements)
    said = [s for s in state.live if is_comparable(s) and s.facet != IDEA]
    has_room = len(asked) < _MOST_FAINT and state.depth != "tiny"
    doubts = (*_revised(said, state, world), *_related(said, state, world))
    for doubt in sorted(doubts, key=lambda doubt: (doubt.is_faint, not doubt.is_absolute)):
        names = (doubt.earlier.id, doubt.later.id)
        is_due = names not in known and max(times_shown[name] for name in names) < _MOST_SHOWINGS
        if is_due and (has_room or not doubt.is_faint):
            return Conflict(statements=names, reason=doubt.reason, kind="related")
    return None


class _Doubt(NamedTuple):
    earlier: Statement
    later: Statement
    reason: str
    is_faint: bool = False
    """Likeness alone is the faintest reason, so it gives way to any other."""

    @property
    def is_absolute(self) -> bool:
        return outline_of(self.earlier).is_absolute or outline_of(self.later).is_absolute


def _revised(
    ledger: Sequence[Statement], state: Interview, world: Surroundings
) -> Iterator[_Doubt]:
    said = [statement for statement in ledger if may_be_revised(statement)]
    for found in revisions([s.sentence for s in said], _said_apart(said, state), world.likeness):
        yield _Doubt(said[found.earlier], said[found.later], why_revised(state.language))


def _related(
    ledger: Sequence[Statement], state: Interview, world: Surroundings
) -> Iterator[_Doubt]:
    said = [statement for statement in ledger if is_meant(statement)]
    outlines = [outline_of(statement) for statement in said]
    for found in related_pairs(outlines, _said_apart(said, state), world.likeness):
        pair = (said[found.earlier], said[found.later])
        if found.pull in ("denial", "ruled out") and any(map(only_names, pair)):
            continue
        if found.pull or all(map(stands_alone, pair)):
            yield _Doubt(*pair, why_doubted(found.pull, state.language), not found.pull)


def _said_apart(said: Sequence[Statement], state: Interview) -> Callable[[int, int], bool]:
    return lambda one, other: not go_together(said[one], said[other], state)


def _conflicts(state: Interview, fresh: Sequence[Statement]) -> Iterator[Conflict]:
    """One for each fresh statement that plainly contradicts another."""
    new = {statement.id for statement in fresh if is_binding(statement)}
    if not new:
        return
    binding = [s for s in state.live if is_comparable(s) and is_binding(s)]
    binding.sort(key=lambda statement: statement.id in new)
    specs = {statement.source for statement in state.live if statement.number}
    neighbours = Neighbours()
    for number, statement in enumerate(binding):
        keys = outline_of(statement).keys
        for other in neighbours.nearest(keys) if statement.id in new else ():
            earlier, later = sorted((binding[other], statement), key=place_of)
            if not are_one_text(earlier, later, specs) and (found := _evidence(earlier, later)):
                yield Conflict(
                    statements=(earlier.id, later.id), reason=found.reason(state.language)
                )
                break
        neighbours.add(number, keys)


def _evidence(earlier: Statement, later: Statement) -> Disagreement | None:
    ruled_out = (earlier.role == "exclusion", later.role == "exclusion")
    found = disagreement(in_full(earlier), in_full(later), ruled_out)
    if found is None or found.kind != "denial":
        return found
    # The idea names the whole field, and a later "no" carves a part out of it.
    is_carved = earlier.facet == IDEA and not outline_of(earlier).denied
    return None if is_carved or only_names(earlier) or only_names(later) else found


def _corrections(
    state: Interview, fresh: Sequence[Statement], world: Surroundings
) -> Iterator[Conflict]:
    spoken = [s for s in fresh if not s.source and s.author == "person" and s.form == "prose"]
    if not spoken or len(fresh) > _LONGEST_SPOKEN_TURN:
        return
    asides = (read(aside.text) for aside in state.set_aside if aside.turn == spoken[0].turn)
    is_announced = any(map(is_only_an_announcement, asides))
    for statement in spoken:
        change = announced_change(statement.sentence)
        if is_only_an_announcement(statement.sentence) and statement is not spoken[-1]:
            is_announced = True
            continue
        if is_announced:
            change = change._replace(is_firm=True) if change else Change(True, statement.sentence)
        is_announced = False
        absolute = tested_absolute(statement, state, world.likeness)
        if absolute and change is None and statement is spoken[0]:
            reason = why_doubted("exception", state.language)
            yield Conflict(statements=(absolute.id, statement.id), reason=reason, kind="correction")
            continue
        # "Row not switched", in answer to "what if that fails?", qualifies and corrects nothing.
        if change is None or (statement.reading.about and statement.asked and not change.is_firm):
            continue
        before = _said_before(statement, change, state)
        for place in corrected(change, [in_full(earlier) for earlier in before], world.likeness):
            reason = why_corrected(change, state.language)
            yield Conflict(
                statements=(before[place].id, statement.id), reason=reason, kind="correction"
            )


def _said_before(statement: Statement, change: Change, state: Interview) -> list[Statement]:
    """The latest statements, and any older ones that share words with the change."""
    gives_a_value = bool(change.rest.quantities) and not change.drops
    before = [
        s
        for s in state.live
        if place_of(s) < place_of(statement) and is_comparable(s)
        if not is_only_an_announcement(s.sentence) and not (change.drops and s.role == "exclusion")
        if (gives_a_value or change.says_nothing_else) or (is_meant(s) and s.facet != IDEA)
    ]
    neighbours = Neighbours()
    for number, older in enumerate(before[:-LATEST]):
        neighbours.add(number, outline_of(older).keys)
    sharing = sorted(neighbours.nearest(outline_of(statement).keys))
    return [*(before[number] for number in sharing), *before[-LATEST:]]
