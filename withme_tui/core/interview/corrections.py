"""Working out which statement "Actually, make that 50" takes back."""

from collections.abc import Sequence
from typing import NamedTuple

from withme_tui.core.conflicts.detect import conflict_between
from withme_tui.core.interview.records import Statement
from withme_tui.core.language.quantities import Quantity, quantities
from withme_tui.core.language.signals import correction, is_fragment
from withme_tui.core.language.words import keywords

_REACH = 40
_SAME_SUBJECT = 0.5


class Correction(NamedTuple):
    """The statement taken back, and what stands in its place."""

    target: Statement
    remainder: str
    """The new sentence without "actually". Empty for a plain "scratch that"."""
    rewording: str = ""
    """The earlier sentence with the new amount put in."""


def find_correction(sentence: str, live: Sequence[Statement]) -> Correction | None:
    """A soft "actually" corrects only what it contradicts, since people also say it to add."""
    signal = correction(sentence)
    if signal is None or not live:
        return None
    firmness, remainder = signal
    latest_first = list(live[: -_REACH - 1 : -1])
    if found := _new_amount(remainder, latest_first, firmness == "firm"):
        return found
    for statement in latest_first:
        if conflict_between(statement.reading, remainder):
            return Correction(statement, remainder)
    if firmness == "soft":
        return None
    closest = max(latest_first, key=lambda statement: _shared(remainder, statement))
    target = closest if _shared(remainder, closest) >= _SAME_SUBJECT else latest_first[0]
    return None if target.facet == "idea" and len(live) > 1 else Correction(target, remainder)


def _new_amount(remainder: str, latest_first: list[Statement], firm: bool) -> Correction | None:
    amounts = quantities(remainder)
    if len(amounts) != 1:
        return None
    new = amounts[0]
    subject = remainder[: new.start] + " " + remainder[new.end :]
    names_subject = bool(set(keywords(subject)) - {"mean", "say", "closer", "around", "rough"})
    candidates = [
        (statement, old)
        for statement in (latest_first if firm or names_subject else latest_first[:3])
        for old in reversed(quantities(statement.reading))
        if _comparable(old, new)
    ]
    if names_subject:
        candidates = [pair for pair in candidates if _shared(subject, pair[0]) >= _SAME_SUBJECT]
        if not is_fragment(remainder):
            return Correction(candidates[0][0], remainder) if candidates and firm else None
    if not candidates:
        return None
    statement, old = candidates[0]
    has_unit = new.number_end < new.end or new.kind != "count"
    text = statement.reading
    spliced = remainder[new.start : new.end]
    reworded = text[: old.start] + spliced + text[old.end if has_unit else old.number_end :]
    if old.kind == "money" and not has_unit and not text[old.start].isalnum():
        reworded = text[: old.start + 1] + reworded[old.start :]
    return Correction(statement, remainder, reworded)


def _comparable(old: Quantity, new: Quantity) -> bool:
    if new.kind == "count":
        return not new.unit or new.unit == old.unit
    return new.kind == old.kind


def _shared(text: str, statement: Statement) -> float:
    ours = set(keywords(text))
    theirs = set(keywords(f"{statement.reading} {statement.asked}"))
    return len(ours & theirs) / len(ours) if ours else 0.0
