"""What a revision of a plan fixed and broke, and which of the person's verdicts still hold."""

from collections.abc import Sequence

from withme_tui.core.model.findings import Change, Finding
from withme_tui.core.plans.rulings import settled

_FAULTS = ("contradicted", "missed")


def with_settled(findings: Sequence[Finding], before: Sequence[Finding]) -> tuple[Finding, ...]:
    """The person is not asked twice about the same requirement beside the same passage."""
    verdicts = {(f.text, f.passage): f.verdict for f in before if f.by == "person" and f.passage}
    return tuple(
        settled(finding, verdict)
        if finding.verdict == "unsure"
        and (verdict := verdicts.get((finding.text, finding.passage)))
        else finding
        for finding in findings
    )


def with_changes(findings: Sequence[Finding], before: Sequence[Finding]) -> tuple[Finding, ...]:
    earlier = {(finding.requirement, finding.text): finding for finding in before}
    return tuple(f.but(change=_change(earlier.get((f.requirement, f.text)), f)) for f in findings)


def _change(old: Finding | None, new: Finding) -> Change | None:
    """A doubt is no fix, and a new verdict on the same words is no change in the plan."""
    if old is None or old.verdict == new.verdict or (old.passage and old.passage == new.passage):
        return None
    if old.verdict == "contradicted" and new.verdict == "missed" and new.is_exclusion:
        return "fixed"
    if old.verdict in _FAULTS and new.verdict == "addressed":
        return "fixed"
    is_lost = old.verdict == "addressed" and new.verdict == "missed" and not new.is_exclusion
    return "broke" if new.verdict == "contradicted" or is_lost else None
