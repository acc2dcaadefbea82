"""How the last answer was read, to be corrected while it is fresh."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.app import reviewing
from withme_tui.core.app.reviewing import Group, Row
from withme_tui.ui.drawing.text import muted, wrap
from withme_tui.ui.interview.correcting import ROW_KEYS, Correcting
from withme_tui.ui.interview.runner import Runner


class HeardScreen(Correcting):
    """The lines that the last turn made, and its asides."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *ROW_KEYS,
        Binding("escape", "back", "back", tooltip="Go back to the question"),
    ]

    def __init__(self, runner: Runner) -> None:
        super().__init__(runner)
        self._turns, self._pairs = len(runner.state.turns), len(runner.state.open_pairs)

    def groups(self) -> list[Group[Row]]:
        return reviewing.last_answer(self.runner.state)

    def above(self, width: int) -> list[Content]:
        asked = [turn.question.text for turn in self.runner.state.turns[-1:] if turn.question]
        title = Content.styled("How your last answer was read", "bold")
        if self.runner.can_unmask:
            asked = ["If what was hidden is no secret, u stores it as you typed it."]
        return [title, *(line for text in asked for line in wrap(muted(text), width)[:2])]

    def on_mount(self) -> None:
        self.fill(0)

    @property
    def is_wanted(self) -> bool:
        state = self.runner.state
        return len(state.turns) == self._turns and len(state.open_pairs) <= self._pairs
