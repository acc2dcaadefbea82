"""What a screen may ask of the app that it is in."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, cast

from textual.dom import DOMNode

from withme_tui.ui.terminal import SturdyApp

if TYPE_CHECKING:
    from withme_tui.core.app.session import Session
    from withme_tui.core.app.workspace import Workspace


class ToInterview(NamedTuple):
    open_session: Callable[[], Session]


class ToStats(NamedTuple):
    notice: str = ""


class Shell(SturdyApp):
    """The app as its screens see it. It knows none of them."""

    workspace: Workspace
    destination: ToInterview | ToStats | None = None
    """What takes over the terminal once this app has closed."""

    def leave_for(self, destination: ToInterview | ToStats) -> None:
        """Close as quitting does, with everything saved, and go on there."""
        self.destination = destination
        self.exit()


def shell_of(node: DOMNode) -> Shell:
    return cast(Shell, node.app)
