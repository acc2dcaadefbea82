"""The offline check: each line of a spec beside its passage, judged only where that is plain."""

from collections.abc import Sequence

from withme_tui.core.language.likeness import Likeness
from withme_tui.core.model.findings import Finding, Verdict
from withme_tui.core.model.interview import Interview
from withme_tui.core.plans.evidence import evidence_in, takes_a_rival
from withme_tui.core.plans.layout import Layout
from withme_tui.core.plans.nearness import Near, Progress, nearest
from withme_tui.core.plans.passages import passages_of
from withme_tui.core.plans.wanted import Wanted, wanted_by

# Under the first nothing comes near. Evidence counts from the second.
_FAINT, _NEAR = 0.3, 0.42
# What breaks a prohibition seldom uses its words.
_FAINT_FOR_A_BAN = 0.22
# Passages this close to the nearest may be the one that speaks to the line.
_MARGIN = 0.12
_NOT_MENTIONED = "The plan does not mention it, which may be just as it should be."


def compare(
    spec: Interview, plan: Layout, likeness: Likeness, progress: Progress = lambda *_: None
) -> tuple[Finding, ...]:
    """One finding for each requirement and exclusion, in the spec's order."""
    lines = wanted_by(spec)
    found = nearest(lines, passages_of(plan), likeness, progress) if lines else []
    return tuple(_finding(line, near, plan.text) for line, near in zip(lines, found, strict=True))


def _finding(line: Wanted, found: Sequence[Near], text: str) -> Finding:
    def beside(near: Near, verdict: Verdict, reason: str = "") -> Finding:
        start, end = near.passage.start, near.passage.end
        return line.blank.but(
            verdict=verdict, passage=text[start:end], start=start, end=end, reason=reason
        )

    is_a_ban = line.forbids and not line.is_exclusion
    if not found or found[0].nearness < (_FAINT_FOR_A_BAN if is_a_ban else _FAINT):
        return line.blank.but(reason=_NOT_MENTIONED if line.is_exclusion else "")
    close = (near for near in found if near.nearness >= _NEAR or takes_a_rival(line, near))
    shown = [(near, evidence) for near in close if (evidence := evidence_in(line, near, found))]
    if not shown or shown[0][0].nearness < found[0].nearness - _MARGIN:
        return beside(found[0], "unsure")
    near, evidence = shown[0]
    if any(other.breaks != evidence.breaks for _, other in shown):
        against = next(near for near, other in shown if other.breaks)
        return beside(against, "unsure", "Another passage seems to say otherwise.")
    if evidence.breaks and near.passage.excuse:
        return beside(near, "unsure", f"{evidence.reason} {near.passage.excuse}")
    return beside(near, "contradicted" if evidence.breaks else "addressed", evidence.reason)
