"""Finding the earlier sentence that an announced change is about."""

from collections.abc import Sequence

from withme_tui.core.conflicts.amounts import measure_alike
from withme_tui.core.conflicts.changes import Change
from withme_tui.core.conflicts.doubts import pulls
from withme_tui.core.conflicts.outlines import Outline, are_different_cases, outline
from withme_tui.core.language.likeness import Likeness
from withme_tui.core.language.sentence import Quantity, Sentence

# "Make that 50" is about what was only just said.
_JUST_SAID = 4
_MOST_MENTIONS = 3
_FIRM_LIKENESS, _SOFT_LIKENESS, _SAME_POINT = 0.2, 0.4, 0.6
_FOR_A_PULL, _FOR_BEING_LAST = 0.15, 0.05


def corrected(change: Change, earlier: Sequence[Sentence], likeness: Likeness) -> list[int]:
    """The places of the sentences that may be meant, among those said before, in order."""
    if not earlier or change.says_nothing_else:
        return [len(earlier) - 1] if earlier and change.is_firm else []
    new, said = outline(change.rest), [outline(sentence) for sentence in earlier]
    old = outline(change.old) if change.old else None
    is_bare = is_bare_value(new) and not change.drops
    if is_bare and (place := _with_such_a_value(new, old, said)) is not None:
        return [place]
    places = [
        place
        for place, whole in enumerate(said)
        if new.amounts or whole.names & new.denied or not whole.is_a_count
    ]
    naming = [place for place in places if old and _mentions(said[place], old)]
    if old and not change.is_firm:
        # "Refunds take 5 days, not 2" is not about reminders, though they go out after 2 days.
        matter = _subject_matter(new) - old.names
        naming = [place for place in naming if _subject_matter(said[place]) & matter]
    if naming or (old and not change.is_firm):
        ranked = _ranked(new, naming, said, likeness)
        return [place for _, place in ranked[: _MOST_MENTIONS if change.drops else 1]]
    for score, place in _ranked(new, places, said, likeness):
        if change.is_firm and score >= _FIRM_LIKENESS:
            return [place]
        if score >= _SOFT_LIKENESS and _may_replace(new, said[place], score):
            return [place]
    return []


def _ranked(
    new: Outline, places: Sequence[int], said: Sequence[Outline], likeness: Likeness
) -> list[tuple[float, int]]:
    scored = []
    alike = likeness(new.sentence, [said[place].sentence for place in places])
    for score, place in zip(alike, places, strict=True):
        score += _FOR_A_PULL * any(pulls(said[place], new))
        scored.append((score + _FOR_BEING_LAST * (place == len(said) - 1), place))
    return sorted(scored, reverse=True)


def _may_replace(new: Outline, earlier: Outline, score: float) -> bool:
    """After a mere "actually", something else has to show that it is no addition."""
    scope = {name for assertion in new.assertions for name in assertion.scope}
    if earlier.names < new.names and new.names - earlier.names <= scope:
        # "Actually, shipping to Europe costs more" adds a case.
        return False
    is_same_point = score >= _SAME_POINT and not are_different_cases(earlier, new, frozenset())
    return is_same_point or any(pulls(earlier, new))


def is_bare_value(new: Outline) -> bool:
    has_value = bool(new.amounts) or any(term.sets or term.period for term in new.terms)
    return has_value and not _subject_matter(new)


def _subject_matter(whole: Outline) -> set[str]:
    """Its terms that are no value, and no part of one."""
    return {
        term.name
        for term in whole.terms
        if not term.sets and not term.period
        if not any(amount.start <= term.start < amount.end for amount in whole.amounts)
    }


def _with_such_a_value(new: Outline, old: Outline | None, said: Sequence[Outline]) -> int | None:
    """The latest that gives the old value, or else one just said with a value of the same sort."""
    sets = {rivals for term in new.terms for rivals in term.sets}
    is_named = bool(new.names - {t.name for t in new.terms if t.sets or t.period})
    first = 0 if old or is_named else max(0, len(said) - _JUST_SAID)
    for place in reversed(range(first, len(said))):
        earlier = said[place]
        has_rival = any(term.sets & sets and term.name not in new.names for term in earlier.terms)
        has_amount = any(
            _could_stand_for(a, b) and a.value != b.value
            for a in new.amounts
            for b in earlier.amounts
        )
        if _mentions(earlier, old) if old else has_rival or has_amount:
            return place
    return None


def _could_stand_for(new: Quantity, old: Quantity) -> bool:
    is_bare_number = new.kind == "count" and not new.unit
    return is_bare_number or measure_alike(new, old._replace(per=new.per))


def _number(whole: Outline, amount: Quantity) -> str:
    return whole.sentence.text[amount.start : amount.number_end].lstrip("$£€¥")


def _mentions(earlier: Outline, old: Outline) -> bool:
    if old.amounts:
        typed = {_number(earlier, amount) for amount in earlier.amounts}
        return any(
            _number(old, q) in typed
            or any(measure_alike(q, b) and q.value == b.value for b in earlier.amounts)
            for q in old.amounts
        )
    # What follows the thing's name is often a remark: "the tickets they get soggy".
    return bool(old.terms) and old.terms[0].name in earlier.affirmed
