"""The end of an interview: its summary, its spec, and what to do with them."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.interview.summary import summarise
from withme_tui.core.model.actions import Reopen
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.ui.drawing.text import clickable, fitted, muted
from withme_tui.ui.interview.spec import SpecScreen
from withme_tui.ui.widgets.panel import Panel


class ClosingScreen(SpecScreen):
    """Stays for as long as the interview is done."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "save", tooltip="Save the spec"),
        Binding("ctrl+s", "save"),
        Binding("g", "deeper", "go deeper", tooltip="Go deeper, with ten more questions"),
        Binding("f4", "scores('progress')", "scores", tooltip="Open every score, with its reasons"),
    ]

    def above_spec(self) -> ComposeResult:
        yield Panel(self._draw_summary, "Summary")

    def on_mount(self) -> None:
        self.view.border_subtitle = Content("Enter saves it as a file")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("back", "move") and super().check_action(action, parameters)

    def follow(self, state: Interview) -> None:
        super().follow(state)
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        if self.is_active and not self.runner.state.done:
            self.dismiss()

    def action_deeper(self) -> None:
        if not self.runner.busy:
            self.interview.act(Reopen())

    def _draw_summary(self, width: int) -> list[Content]:
        summary = summarise(self.runner.state)
        figures = {
            "questions": str(summary.total_questions),
            "resolved": f"{summary.dimensions_resolved} of {len(DIMENSIONS)}",
            "mean reward": f"{summary.avg_reward:.2f}",
            "total gain": f"{summary.total_info_gain:.2f}",
            "gain a question": f"{summary.session_efficiency:.3f}",
        }
        rows = ([Content.styled(f, "bold $accent") for f in figures.values()], map(muted, figures))
        lines = (Content().join(fitted(c, width // len(figures)) for c in row) for row in rows)
        return [clickable(line, "screen.scores('progress')") for line in lines]
