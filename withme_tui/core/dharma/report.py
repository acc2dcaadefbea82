"""A run as JSON, and as plain text."""

from collections.abc import Iterator
from textwrap import fill
from typing import Any

from withme_tui.core.app.run import Run
from withme_tui.core.dharma.convergence import ARROWS
from withme_tui.core.dharma.qualities import CAVEAT, NAMES, QUALITIES
from withme_tui.core.dharma.step import Step
from withme_tui.core.language.clean import shorten
from withme_tui.core.settings import DharmaSettings

_WIDTH = 79
_BAR = 20
_QUOTATION = 200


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
    return "\n\n".join([*steps, f"{run.stop_sentence}\n{CAVEAT}".strip()])


def step_report(step: Step, settings: DharmaSettings) -> str:
    """One step's scores, with the passages behind them and what to do next."""
    heading = f"Step {step.number}/{settings.max_steps}"
    sections = [
        [f"{heading}: {step.title}" if step.title else heading, *_table(step, settings)],
        _listed("The model says", _self_report(step)),
        _listed("Warnings", list(step.warnings)),
        _listed("Evidence", list(_evidence(step))),
        *_against_the_spec(step),
        _listed("Suggestions", list(step.suggestions)),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _table(step: Step, settings: DharmaSettings) -> Iterator[str]:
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


def _against_the_spec(step: Step) -> Iterator[list[str]]:
    for heading, verdict in (
        ("Contradicts", "contradicted"),
        ("Misses", "missed"),
        ("Addresses", "addressed"),
    ):
        items = [
            f"{f.statement} {f.text}"
            + (f' Answer: "{shorten(f.passage, _QUOTATION)}" {f.reason}' if f.passage else "")
            for f in step.comparison
            if f.verdict == verdict
        ]
        yield _listed(f"{heading} {len(items)} of the spec's {len(step.comparison)}", items)


def _listed(heading: str, items: list[str]) -> list[str]:
    wrapped = [
        fill(item, _WIDTH, initial_indent="  - ", subsequent_indent="    ") for item in items
    ]
    return [heading, *wrapped] if items else []
