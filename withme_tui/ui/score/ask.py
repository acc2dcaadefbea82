"""The dharma loop on screen: the model's steps are scored as it writes them."""

import threading
from dataclasses import dataclass
from typing import Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message

from withme_tui.core.app.reasoning import Ending, Reasoning, Writing
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.assist.privacy import withheld
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import shorten
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.interview import Interview
from withme_tui.ui.assist.beacon import Beacon, sending
from withme_tui.ui.drawing.text import muted, one_line
from withme_tui.ui.interview.runner import Crash
from withme_tui.ui.score.steps import StepsScreen
from withme_tui.ui.widgets.panel import Panel
from withme_tui.ui.widgets.text_box import TextBox

_INSTALLED_AS = "ask"
_REDRAW_SECONDS = 0.08
_LIVE_LINES = 3
_LONGEST_TITLE = 200
# Long enough for a cancelled loop to log its end, and too short to be felt on quitting.
_SECONDS_TO_END = 0.2


@dataclass
class Stepped(Message):
    """The run after the model added a step."""

    steps: tuple[Step, ...]


@dataclass
class Ended(Message):
    """The loop is over."""

    ending: Ending
    notices: list[str]


class AskScreen(StepsScreen):
    """Takes a question, and runs one loop at a time on a thread of its own."""

    AUTO_FOCUS = "TextBox"
    INVITATION = "Ask your model something. It reasons in steps, and hears our score after each."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "ask", show=False, tooltip="Send the question"),
        Binding("escape", "cancel", "cancel", tooltip="Stop the model, and keep its steps"),
        Binding("escape", "back", "back", tooltip="Go back"),
        Binding("ctrl+o", "toggle_spec", "spec", tooltip="Send the spec as context, or stop"),
        Binding("ctrl+g", "toggle_references", "references", tooltip="Include references, or stop"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        self._box = TextBox(title="Your question")
        self._box.border_subtitle = Content("Enter sends · ^J new line")
        self._live = Panel(self._draw_live, "Reasoning…")
        self._line = Panel(self._draw_line)
        self._line.styles.padding = (0, 1)
        foot = Vertical(self._live, self._box, self._line)
        foot.styles.height = "auto"
        super().__init__(workspace.settings.dharma, "Ask your model", foot)
        self._workspace = workspace
        self._place = workspace.required_model().place
        self._interview: Interview | None = None
        self._sends_spec = True
        self._sends_references = workspace.settings.llm.send_references
        self._loop: Reasoning | None = None
        self._thread: threading.Thread | None = None
        self._writing = self._drawn = Writing(1)

    def offer(self, interview: Interview | None) -> None:
        """Offer this interview's spec as context, if it has any statements."""
        # Another model may have been chosen since the screen was last open.
        self._place = self._workspace.required_model().place
        self._interview = interview if interview and interview.live else None

    def on_mount(self) -> None:
        self._beacon = Beacon(self._line)
        # Text arrives faster than it is worth drawing.
        self._timer = self.set_interval(_REDRAW_SECONDS, self._show_writing, pause=True)
        self._arrange()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_unmount(self) -> None:
        self.action_cancel()
        if self._thread:
            self._thread.join(_SECONDS_TO_END)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("cancel", "back", "ask"):
            return (action == "cancel") == bool(self._loop)
        if action == "toggle_spec":
            return bool(self._interview) and not self._loop
        if action == "toggle_references":
            return bool(self._from_references()) and not self._loop
        return super().check_action(action, parameters)

    def action_ask(self) -> None:
        try:
            loop = Reasoning(self._workspace, self._box.text, self._spec(), self._sends_references)
        except WithmeError as error:
            self.show_error(str(error))
            return
        self._loop, self._writing = loop, Writing(1)
        self.view.title, self.view.conclusion = shorten(self._box.text, _LONGEST_TITLE), ""
        self.show_steps([])
        self._arrange()
        self._thread = threading.Thread(target=self._reason, args=(loop,), daemon=True)
        self._thread.start()

    def action_cancel(self) -> None:
        if self._loop:
            self._loop.cancel()

    def action_toggle_spec(self) -> None:
        self._sends_spec = not self._sends_spec
        self.redraw()

    def action_toggle_references(self) -> None:
        self._sends_references = not self._sends_references
        self.redraw()

    def on_stepped(self, stepped: Stepped) -> None:
        if self.view.index >= len(self.view.steps) - 1 and self.view.page == "Answer":
            self.show_steps(stepped.steps)
        else:
            # The person is reading something else, so the page stays where it is.
            self.view.steps = stepped.steps
            self.redraw()

    def on_ended(self, ended: Ended) -> None:
        reason, sentence, answer = ended.ending
        self._loop, self.view.conclusion = None, answer
        self.show_steps(self.view.steps, "" if reason == "error" else sentence)
        if reason == "error":
            self.show_error(sentence)
        elif reason != "cancelled":
            self._box.put("")
        if answer:
            self.action_open_page("Final answer")
        self._arrange()
        for notice in ended.notices:
            self.notify(notice, severity="warning")

    def on_crash(self, crash: Crash) -> None:
        raise crash.error

    def _reason(self, loop: Reasoning) -> None:
        def watch(update: Writing | Step) -> None:
            if isinstance(update, Step):
                self.post_message(Stepped(tuple(loop.run.steps)))
            else:
                self._writing = update

        try:
            self.post_message(Ended(loop.go(watch), self._workspace.take_notices()))
        except Exception as error:
            self.post_message(Crash(error))

    def _arrange(self) -> None:
        is_running = self._loop is not None
        self._live.display, self._box.display = is_running, not is_running
        self.set_focus(None if is_running else self._box)
        (self._timer.resume if is_running else self._timer.pause)()
        self._beacon.show(self._place if is_running else "")
        self._show_writing(force=True)
        self.redraw()

    def _show_writing(self, force: bool = False) -> None:
        if force or self._writing != self._drawn:
            step, title, _ = self._drawn = self._writing
            doing = f"Reasoning… step {step}/{self.view.settings.max_steps}"
            label = f"{doing}  {shorten(title, _LONGEST_TITLE)}" if step else "Answering…"
            self._live.border_title = Content.styled(label.strip(), "bold $accent")
            self._live.redraw()

    def _draw_live(self, width: int) -> list[Content]:
        room = max(2, width)
        lines = Content(one_line(self._drawn.text)[-room * _LIVE_LINES * 2 :]).wrap(room)
        return [*lines[-_LIVE_LINES:], *[Content()] * _LIVE_LINES][:_LIVE_LINES]

    def _draw_line(self, width: int) -> list[Content]:
        place = sending(self._place) if self._loop else muted(f"Goes to {one_line(self._place)}")
        spec, references = self._spec(), self._from_references()
        if spec is None:
            return [place, muted("Without the spec")] if self._interview else [place]
        held = 0 if self._sends_references else references
        context = f"With {counted(len(spec.live) - held, 'statement')} of the spec"
        if references:
            context += f", {'but not the' if held else 'including'} {references} from references"
        return [place, muted(context)]

    def _spec(self) -> Interview | None:
        return self._interview if self._sends_spec else None

    def _from_references(self) -> int:
        spec = self._spec()
        return withheld(spec, consent=False) if spec else 0


def open_ask(app: App[Any], workspace: Workspace, against: Interview | None) -> None:
    """Open the screen as it was left. Raises WithmeError when no model is set up."""
    if not app.is_screen_installed(_INSTALLED_AS):
        app.install_screen(AskScreen(workspace), _INSTALLED_AS)
    screen = app.get_screen(_INSTALLED_AS, AskScreen)
    screen.offer(against)
    app.push_screen(screen)
