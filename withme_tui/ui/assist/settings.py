"""Choosing and testing a model. Nothing is probed, and nothing is sent until a key is pressed."""

import threading
from dataclasses import dataclass
from typing import ClassVar

from pydantic import SecretStr
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, Label

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.assist.chat import Cancel, Cancelled, Model
from withme_tui.core.assist.trial import trial
from withme_tui.core.config import VARIABLES, overriding_variables, without_credentials
from withme_tui.core.errors import WithmeError
from withme_tui.core.language.clean import clean
from withme_tui.core.settings import LlmSettings
from withme_tui.ui.drawing.text import muted, wrap
from withme_tui.ui.widgets.dialogs import Dialog
from withme_tui.ui.widgets.panel import Panel

_INTRODUCTION = (
    "With a model, the questions fit your project, and your answers are sent to it. Give an "
    "OpenAI-compatible server, or a program that reads a prompt and prints the reply. Leave both "
    "empty for none."
)
_FIELDS = {
    "url": ("Server", "such as http://localhost:11434/v1 for Ollama"),
    "model": ("Model", "its name on that server"),
    "key": ("Key", f"never saved: for next time, set {VARIABLES['llm.key']}"),
    "command": ("Or program", "such as: llm -m gpt-4o"),
}


@dataclass
class Finding(Message):
    """One line of a test's result."""

    test: Cancel
    line: Content


class ModelSettings(Dialog[bool]):
    """Its result is True once a choice has been saved."""

    AUTO_FOCUS = "Input"
    DEFAULT_CSS = """
    ModelSettings Horizontal { height: 1; }
    ModelSettings Label { width: 12; color: $text-muted; }
    ModelSettings Input { width: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "save", "save", tooltip="Save, and use it from now on", priority=True),
        Binding("ctrl+t", "test", "test", tooltip="Send three short messages, none of them yours"),
        Binding("down", "app.focus_next", "move", key_display="↑↓", tooltip="Move"),
        Binding("up", "app.focus_previous"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Your model")
        self._workspace = workspace
        llm = workspace.settings.llm
        shown = {"url": without_credentials(llm.url), "model": llm.model, "command": llm.command}
        self._inputs = {
            name: Input(shown.get(name, ""), hint, password=name == "key", compact=True)
            for name, (_, hint) in _FIELDS.items()
        }
        self._test = Cancel()
        self._lines: list[Content] = []
        if variables := overriding_variables():
            self._lines = [muted(f"At the next launch, {', '.join(variables)} will win over this.")]
        self._results = Panel(
            lambda width: [Content(), *(row for line in self._lines for row in wrap(line, width))]
        )

    def body(self) -> ComposeResult:
        yield Panel(lambda width: [*wrap(Content(_INTRODUCTION), width), Content()])
        for name, (label, _) in _FIELDS.items():
            yield Horizontal(Label(label), self._inputs[name])
        yield self._results

    def on_unmount(self) -> None:
        self._test()

    def on_finding(self, finding: Finding) -> None:
        if finding.test is self._test:
            self._show(*self._lines, finding.line)

    def action_test(self) -> None:
        self._test()
        self._test = Cancel()
        try:
            model = self._workspace.model_for(self._chosen())
        except WithmeError as error:
            self._show(_failure(error))
            return
        self._show(muted(f"Sending test messages to {model.place}…"))
        threading.Thread(target=self._try, args=(model, self._test), daemon=True).start()

    def action_save(self) -> None:
        try:
            self._workspace.choose_model(self._chosen())
        except WithmeError as error:
            self._show(_failure(error))
        else:
            self.dismiss(True)

    def _chosen(self) -> LlmSettings:
        old = self._workspace.settings.llm
        url, model, key, command = (clean(box.value).strip() for box in self._inputs.values())
        if url and command:
            raise WithmeError("Give a server or a program, not both.")
        if url and not url.startswith(("http://", "https://")):
            raise WithmeError("A server's address starts with http:// or https://.")
        is_same_server = url == without_credentials(old.url)
        # A key for one service must not reach another.
        kept_key = old.key if is_same_server or not old.url else SecretStr("")
        return old.but(
            url=old.url if is_same_server else url,
            model=model,
            command=command,
            key=SecretStr(key) if key else kept_key,
        )

    def _try(self, model: Model, test: Cancel) -> None:
        try:
            for name, finding in trial(model, test):
                self.post_message(Finding(test, Content(f"{name}: {finding}")))
        except WithmeError as error:
            self.post_message(Finding(test, _failure(error)))
        except Cancelled:
            return

    def _show(self, *lines: Content) -> None:
        self._lines = list(lines)
        self._results.redraw()


def _failure(error: WithmeError) -> Content:
    return Content.styled(f"✗ {error}", "$error")
