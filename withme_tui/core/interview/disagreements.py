"""Which pairs of statements to put to the person. Nothing here changes a statement."""

from collections import Counter
from collections.abc import Iterator, Sequence

from withme_tui.core.conflicts.assertions import LONGEST
from withme_tui.core.conflicts.changes import Change, announced_change
from withme_tui.core.conflicts.corrections import corrected, is_bare_value
from withme_tui.core.conflicts.evidence import Disagreement, disagreement
from withme_tui.core.conflicts.neighbours import Neighbours
from withme_tui.core.conflicts.outlines import Outline, outline
from withme_tui.core.conflicts.reasons import why_corrected, why_doubted
from withme_tui.core.conflicts.related import LATEST, related_pairs
from withme_tui.core.interview.surroundings import Surroundings
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA, Statement

_MOST_AT_ONCE = _MOST_RELATED = 3
# A longer turn is a pasted text, and its "actually" and "instead" are not addressed to us.
_LONGEST_SPOKEN_TURN = 8
_LONGEST_VALUE = 5
_MOST_FAINT = _MOST_SHOWINGS = 2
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

    def may_pair(one: int, other: int) -> bool:
        return not _go_together(said[one], said[other], state)

    for found in related_pairs([_outline(s) for s in said], may_pair, world.likeness):
        names = (said[found.earlier].id, said[found.later].id)
        shown = max(times_shown[name] for name in names)
        # Likeness alone is the faintest reason, so it gives way to any other.
        is_due = shown < _MOST_SHOWINGS if found.pull else not shown and len(asked) < _MOST_FAINT
        if is_due and names not in known:
            reason = why_doubted(found.pull, state.language)
            return Conflict(statements=names, reason=reason, kind="related")
    return None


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
    for number, older in enumerate(before[:-LATEST]):
        neighbours.add(number, _outline(older).keys)
    sharing = sorted(neighbours.nearest(_outline(statement).keys))
    return [*(before[number] for number in sharing), *before[-LATEST:]]


def _is_comparable(statement: Statement) -> bool:
    return statement.form != "code" and len(statement.quotation) <= LONGEST


def _is_binding(statement: Statement) -> bool:
    """How things are, why, and for instance are all meant to differ from what is required."""
    return statement.role in ("requirement", "exclusion")


def _is_meant(statement: Statement) -> bool:
    """Binding, or perhaps misread, or a fact that is meant to stay true: "We post on Tuesdays"."""
    if _is_binding(statement) or statement.source or statement.role in ("open", "example"):
        return _is_binding(statement)
    sentence = statement.sentence
    is_own_fact = statement.role == "background" and sentence.main.actor in ("i", "we")
    is_over = sentence.main.is_past and not sentence.negated
    is_unsure = bool(statement.reading.doubt or statement.asked)
    return (is_own_fact or is_unsure) and not is_over and not _NOWADAYS.fits(sentence)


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


def _go_together(earlier: Statement, later: Statement, state: Interview) -> bool:
    """What was said in one breath, or in answer to a question about the other, was said knowingly."""
    question = state.turns[later.turn - 1].question if later.turn <= len(state.turns) else None
    is_follow_up = earlier.id in (later.reading.about, *(question.about if question else ()))
    return is_follow_up or (earlier.turn, earlier.source) == (later.turn, later.source)


def _place(statement: Statement) -> int:
    return int(statement.id[1:])


def _outline(statement: Statement) -> Outline:
    return outline(_whole(statement), statement.role == "exclusion")


def _is_bare(sentence: Sentence) -> bool:
    whole = outline(sentence)
    return (
        is_bare_value(whole)
        and not whole.is_exclusive
        and not sentence.main.verb
        and len(sentence.words) <= _LONGEST_VALUE
    )


def _whole(statement: Statement) -> Sentence:
    """The statement with whatever it needs to say anything: "It must never: delete files"."""
    sentence = statement.sentence
    lead = statement.lead_in if statement.lead_in.endswith((":", "：")) else ""
    if not lead and statement.asked and statement.role == "requirement" and _is_bare(sentence):
        lead = statement.reading.label
    return read(f"{lead.rstrip(':：')} {sentence.text}") if lead else sentence
