"""Which pairs of statements to put to the person. Nothing here changes a statement."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import log

from withme_tui.core.conflicts.assertions import LONGEST
from withme_tui.core.conflicts.changes import Change, announced_change
from withme_tui.core.conflicts.corrections import corrected
from withme_tui.core.conflicts.doubts import Doubt, doubt
from withme_tui.core.conflicts.evidence import Disagreement, disagreement
from withme_tui.core.conflicts.neighbours import Neighbours
from withme_tui.core.conflicts.outlines import Outline, outline
from withme_tui.core.conflicts.reasons import why_corrected, why_doubted
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA, Statement

_MOST_AT_ONCE = _MOST_RELATED = 3
# A longer turn is a pasted text, and its "actually" and "instead" are not addressed to us.
_LONGEST_SPOKEN_TURN = 8
# These bound the encoder's work, however long the ledger is.
_LATEST, _CLOSEST = 80, 4
# Among more pairs, more look alike by chance. Each time their number grows e-fold past a short
# ledger's, a doubt needs this much more likeness.
_FEW_PAIRS, _FOR_CHANCE, _FOR_CHANCE_OF_OVERLAP = 15, 0.02, 0.06
_NOWADAYS = Pattern(
    "today|currently|nowadays|right-now|at-the-moment|at-present|so-far|=used-to|by-hand|on-paper",
    "i|we hate|forget|struggle|waste|lose|(keep _)",
    "今は|現在|現状",
)


def with_conflicts(state: Interview, fresh: Sequence[Statement], world: Surroundings) -> Interview:
    """Close the pairs that lost a statement, and add those that the fresh statements raise."""
    live = {statement.id: statement for statement in state.live}
    pairs = [
        c if c.resolved or all(name in live for name in c.statements) else c.but(resolved=True)
        for c in state.conflicts
    ]
    fresh = [live[s.id] for s in fresh if s.id in live and _is_comparable(s)]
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
    said = [s for s in state.live if _is_comparable(s) and _is_meant(s) and s.facet != IDEA]
    chance = log(max(1, len(said) * (len(said) - 1) / 2 / _FEW_PAIRS))
    best: tuple[tuple[bool, float], Statement, Statement, Doubt] | None = None
    for earlier, later, alike in _close_pairs(said, world):
        if (earlier.id, later.id) in known or max(
            times_shown[earlier.id], times_shown[later.id]
        ) > 1:
            continue
        ours, theirs = _outline(earlier), _outline(later)
        if not (found := doubt(ours, theirs, alike, world.likeness)):
            continue
        is_faint = found.pull == "overlap"
        margin = found.margin - chance * (_FOR_CHANCE_OF_OVERLAP if is_faint else _FOR_CHANCE)
        if margin < 0 or (is_faint and (asked or _follows_on(earlier, later, state))):
            continue
        rank = (not is_faint and (ours.is_absolute or theirs.is_absolute), margin - is_faint)
        if best is None or rank > best[0]:
            best = (rank, earlier, later, found)
    if best is None:
        return None
    _, earlier, later, found = best
    reason = why_doubted(found.pull, state.language)
    return Conflict(statements=(earlier.id, later.id), reason=reason, kind="related")


def _conflicts(state: Interview, fresh: Sequence[Statement]) -> Iterator[Conflict]:
    """One for each fresh statement that plainly contradicts another."""
    new = {statement.id for statement in fresh if _is_binding(statement)}
    if not new:
        return
    binding = [s for s in state.live if _is_comparable(s) and _is_binding(s)]
    binding.sort(key=lambda statement: statement.id in new)
    specs = {statement.source for statement in state.live if statement.number}
    neighbours = Neighbours()
    for number, statement in enumerate(binding):
        keys = _outline(statement).keys
        for other in neighbours.nearest(keys) if statement.id in new else ():
            earlier, later = sorted((binding[other], statement), key=_place)
            if not _are_one_text(earlier, later, specs) and (found := _evidence(earlier, later)):
                yield Conflict(
                    statements=(earlier.id, later.id), reason=found.reason(state.language)
                )
                break
        neighbours.add(number, keys)


def _evidence(earlier: Statement, later: Statement) -> Disagreement | None:
    ruled_out = (earlier.role == "exclusion", later.role == "exclusion")
    found = disagreement(_whole(earlier), _whole(later), ruled_out)
    if found and found.kind == "denial" and earlier.facet == IDEA and not _outline(earlier).denied:
        # The idea names the whole field, and a later "no" carves a part out of it.
        return None
    return found


def _corrections(
    state: Interview, fresh: Sequence[Statement], world: Surroundings
) -> Iterator[Conflict]:
    spoken = [s for s in fresh if not s.source and s.author == "person" and s.form == "prose"]
    if not spoken or len(fresh) > _LONGEST_SPOKEN_TURN:
        return
    asides = (read(aside.text) for aside in state.set_aside if aside.turn == spoken[0].turn)
    is_announced = any(map(_is_only_an_announcement, asides))
    for statement in spoken:
        change = announced_change(statement.sentence)
        if _is_only_an_announcement(statement.sentence) and statement is not spoken[-1]:
            is_announced = True
            continue
        if is_announced:
            change = change._replace(is_firm=True) if change else Change(True, statement.sentence)
        is_announced = False
        if change is None:
            continue
        before = _said_before(statement, change, state)
        for place in corrected(change, [_whole(earlier) for earlier in before], world.likeness):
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
        if _place(s) < _place(statement) and _is_comparable(s)
        if not _is_only_an_announcement(s.sentence) and not (change.drops and s.role == "exclusion")
        if (gives_a_value or change.says_nothing_else) or (_is_meant(s) and s.facet != IDEA)
    ]
    neighbours = Neighbours()
    for number, older in enumerate(before[:-_LATEST]):
        neighbours.add(number, _outline(older).keys)
    sharing = sorted(neighbours.nearest(_outline(statement).keys))
    return [*(before[number] for number in sharing), *before[-_LATEST:]]


def _close_pairs(
    said: Sequence[Statement], world: Surroundings
) -> Iterator[tuple[Statement, Statement, float]]:
    """Each of the latest statements, with the earlier ones most like it in meaning or in words."""
    start = max(0, len(said) - _LATEST)
    neighbours = Neighbours()
    for number, later in enumerate(said):
        keys = _outline(later).keys
        if number >= start:
            sharing = neighbours.nearest(keys)[:_CLOSEST]
            others = [
                n for n in {*sharing, *range(start, number)} if not _go_together(said[n], later)
            ]
            likeness = world.likeness(_whole(later), [_whole(said[n]) for n in others])
            ranked = sorted(zip(likeness, others, strict=True), reverse=True)
            for place, (alike, other) in enumerate(ranked):
                if place < _CLOSEST or other in sharing:
                    yield said[other], later, alike
        neighbours.add(number, keys)


def _is_comparable(statement: Statement) -> bool:
    return statement.form != "code" and len(statement.quotation) <= LONGEST


def _is_binding(statement: Statement) -> bool:
    """How things are, why, and for instance are all meant to differ from what is required."""
    return statement.role in ("requirement", "exclusion")


def _is_meant(statement: Statement) -> bool:
    """Binding, or a plain fact that may well be meant to stay true: "We post on Tuesdays"."""
    if statement.role != "background" or statement.source:
        return _is_binding(statement)
    sentence = statement.sentence
    is_fact = bool(statement.reading.doubt) or sentence.main.actor in ("i", "we")
    return is_fact and not sentence.main.is_past and not _NOWADAYS.fits(sentence)


def _is_only_an_announcement(sentence: Sentence) -> bool:
    change = announced_change(sentence)
    return change is not None and change.is_firm and change.says_nothing_else


def _are_one_text(one: Statement, other: Statement, specs: set[str]) -> bool:
    """Whether they are lines of one list or one imported spec, whose author saw both."""
    if (one.turn, one.source) != (other.turn, other.source):
        return False
    is_one_list = one.form == other.form == "item" and one.lead_in == other.lead_in
    are_under_two_headings = one.lead_in != other.lead_in and one.role == other.role
    return (
        is_one_list
        or (are_under_two_headings and "item" in (one.form, other.form))
        or one.source in specs
    )


def _go_together(earlier: Statement, later: Statement) -> bool:
    """What was said in one breath, or in answer to the other, was said knowingly."""
    is_one_turn = (earlier.turn, earlier.source) == (later.turn, later.source)
    return is_one_turn or later.reading.about == earlier.id


def _follows_on(earlier: Statement, later: Statement, state: Interview) -> bool:
    question = state.turns[later.turn - 1].question if later.turn <= len(state.turns) else None
    return question is not None and earlier.id in question.about


def _place(statement: Statement) -> int:
    return int(statement.id[1:])


def _outline(statement: Statement) -> Outline:
    return outline(_whole(statement), statement.role == "exclusion")


def _whole(statement: Statement) -> Sentence:
    """The statement with whatever it needs to say anything: "It must never: delete files"."""
    sentence = statement.sentence
    lead = statement.lead_in if statement.lead_in.endswith((":", "：")) else ""
    if not lead and statement.asked and statement.role != "exclusion":
        lead = statement.reading.label
    return read(f"{lead.rstrip(':：')} {sentence.text}") if lead else sentence
