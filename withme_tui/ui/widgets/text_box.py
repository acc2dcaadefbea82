"""The one place where text is typed or pasted."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import TextArea

from withme_tui.core.language.clean import clean
from withme_tui.core.limits import MAX_ANSWER_CHARACTERS


class TextBox(TextArea):
    """A text area with clean, bounded pastes. Enter breaks the line unless the screen binds it."""

    DEFAULT_CSS = """
    TextBox, TextBox:focus {
        height: auto;
        max-height: 8;
        border: round $border;
        border-title-color: $accent;
        border-subtitle-color: $text-muted;
        background: transparent;
        & .text-area--placeholder { color: $text-muted; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        # Many terminals send Shift+Enter as Enter, so Ctrl+J is the one that is advertised.
        Binding("ctrl+j", "new_line", "new line", show=False, tooltip="Start a new line"),
        Binding("shift+enter", "new_line", show=False),
    ]

    def __init__(
        self, text: str = "", *, title: str = "", hint: str = "", limit: int = MAX_ANSWER_CHARACTERS
    ) -> None:
        super().__init__(clean(text), highlight_cursor_line=False, placeholder=Content(hint))
        self.cursor_blink = False
        self.match_cursor_bracket = False
        self._limit = limit
        if title:
            self.border_title = Content(title)

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def put(self, text: str) -> None:
        """Replace the text, in a way that Ctrl+Z can take back."""
        self.replace(clean(text), (0, 0), self.document.end)
        self.move_cursor(self.document.end)

    def append(self, words: str) -> None:
        """Add words at the end, after a space if they need one."""
        self.put(f"{self.text} {words}" if self.text[-1:].strip() else self.text + words)

    def action_new_line(self) -> None:
        self._type("\n")

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        text = clean(event.text)
        size = len(self.text) - len(self.selected_text) + len(text)
        if size > self._limit:
            self.notify(
                f"That paste would make {size:,} characters, and the limit is {self._limit:,}. "
                "Paste less at a time.",
                severity="error",
            )
        else:
            self._type(text)

    def _type(self, text: str) -> None:
        self.move_cursor(self.replace(text, *self.selection).end_location)
