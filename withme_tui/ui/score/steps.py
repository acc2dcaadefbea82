"""A screen that shows scored steps, wherever they come from. It scores nothing itself."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from withme_tui.core.dharma.step import Step
from withme_tui.core.settings import DharmaSettings
from withme_tui.ui.score import pages
from withme_tui.ui.score.board import ScoreBoard
from withme_tui.ui.score.findings import Findings
from withme_tui.ui.score.view import Page, View
from withme_tui.ui.widgets.key_bar import KeyBar
from withme_tui.ui.widgets.reader import Paragraph, Reader

_NEED_A_STEP = ("copy", "turn_page")


class StepsScreen(Screen[None]):
    """Give it steps with `show_steps`. `foot` is the widget under the page, such as a text box."""

    INVITATION: ClassVar[str] = "No step has been scored yet."
    CAN_SETTLE: ClassVar[bool] = False
    """Whether the steps are plans, which open on their check and take the person's verdicts."""
    HELP = (
        "In the answer, a letter marks each passage that raised a score: M mindfulness, "
        "E emptiness, N non-duality, B boundless care.\n\n"
        "Click a score for its evidence, or a number under the chart for that step. "
        "Hold Shift to select text with the mouse."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "back", tooltip="Go back"),
        # This hides the app's F3, which would only open the screen that is open.
        Binding("f3", "toggle_open", show=False),
        Binding("ctrl+f", "copy", "copy", tooltip="Copy the feedback for the model"),
        Binding("tab", "turn_page(1)", "page", tooltip="Show the step's next page"),
        Binding("shift+tab", "turn_page(-1)", show=False),
        Binding("ctrl+r", "move(-1)", "prev", tooltip="Show the step before"),
        Binding("ctrl+t", "move(1)", "next", tooltip="Show the step after"),
        Binding(
            "pageup",
            "scroll_page(-1)",
            show=False,
            key_display="PgUp PgDn",
            tooltip="Scroll the page",
            priority=True,
        ),
        Binding("pagedown", "scroll_page(1)", show=False, priority=True),
    ]

    def __init__(self, settings: DharmaSettings, title: str, foot: Widget) -> None:
        super().__init__()
        self.view = View(settings, title)
        self.welcome = pages.welcome(self.INVITATION)
        self.findings = Findings(self.CAN_SETTLE)
        self.findings.display = False
        self._foot = foot
        self._reader = Reader(self.welcome, id="page")
        self._reader.can_focus = False
        self._board = ScoreBoard(self.view, (self.findings, self._reader), foot)

    def compose(self) -> ComposeResult:
        yield self._board
        yield KeyBar()

    def show_steps(self, steps: Sequence[Step], stopped: str = "") -> None:
        """Show a run's steps, at the last one. `stopped` says why the run stopped, if it has."""
        self.view.steps, self.view.stopped = tuple(steps), stopped
        self.view.error = ""
        self._show(len(steps) - 1, "Check" if self.CAN_SETTLE else "Answer")

    def update_steps(self, steps: Sequence[Step], stopped: str) -> None:
        """Show new verdicts on the same steps, and leave the person where they are."""
        self.view.steps, self.view.stopped = tuple(steps), stopped
        self._fill(keep_place=True)
        self.redraw()

    def show_error(self, error: str) -> None:
        """Say what went wrong, until the next steps are shown."""
        self.view.error = error
        self.redraw()

    def redraw(self) -> None:
        self._board.redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return self is not self.app.screen_stack[0]
        if action == "move":
            return len(self.view.steps) > 1
        return action not in _NEED_A_STEP or bool(self.view.steps)

    def action_back(self) -> None:
        self.app.pop_screen()

    async def action_toggle_open(self) -> None:
        await self.run_action("back")

    def action_copy(self) -> None:
        if step := self.view.step:
            self.app.copy_to_clipboard(step.feedback)
            self.action_open_page("Feedback")
            self.notify("Copied. If nothing pastes, hold Shift and select the text instead.")

    def action_move(self, by: int) -> None:
        self.action_go_to(self.view.index + by)

    def action_go_to(self, index: int) -> None:
        if 0 <= index < len(self.view.steps):
            self._show(index, self.view.page)

    def action_turn_page(self, by: int) -> None:
        names = self.view.pages
        self.action_open_page(names[(names.index(self.view.page) + by) % len(names)])

    def action_open_page(self, page: Page) -> None:
        self._show(self.view.index, page)

    def action_scroll_page(self, by: int) -> None:
        if self.view.page == "Check":
            self.findings.action_page(by)
        else:
            self._reader.scroll_relative(y=by * max(1, self._reader.size.height - 1), animate=False)

    def _show(self, index: int, page: Page) -> None:
        view = self.view
        view.index = max(0, index)
        view.page = page if page in view.pages else "Answer"
        self._fill(keep_place=False)
        for reader in (self._reader, self.findings):
            reader.scroll_home(animate=False, immediate=True)
        self.redraw()

    def _fill(self, keep_place: bool) -> None:
        view, had_keys = self.view, self.findings.has_focus
        self.findings.display, self._reader.display = view.page == "Check", view.page != "Check"
        if had_keys and view.page != "Check":
            self._foot.focus()
        if view.step and view.page == "Check":
            self.findings.show_step(view.step, keep_place)
        elif view.page == "Final answer":
            self._reader.show([Paragraph(Content(line)) for line in view.conclusion.split("\n")])
        elif view.step:
            self._reader.show(pages.page(view.page, view.step, colour=not self.app.no_color))
        else:
            self._reader.show(self.welcome)
