"""The draft questions with their rewards, and a box that scores one's own as it is typed."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.limits import MAX_QUESTION_CHARACTERS
from withme_tui.core.model.actions import AskOwn, Pick
from withme_tui.core.model.questions import Question
from withme_tui.ui.drawing.rewards import reward_sum, reward_table
from withme_tui.ui.drawing.text import muted, wrap
from withme_tui.ui.interview.panels import reward_rows
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.widgets.dialogs import Dialog
from withme_tui.ui.widgets.panel import Panel
from withme_tui.ui.widgets.text_box import TextBox

if TYPE_CHECKING:
    from withme_tui.core.app.session import Session

_QUESTION_LINES = 2


class DraftsDialog(Dialog[Pick | AskOwn]):
    """Returns the question that the person would rather be asked."""

    DEFAULT_CSS = """
    DraftsDialog > Vertical { width: 124; padding: 0 2; }
    DraftsDialog #sum { height: 10; margin-top: 1; }
    DraftsDialog TextBox, DraftsDialog TextBox:focus { max-height: 4; }
    DraftsDialog KeyBar { margin: 0; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "ask", "ask me this", tooltip="Be asked the marked question"),
        Binding("up", "move(-1)", "move", key_display="↑↓", tooltip="Move", priority=True),
        Binding("down", "move(1)", priority=True),
    ]

    def __init__(self, runner: Runner, index: int | None = None) -> None:
        super().__init__("Draft questions")
        self._runner, self._state = runner, runner.state
        self._questions = list(self._state.drafts)
        asked = [row.current for row in reward_rows(self._state, self._questions)]
        self._marked = asked.index(True) if index is None and any(asked) else index or 0
        self._box = TextBox(
            title="Your own question",
            hint="Type one and watch its reward",
            limit=MAX_QUESTION_CHARACTERS,
        )

    def body(self) -> ComposeResult:
        yield Panel(self._draw_table)
        yield Panel(self._draw_sum, id="sum")
        yield self._box

    def on_text_area_changed(self) -> None:
        text = self._box.text.strip()

        def score(session: Session) -> None:
            self.call_later(self._show_own, session.score_question(text) if text else None)

        self._runner.run(score)

    def action_move(self, by: int) -> None:
        self.action_mark((self._marked + by) % max(1, len(self._questions)))

    def action_mark(self, index: int) -> None:
        self._marked = index
        for panel in self.query(Panel):
            panel.redraw()

    def action_ask(self) -> None:
        text, drafts = self._box.text.strip(), len(self._state.drafts)
        scored = [question.text for question in self._questions[drafts:]]
        # Text that is newer than its score is still what the person means.
        if text and (self._marked >= drafts or not scored):
            self.dismiss(AskOwn(text=text))
        elif self._marked < drafts:
            self.dismiss(Pick(draft=self._marked + 1))

    def _show_own(self, own: Question | None) -> None:
        self._questions = [*self._state.drafts, *([own] if own else [])]
        self.action_mark(len(self._questions) - 1 if own else 0)

    def _draw_table(self, width: int) -> list[Content]:
        rows = [
            row._replace(current=index == self._marked, on_text=mark, on_numbers=mark)
            for index, row in enumerate(reward_rows(self._state, self._questions))
            for mark in [f"screen.mark({index})"]
        ]
        return reward_table(rows, width)

    def _draw_sum(self, width: int) -> list[Content]:
        marked = self._questions[self._marked : self._marked + 1]
        rows = reward_rows(self._state, marked)
        if not rows:
            return [muted("There are no drafts for this question.")]
        about = muted(f"  {marked[0].dimension or 'no dimension'}")
        text = wrap(Content.assemble((marked[0].text, "bold"), about), width)
        return [*[*text, Content()][:_QUESTION_LINES], *reward_sum(rows[0])]
