"""The conversation and the answer box, with the keys that stay within them."""

from textual.screen import Screen
from textual.timer import Timer

from withme_tui.core.app.stages import just_set_aside
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.actions import Answer, Explain, Pick, Skip
from withme_tui.ui.interview.board import Board
from withme_tui.ui.interview.conversation import Conversation
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.widgets.reader import Reader
from withme_tui.ui.widgets.text_box import TextBox

_AUTOSAVE_SECONDS = 0.5


class Answering(Screen[None]):
    """The part of the interview's screen that opens no other."""

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.runner = runner
        self._conversation = Conversation()
        self._reader = Reader(from_end=True)
        self._reader.can_focus = False
        self._box = TextBox(runner.unsent)
        self._board = Board(runner, self._reader, self._box)
        self._notices = list(runner.state.notices)
        self._noting = False
        self._autosave: Timer | None = None

    def on_unmount(self) -> None:
        self.runner.unsent = self._box.text

    def on_text_area_changed(self) -> None:
        if self._autosave is None:
            self._autosave = self.set_timer(_AUTOSAVE_SECONDS, self._save_unsent)

    def action_note(self, on: bool | None = None) -> None:
        self._noting = not self._noting if on is None else on
        self._label_box()

    def action_idea(self, index: int) -> None:
        if ideas := self._ideas()[index : index + 1]:
            self._box.append(ideas[0])

    def action_next_idea(self) -> None:
        """Insert the first idea, or swap one that was just inserted for the next."""
        ideas, text = self._ideas(), self._box.text
        inserted = max((idea for idea in ideas if text.endswith(idea)), key=len, default=None)
        if inserted:
            following = ideas[(ideas.index(inserted) + 1) % len(ideas)]
            self._box.put(text.removesuffix(inserted) + following)
        else:
            self.action_idea(0)

    def action_page(self, pages: int) -> None:
        self._reader.scroll_relative(y=pages * (self._reader.size.height - 1), animate=False)

    def action_editor(self) -> None:
        from withme_tui.ui.editor import edit

        # No timer runs while the editor has the terminal.
        self._save_unsent()
        try:
            self._box.put(edit(self.app, self._box.text))
        except WithmeError as error:
            self._draw(str(error))

    def action_choose(self, number: int) -> None:
        if not self.runner.busy:
            self.runner.act(Answer(choice=number))

    def action_pick(self, number: int) -> None:
        if not self.runner.busy:
            self.runner.act(Pick(draft=number))

    def action_skip(self) -> None:
        self.runner.act(Skip())

    def action_explain(self) -> None:
        self.runner.act(Explain())

    def action_undo(self) -> None:
        self.runner.change(lambda session: session.undo())

    def _can_correct(self) -> bool:
        state = self.runner.state
        said = any(statement.turn == len(state.turns) for statement in state.live)
        return said or bool(just_set_aside(self.runner.state)) or self.runner.can_unmask

    def _ideas(self) -> tuple[str, ...]:
        question = self.runner.state.question
        return question.ideas if question else ()

    def _save_unsent(self) -> None:
        self._autosave = None
        self.runner.save_unsent(self._box.text)

    def _label_box(self) -> None:
        secret = "↑ if that was no secret" if self.runner.can_unmask else "↑ corrects the reading"
        offers = [secret] * self._can_correct() + ["F9 restores"] * bool(
            just_set_aside(self.runner.state)
        )
        self._board.label_box(self._noting, offers)

    def _draw(self, error: str = "") -> None:
        self._reader.show(self._conversation.paragraphs(self.runner.state, self._notices, error))
        self._board.redraw()
        self._label_box()
