"""Column charts over time, and the other pieces that the pages share."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from itertools import zip_longest

from textual.content import Content

from withme_tui.ui.drawing.gauges import block
from withme_tui.ui.drawing.text import fitted, muted, wrap

_WIDEST_STEP = 4


def step_for(count: int, width: int) -> int:
    """The cells that each of so many columns takes, with its gap.

    >>> step_for(2, 30), step_for(12, 30), step_for(30, 30)
    (4, 2, 1)
    """
    return max(1, min(_WIDEST_STEP, width // max(1, count)))


def columns(
    values: Sequence[float | None], top: float, step: int, height: int, colour: str
) -> list[Content]:
    """Columns on a scale from zero to `top`, top row first. None is a dot, and zero a sliver.

    >>> [row.plain for row in columns([4, None, 0, 3], top=4, step=1, height=2, colour="")]
    ['█  ▄', '█·▁█']
    """
    thickness = max(1, step - 1)
    rows = []
    for row in reversed(range(height)):
        cells = []
        for value in values:
            if value is None:
                cells.append((f"{' ' if row else '·':^{thickness}}".ljust(step), "$faint"))
            else:
                level = max(1, round(value / (top or 1) * height * 8))
                cells.append(((block(level, row) * thickness).ljust(step), colour))
        rows.append(Content.assemble(*cells))
    return rows


def beside(blocks: Sequence[Sequence[Content]], width: int, gap: int) -> list[Content]:
    """Blocks of lines side by side, each `width` cells wide."""
    rows = zip_longest(*blocks, fillvalue=Content())
    return [Content(" " * gap).join(fitted(cell, width) for cell in row) for row in rows]


def labelled(figures: Mapping[str, str], width: int) -> list[Content]:
    """Figures over their labels, spread evenly across a line."""
    widths = [max(len(label), len(figure)) for label, figure in figures.items()]
    gap = Content(" " * max(1, (width - sum(widths)) // len(figures)))
    rows = ([Content.styled(f, "bold $accent") for f in figures.values()], map(muted, figures))
    return [gap.join(map(fitted, row, widths)) for row in rows]


def wrapped(paragraphs: Iterable[Content], width: int) -> list[Content]:
    return [line for text in paragraphs for line in wrap(text, width) or [text]]


def number(value: float | None, shape: str) -> Content:
    """A figure, or a dash as wide where none was recorded."""
    return muted("–".rjust(len(f"{0:{shape}}"))) if value is None else Content(f"{value:{shape}}")


def local_time(timestamp: str) -> str:
    """A stored time as the person's clock showed it, or nothing if it is unknown."""
    try:
        return f"{datetime.fromisoformat(timestamp).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return ""
