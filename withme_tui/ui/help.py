"""The keys of the screen that help was asked from, and whatever that screen has to add."""

from typing import Any

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from withme_tui.ui.widgets.dialogs import Dialog
from withme_tui.ui.widgets.key_bar import described_bindings, key_name
from withme_tui.ui.widgets.reader import BLANK, Paragraph, Reader


class HelpScreen(Dialog[None]):
    """Lists a screen's bindings, then the paragraphs of its `HELP`."""

    def __init__(self, about: Screen[Any]) -> None:
        super().__init__("Help", tall=True)
        self._paragraphs = [
            Paragraph(
                Content(binding.tooltip), Content.styled(f"{key_name(binding):<11}", "$accent")
            )
            for _, binding in described_bindings(about)
        ]
        for text in (about.HELP or "").split("\n\n"):
            if text:
                self._paragraphs += [BLANK, Paragraph(Content.styled(text, "$muted"))]

    def body(self) -> ComposeResult:
        yield Reader(self._paragraphs)
