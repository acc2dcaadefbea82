"""The stats screen: a row of tabs over one page at a time."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.screen import Screen

from withme_tui.core.app.workspace import Workspace
from withme_tui.ui.drawing.text import clickable, masthead, muted, spread
from withme_tui.ui.shell import Shell
from withme_tui.ui.stats import commands
from withme_tui.ui.stats.interviews import Interviews
from withme_tui.ui.stats.overview import Overview
from withme_tui.ui.stats.page import Page
from withme_tui.ui.stats.projects import Projects
from withme_tui.ui.stats.questions import Questions
from withme_tui.ui.stats.runs import Runs
from withme_tui.ui.stats.traits import Traits
from withme_tui.ui.widgets.key_bar import KeyBar
from withme_tui.ui.widgets.panel import Panel

_ROOMY = (110, 40)


def open_stats(app: Shell) -> None:
    """Open the stats, or return to them if they are already open underneath."""
    if not any(isinstance(screen, StatsScreen) for screen in app.screen_stack):
        app.push_screen(StatsScreen(app.workspace))
    while not isinstance(app.screen, StatsScreen):
        app.pop_screen()


class StatsScreen(Screen[None]):
    """Opens by itself, or over the screen that asked for it. `notice` is shown on arrival."""

    AUTO_FOCUS = "Projects"
    DEFAULT_CSS = """
    StatsScreen {
        & #header { padding: 0 1; }
        &.-roomy { padding: 0 1; }
        &.-roomy #header { padding: 1 2; }
        &.-roomy #agreement { margin: 0 0 1 0; }
    }
    """
    HELP = (
        "A project is Ready once you accepted its read-back and nothing essential is open.\n\n"
        "Totals, trends, dimensions and best questions count finished interviews. Gain is the "
        "fall in the mean of the five uncertainties, and efficiency is gain a question. In a "
        "chart, a dot is a period with no interviews.\n\n"
        "A model stopped too early if it chose to stop under the minimum score. It ran on too "
        "long if it chose to go on at the target, or once patience had run out."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "back", tooltip="Go back"),
        Binding("f2", "leave"),
        Binding("right", "turn(1)", "page", key_display="←→", tooltip="Turn the page"),
        Binding("left", "turn(-1)"),
        Binding("tab", "turn(1)", priority=True),
        Binding("shift+tab", "turn(-1)", priority=True),
        Binding("/", "search", "search", key_display="/", tooltip="Search past interviews"),
        Binding("n", "new", "new", tooltip="Start a new interview"),
    ]

    def __init__(self, workspace: Workspace, notice: str = "") -> None:
        super().__init__()
        self._workspace, self._notice = workspace, notice
        self._interviews = Interviews(workspace)
        self._pages: dict[str, Page] = {
            "Projects": Projects(workspace),
            "Overview": Overview(workspace),
            "Interviews": self._interviews,
            "Questions": Questions(workspace),
            "Dharma": Runs(workspace),
            "Traits": Traits(workspace),
        }
        self._current = "Projects"
        self._header = Panel(self._draw_header, id="header")

    def compose(self) -> ComposeResult:
        yield self._header
        for name, page in self._pages.items():
            page.display = name == self._current
            yield page
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_resize()
        if self._notice:
            self.app.notify(self._notice)

    def on_resize(self) -> None:
        self.set_class(all(a >= b for a, b in zip(self.app.size, _ROOMY, strict=True)), "-roomy")

    def on_screen_resume(self) -> None:
        self._pages[self._current].reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back" or self is not self.app.screen_stack[0]

    def action_back(self) -> None:
        self.dismiss()

    def action_leave(self) -> None:
        """Always bound, so that the key bar never offers the stats from within the stats."""
        if self.check_action("back", ()):
            self.dismiss()

    def action_turn(self, by: int) -> None:
        names = list(self._pages)
        self.action_page(names[(names.index(self._current) + by) % len(names)])

    def action_page(self, name: str) -> None:
        self._current = name
        for other, page in self._pages.items():
            page.display = other == name
        self.set_focus(self._pages[name])
        self._pages[name].reload()
        self._header.redraw()

    def action_search(self) -> None:
        self.action_page("Interviews")
        self.set_focus(self._interviews.box)

    def action_new(self) -> None:
        commands.start_new(self, self._workspace)

    def _draw_header(self, width: int) -> list[Content]:
        name = masthead(Content.styled("Stats", "bold"))
        tabs = Content(" ").join(
            clickable(
                Content.styled(f" {page} ", "bold reverse $primary")
                if page == self._current
                else muted(f" {page} "),
                f"screen.page('{page}')",
            )
            for page in self._pages
        )
        return [spread(name, tabs, width)]
