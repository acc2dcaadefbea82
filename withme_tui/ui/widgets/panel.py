"""A few lines that are drawn to fit."""

from collections.abc import Callable, Sequence

from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from withme_tui.ui.drawing.text import fitted

Draw = Callable[[int], Sequence[Content]]
"""Takes a width and returns the lines."""


class Clickable(Widget):
    """A widget whose text can be clicked without being styled as a link."""

    auto_links: Reactive[bool] = Reactive(False)

    def on_click(self, event: events.Click) -> None:
        # The first click has changed the text, so a second would land on something unseen.
        if event.chain > 1:
            event.prevent_default()
            event.stop()


class Panel(Clickable):
    """Shows what a function draws, in a frame if it has a title."""

    DEFAULT_CSS = """
    Panel { height: auto; }
    Panel.framed {
        border: round $border-blurred;
        border-title-color: $text-muted;
        border-subtitle-color: $text-muted;
        padding: 0 1;
    }
    """

    def __init__(self, draw: Draw, title: str = "", id: str | None = None) -> None:
        super().__init__(id=id, classes="framed" if title else "")
        self._draw = draw
        self._drawn: dict[int, Sequence[Content]] = {}
        if title:
            self.border_title = Content(title)

    def redraw(self) -> None:
        """Call this when what the function draws from has changed."""
        self._drawn.clear()
        self.refresh(layout=True)

    def on_resize(self) -> None:
        self._drawn.clear()
        self.refresh()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render_line(self, y: int) -> Strip:
        # `render` would give each piece of text a style of its own, which Textual then caches.
        width, style = self.size.width, self.visual_style
        line = next(iter(self._lines(width)[y:]), Content())
        return Strip(fitted(line, width).render_segments(style))

    def _lines(self, width: int) -> Sequence[Content]:
        if width not in self._drawn:
            self._drawn[width] = self._draw(width)
        return self._drawn[width]
