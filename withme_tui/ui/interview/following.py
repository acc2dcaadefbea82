"""A screen that lies over the conversation and keeps up with the interview."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from withme_tui.ui.drawing.text import muted, wrap
from withme_tui.ui.interview import panels
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.widgets.panel import Panel

_NEWS_LINES = 6


class Follower(Screen[None]):
    """The interview screen calls `follow` with each new state, and `tell` with what to say."""

    AUTO_FOCUS = "MarkedList"
    DEFAULT_CSS = """
    Follower {
        align-horizontal: center;
        & > * { max-width: 116; }
        & > Panel { padding: 0 1; }
    }
    """

    def __init__(self, runner: Runner, notices: Sequence[str] = ()) -> None:
        super().__init__()
        self.runner = runner
        self._news = [_notice(text) for text in notices]

    @property
    def is_wanted(self) -> bool:
        """Once it is not, it closes and the conversation shows again."""
        return True

    def above(self, width: int) -> list[Content]:
        """The lines between the header and the list."""
        return []

    def head(self) -> ComposeResult:
        yield Panel(lambda width: panels.header(self.runner.state, width))
        yield Panel(self.above)

    def foot(self) -> ComposeResult:
        yield Panel(self._draw_news)

    def follow(self) -> None:
        self._redraw()
        self.refresh_bindings()
        self.on_screen_resume()

    def tell(self, notices: Sequence[str], error: str = "") -> None:
        self._news = [_notice(text) for text in notices]
        if error:
            self._news.append(Content.styled(f"! {error}", "bold $error"))
        self._redraw()

    def show_progress(self, text: str) -> None:
        self._news = [Content.styled(f"… {text}", "$accent")]
        self._redraw()

    def on_screen_resume(self) -> None:
        if self.is_active and not self.is_wanted:
            self.dismiss()

    def action_back(self) -> None:
        if self.runner.is_waiting:
            self.runner.stop_waiting()
        else:
            self.dismiss()

    def action_scores(self, topic: str) -> None:
        from withme_tui.ui.interview.scores import ScoresDialog

        dialog = ScoresDialog(self.runner.state, self.runner.settings, topic)
        self.app.push_screen(dialog, self.runner.act)

    def _redraw(self) -> None:
        for panel in self.query(Panel):
            panel.redraw()

    def _draw_news(self, width: int) -> list[Content]:
        lines = [line for text in self._news for line in wrap(text, width)]
        if len(lines) <= _NEWS_LINES:
            return lines
        return [*lines[: _NEWS_LINES - 1], muted("… The conversation has the rest.")]


def _notice(text: str) -> Content:
    return Content.styled(text, "$secondary")
