"""What a model is told in the dharma loop."""

from collections.abc import Sequence

from withme_tui.core.app.run import Run
from withme_tui.core.assist.chat import TEXT, ZERO_TO_ONE, Shape, message, record
from withme_tui.core.assist.privacy import within
from withme_tui.core.dharma.qualities import MEANINGS, QUALITIES
from withme_tui.core.dharma.step import Step
from withme_tui.core.frozen import Json

_SPEC_CHARACTERS = 24_000
_LONGEST_REPEATED = 1_000

STEP = Shape(
    "addReasoningStep",
    record(
        title=TEXT,
        content=TEXT,
        dharma=record(**dict.fromkeys(QUALITIES, ZERO_TO_ONE), rationale=TEXT),
        nextStep={"type": "string", "enum": ["continue", "finalAnswer"]},
    ),
    "Record one step of reasoning, and receive its score with suggestions.",
)

_RULES = """\
Think the user's question through, one step at a time. {how}
A step has:
- title: a few words
- content: one paragraph of reasoning about this particular case
- dharma: your own scores for that paragraph, each from 0 to 1, and a one-sentence rationale
{qualities}
- nextStep: "continue", or "finalAnswer" once another step would add nothing
After each step you get an independent score and suggestions. Use them where they make the \
reasoning better. You decide when to stop, within {limit} steps."""
_BY_TOOL = f"Give each step by calling {STEP.name} once."
_BY_JSON = "Reply with one step as a JSON object, and nothing else."
_CLOSING = (
    "Answer the user's question directly and concisely, in their language, drawing on your notes. "
    "Write prose, not JSON, and do not mention the notes or any scores."
)


def opening(prompt: str, run: Run, by_tool: bool) -> list[Json]:
    rules = _RULES.format(
        how=_BY_TOOL if by_tool else _BY_JSON,
        qualities="\n".join(f"  - {name}: it {MEANINGS[name]}" for name in QUALITIES),
        limit=run.settings.max_steps,
    )
    # A full context makes Ollama drop the oldest message without a word, but never the system's.
    system = f"{rules}{_spec(run)}\n\nThe user's question:\n{prompt}"
    asked = prompt if len(prompt) <= _LONGEST_REPEATED else "My question is above. Begin."
    return [message("system", system), message("user", asked)]


def result(step: Step, run: Run) -> str:
    """Our score, the trajectory and the suggestions, with the choice left to the model."""
    means = " → ".join(f"{mean:.2f}" for mean in run.means[: step.number])
    standing = (
        f"Step {step.number} of at most {run.settings.max_steps}. Scores so far: {means}. "
        f"Best {step.best or 0:.2f}, patience {step.patience}/{run.settings.patience}."
    )
    return "\n".join([standing, *step.warnings, step.feedback])


def closing(prompt: str, run: Run, steps: Sequence[Step]) -> list[Json]:
    """A fresh conversation, since a model that has been writing JSON tends to keep on."""
    notes = "\n".join(f"{step.number}. {step.text}" for step in steps)
    system = f"{_CLOSING}{_spec(run)}\n\nYour notes:\n{notes}"
    return [message("system", system), message("user", prompt)]


def _spec(run: Run) -> str:
    if not run.against or not run.against.live:
        return ""
    spec = run.against
    numbered = {name for line in spec.numbered for name in line.statements}
    lines = [f"{line.id} [{line.strength or line.role}] {line.text}" for line in spec.numbered]
    rest = [f"[{s.role}] {s.quotation}" for s in spec.live if s.id not in numbered]
    return f"\n\nThe question is about this project:\n{within([*rest, *lines], _SPEC_CHARACTERS)}"
