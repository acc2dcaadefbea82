"""Saving a spec: which format, where, and never over a file without asking."""

import asyncio
from pathlib import Path
from typing import Any

from textual.app import App

from withme_tui.core.errors import WithmeError
from withme_tui.core.model.interview import Interview
from withme_tui.core.spec.formats import FORMATS, AlreadyExists, render, save, usual_path
from withme_tui.ui.widgets.dialogs import Confirm, Menu, Prompt


async def save_spec(app: App[Any], state: Interview) -> Path | None:
    """Ask, save, and return the path, or None if the person gave up. Await it in a worker."""
    paths = await asyncio.to_thread(lambda: {f: usual_path(state, f, Path()) for f in FORMATS})
    options = [(FORMATS[name].label, str(path)) for name, path in paths.items()]
    index = await app.push_screen_wait(Menu("Save the spec as", options))
    if index is None:
        return None
    name = list(paths)[index]
    text, explanation = str(paths[name]), "A relative path starts from where withme was run."
    while answer := await app.push_screen_wait(Prompt("Save to", explanation, text)):
        text = answer.strip()
        try:
            path = Path(text).expanduser()
            if await _write(app, state, name, path):
                return path
            explanation = "That file was left as it is. Choose another path."
        except WithmeError as error:
            explanation = str(error)
        except RuntimeError:
            explanation = "There is no such home folder. Choose another path."
    return None


def copy_spec(app: App[Any], state: Interview) -> None:
    app.copy_to_clipboard(render(state, "markdown"))
    app.notify("Copied as Markdown. If nothing pastes, this terminal forbids it: save instead.")


async def _write(app: App[Any], state: Interview, name: str, path: Path) -> bool:
    try:
        await asyncio.to_thread(save, state, name, path, overwrite=False)
    except AlreadyExists:
        question = f"{path} already exists. Replace it?"
        if not await app.push_screen_wait(Confirm("Replace the file", question)):
            return False
        await asyncio.to_thread(save, state, name, path, overwrite=True)
    return True
