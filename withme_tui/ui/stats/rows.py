"""A framed table with a cursor. Only the rows in view are drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message

from withme_tui.ui.drawing.text import CURSOR, clickable, fitted, muted
from withme_tui.ui.stats.charts import wrapped
from withme_tui.ui.widgets.panel import Panel

_Item = TypeVar("_Item")

_MARGIN = Content("  ")


def cursor_keys(tooltip: str) -> list[Binding]:
    """For a widget that passes `move` and `leap` on to its rows. They work while typing too."""
    return [
        Binding("up", "move(-1)", show=False, key_display="↑↓", tooltip=tooltip, priority=True),
        Binding("down", "move(1)", show=False, priority=True),
        Binding("pageup", "leap(-1)", show=False, priority=True),
        Binding("pagedown", "leap(1)", show=False, priority=True),
    ]


@dataclass
class Marked(Message):
    """The cursor was put on a row."""

    clicked: bool = False


class Rows(Panel, Generic[_Item]):
    """Shows items under a heading. `row` draws one item's `lines` at a width."""

    DEFAULT_CSS = "Rows { height: 1fr; }"

    def __init__(
        self,
        title: str,
        heading: Callable[[int], Content],
        row: Callable[[_Item, int], Sequence[Content]],
    ) -> None:
        super().__init__(self._draw_rows, title)
        self.items: Sequence[_Item] = ()
        self.cursor = 0
        self.lines = 1
        self._heading, self._row = heading, row
        self._top = 0
        self._empty = ""
        self._more = False

    @property
    def marked(self) -> _Item | None:
        return self.items[self.cursor] if self.items else None

    def show(self, items: Sequence[_Item], empty: str = "", *, more: bool = False) -> None:
        """Replace the items. `empty` stands in when there are none."""
        self.items, self._empty, self._more = items, empty, more
        self.move(0)

    def move(self, by: int, *, clicked: bool = False) -> None:
        self.cursor = max(0, min(len(self.items) - 1, self.cursor + by))
        place = f"{self.cursor + 1:,} of {len(self.items):,}{'+' * self._more}"
        self.border_subtitle = Content(place) if self.items else None
        self.redraw()
        self.post_message(Marked(clicked))

    def leap(self, pages: int) -> None:
        self.move(pages * self._room())

    def action_mark(self, index: int) -> None:
        self.move(index - self.cursor, clicked=True)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.move(1)

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.move(-1)

    def _room(self) -> int:
        return max(1, (self.size.height - 1) // self.lines)

    def _draw_rows(self, width: int) -> list[Content]:
        if not self.items:
            return wrapped(map(muted, self._empty.split("\n")), width)
        room, inner = self._room(), width - _MARGIN.cell_length
        self._top = max(0, self.cursor - room + 1, min(self._top, self.cursor))
        self._top = min(self._top, max(0, len(self.items) - room))
        drawn = [_MARGIN + self._heading(inner)]
        for index, item in enumerate(self.items[self._top : self._top + room], self._top):
            first, *rest = (fitted(line, inner) for line in self._row(item, inner))
            first = CURSOR + first.stylize("bold") if index == self.cursor else _MARGIN + first
            lines = [first, *(_MARGIN + line for line in rest)]
            drawn += [clickable(line, f"mark({index})") for line in lines]
        return drawn
