"""The questions that earned the highest rewards."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.stats import Pattern, stats
from withme_tui.core.language.inflect import counted
from withme_tui.ui.drawing.text import muted, one_line
from withme_tui.ui.stats.charts import wrapped
from withme_tui.ui.stats.figures import NOTHING_FINISHED, pattern_heading, pattern_line
from withme_tui.ui.stats.page import Page
from withme_tui.ui.stats.rows import Marked, Rows, cursor_keys
from withme_tui.ui.widgets.panel import Panel

_NOTE = (
    "Ranked by mean reward after the answer, so a question asked once proves little. "
    "A word in ‹ › stands for the person's own noun."
)


class Questions(Page):
    """The best patterns, and the marked one in full."""

    DEFAULT_CSS = """
    Questions Rows { max-height: 13; }
    Questions #detail { padding: 1 2 0 2; max-height: 8; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [*cursor_keys("Mark a question")]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.rows: Rows[Pattern] = Rows(
            "Best questions", pattern_heading, lambda best, width: [pattern_line(best, width)]
        )
        self._detail = Panel(self._draw_detail, id="detail")

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self._detail

    async def load(self) -> None:
        if found := await self.call(lambda: stats(self.workspace.store)):
            self.rows.show(found.best_questions, NOTHING_FINISHED)

    def on_marked(self, event: Marked) -> None:
        self._detail.redraw()

    def _draw_detail(self, width: int) -> list[Content]:
        if not (best := self.rows.marked):
            return []
        facts = [best.dimension.replace("_", " ").capitalize(), counted(best.times_used, "answer")]
        question = Content.styled(one_line(best.question), "bold")
        about = Content.styled(" · ".join(filter(None, facts)), "$secondary")
        return wrapped([question, about, Content(), muted(_NOTE)], width)
