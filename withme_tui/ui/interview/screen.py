"""The interview: the conversation, the answer box, and the gauges that there is room for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import ScreenResume
from textual.screen import Screen
from textual.signal import Signal
from textual.timer import Timer

from withme_tui.core.errors import WithmeError
from withme_tui.core.model.actions import Action, Answer, Explain, Finish, Note, Pick, Skip
from withme_tui.core.model.interview import Interview
from withme_tui.ui.interview.board import Board
from withme_tui.ui.interview.conversation import Conversation
from withme_tui.ui.interview.runner import Crash, Outcome, Progress, Runner
from withme_tui.ui.widgets.key_bar import KeyBar
from withme_tui.ui.widgets.reader import Reader
from withme_tui.ui.widgets.text_box import TextBox

if TYPE_CHECKING:
    from withme_tui.ui.assist.status import ModelLine

_AUTOSAVE_SECONDS = 0.5


class InterviewScreen(Screen[None]):
    """Turns keys into actions for the runner, and draws each state that comes back."""

    AUTO_FOCUS = "TextBox"
    HELP = (
        "Plain words work too: “none”, “no preference”, “I don't know yet”, “what do you mean?”, "
        "“actually, make that 50”.\n\n"
        "Click a choice to take it, an idea to insert it, a draft to be asked it, or any number "
        "to see why. Hold Shift to select text with the mouse."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "send", show=False, tooltip="Send the answer"),
        Binding("ctrl+n", "skip", "skip", tooltip="Skip this question"),
        Binding("ctrl+r", "undo", "undo", tooltip="Undo the last step"),
        Binding("ctrl+o", "spec", "spec", tooltip="Open the spec, to reword, move or remove"),
        Binding("f4", "scores", "scores", tooltip="Open every score, with its reasons"),
        Binding("ctrl+l", "drafts", "drafts", tooltip="Pick another draft, or score your own"),
        Binding("ctrl+f", "finish", "finish", tooltip="Finish now"),
        Binding("ctrl+t", "note", "thought", tooltip="Add a thought that nobody asked for"),
        Binding("f5", "explain", "why ask?", tooltip="Why do you ask?"),
        Binding("ctrl+g", "editor", "editor", tooltip="Write the answer in $EDITOR"),
        Binding("f8", "model", "model", tooltip="Rule on the model's proposals and what it sees"),
        Binding("tab", "next_idea", show=False, tooltip="Insert the next idea, to edit"),
        Binding("escape", "note(False)", show=False),
        Binding(
            "pageup",
            "page(-1)",
            show=False,
            key_display="PgUp PgDn",
            tooltip="Scroll back through the conversation",
            priority=True,
        ),
        Binding("pagedown", "page(1)", show=False, priority=True),
    ]

    def __init__(self, runner: Runner, references: Sequence[str] = (), idea: str = "") -> None:
        super().__init__()
        self.runner = runner
        self.changed: Signal[Interview] = Signal(self, "changed")
        self._references, self._idea = references, idea
        self._conversation = Conversation()
        self._reader = Reader(from_end=True)
        self._reader.can_focus = False
        self._box = TextBox(runner.unsent)
        self._board = Board(runner, self._reader, self._box)
        self._notices = list(runner.state.notices)
        self._noting = False
        self._undone = ""
        self._autosave: Timer | None = None
        self._model_line: ModelLine | None = None
        if runner.settings.llm.url or runner.state.open_proposals:
            from withme_tui.ui.assist import status

            self._model_line = status.ModelLine(runner)

    def compose(self) -> ComposeResult:
        yield self._board
        if self._model_line:
            yield self._model_line
        yield KeyBar()

    def on_mount(self) -> None:
        self.runner.post = self.post_message
        self._draw()
        self.call_after_refresh(self._finish_opening)

    def on_screen_resume(self, event: ScreenResume) -> None:
        # At launch the styles have only just been applied.
        event.refresh_styles &= self.stack_updates > 0

    def on_unmount(self) -> None:
        self.runner.unsent = self._box.text

    def act(self, action: Action | None, typed: str = "") -> None:
        """Queue an action. None is what a dialog gives when it is closed."""
        if action is not None:
            self.runner.change(lambda session: session.act(action, self.runner.report), typed)

    def on_outcome(self, outcome: Outcome) -> None:
        before, state = self.runner.state, outcome.state
        if returned := self.runner.settle(outcome):
            self._box.put("\n".join(filter(None, [returned, self._box.text])))
        elif len(state.turns) < len(before.turns) and self._box.text in ("", self._undone):
            undone = before.turns[-1]
            self._undone = "" if undone.reply == "choice" else undone.answer
            self._box.put(self._undone)
            self._noting = undone.question is None
        news = outcome.notices
        if outcome.is_change:
            self._notices = []
            news = news if outcome.error else [*state.notices, *news]
        self._notices += news
        if outcome.is_change or news or outcome.error:
            self._draw(outcome.error)
        else:
            # The model added something. The person may be reading, so nothing scrolls.
            self._board.redraw()
        if self._model_line:
            self._model_line.redraw()
        self.changed.publish(state)
        if state.done and not before.done:
            self._show_closing()
        if not self.is_active:
            for notice in news:
                self.notify(notice)
            if outcome.error:
                self.notify(outcome.error, severity="error")

    def on_progress(self, progress: Progress) -> None:
        self._board.label_box(self._noting, progress.text)

    def on_crash(self, crash: Crash) -> None:
        raise crash.error

    def on_text_area_changed(self) -> None:
        if self._autosave is None:
            self._autosave = self.set_timer(_AUTOSAVE_SECONDS, self._save_unsent)

    def action_send(self) -> None:
        text = self._box.text
        if not text.strip():
            question = self.runner.state.question
            if question and question.kind == "references" and not question.choices:
                self.action_skip()
            return
        # Unlike `clear`, this also lets go of the record of every key typed.
        self._box.load_text("")
        self.act(Note(text=text) if self._noting else Answer(text=text), text)
        self._save_unsent()
        self.action_note(False)

    def action_skip(self) -> None:
        self.act(Skip())

    def action_explain(self) -> None:
        self.act(Explain())

    def action_undo(self) -> None:
        self.runner.change(lambda session: session.undo())

    def action_choose(self, number: int) -> None:
        if not self.runner.busy:
            self.act(Answer(choice=number))

    def action_pick(self, number: int) -> None:
        if not self.runner.busy:
            self.act(Pick(draft=number))

    def action_note(self, on: bool | None = None) -> None:
        self._noting = not self._noting if on is None else on
        self._board.label_box(self._noting)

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

    def action_finish(self) -> None:
        from withme_tui.ui.widgets.dialogs import Confirm

        question = "Build the spec from what you have said? Its gaps will be listed as open."
        if self._box.text.strip():
            question += "\n\nThe text in the answer box has not been sent, and will be left out."
        dialog = Confirm("Finish now", question)
        self.app.push_screen(dialog, lambda yes: self.act(Finish() if yes else None))

    def action_scores(self, topic: str = "overview") -> None:
        from withme_tui.ui.interview.scores import ScoresDialog

        dialog = ScoresDialog(self.runner.state, self.runner.settings, topic)
        self.app.push_screen(dialog, self.act)

    def action_drafts(self, index: int | None = None) -> None:
        from withme_tui.ui.interview.drafts import DraftsDialog

        self.app.push_screen(DraftsDialog(self.runner, index), self.act)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "model" or self._model_line is not None

    def action_model(self) -> None:
        from withme_tui.ui.assist.proposals import ProposalsDialog

        if self._model_line and not self.runner.busy:
            self.app.push_screen(ProposalsDialog(self.runner, self._model_line.status))

    def action_spec(self) -> None:
        from withme_tui.ui.interview.spec import SpecScreen

        self.app.push_screen(SpecScreen(self))

    async def _finish_opening(self) -> None:
        await self._board.add_gauges()
        if self._idea:
            self.act(Answer(text=self._idea), self._idea)
        if self._references:
            self.runner.change(lambda s: s.attach(self._references, self.runner.report))
        self.call_after_refresh(self.runner.run, lambda session: session.warm_up())
        if self.runner.state.done:
            self._show_closing()

    def _show_closing(self) -> None:
        from withme_tui.ui.interview.closing import ClosingScreen

        self.app.push_screen(ClosingScreen(self))

    def _ideas(self) -> tuple[str, ...]:
        question = self.runner.state.question
        return question.ideas if question else ()

    def _save_unsent(self) -> None:
        self._autosave = None
        self.runner.save_unsent(self._box.text)

    def _draw(self, error: str = "") -> None:
        self._reader.show(self._conversation.paragraphs(self.runner.state, self._notices, error))
        self._board.redraw()
        self._board.label_box(self._noting)
