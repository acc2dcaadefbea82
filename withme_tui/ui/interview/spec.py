"""The live spec, where a statement can be reworded, moved or removed."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen

from withme_tui.core.model.actions import Edit
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.core.spec.model import build_spec
from withme_tui.ui.interview import panels
from withme_tui.ui.interview.screen import InterviewScreen
from withme_tui.ui.widgets.dialogs import Menu, Prompt
from withme_tui.ui.widgets.key_bar import KeyBar
from withme_tui.ui.widgets.panel import Panel
from withme_tui.ui.widgets.saving import copy_spec, save_spec
from withme_tui.ui.widgets.spec_view import SpecView

_EDITS = ("reword", "refile", "remove_statement")


class SpecScreen(Screen[None]):
    """The spec so far. It follows the interview as edits come back."""

    DEFAULT_CSS = """
    SpecScreen {
        align-horizontal: center;
        & > * { max-width: 116; }
        & #header { padding: 0 1; }
        & SpecView {
            padding: 0 0 0 1;
            border: round $border-blurred;
            border-title-color: $text-muted;
            border-subtitle-color: $accent;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "back", tooltip="Go back to the interview"),
        Binding("ctrl+o", "back"),
        Binding("enter", "reword", "reword", tooltip="Reword the marked statement"),
        Binding("m", "refile", "move", tooltip="Move the marked statement to another dimension"),
        Binding("d", "remove_statement", "remove", tooltip="Remove the marked statement"),
        Binding("delete", "remove_statement"),
        Binding("ctrl+s", "save", "save", tooltip="Save the spec"),
        Binding("c", "copy", "copy", tooltip="Copy the spec as Markdown"),
        Binding("ctrl+r", "undo", "undo", tooltip="Undo the last step"),
        Binding(
            "up", "move(-1)", "mark", key_display="↑↓", tooltip="Mark a statement", priority=True
        ),
        Binding("down", "move(1)", priority=True),
    ]

    def __init__(self, interview: InterviewScreen) -> None:
        super().__init__()
        self.interview, self.runner = interview, interview.runner
        self.view = SpecView(build_spec(self.runner.state))
        self.view.border_title = Content("Spec")

    def compose(self) -> ComposeResult:
        yield Panel(lambda width: panels.header(self.runner.state, width), id="header")
        yield from self.above_spec()
        yield self.view
        yield KeyBar()

    def above_spec(self) -> ComposeResult:
        yield from ()

    def on_mount(self) -> None:
        self.interview.changed.subscribe(self, self.follow)
        if not self.runner.state.done:
            self.view.action_mark(0)

    def follow(self, state: Interview) -> None:
        self.view.show_spec(build_spec(state))
        self.view.border_subtitle = None
        for panel in self.query(Panel):
            panel.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _EDITS or not self.runner.state.done

    def action_back(self) -> None:
        self.dismiss()

    def action_scores(self, topic: str) -> None:
        self.interview.action_scores(topic)

    def action_move(self, by: int) -> None:
        self.view.move(by)

    def action_undo(self) -> None:
        self.interview.action_undo()

    def action_reword(self) -> None:
        if not (entry := self.view.marked):
            return

        def reword(text: str | None) -> None:
            if text is not None and text != entry.text:
                self.interview.act(Edit(statement=entry.id, text=text), typed=text)

        hint = "The spec quotes this word for word. Empty text removes it."
        self.app.push_screen(Prompt(f"Reword {entry.id}", hint, entry.text), reword)

    def action_refile(self) -> None:
        if not (entry := self.view.marked):
            return

        def refile(index: int | None) -> None:
            if index is not None and DIMENSIONS[index] != entry.dimension:
                self.interview.act(Edit(statement=entry.id, dimension=DIMENSIONS[index]))

        options = [(d.capitalize(), "where it is now" * (d == entry.dimension)) for d in DIMENSIONS]
        menu = Menu(f"Move {entry.id} to", options, DIMENSIONS.index(entry.dimension))
        self.app.push_screen(menu, refile)

    def action_remove_statement(self) -> None:
        if (entry := self.view.marked) and not self.runner.busy:
            self.interview.act(Edit(statement=entry.id, text=""))
            self.notify(f"Removing {entry.id}. Ctrl+R brings it back.")

    def action_copy(self) -> None:
        copy_spec(self.app, self.runner.state)

    def action_save(self) -> None:
        self.run_worker(self._save())

    async def _save(self) -> None:
        path = await save_spec(self.app, self.runner.state)
        if path and path not in self.runner.saved_to:
            self.runner.saved_to.append(path)
        if path:
            self.view.border_subtitle = Content(f"Saved to {path}")
