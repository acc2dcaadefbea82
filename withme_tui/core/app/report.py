"""A run as JSON, and as plain text."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any

from withme_tui.core.app.run import Run
from withme_tui.core.dharma.convergence import ARROWS
from withme_tui.core.dharma.qualities import CAVEAT, NAMES, QUALITIES
from withme_tui.core.dharma.step import Step
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.findings import JUDGES, VERDICTS, Verdict
from withme_tui.core.settings import DharmaSettings

_WIDTH = 79
_BAR = 20
_QUOTATION, _REQUIREMENT = 300, 400


def run_json(run: Run) -> dict[str, Any]:
    """What `score --json` prints."""
    return {
        "steps": [step.model_dump(mode="json") for step in run.steps],
        "best": run.best,
        "stop_reason": run.stop_reason,
    }


def run_report(run: Run) -> str:
    """Every step, and then how the run ended."""
    steps = [step_report(step, run.settings) for step in run.steps]
    ending = f"{run.stop_sentence}\n{CAVEAT if run.means else ''}".strip()
    return "\n\n".join(filter(None, [*steps, ending]))


def step_report(step: Step, settings: DharmaSettings) -> str:
    """The check comes first. Then how the text is written, and what would improve that."""
    heading = f"Step {step.number}/{settings.max_steps}" + (f": {step.title}" if step.title else "")
    table = list(_table(step, settings))
    sections = [[heading, *table]]
    if step.comparison:
        sections = [
            [heading, *_wrapped([tally(step), changes(step)])],
            *(_findings(step, verdict) for verdict in VERDICTS),
            ["How it is written (no verdict on the plan)", *table] if table else [],
        ]
    sections += [
        _listed("The model says", _self_report(step)),
        _listed("Warnings", list(step.warnings)),
        _listed("Evidence", list(_evidence(step))),
        _listed("Suggestions", list(step.suggestions)),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def tally(step: Step) -> str:
    counts = (f"{len(found)} {v}" for v in VERDICTS if (found := step.findings(v)))
    return f"Against the spec: {', '.join(counts)}."


def changes(step: Step) -> str:
    """What a revision fixed and what it broke, or nothing."""
    parts = (("Broke", step.changed("broke")), ("Fixed", step.changed("fixed")))
    return " ".join(f"{verb} {', '.join(numbers)}." for verb, numbers in parts if numbers)


def _findings(step: Step, verdict: Verdict) -> list[str]:
    lines = []
    for finding in step.findings(verdict):
        notes = filter(None, (f"by {JUDGES[finding.by]}", finding.change))
        lead = f"  {finding.requirement:<4} "
        lines += _wrapped([f"{shorten(finding.text, _REQUIREMENT)} ({', '.join(notes)})"], lead)
        passage = finding.passage and f'"{shorten(finding.passage, _QUOTATION)}"'
        lines += _wrapped([passage, finding.reason], " " * len(lead))
    return [verdict.capitalize(), *lines] if lines else []


def _wrapped(paragraphs: list[str], lead: str = "  ") -> list[str]:
    indent = " " * len(lead)
    return [fill(p, _WIDTH, initial_indent=lead, subsequent_indent=indent) for p in paragraphs if p]


def _table(step: Step, settings: DharmaSettings) -> Iterator[str]:
    if step.scores is None or step.mean is None or step.certainty is None:
        return
    own = step.self_scores or {}
    for quality in QUALITIES:
        yield _row(NAMES[quality], step.scores[quality], own.get(quality))
    yield _row("Mean", step.mean, step.self_mean)
    yield _row("Certainty", step.certainty, None)
    if step.trajectory:
        yield (
            f"  {ARROWS[step.trajectory]} {step.change:+.2f} {step.trajectory}, "
            f"best {step.best:.2f}, patience {step.patience}/{settings.patience}"
        )


def _row(name: str, value: float, own: float | None) -> str:
    bar = ("█" * round(value * _BAR)).ljust(_BAR, "░")
    return f"  {name:<15}{bar} {value:.2f}" + ("" if own is None else f"   model's own {own:.2f}")


def _self_report(step: Step) -> list[str]:
    parts = {"Rationale": step.rationale, "Decision": step.decision}
    return [f"{name}: {value}" for name, value in parts.items() if value]


def _evidence(step: Step) -> Iterator[str]:
    for quality in QUALITIES:
        for found in step.evidence:
            if found.quality == quality:
                yield f'{NAMES[quality]}, {found.move}: "{shorten(found.text, _QUOTATION)}"'


def _listed(heading: str, items: list[str]) -> list[str]:
    return [heading, *_wrapped(items, "  - ")] if items else []
