"""A new interview's first question, to read while the rest of withme loads."""

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from withme_tui.core.app.greeting import Greeting
from withme_tui.ui.drawing.text import masthead, muted
from withme_tui.ui.interview.layout import Layout
from withme_tui.ui.interview.speech import RULE, WELCOME, sent
from withme_tui.ui.widgets.panel import Panel
from withme_tui.ui.widgets.reader import Paragraph, Reader
from withme_tui.ui.widgets.text_box import TextBox


class FirstFrame(Screen[None]):
    """Everything stands where the interview's own screen will have it. It takes no keys."""

    AUTO_FOCUS = "TextBox"

    def __init__(self, greeting: Greeting, idea: str) -> None:
        super().__init__()
        self._greeting, self._idea = greeting, idea

    def compose(self) -> ComposeResult:
        _, question, reason = self._greeting
        asked = [Paragraph(t, rule=RULE) for t in (Content.styled(question, "bold"), muted(reason))]
        said = [*WELCOME, *(sent(question, [self._idea], "Reading") if self._idea else asked)]
        box = TextBox(title="Your answer")
        yield Layout(lambda width: [masthead(Content())], Reader(said, from_end=True), box)
        yield Panel(lambda width: [Content()])
