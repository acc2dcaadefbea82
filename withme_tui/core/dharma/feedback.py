"""What to tell the model next."""

from collections.abc import Iterator

from withme_tui.core.dharma.qualities import NAMES, QUALITIES
from withme_tui.core.dharma.step import Step
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.findings import Finding

# Self-scores this far above ours are pointed out.
_OVERRATED = 0.2
_LONGEST_QUOTATION = 300


def feedback(step: Step, target: float) -> str:
    """A message to the model. It is told only what is certain, and asked about the rest."""
    missed = step.findings("missed")
    sections = {
        "It breaks these lines of the spec. Change it to keep them:": step.findings("contradicted"),
        "Nothing in it covers these requirements. Add them, or say where they are met:": [
            finding for finding in missed if not finding.is_exclusion
        ],
        "Does it keep these? Answer for each, and change only what does not:": step.findings(
            "unsure"
        ),
        "It does not mention these exclusions. Go on leaving them out:": [
            finding for finding in missed if finding.is_exclusion
        ],
    }
    parts = [[heading, *map(_item, items)] for heading, items in sections.items() if items]
    if step.comparison and not parts:
        parts.append(["Nothing in it was found to break or miss the spec."])
    parts.append(list(_on_the_writing(step, target)))
    return (
        "\n\n".join("\n".join(lines) for lines in parts if lines) or "There is no prose to score."
    )


def _item(finding: Finding) -> str:
    line = f"- {finding.requirement}: {' '.join(finding.text.split())}"
    if finding.verdict == "missed" or not finding.passage:
        return line
    return f'{line} You wrote: "{shorten(finding.passage, _LONGEST_QUOTATION)}"'


def _on_the_writing(step: Step, target: float) -> Iterator[str]:
    if step.scores is None or step.mean is None:
        return
    scores = ", ".join(f"{NAMES[q].lower()} {step.scores[q]:.2f}" for q in QUALITIES)
    what = "Apart from the spec, how it is written" if step.comparison else "Your answer"
    yield f"{what} scored {step.mean:.2f} against a target of {target:.2f} ({scores})."
    if step.change is not None:
        yield f"That is {step.change:+.2f} on the previous step ({step.trajectory})."
    if step.self_mean is not None and step.self_mean - step.mean > _OVERRATED:
        yield f"You gave yourself {step.self_mean:.2f}, which the text does not show."
    if step.suggestions:
        heading = "To improve the writing:" if step.comparison else "To improve it:"
        yield from ("", heading, *(f"- {suggestion}" for suggestion in step.suggestions))
        yield from ("", "Revise the answer. Be specific to this case: length alone earns nothing.")
