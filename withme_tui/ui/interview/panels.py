"""What each panel of the interview screen shows. A click on a number opens its reasons."""

from collections.abc import Sequence

from textual.content import Content

from withme_tui.core.dharma.qualities import NAMES
from withme_tui.core.interview.phases import PHASE_NAMES
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.questions import Question
from withme_tui.core.settings import DharmaSettings
from withme_tui.ui.drawing import dag
from withme_tui.ui.drawing.gauges import bar, gauge, sparkline
from withme_tui.ui.drawing.rewards import RewardRow, reward_table, shown_importance
from withme_tui.ui.drawing.text import clickable, fitted, masthead, muted, one_line, spread

_OPEN = "screen.scores('{}')"
_LABEL_WIDTH = 15
_ROOM_FOR_SPACED_PHASES = 100
_TRIGGERS = {
    "emotional": "you felt strongly",
    "decision": "you made a decision",
    "topic_shift": "you changed the subject",
    "novel_topic": "the topic was new",
    "spot_check": "it was a spot check",
}


def header(state: Interview, width: int) -> list[Content]:
    """The title, the phase tracker and the count of questions."""
    name = masthead(Content.styled(one_line(state.title), "bold"))
    roomy = width >= _ROOM_FOR_SPACED_PHASES
    now = list(PHASE_NAMES).index(state.phase)
    steps = [Content.styled("●", "$primary")] * now
    label = f"{state.phase} {PHASE_NAMES[state.phase]}"
    steps.append(Content.styled(label if roomy else f" {label} ", "bold $primary"))
    steps += [muted("○")] * (len(PHASE_NAMES) - now - 1)
    tracker = Content.styled(" ─ " if roomy else "", "$faint").join(steps)
    right = Content.assemble(tracker, "    " if roomy else "  ", muted(_progress(state)))
    return [spread(name, clickable(right, _OPEN.format("progress")), width)]


def _progress(state: Interview) -> str:
    if state.position:
        return "Question {} of about {}".format(*state.position)
    if state.done and not state.question:
        return "Complete" if state.ready else "Ended with gaps"
    if state.questions_asked:
        return f"{counted(state.questions_asked, 'question')} asked"
    return f"About {state.budget} questions"


def uncertainty_rows(state: Interview, width: int) -> list[Content]:
    """A bar a line, each with its coverage."""
    rows = []
    for dimension in DIMENSIONS:
        label, colour = _look(state, dimension)
        line = gauge(label, state.uncertainties[dimension], width - 7, _LABEL_WIDTH, colour)
        covered = muted(f"{_covered(state, dimension):>7}")
        rows.append(clickable(line + covered, _OPEN.format(dimension)))
    return rows


def uncertainty_strip(state: Interview, width: int) -> list[Content]:
    """The same five bars side by side, for a narrow terminal."""
    gap = Content("  ")
    column = max(1, (width + len(gap)) // len(DIMENSIONS) - len(gap))
    columns = []
    for dimension in DIMENSIONS:
        label, colour = _look(state, dimension)
        value = state.uncertainties[dimension]
        numbers = spread(Content(f"{value:.2f}"), muted(_covered(state, dimension)), column)
        cells = (label, bar(value, column, colour), numbers)
        columns.append([clickable(fitted(c, column), _OPEN.format(dimension)) for c in cells])
    return [gap.join(row) for row in zip(*columns, strict=True)]


def _asking(state: Interview) -> Dimension | None:
    return state.question.dimension if state.question else None


def _look(state: Interview, dimension: Dimension) -> tuple[Content, str]:
    standing = dag.standing(state, dimension)
    asking = dimension == _asking(state)
    return dag.node(dimension, standing, asking), "$accent" if asking else dag.COLOURS[standing]


def _covered(state: Interview, dimension: Dimension) -> str:
    covered, total = state.coverage(dimension)
    return f"{covered}/{total}" if total else ""


def dependencies(state: Interview) -> list[Content]:
    return [*dag.graph(state, _asking(state), _OPEN), dag.legend()]


def dharma(state: Interview, settings: DharmaSettings, width: int, height: int) -> list[Content]:
    """The sparkline, `height` rows tall, above its figures."""
    lines = sparkline(state.dharma, width, height, settings.target)
    if state.dharma:
        # A new interview's first paint does not wait for these.
        from withme_tui.core.dharma.convergence import ARROWS, progress

        _, trajectory, best, patience = progress(state.dharma, settings.epsilon)
        now = f"{state.dharma[-1]:.2f} {ARROWS[trajectory] if trajectory else ''}"
        waited = min(patience, settings.patience)
        figures = muted(f"best {best:.2f}  patience {waited}/{settings.patience}")
        lines.append(spread(Content.styled(now, "bold"), figures, width))
    else:
        lines.append(muted("Starts with your first answer"))
    return [clickable(line, _OPEN.format("dharma")) for line in lines]


def dharma_bars(state: Interview, width: int) -> list[Content]:
    bars = (
        gauge(muted(name), state.dharma_scores.get(key, 0.0), width, _LABEL_WIDTH, "$secondary")
        for key, name in NAMES.items()
    )
    return [clickable(line, _OPEN.format("dharma")) for line in bars]


def curiosity(state: Interview, width: int) -> list[Content]:
    """The level, and what prompted the latest "why" question."""
    memory = state.curiosity
    if not memory.enabled:
        return [muted("Turned off in the settings")]
    level = gauge(muted("Level"), memory.level, width, _LABEL_WIDTH, "$secondary")
    if memory.trigger is None:
        why = muted("Now and then I will ask why")
    elif memory.awaiting:
        why = Content.styled(f"Asking why: {_TRIGGERS[memory.trigger]}", "$accent")
    else:
        why = muted(f"Last asked why: {_TRIGGERS[memory.trigger]}")
    return [clickable(line, _OPEN.format("curiosity")) for line in (level, why)]


def _signed(question: Question) -> str:
    is_ours = question.author in ("withme", "person")
    return question.text if is_ours else f"({question.author}) {question.text}"


def reward_rows(state: Interview, questions: Sequence[Question]) -> list[RewardRow]:
    return [
        RewardRow(
            _signed(question),
            question.reward,
            importance=shown_importance(question, state.phase),
            current=state.question is not None and question.text == state.question.text,
        )
        for question in questions
        if question.reward
    ]


def drafts(state: Interview, width: int) -> list[Content]:
    rows = [
        row._replace(on_text=f"screen.pick({index + 1})", on_numbers=f"screen.drafts({index})")
        for index, row in enumerate(reward_rows(state, state.drafts))
    ]
    if not rows:
        return [muted("None for this question. Ctrl+L scores a question of your own.")]
    return reward_table(rows, width)
