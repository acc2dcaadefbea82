"""Saving a spec: which format, where, and never over someone's work without asking."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal

from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.app import exporting
from withme_tui.core.app.exporting import FORMATS, Export
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.model.interview import Interview
from withme_tui.ui.drawing.text import muted
from withme_tui.ui.shell import shell_of
from withme_tui.ui.widgets.dialogs import Confirm, Dialog, Menu, Prompt
from withme_tui.ui.widgets.reader import BLANK, Paragraph, Reader, heading

TakeIn = Callable[[Export], Awaitable[Export]]
Consent = Literal["take_in", "overwrite"]

_DIFFERENCE = {"+": "$success", "-": "$error"}


class HandEdits(Dialog[Consent]):
    """Shows how a file was edited since it was exported. Enter does nothing, on purpose."""

    DEFAULT_CSS = "HandEdits > Vertical { width: 110; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "t", "reply('take_in')", "take the edits in", tooltip="Take the edits in, and save"
        ),
        Binding("o", "reply('overwrite')", "overwrite them", tooltip="Lose the edits, and save"),
    ]

    def __init__(self, export: Export) -> None:
        super().__init__(f"{export.path} was edited by hand", tall=True)
        self._export = export

    def body(self) -> ComposeResult:
        yield Reader(list(self._paragraphs())[1:])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return parameters != ("take_in",) or bool(self._export.edits)

    def action_reply(self, consent: Consent) -> None:
        self.dismiss(consent)

    def _paragraphs(self) -> Iterator[Paragraph]:
        export = self._export
        for title, lines in (
            ("Can be taken in", [edit.summary for edit in export.edits]),
            ("Cannot be taken in", export.left_over),
        ):
            if lines:
                yield from (BLANK, heading(title))
                yield from (Paragraph(Content(line), muted("• ")) for line in lines)
        yield from (BLANK, heading("The difference"))
        for line in export.difference.splitlines():
            yield Paragraph(Content.styled(line, _DIFFERENCE.get(line[:1], "$muted")))


async def save_spec(app: App[Any], state: Interview, take_in: TakeIn | None = None) -> Path | None:
    """Ask, save, and return the path, or None if the person gave up. Await it in a worker.

    An interview that is open takes in hand edits through its own `take_in`.
    """
    workspace = shell_of(app).workspace
    try:
        paths = await asyncio.to_thread(
            lambda: {name: exporting.usual_path(workspace, state, name, Path()) for name in FORMATS}
        )
    except WithmeError as error:
        app.notify(str(error), severity="error")
        return None
    options = [(FORMATS[name].label, str(path)) for name, path in paths.items()]
    index = await app.push_screen_wait(Menu("Save the spec as", options))
    if index is None:
        return None
    name = list(paths)[index]
    text, explanation = str(paths[name]), "A relative path starts from where withme was run."
    while answer := await app.push_screen_wait(Prompt("Save to", explanation, text, selected=True)):
        text = answer.strip()
        try:
            path = Path(text).expanduser()
            export = await asyncio.to_thread(exporting.prepared, workspace, state, name, path)
            if not export.files:
                explanation = "The spec there already says all of this, so nothing was written."
                continue
            if await _write(app, export, take_in or partial(_take_in, workspace, state)):
                return export.path
            explanation = "That file was left as it is. Choose another path."
        except WithmeError as error:
            explanation = str(error)
        except RuntimeError:
            explanation = "There is no such home folder. Choose another path."
    return None


def copy_spec(app: App[Any], state: Interview) -> None:
    app.copy_to_clipboard(exporting.text_of(state, "markdown"))
    app.notify("Copied as Markdown. If nothing pastes, this terminal forbids it: save instead.")


async def _write(app: App[Any], export: Export, take_in: TakeIn) -> bool:
    question = ""
    if export.is_foreign:
        question = f"{export.foreign} already exists. Replace it?"
    elif export.needs_consent:
        consent = await app.push_screen_wait(HandEdits(export))
        if consent is None:
            return False
        if consent == "take_in" and (export := await take_in(export)).needs_consent:
            question = "The edits are in. Save, and lose those that could not be taken in?"
    if question and not await app.push_screen_wait(Confirm("Replace the file", question)):
        return False
    await asyncio.to_thread(exporting.write, shell_of(app).workspace, export, export.needs_consent)
    return True


async def _take_in(workspace: Workspace, state: Interview, export: Export) -> Export:
    def take_in() -> Export:
        return exporting.take_in(Session.resume(workspace, state.session_id), export)

    return await asyncio.to_thread(take_in)
