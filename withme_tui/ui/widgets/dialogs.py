"""Small questions that open over a screen. Esc closes each with None."""

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from withme_tui.ui.drawing.text import clickable, fitted, muted, option, wrap
from withme_tui.ui.widgets.key_bar import KeyBar
from withme_tui.ui.widgets.panel import Panel
from withme_tui.ui.widgets.text_box import TextBox

_Result = TypeVar("_Result")
_MENU_KEYS = 9
_MENU_ROWS = 16


class Dialog(ModalScreen[_Result | None]):
    """A titled frame around `body`, with its keys underneath."""

    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 70%; }
    Dialog > Vertical {
        width: 80;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 1 2 0 2;
        background: $background;
        border: round $primary;
        border-title-style: bold;
    }
    Dialog.-tall > Vertical { height: 32; }
    Dialog KeyBar { margin-top: 1; padding: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close", "close", tooltip="Close"),
    ]

    def __init__(self, title: str, *, tall: bool = False) -> None:
        super().__init__(classes="-tall" if tall else "")
        self._frame_title = title

    def body(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        frame = Vertical(*self.body(), KeyBar())
        frame.border_title = Content(self._frame_title)
        yield frame

    def action_close(self) -> None:
        self.dismiss(None)

    def on_click(self, event: events.Click) -> None:
        # Typed text is too easily lost to a stray click.
        if event.widget is self and not self.query(TextBox):
            self.action_close()


class Confirm(Dialog[bool]):
    """Asks before something that is hard to take back. Enter does nothing, on purpose."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "reply(True)", "yes", tooltip="Yes"),
        Binding("n", "reply(False)", "no", tooltip="No"),
    ]

    def __init__(self, title: str, question: str) -> None:
        super().__init__(title)
        self._question = question

    def body(self) -> ComposeResult:
        yield Panel(lambda width: wrap(Content(self._question), width))

    def action_reply(self, yes: bool) -> None:
        self.dismiss(yes)


class Prompt(Dialog[str]):
    """Asks for some text."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", "done", tooltip="Done")]

    def __init__(
        self, title: str, explanation: str, text: str = "", selected: bool = False
    ) -> None:
        super().__init__(title)
        self._explanation = explanation
        self._box = TextBox(text)
        self._selected = selected

    def on_mount(self) -> None:
        # Typing replaces a suggestion, where it would add to words that are being edited.
        if self._selected:
            self.call_after_refresh(self._box.select_all)

    def body(self) -> ComposeResult:
        yield Panel(lambda width: [*wrap(muted(self._explanation), width), Content()])
        yield self._box

    def action_accept(self) -> None:
        self.dismiss(self._box.text)


class Menu(Dialog[int]):
    """Asks for one of a few options, each a label and a detail, and returns its index."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "choose", tooltip="Choose"),
        Binding("up", "move(-1)", "move", key_display="↑↓", tooltip="Move"),
        Binding("down", "move(1)"),
        *(Binding(str(index + 1), f"choose({index})") for index in range(_MENU_KEYS)),
    ]

    def __init__(self, title: str, options: Sequence[tuple[str, str]], current: int = 0) -> None:
        super().__init__(title)
        self._options = options
        self._current = current
        self._list = Panel(self._draw)

    def body(self) -> ComposeResult:
        yield self._list

    def action_move(self, by: int) -> None:
        self._current = (self._current + by) % len(self._options)
        self._list.redraw()

    def action_choose(self, index: int | None = None) -> None:
        if index is None or index < len(self._options):
            self.dismiss(self._current if index is None else index)

    def _draw(self, width: int) -> list[Content]:
        column = max(Content(label).cell_length for label, _ in self._options) + 3
        lines = []
        first = max(0, self._current + 1 - _MENU_ROWS)
        for index, (label, detail) in list(enumerate(self._options))[first : first + _MENU_ROWS]:
            key = str(index + 1) if index < _MENU_KEYS else " "
            name = option(f"{key}  {label}", index == self._current)
            name = fitted(name, min(width, column + 5))
            lines.append(clickable(fitted(name + muted(detail), width), f"screen.choose({index})"))
        return lines
