"""Calling the store without holding up the screen."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from textual.dom import DOMNode

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError

_Result = TypeVar("_Result")


async def call(node: DOMNode, workspace: Workspace, work: Callable[[], _Result]) -> _Result | None:
    """Run on a thread and return the result, or show the error and return None."""
    try:
        return await asyncio.to_thread(work)
    except WithmeError as error:
        node.app.notify(str(error), severity="error")
        return None
    finally:
        for notice in workspace.take_notices():
            node.app.notify(notice, severity="warning")
