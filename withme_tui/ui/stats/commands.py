"""What can be done to a past interview, which may be the one that is open underneath."""

import asyncio
from functools import partial
from pathlib import Path

from textual.content import Content
from textual.dom import DOMNode

from withme_tui.core.app.exporting import AlreadyExists, save_text
from withme_tui.core.app.projects import state_of
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.deletion import delete_interview
from withme_tui.core.history.feedback import feedback_text
from withme_tui.core.history.listings import Listing
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.actions import Reopen
from withme_tui.ui.drawing.text import muted, one_line
from withme_tui.ui.interview.screen import InterviewScreen
from withme_tui.ui.shell import Shell, ToInterview, ToStats, shell_of
from withme_tui.ui.stats.calls import call
from withme_tui.ui.widgets.dialogs import Confirm, Prompt
from withme_tui.ui.widgets.saving import save_spec

_LONGEST_TITLE = 60


def title_of(interview: Listing) -> Content:
    return Content(one_line(interview.title)) if interview.title else muted("Untitled")


def status(node: DOMNode, interview: Listing, *, short: bool = False) -> Content:
    """Nothing for a finished interview of withme's own, which is the usual kind."""
    if is_open(node, interview):
        return Content.styled("open" if short else "open now", "$accent")
    if not interview.is_ours:
        return muted(interview.origin + ("" if interview.done or short else ", unfinished"))
    return Content.styled("" if interview.done else "unfinished", "$warning")


def is_open(node: DOMNode, interview: Listing) -> bool:
    """Whether the stats were opened from this very interview."""
    first = node.app.screen_stack[0]
    return isinstance(first, InterviewScreen) and (
        first.runner.state.session_id == interview.session_id
    )


def start_new(node: DOMNode, workspace: Workspace) -> None:
    start = partial(Session.start, workspace, ask_references=True, lazy=True)
    shell_of(node).leave_for(ToInterview(start))


async def resume(
    node: DOMNode, workspace: Workspace, interview: Listing, deeper: bool = False
) -> None:
    """Carry on with an interview. A finished one opens on its read-back, unless `deeper`.

    Any interview that is open is saved and closed first, so that no two ever run at once.
    """
    if is_open(node, interview) and not deeper:
        while len(node.app.screen_stack) > 1:
            node.app.pop_screen()
        return

    def prepare() -> Session:
        session = Session.resume(workspace, interview.session_id)
        if deeper and session.state.done:
            session.act(Reopen())
        return session

    if session := await call(node, workspace, prepare):
        shell_of(node).leave_for(ToInterview(lambda: session))


async def delete(node: DOMNode, workspace: Workspace, interview: Listing) -> bool:
    """Ask, then delete. Returns whether the interview may be gone."""
    app, was_open = shell_of(node), is_open(node, interview)
    name = f"“{shorten(interview.title, _LONGEST_TITLE)}”" if interview.title else "this interview"
    question = f"Delete {name}, with its traits and dharma runs? This cannot be undone."
    if was_open:
        question += "\n\nIt is the interview you have open, and will be closed."
    if not await app.push_screen_wait(Confirm("Delete for good", question)):
        return False

    def remove() -> str:
        delete_interview(workspace.store, workspace.mirror, interview.session_id)
        return f"Deleted {name}."

    notice = await call(node, workspace, remove)
    if notice and was_open:
        # The screens underneath still show it, and would offer to resume it on the way out.
        app.leave_for(ToStats(notice))
    elif notice:
        app.notify(notice)
    return bool(notice)


async def export(node: DOMNode, workspace: Workspace, interview: Listing) -> None:
    """Save a spec, or the record of an interview that has none."""
    path, session_id = None, interview.session_id
    if not interview.is_ours:
        if text := await call(node, workspace, lambda: feedback_text(workspace.store, session_id)):
            path = await _save_record(shell_of(node), text)
    elif state := await call(node, workspace, lambda: state_of(workspace, session_id)):
        path = await save_spec(node.app, state)
    if path:
        node.app.notify(f"Saved to {path}")


async def _save_record(app: Shell, text: str) -> Path | None:
    answer: str | None = "interview.json"
    explanation = "Another tool ran this interview, so it has no spec. This saves its record."
    while answer := await app.push_screen_wait(Prompt("Save to", explanation, answer or "")):
        try:
            path = Path(answer.strip()).expanduser()
            await asyncio.to_thread(save_text, text, path, overwrite=False)
            return path
        except AlreadyExists:
            explanation = "That file exists, and was left as it is. Choose another path."
        except (WithmeError, RuntimeError) as error:
            explanation = str(error)
    return None
