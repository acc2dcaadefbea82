"""Bars and sparklines, always on a fixed scale from 0 to 1 and with a number beside them."""

from collections.abc import Sequence

from textual.content import Content

from withme_tui.core.scoring.bands import clamp
from withme_tui.ui.drawing.text import fitted

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_STEP = 3


def bar(value: float, width: int, colour: str = "$primary") -> Content:
    """A bar to the nearest half cell. Its track is thinner, so that it reads without colour."""
    whole, half = divmod(round(clamp(value) * width * 2), 2)
    filled = "━" * whole + "╸" * half
    return Content.assemble((filled, colour), ("─" * (width - len(filled)), "$faint"))


def gauge(
    label: Content, value: float, width: int, label_width: int, colour: str = "$primary"
) -> Content:
    """A label, a bar and its number on one line."""
    number = f" {value:.2f}"
    room = max(1, width - label_width - len(number))
    return Content.assemble(fitted(label, label_width), bar(value, room, colour), number)


def block(level: int, row: int) -> str:
    """The cell at `row`, counted from the bottom, of a column `level` eighths tall."""
    return _EIGHTHS[min(8, max(0, level - row * 8))]


def sparkline(
    values: Sequence[float], width: int, height: int = 1, target: float | None = None
) -> list[Content]:
    """The latest values that fit, top row first. The row that holds `target` is dotted."""
    shown = values[-width:] if width > 0 else []
    step = min(_WIDEST_STEP, width // max(1, len(shown)))
    # Zero still shows as a sliver, so that it differs from no value.
    levels = [max(1, round(clamp(value) * height * 8)) for value in shown]
    target_row = None if target is None else min(height - 1, int(target * height))
    rows = []
    for row in reversed(range(height)):
        blank = "┄" if row == target_row else " "
        cells: list[tuple[str, str]] = []
        for level in levels:
            filled = block(level, row).strip()
            column = (filled or blank) * max(1, step - 1)
            cells += [(column, "$secondary" if filled else "$faint")]
            cells += [(blank, "$faint")] * (step > 1)
        cells.append((blank * (width - step * len(levels)), "$faint"))
        rows.append(Content.assemble(*cells))
    return rows
