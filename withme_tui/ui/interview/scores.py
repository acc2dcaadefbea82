"""The dialog behind every number on the interview screen."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content

from withme_tui.core.model.actions import Focus
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.settings import Settings
from withme_tui.ui.drawing.text import clickable, option
from withme_tui.ui.interview.reasons import TOPICS, page
from withme_tui.ui.widgets.dialogs import Dialog
from withme_tui.ui.widgets.panel import Panel
from withme_tui.ui.widgets.reader import Reader


class ScoresDialog(Dialog[Focus]):
    """A page for each topic. Enter on a dimension's page asks to turn to it."""

    DEFAULT_CSS = """
    ScoresDialog > Vertical { width: 96; padding: 1 1 0 1; }
    ScoresDialog Horizontal > Panel { width: 16; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "turn(1)", "topic", key_display="↑↓", tooltip="Turn", priority=True),
        Binding("up,left", "turn(-1)", priority=True),
        Binding("right,tab", "turn(1)", priority=True),
        Binding("enter", "ask", "ask me about this", tooltip="Be asked about this dimension"),
        Binding("pagedown", "scroll", "more", tooltip="Scroll", priority=True),
        Binding("f4", "close"),
    ]

    def __init__(self, state: Interview, settings: Settings, topic: str) -> None:
        super().__init__("Scores", tall=True)
        self._state, self._settings, self._topic = state, settings.dharma, topic
        self._tabs = Panel(self._draw_tabs)
        self._reader = Reader(page(state, self._settings, topic))

    def body(self) -> ComposeResult:
        yield Horizontal(self._tabs, self._reader)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "ask" or (self._topic in DIMENSIONS and not self._state.done)

    def action_turn(self, by: int) -> None:
        self.action_scores(TOPICS[(TOPICS.index(self._topic) + by) % len(TOPICS)])

    def action_scores(self, topic: str) -> None:
        self._topic = topic
        self._tabs.redraw()
        self._reader.show(page(self._state, self._settings, topic))
        self._reader.scroll_to(y=0, animate=False)
        self.refresh_bindings()

    def action_scroll(self) -> None:
        self._reader.scroll_page_down()

    def action_ask(self) -> None:
        self.dismiss(next(Focus(dimension=d) for d in DIMENSIONS if d == self._topic))

    def _draw_tabs(self, width: int) -> list[Content]:
        return [
            clickable(option(topic.capitalize(), topic == self._topic), f"screen.scores('{topic}')")
            for topic in TOPICS
        ]
