"""The paste screen: each answer pasted is scored as the next step of a run."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.interview import Interview
from withme_tui.ui.interview.runner import Crash
from withme_tui.ui.interview.screen import InterviewScreen
from withme_tui.ui.score import pages
from withme_tui.ui.score.findings import Settled
from withme_tui.ui.score.paste_box import PasteBox
from withme_tui.ui.score.steps import StepsScreen
from withme_tui.ui.score.view import Page
from withme_tui.ui.score.worker import Added, Busy, Opening, Refused, Revised, Worker
from withme_tui.ui.widgets.dialogs import Confirm

_INSTALLED_AS = "score"
_NOTHING = Opening()


class ScoreScreen(StepsScreen):
    """Checks, scores and stores pastes in order."""

    AUTO_FOCUS = "PasteBox"
    CAN_SETTLE = True
    INVITATION = "Paste an LLM's answer, and Ctrl+S scores how thoughtfully it is written."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "check", "check", tooltip="Check the text against the spec"),
        Binding("ctrl+s", "score", "score", tooltip="Score the text as the next step"),
        Binding("ctrl+n", "new_run", "new run", tooltip="Start a new run"),
        Binding("f8", "ask", "ask model", tooltip="Have your model reason in scored steps"),
    ]

    def __init__(
        self, workspace: Workspace, against: Interview | None = None, opening: Opening = _NOTHING
    ) -> None:
        self._box = PasteBox()
        super().__init__(workspace.settings.dharma, "", self._box)
        self._workspace, self._answers = workspace, opening.answers
        self._worker = Worker(workspace, opening, self.post_message)
        self._waiting, self._doing = 0, ""
        self.compare_with(against)

    def compare_with(self, interview: Interview | None) -> None:
        """Check the steps to come against this interview's spec, if it has one."""
        against = self._worker.run.against = interview if interview and interview.numbered else None
        self.view.has_spec = against is not None
        self.view.title, self.welcome = "Score an answer", pages.welcome(self.INVITATION)
        if against:
            name = f"“{against.title}”" if against.title else "the spec"
            self.view.title = f"Check a plan against {name}"
            self.welcome = pages.spec_welcome(against.numbered, self._worker.judge)

    def show_steps(self, steps: Sequence[Step], stopped: str = "") -> None:
        super().show_steps(steps, stopped)
        self._offer_the_check()

    def action_open_page(self, page: Page) -> None:
        super().action_open_page(page)
        self._offer_the_check()

    def on_mount(self) -> None:
        if self._answers:
            self._waiting += 1
            self._worker.add(self._answers)
        self.show_steps([])

    def on_screen_resume(self) -> None:
        # The interview may have gained a title or a line since the screen was last open.
        self.update_steps(self.view.steps, self.view.stopped)

    def on_unmount(self) -> None:
        self._worker.close()

    def on_descendant_focus(self) -> None:
        self._label_box()

    def on_paste(self, event: events.Paste) -> None:
        """A paste is for the box, also while the check has the keyboard."""
        self._box.focus()
        self._box.post_message(events.Paste(event.text))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "check":
            return self.view.has_spec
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
        self._worker.add(answer)

    action_check = action_score

    def action_new_run(self) -> None:
        question = "Clear these steps from the screen and start again at step 1?"
        self.app.push_screen(Confirm("New run", question), self._start_again)

    def action_ask(self) -> None:
        try:
            self._workspace.required_model()
        except WithmeError as error:
            self.show_error(str(error))
            return
        from withme_tui.ui.score.ask import open_ask

        open_ask(self.app, self._workspace, self._worker.run.against)

    def on_added(self, scored: Added) -> None:
        self._waiting -= 1
        # A refusal stays in sight for as long as its text is in the box.
        error = self.view.error if self._box.text.strip() else ""
        self.show_steps(scored.steps, scored.stopped)
        self.show_error(error)
        for notice in scored.notices:
            self.notify(notice, severity="warning")

    def on_settled(self, settled: Settled) -> None:
        self._worker.settle(self.view.index, settled.requirement, settled.verdict)

    def on_revised(self, revised: Revised) -> None:
        if revised.run is self._worker.run:
            self.update_steps(revised.steps, revised.stopped)

    def on_busy(self, busy: Busy) -> None:
        self._doing = busy.doing
        self._label_box()

    def on_refused(self, refused: Refused) -> None:
        self._waiting -= 1
        self._box.hand_back(refused.answer)
        self._box.focus()
        self.show_error(refused.error)
        self._label_box()

    def on_crash(self, crash: Crash) -> None:
        raise crash.error

    def _start_again(self, confirmed: bool | None) -> None:
        if confirmed:
            self._worker.start_again(self._worker.run.against)
            self.show_steps([])

    def _offer_the_check(self) -> None:
        """Its keys are letters, so it takes the keyboard only from someone who is not typing."""
        if self.view.page == "Check" and not self._box.text:
            self.findings.focus()
        self._label_box()

    def _label_box(self) -> None:
        title, hint = "The answer", "Plain text, Markdown, or the model's step JSON"
        if self.view.steps:
            title, hint = f"Step {len(self.view.steps) + 1}", "Paste the model's revision"
        elif self.view.has_spec:
            title, hint = "The plan", "Plain text, Markdown, code or a diff"
        self._box.border_title = Content(title)
        self._box.placeholder = Content(hint)
        keys = f"^S {'checks' if self.view.has_spec else 'scores'} · Enter new line"
        if self.focused is self.findings:
            keys = "Paste, or Enter to type"
        self._box.border_subtitle = Content(self._doing or ("Scoring…" if self._waiting else keys))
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
