"""Whether a passage gives a required amount, or another in its place."""

from withme_tui.core.conflicts.amounts import differ
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Quantity, read
from withme_tui.core.plans.mentions import is_bare, is_same_amount, measure_alike
from withme_tui.core.plans.nearness import Near
from withme_tui.core.plans.wanted import Wanted

_AN_ALLOWANCE = Pattern("+can|may|allow|up-to")
_A_LIMIT = Pattern("max|maximum|limit|cap")
_A_FLOOR = Pattern("at-least|minimum")
_NO_LIMIT = Pattern(
    "+unlimited|uncapped|unbounded",
    "no|without ..1 limit|cap|maximum",
    "+any number|size|amount of",
)
_FOR_EVER = Pattern(
    "+forever|for-ever|indefinitely|permanently",
    "no|without ..1 deadline|timeout|expiry|time-limit|cut-off|cutoff",
    "never expire|time-out",
)
# A bare 30 may be half a minute, and a bare 50000 may be £500.
_UNIT_STEPS = (60, 100, 1000, 1024)
_HALF = 0.5
# Five minutes and a day are seldom two answers to one question.
_FAR_APART = 120


def has_amount(line: Wanted, ours: Quantity, near: Near) -> bool:
    """In any unit, or as its very number where the passage gives no unit."""
    typed = read(line.sentence.text[ours.start : ours.number_end].lstrip("$£€¥")).quantities
    numbers = {ours.value, *(number.value for number in typed[:1])}
    numbers |= {ours.value / 100} if ours.kind == "percent" else set()
    return any(
        is_same_amount(ours, theirs) or (is_bare(theirs) and near.share and theirs.value in numbers)
        for theirs in (*near.said.amounts, *near.said.periods)
    )


def amount_in_its_place(line: Wanted, ours: Quantity, near: Near) -> Quantity | None:
    """An amount that the spec gives anywhere is taken to be there for that line."""
    if near.is_claimed:
        return None
    for theirs in (*near.said.amounts, *near.said.periods):
        is_asked_for = any(is_same_amount(amount, theirs) for amount in line.all_amounts)
        if measure_alike(ours, theirs) and not is_asked_for:
            breaks = _breaks_as_a_number if is_bare(theirs) else _breaks
            if breaks(line, ours, near, theirs):
                return theirs
    return None


def no_limit_in(ours: Quantity, near: Near) -> str:
    """The words that lift a limit or a deadline altogether."""
    endless = _FOR_EVER if ours.kind == "time" else _NO_LIMIT
    found = endless.first(near.said.sentence) if ours.bound != "at least" else None
    return found.text if found and near.share and not near.passage.is_code else ""


def _is_a_deadline(line: Wanted, ours: Quantity) -> bool:
    """What is due "by 9:00" may come sooner."""
    before = [token.word for token in line.sentence.tokens if token.end <= ours.start]
    return ours.kind == "clock" and before[-1:] in (["by"], ["before"])


def _breaks(line: Wanted, ours: Quantity, near: Near, theirs: Quantity) -> bool:
    low, high = sorted((ours.value, theirs.value))
    if (ours.kind != "rate" and ours.per != theirs.per) or high > low * _FAR_APART:
        return False
    if theirs.value < ours.value and _is_a_deadline(line, ours):
        return False
    if ours.bound == "at most" and theirs.value < ours.value:
        # A stricter limit keeps a promise of speed or size, and breaks an allowance.
        is_limit = theirs.bound == "at most" or _A_LIMIT.fits(near.said.sentence)
        return ours.kind == "rate" or (is_limit and _AN_ALLOWANCE.fits(line.sentence))
    if ours.bound == "at least" and theirs.value > ours.value:
        # "At least 6 months" may be bettered, while "over £500" says when a rule applies.
        return not _A_FLOOR.fits(line.sentence) and (
            theirs.bound == "at least" or near.passage.is_code
        )
    return differ(ours, theirs._replace(bound="exactly"))


def _breaks_as_a_number(line: Wanted, ours: Quantity, near: Near, theirs: Quantity) -> bool:
    """With no unit to go by, the words round the number have to name the same thing."""
    low, high = sorted((ours.value, theirs.value))
    if ours.kind == "percent" and 0 < theirs.value < 1:
        return near.passage.is_code and near.share >= _HALF
    if low <= 1 < ours.value or not low or any(high % (low * step) == 0 for step in _UNIT_STEPS):
        return False
    before = [term for term in near.said.terms if term.end <= theirs.start][-3:]
    is_named = any(term.name in line.topics for term in before)
    if ours.kind == "rate":
        return near.passage.is_code and near.share >= _HALF
    is_plain = ours.kind in ("count", "money") and (near.passage.is_code or is_bare(ours))
    return is_plain and is_named and (ours.bound != "at least" or not _A_FLOOR.fits(line.sentence))
