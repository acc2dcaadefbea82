"""Which amounts in a clause set a value or a limit, and which only pick a case."""

from withme_tui.core.conflicts.clauses import Names, Word, names_in
from withme_tui.core.conflicts.measures import Measure

_ENDING = frozenset("by until till before close closes end ends finish finishes stop stops".split())
_CAPPING = frozenset("max maximum limit cap budget allows allowance 予算".split())
_HYPOTHETICAL = frozenset({"if", "when", "whenever", "unless"})


def amounts_in(clause: list[Word]) -> tuple[tuple[Measure, ...], Names]:
    """The amounts that a clause sets, and those that pick a case, as in "orders over $50"."""
    amounts: list[Measure] = []
    thresholds: set[str] = set()
    for position, word in enumerate(clause):
        if not (measure := word.measure) or _means_each(clause, position):
            continue
        ruled_out = word.negator is not None and clause[word.negator].mark == "ruled_out"
        rejected = any(earlier.name == "reject" for earlier in clause[:position])
        if measure.bound == "at least" and (ruled_out or rejected):
            amounts.append(measure._replace(bound="at most"))
        elif _picks_a_case(clause, position):
            thresholds.add(f"{measure.bound} {measure.value}")
        elif not ruled_out and _is_notice(clause[position + 1 :]):
            amounts.append(measure._replace(bound="exactly"))
        elif not ruled_out:
            amounts.append(_with_stated_bound(measure, clause[:position]))
    return tuple(amounts), frozenset(thresholds)


def _means_each(clause: list[Word], position: int) -> bool:
    """ "Five votes on a single request" counts votes, and not requests."""
    is_single = "single" in clause[position].typed and clause[position - 1].mark in ("in", "to")
    return is_single and any(word.measure for word in clause[:position])


def _is_notice(after: list[Word]) -> bool:
    """ "Up to a day before" and "at least a day before" both mean the same cut-off."""
    return bool(after) and after[0].typed == "before"


def _with_stated_bound(measure: Measure, before: list[Word]) -> Measure:
    """Take up a bound that stands away from its number, as in "the maximum size is 5 MB"."""
    typed = {word.typed for word in before}
    if measure.kind == "clock" and typed & _ENDING:
        return measure._replace(kind="closing clock")
    if measure.bound == "exactly" and typed & _CAPPING:
        return measure._replace(bound="at most")
    is_deadline = measure.kind == "time" and bool(before) and before[-1].typed == "in"
    if measure.bound == "exactly" and is_deadline and any(w.mark == "must" for w in before):
        return measure._replace(bound="at most")
    if measure.bound == "exactly" and typed & {"min", "minimum"}:
        return measure._replace(bound="at least")
    return measure


def _picks_a_case(clause: list[Word], position: int) -> bool:
    before = [word for word in clause[:position] if word.mark != "filler"]
    # "In three years we hope for..." dates the claim.
    if len(before) == 1 and before[0].typed == "in" and names_in(clause[position + 1 :]):
        return True
    measure = clause[position].measure
    is_range = measure is not None and measure.bound in ("at most", "at least")
    # "Above 28 degrees, open the vents."
    if is_range and not before and any(w.mark == "comma" for w in clause[position:][:2]):
        return len(names_in(clause)) > 1
    is_supposed = clause[0].mark in ("in", "to") or any(w.typed in _HYPOTHETICAL for w in before)
    if clause[position].zone == "condition" and is_supposed:
        return True
    if len(before) < 2 or before[-2].mark:
        return False
    # "Orders over $50 ship free" and "parties of 8 or more pay a deposit".
    is_first_phrase = all(not word.mark for word in before[:-1])
    link = before[-1].typed
    is_bounded = link in ("over", "under") or (is_range and link in ("of", "with"))
    return is_bounded and is_first_phrase and bool(names_in(clause[position + 2 :]))
