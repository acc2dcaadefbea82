"""A new interview's first question, to read while the rest of withme loads."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from withme_tui.core.app.greeting import Greeting
from withme_tui.ui.drawing.text import masthead, muted
from withme_tui.ui.interview.layout import Layout
from withme_tui.ui.interview.speech import GAP, RULE, WELCOME, choice, quoted, sent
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
        question = self._greeting.question
        said = [
            *WELCOME,
            *(sent(question, [self._idea], "Reading") if self._idea else self._asked()),
        ]
        box = TextBox(title="Your answer")
        yield Layout(lambda width: [masthead(Content())], Reader(said, from_end=True), box)
        yield Panel(lambda width: [Content()])

    def _asked(self) -> Iterator[Paragraph]:
        _, question, reason, quotes, choices = self._greeting
        yield from [*map(quoted, quotes), GAP] if quotes else ()
        yield Paragraph(Content.styled(question, "bold"), rule=RULE)
        yield Paragraph(muted(reason), rule=RULE)
        yield from [GAP, *(choice(n, text) for n, text in enumerate(choices, 1))] if choices else ()
