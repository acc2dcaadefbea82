"""The offline check: each line of a spec beside its passage, judged only where that is plain."""

from collections.abc import Sequence

from withme_tui.core.language.likeness import Likeness, word_overlap
from withme_tui.core.model.findings import Finding, Verdict
from withme_tui.core.model.interview import Interview
from withme_tui.core.plans.evidence import evidence_in, takes_a_rival
from withme_tui.core.plans.layout import Layout
from withme_tui.core.plans.mentions import measure_alike
from withme_tui.core.plans.nearness import Near, Progress, nearest
from withme_tui.core.plans.passages import passages_of
from withme_tui.core.plans.wanted import Wanted, wanted_by

# Under the first nothing comes near. Evidence counts from the second.
_FAINT, _NEAR = 0.3, 0.42
# What breaks a prohibition seldom uses its words.
_FAINT_FOR_A_BAN = 0.22
_FAINT_FOR_A_NAME = 0.35
# Passages this close to the nearest may be the one that speaks to the line.
_MARGIN = 0.12
_NOT_MENTIONED = "The plan does not mention it, which may be just as it should be."


def compare(
    spec: Interview, plan: Layout, likeness: Likeness, progress: Progress = lambda *_: None
) -> tuple[Finding, ...]:
    """One finding for each requirement and exclusion, in the spec's order."""
    lines = wanted_by(spec)
    found = nearest(lines, passages_of(plan), likeness, progress) if lines else []
    by_words = likeness is word_overlap
    rows = zip(lines, found, strict=True)
    return tuple(_finding(line, near, plan.text, by_words) for line, near in rows)


def _is_missed(line: Wanted, found: Sequence[Near], by_words: bool) -> bool:
    """Other words may say the same, so to word overlap a faint passage is not yet silence."""
    if not found:
        return True
    nearness = found[0].nearness
    if _lacks_its_particulars(line, found):
        # A name has more other spellings than a number has.
        return nearness < (_NEAR if line.amounts else _FAINT_FOR_A_NAME)
    if by_words or line.sentence.is_unspaced:
        return line.is_exclusion and not nearness
    return nearness < (_FAINT_FOR_A_BAN if line.forbids and not line.is_exclusion else _FAINT)


def _lacks_its_particulars(line: Wanted, found: Sequence[Near]) -> bool:
    """The line turns on an amount or a name, and no passage near it has one of the kind."""
    amounts = [amount for near in found for amount in (*near.said.amounts, *near.said.periods)]
    names = [name for near in found for name in near.said.names]
    ours = [name for name in line.required_names if name.sets]
    has_amount = any(measure_alike(a, b) for a in line.amounts for b in amounts)
    has_name = any(a.sets & b.sets for a in ours for b in names)
    return bool(line.amounts or ours) and not (has_amount or has_name)


def _finding(line: Wanted, found: Sequence[Near], text: str, by_words: bool) -> Finding:
    def beside(near: Near, verdict: Verdict, reason: str = "") -> Finding:
        start, end = near.passage.start, near.passage.end
        return line.blank.but(
            verdict=verdict, passage=text[start:end], start=start, end=end, reason=reason
        )

    if _is_missed(line, found, by_words):
        return line.blank.but(reason=_NOT_MENTIONED if line.is_exclusion else "")
    if not found[0].nearness:
        return line.blank.but(verdict="unsure", reason="No passage has any of its words.")
    close = (near for near in found if near.nearness >= _NEAR or takes_a_rival(line, near))
    shown = [(near, evidence) for near in close if (evidence := evidence_in(line, near, found))]
    # A line with several particulars may be kept in one passage and broken in another.
    has_parts = len(line.amounts) + len(line.required_names) > 1
    margin = 1 if has_parts and shown and shown[0][1].breaks else _MARGIN
    if not shown or shown[0][0].nearness < found[0].nearness - margin:
        return beside(found[0], "unsure")
    near, evidence = shown[0]
    if any(other.breaks != evidence.breaks for _, other in shown):
        against = next(near for near, other in shown if other.breaks)
        return beside(against, "unsure", "Another passage seems to say otherwise.")
    if evidence.breaks and near.passage.excuse:
        return beside(near, "unsure", f"{evidence.reason} {near.passage.excuse}")
    return beside(near, "contradicted" if evidence.breaks else "addressed", evidence.reason)
