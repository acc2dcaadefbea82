"""How a run has moved: the chart of its means, the latest change, and a row for each step."""

from collections.abc import Sequence

from textual.content import Content

from withme_tui.core.dharma.convergence import ARROWS
from withme_tui.core.dharma.qualities import QUALITIES
from withme_tui.core.dharma.step import Step
from withme_tui.ui.drawing.gauges import sparkline
from withme_tui.ui.drawing.text import clickable, fitted, muted, option, spread
from withme_tui.ui.score.marks import tag
from withme_tui.ui.score.view import View

_COLOURS = {"improving": "$success", "plateau": "$warning", "declining": "$error"}
_AXIS_WIDTH = 2
_STEP_CELLS, _NARROW_STEP_CELLS = 3, 2
_TALLEST_CHART, _SHORT_CHART = 11, 4
_TABLE_ROWS = 4


def convergence(view: View, width: int, height: int) -> list[Content]:
    """The chart and the shown step's figures, then the table if `height` has room for it."""
    label = [f" target {view.settings.target:.2f}"]
    room = max(_STEP_CELLS, width - _AXIS_WIDTH - len(label[0]))
    steps = _around_shown(view, room // _STEP_CELLS)
    chart = _chart(view, steps, room, max(2, min(_TALLEST_CHART, height - 3)), label)
    lines = [*chart, Content.assemble(" " * _AXIS_WIDTH, *(_number(view, s) for s in steps))]
    if view.step is None:
        return [*lines, Content(), muted("Each revision is a step towards the target")]
    lines += [Content(), spread(_change(view.step), _standing(view, view.step), width)]
    if (spare := height - len(lines) - 1) >= _TABLE_ROWS:
        lines += [Content(), *_table(view, spare)]
    return lines


def brief(view: View, width: int) -> list[Content]:
    """A short chart above the shown step's figures."""
    label = [" target", f" {view.settings.target:.2f}"]
    room = width - _AXIS_WIDTH - len(label[0])
    chart = _chart(view, _around_shown(view, room // _NARROW_STEP_CELLS), room, _SHORT_CHART, label)
    return [*chart, _change(view.step), _standing(view, view.step)] if view.step else chart


def _around_shown(view: View, count: int) -> Sequence[Step]:
    """The latest steps, or earlier ones if the shown step is not among them."""
    scored = [step for step in view.steps if step.mean is not None]
    before = sum(step.number <= view.index for step in scored)
    first = min(before, max(0, len(scored) - count))
    return scored[first : first + count]


def _chart(
    view: View, steps: Sequence[Step], width: int, height: int, label: Sequence[str]
) -> list[Content]:
    target = view.settings.target
    rows = sparkline([step.mean or 0 for step in steps], width, height, target)
    dotted = [bool(row.plain.strip()) for row in sparkline([], 1, height, target)].index(True)
    beside = dict(enumerate(label, min(dotted, height - len(label))))
    ticks = {0: "1", height - 1: "0"}
    return [
        Content.assemble(muted(ticks.get(y, "").ljust(_AXIS_WIDTH)), row, muted(beside.get(y, "")))
        for y, row in enumerate(rows)
    ]


def _number(view: View, step: Step) -> Content:
    style = "bold $accent" if step is view.step else "$muted"
    number = Content.styled(f"{step.number:>2}", style)
    return _goes_to(step, fitted(number, _STEP_CELLS))


def _goes_to(step: Step, content: Content) -> Content:
    return clickable(content, f"screen.go_to({step.number - 1})")


def _change(step: Step) -> Content:
    if step.trajectory is None:
        return muted("first step")
    return (_moved(step) + f" {step.trajectory}").stylize(f"bold {_COLOURS[step.trajectory]}")


def _moved(step: Step) -> Content:
    if step.trajectory is None:
        return Content()
    words = f"{ARROWS[step.trajectory]} {step.change:+.2f}"
    return Content.styled(words, _COLOURS[step.trajectory])


def _standing(view: View, step: Step) -> Content:
    patience = view.settings.patience
    return muted(f"best {step.best or 0:.2f}  patience {min(step.patience, patience)}/{patience}")


def _table(view: View, height: int) -> list[Content]:
    tags = (tag(quality).pad_left(3) for quality in QUALITIES)
    lines = [Content.assemble(muted("step"), *tags, muted("    mean"))]
    for step in _around_shown(view, height - 1):
        number = option(f"{step.number:>2}", step is view.step)
        scores = muted("".join(f"{(step.scores or {})[quality]:6.2f}" for quality in QUALITIES))
        row = Content.assemble(number, scores, f"{step.mean:8.2f}   ", _moved(step))
        lines.append(_goes_to(step, row))
    return lines
