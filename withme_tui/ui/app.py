"""The shell around every screen: themes, help, the command palette and quitting."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from withme_tui.core.language.clean import clean
from withme_tui.ui.shell import Shell
from withme_tui.ui.theme import COLOURLESS, DARK, LIGHT, starting_theme
from withme_tui.ui.widgets.key_bar import described_bindings, key_name

if TYPE_CHECKING:
    from withme_tui.core.app.workspace import Workspace


class BaseApp(Shell):
    """Opens on any screen, in a theme.

    A binding with a tooltip is listed in help and in the palette. One with `show` is also in
    the key bar.
    """

    TITLE = "withme"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "help", "help", tooltip="List the keys"),
        Binding("f2", "stats", "stats", tooltip="Open the stats of past interviews"),
        Binding("f3", "score_answer", "check a plan", tooltip="Check an LLM's plan against a spec"),
        Binding("ctrl+p", "command_palette", "commands", tooltip="Search every command"),
        Binding("ctrl+q", "quit", "quit", tooltip="Save and quit", priority=True),
        Binding("ctrl+c", "quit", show=False),
    ]
    CSS = """
    * { scrollbar-size-vertical: 1; }
    CommandPalette > Vertical { width: 76; max-width: 100%; }
    CommandPalette:ansi #--input, CommandPalette:ansi CommandList { border: round $primary; }
    """

    def __init__(self, setting: str, first_screen: Callable[[], Screen[Any]]) -> None:
        theme = starting_theme(setting)
        super().__init__(ansi_color=theme.ansi)
        self._first_screen = first_screen
        self.animation_level = "none"
        for ours in (DARK, LIGHT, COLOURLESS):
            self.register_theme(ours)
        # Assigning the theme would parse every style twice before the first paint.
        self.set_reactive(BaseApp.theme, theme.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.update_classes({"-dark-mode": theme.dark, "-light-mode": not theme.dark}, update=False)

    def get_default_screen(self) -> Screen[Any]:
        return self._first_screen()

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {name: DARK.variables[name] for name in ("muted", "faint")}

    def notify(self, message: str, **options: Any) -> None:
        """Show a message as it is written: it may quote a person's text or a file's name."""
        super().notify(clean(message), **{**options, "markup": False})

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for node, binding in described_bindings(screen):
            if binding.action != "command_palette":
                run = partial(self.run_action, binding.action, node)
                yield SystemCommand(binding.tooltip, key_name(binding), run)
        if not self.no_color:
            other = "light" if self.current_theme.dark else "dark"
            yield SystemCommand(
                f"Switch to the {other} theme",
                f'To keep it, set theme = "{other}" in config.toml',
                self.action_switch_theme,
            )

    def action_switch_theme(self) -> None:
        self.theme = (LIGHT if self.current_theme.dark else DARK).name

    def action_stats(self) -> None:
        from withme_tui.ui.stats.screen import open_stats

        open_stats(self)

    def action_score_answer(self) -> None:
        from withme_tui.ui.score.screen import open_score

        open_score(self, self.workspace)

    def action_help(self) -> None:
        from withme_tui.ui.help import HelpScreen

        self.push_screen(HelpScreen(self.screen))


class WithmeApp(BaseApp):
    """Opens on a screen of a workspace that is open already."""

    def __init__(self, workspace: Workspace, first_screen: Callable[[], Screen[Any]]) -> None:
        super().__init__(workspace.settings.theme, first_screen)
        self.workspace = workspace


class OpeningApp(BaseApp):
    """Draws a first frame, and then loads the screen that takes its place and every key."""

    def __init__(
        self,
        setting: str,
        first_frame: Callable[[], Screen[Any]],
        load: Callable[[], tuple[Workspace, Screen[Any]]],
    ) -> None:
        super().__init__(setting, first_frame)
        self._load: Callable[[], tuple[Workspace, Screen[Any]]] | None = load

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            await self._open()
        await super().on_event(event)

    def on_ready(self) -> None:
        self.screen.call_after_refresh(self.call_later, self._open)

    async def _open(self) -> None:
        load, self._load = self._load, None
        if load:
            self.workspace, screen = load()
            # A mode has a stack of its own, so this screen is the first of the app from now on.
            self.add_mode("loaded", lambda: screen)
            first_frame = self.screen
            await self.switch_mode("loaded")
            await first_frame.remove_children()
