"""What the pages of the stats screen have in common."""

from collections.abc import Callable
from typing import Any, TypeVar

from textual.widget import Widget
from textual.worker import Worker

from withme_tui.core.app.workspace import Workspace
from withme_tui.ui.stats.calls import call
from withme_tui.ui.stats.rows import Marked, Rows

_Result = TypeVar("_Result")


class Page(Widget, can_focus=True):
    """A page that holds a table, and reads the store afresh whenever it comes into view."""

    DEFAULT_CSS = "Page { height: 1fr; }"

    rows: Rows[Any]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace

    def reload(self) -> None:
        # A slow read must not land on top of a later one.
        _: Worker[None] = self.run_worker(self.load, group="load", exclusive=True)

    async def load(self) -> None:
        raise NotImplementedError

    async def call(self, work: Callable[[], _Result]) -> _Result | None:
        return await call(self, self.workspace, work)

    def on_marked(self, event: Marked) -> None:
        self.refresh_bindings()

    def action_move(self, by: int) -> None:
        self.rows.move(by)

    def action_leap(self, pages: int) -> None:
        self.rows.leap(pages)
