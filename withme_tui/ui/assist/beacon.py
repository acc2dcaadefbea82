"""Showing that text is going out, on whichever screen the person has moved to."""

from typing import Any

from textual.app import App
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from withme_tui.ui.drawing.text import one_line
from withme_tui.ui.widgets.panel import Panel


def sending(place: str) -> Content:
    return Content.styled(f"↑ Sending to {one_line(place)}", "bold $warning")


class _Line(Panel):
    DEFAULT_CSS = "_Line { dock: bottom; padding: 0 1; background: $background; }"


class Beacon:
    """Its owner says so on its own screen. This adds a line to any screen that covers that one."""

    def __init__(self, owner: Widget) -> None:
        self._app: App[Any] = owner.app
        self._home = owner.screen
        self._place = ""
        self._lines: dict[Screen[Any], Panel] = {}
        self._app.screen_change_signal.subscribe(owner, lambda _: self.show(self._place))

    def show(self, place: str) -> None:
        """Name the place, or nothing when no text is going out."""
        self._place = place
        top = self._app.screen_stack[-1:]
        wanted = [screen for screen in top if place and screen is not self._home]
        for screen in self._lines.keys() - wanted:
            self._lines.pop(screen).remove()
        for screen in wanted - self._lines.keys():
            line = self._lines[screen] = _Line(lambda width: [sending(place)])
            screen.mount(line)
