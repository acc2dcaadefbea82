"""What to tell the model next."""

from withme_tui.core.dharma.qualities import NAMES, QUALITIES
from withme_tui.core.dharma.step import Step
from withme_tui.core.language.clean import shorten

# Self-scores this far above ours are pointed out.
_OVERRATED = 0.2
_LONGEST_QUOTATION = 300


def feedback(step: Step, target: float) -> str:
    """A message addressed to the model: its scores, what it missed, and what to change."""
    scores = ", ".join(f"{NAMES[q].lower()} {step.scores[q]:.2f}" for q in QUALITIES)
    lines = [f"Your answer scored {step.mean:.2f} against a target of {target:.2f} ({scores})."]
    if step.change is not None:
        lines.append(f"That is {step.change:+.2f} on the previous step ({step.trajectory}).")
    if step.self_mean is not None and step.self_mean - step.mean > _OVERRATED:
        lines.append(f"You gave yourself {step.self_mean:.2f}, which the text does not show.")
    sections = {
        "It seems to contradict these requirements:": [
            f'"{finding.text}" You wrote: "{shorten(finding.passage, _LONGEST_QUOTATION)}"'
            for finding in step.findings("contradicted")
        ],
        "It does not address these requirements:": [f.text for f in step.findings("missed")],
        "To improve it:": list(step.suggestions),
    }
    for heading, items in sections.items():
        if items:
            lines += ["", heading, *(f"- {item}" for item in items)]
    if any(sections.values()):
        lines += ["", "Revise the answer. Be specific to this case: length alone earns nothing."]
    return "\n".join(lines)
