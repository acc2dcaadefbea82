"""The box that takes an answer of any length without holding up the keyboard."""

import re

from textual import events

from withme_tui.core.language.clean import clean
from withme_tui.ui.widgets.text_box import TextBox

# A text area wraps all of its text at once, so anything longer stands in it as a label.
_LONGEST_EDITABLE = 20_000
_LABEL = re.compile(r"\[Paste \d+: [\d,]+ characters\]")


class PasteBox(TextBox):
    """Shows a long paste as a one-line label, and gives the whole text back as `answer`."""

    DEFAULT_CSS = (
        "PasteBox:blur { border: round $border-blurred; border-title-color: $text-muted; }"
    )

    def __init__(self) -> None:
        super().__init__()
        self._held: dict[str, str] = {}

    @property
    def answer(self) -> str:
        return _LABEL.sub(lambda label: self._held.get(label[0], label[0]), self.text)

    def hand_back(self, answer: str) -> None:
        """Return a refused answer. Alone in the box it is selected, so a new paste replaces it."""
        newer = self.text
        self.put("\n".join(filter(None, [self._folded(answer), newer])))
        if not newer:
            self.select_all()

    def on_paste(self, event: events.Paste) -> None:
        # The text box's own handler runs next, and inserts what is left here.
        event.text = self._folded(clean(event.text))

    def _folded(self, text: str) -> str:
        if len(text) <= _LONGEST_EDITABLE:
            return text
        label = f"[Paste {len(self._held) + 1}: {len(text):,} characters]"
        self._held[label] = text
        return label
