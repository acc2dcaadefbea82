"""Where the interview's panels go, and which of them a terminal has room for."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from withme_tui.ui.widgets.panel import Draw, Panel

_SIDE_COLUMNS = 104
_SIDE_ROWS = 25
_DRAFT_ROWS = 33
_ROOMY_ROWS = 44


class Layout(Widget):
    """Everything above the key bar. The gauges' places are held, so that the box never moves."""

    DEFAULT_CSS = """
    Layout {
        height: 1fr;
        & #header { padding: 0 1; height: 1; }
        & #strip { height: 5; }
        & #drafts { height: auto; min-height: 6; }
        & #drafts Panel { min-height: 6; }
        & #side { width: 49; margin-left: 1; }
        & #growing {
            margin-left: 1;
            padding-left: 1;
            border: round $border-blurred;
            border-title-color: $text-muted;
            border-subtitle-color: $text-muted;
        }
        & #dharma { height: 1fr; }
        &.-roomy { padding: 0 1; }
        &.-roomy #header { margin: 1 0 0 0; padding: 0 2 1 2; height: 2; }
        &.-roomy #talk Reader { margin-bottom: 1; }
        &.-roomy #uncertainty { padding: 1; }
        &.-roomy #dependencies { padding: 1 1 0 1; }
    }
    """

    def __init__(self, header: Draw, conversation: Widget, box: Widget) -> None:
        super().__init__()
        self._header = Panel(header, id="header")
        self._talk = Vertical(conversation, box, id="talk")
        self.strip = Vertical(id="strip")
        self.side = Vertical(id="side")
        self.drafts = Vertical(id="drafts")

    @property
    def has_side(self) -> bool:
        columns, rows = self.app.size
        return columns >= _SIDE_COLUMNS and rows >= _SIDE_ROWS

    def compose(self) -> ComposeResult:
        self.arrange_panels()
        yield from (self._header, self.strip, Horizontal(self._talk, self.side), self.drafts)

    def on_resize(self) -> None:
        self.arrange_panels()
        self.screen.refresh_bindings()

    def arrange_panels(self) -> None:
        side, rows = self.has_side, self.app.size.height
        self.side.display, self.strip.display = side, not side
        self.drafts.display = rows >= _DRAFT_ROWS
        self.set_class(side and rows >= _ROOMY_ROWS, "-roomy")
