"""The paste screen: each answer pasted is scored as the next step of a run."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from withme_tui.core.app.run import Run
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.interview import Interview
from withme_tui.ui.interview.runner import Crash
from withme_tui.ui.interview.screen import InterviewScreen
from withme_tui.ui.score.paste_box import PasteBox
from withme_tui.ui.score.steps import StepsScreen
from withme_tui.ui.widgets.dialogs import Confirm

_INSTALLED_AS = "score"


@dataclass
class Scored(Message):
    """The run after a paste was added to it."""

    steps: Sequence[Step]
    stopped: str
    notices: list[str]


@dataclass
class Refused(Message):
    """A paste that could not be scored, and why."""

    answer: str
    error: str


class ScoreScreen(StepsScreen):
    """Scores and stores pastes in order, on a thread of their own."""

    AUTO_FOCUS = "PasteBox"
    INVITATION = "Paste an LLM's answer, and Ctrl+S scores how thoughtfully it is written."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "score", "score", tooltip="Score the text as the next step"),
        Binding("ctrl+n", "new_run", "new run", tooltip="Start a new run"),
        Binding("f8", "ask", "ask model", tooltip="Have your model reason in scored steps"),
    ]

    def __init__(self, workspace: Workspace, against: Interview | None = None) -> None:
        self._box = PasteBox()
        super().__init__(workspace.settings.dharma, "", self._box)
        self._workspace = workspace
        self._run = Run(workspace)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="score")
        self._waiting = 0
        self.compare_with(against)

    def compare_with(self, interview: Interview | None) -> None:
        """Compare the steps to come with this interview's statements, if it has any."""
        against = self._run.against = interview if interview and interview.live else None
        self.view.title = "Score an answer"
        if against:
            self.view.title += (
                f" against “{against.title}”" if against.title else " against the spec"
            )

    def show_steps(self, steps: Sequence[Step], stopped: str = "") -> None:
        super().show_steps(steps, stopped)
        self._label_box()

    def on_mount(self) -> None:
        self._label_box()

    def on_screen_resume(self) -> None:
        # The interview may have gained a title since the screen was last open.
        self.redraw()

    def on_unmount(self) -> None:
        self._thread.submit(self._run.end)
        self._thread.shutdown()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "new_run":
            return bool(self.view.steps) and not self._waiting
        return super().check_action(action, parameters)

    def action_score(self) -> None:
        answer = self._box.answer
        if self._waiting and not answer.strip():
            return
        self._box.put("")
        self.show_error("")
        self._waiting += 1
        self._label_box()
        self._thread.submit(self._score, self._run, answer)

    def action_new_run(self) -> None:
        question = "Clear these steps from the screen and start again at step 1?"
        self.app.push_screen(Confirm("New run", question), self._start_again)

    def action_ask(self) -> None:
        try:
            self._workspace.required_model()
        except WithmeError as error:
            self.show_error(str(error))
            return
        from withme_tui.ui.assist.ask import open_ask

        open_ask(self.app, self._workspace, self._run.against)

    def on_scored(self, scored: Scored) -> None:
        self._waiting -= 1
        # A refusal stays in sight for as long as its text is in the box.
        error = self.view.error if self._box.text.strip() else ""
        self.show_steps(scored.steps, scored.stopped)
        self.show_error(error)
        for notice in scored.notices:
            self.notify(notice, severity="warning")

    def on_refused(self, refused: Refused) -> None:
        self._waiting -= 1
        self._box.hand_back(refused.answer)
        self.show_error(refused.error)
        self._label_box()

    def on_crash(self, crash: Crash) -> None:
        raise crash.error

    def _score(self, run: Run, answer: str) -> None:
        try:
            run.add(answer)
        except WithmeError as error:
            self.post_message(Refused(answer, str(error)))
        except Exception as error:
            self.post_message(Crash(error))
        else:
            notices = self._workspace.take_notices()
            self.post_message(Scored(tuple(run.steps), run.stop_sentence, notices))

    def _start_again(self, confirmed: bool | None) -> None:
        if confirmed:
            self._thread.submit(self._run.end)
            self._run = Run(self._workspace, self._run.against)
            self.show_steps([])

    def _label_box(self) -> None:
        title, hint = "The answer", "Plain text, Markdown, or the model's step JSON"
        if self.view.steps:
            title, hint = f"Step {len(self.view.steps) + 1}", "Paste the model's revision"
        self._box.border_title = Content(title)
        self._box.placeholder = Content(hint)
        keys = "Scoring…" if self._waiting else "^S scores · Enter new line"
        self._box.border_subtitle = Content(keys)
        self.refresh_bindings()


def open_score(app: App[Any], workspace: Workspace) -> None:
    """Open the paste screen as it was left, against the interview underneath if there is one."""
    first = app.screen_stack[0]
    if isinstance(first, StepsScreen):
        first.pop_until_active()
        return
    if not app.is_screen_installed(_INSTALLED_AS):
        app.install_screen(ScoreScreen(workspace), _INSTALLED_AS)
    screen = app.get_screen(_INSTALLED_AS, ScoreScreen)
    screen.compare_with(first.runner.state if isinstance(first, InterviewScreen) else None)
    if screen in app.screen_stack:
        screen.pop_until_active()
    else:
        app.push_screen(screen)
