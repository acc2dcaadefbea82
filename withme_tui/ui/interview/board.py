"""Where the interview's panels go, and which of them a terminal has room for."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from withme_tui.ui.interview import panels
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.widgets.panel import Panel
from withme_tui.ui.widgets.reader import Reader
from withme_tui.ui.widgets.text_box import TextBox

_SIDE_COLUMNS = 104
_SIDE_ROWS = 25
_DRAFT_ROWS = 33
_ROOMY_ROWS = 44
_TALLEST_CHART = 8


class Board(Widget):
    """Everything above the key bar."""

    DEFAULT_CSS = """
    Board {
        height: 1fr;
        & #header { padding: 0 1; height: 1; }
        & #drafts { min-height: 6; }
        & #side { width: 49; margin-left: 1; }
        & #growing {
            margin-left: 1;
            padding-left: 1;
            border: round $border-blurred;
            border-title-color: $text-muted;
            border-subtitle-color: $text-muted;
        }
        & #dharma { height: 1fr; }
        &.-roomy { padding: 0 1; }
        &.-roomy #header { margin: 1 0 0 0; padding: 0 2 1 2; height: 2; }
        &.-roomy #talk Reader { margin-bottom: 1; }
        &.-roomy #uncertainty { padding: 1; }
        &.-roomy #dependencies { padding: 1 1 0 1; }
    }
    """

    def __init__(self, runner: Runner, conversation: Widget, box: TextBox) -> None:
        super().__init__()
        self._runner, self._conversation, self._box = runner, conversation, box
        self._header = Panel(lambda w: panels.header(runner.state, w), id="header")
        self._strip = Panel(lambda w: panels.uncertainty_strip(runner.state, w), "Uncertainty")
        self._drafts = Panel(lambda w: panels.drafts(runner.state, w), "Draft questions", "drafts")
        bars = Panel(
            lambda w: panels.uncertainty_rows(runner.state, w), "Uncertainty", "uncertainty"
        )
        self._chart = Panel(self._dharma, "Dharma", "dharma")
        self._gauges = [
            bars,
            Panel(self._dependencies, "Dependencies", "dependencies"),
            self._chart,
            Panel(lambda w: panels.curiosity(runner.state, w), "Curiosity"),
        ]
        self._side = Vertical(id="side")
        self._spec = Reader(id="growing")
        self._spec.can_focus = False
        self._spec.border_title = Content("The spec so far")
        self._spec.border_subtitle = Content("^O opens it to edit")
        self.shows_spec = False
        """Whether the side column, where there is room for one, holds the spec or the gauges."""
        for panel in (bars, self._strip):
            panel.border_subtitle = Content("lower is clearer · covered")

    def compose(self) -> ComposeResult:
        self._arrange()
        yield self._header
        yield self._strip
        talk = Vertical(self._conversation, self._box, id="talk")
        yield Horizontal(talk, self._side, self._spec)
        yield self._drafts

    async def add_gauges(self) -> None:
        """Fill the side column. The question and the answer box do not wait for it."""
        await self._side.mount_all(self._gauges)

    def on_resize(self) -> None:
        self._arrange()
        self.screen.refresh_bindings()

    def redraw(self) -> None:
        for panel in self.query(Panel):
            panel.redraw()
        if self.shows_spec:
            from withme_tui.ui.widgets.spec_lines import spec_paragraphs

            self._spec.show(spec_paragraphs(self._runner.state))

    @property
    def has_side(self) -> bool:
        columns, rows = self.app.size
        return columns >= _SIDE_COLUMNS and rows >= _SIDE_ROWS

    def swap_side(self) -> None:
        self.shows_spec = not self.shows_spec
        self._arrange()
        self.redraw()

    def label_box(self, noting: bool, offers: Sequence[str] = ()) -> None:
        """Say in and around the answer box what it is for just now."""
        question = self._runner.state.question
        hint, keys = "", "Enter sends · ^J new line"
        if noting:
            hint, keys = (
                "Anything the spec should say. The question will wait.",
                "Enter adds it · Esc back",
            )
        elif question and question.choices:
            hint = "Type the number of a choice, or answer in words"
        elif question and question.ideas:
            offers = [*offers, "Tab takes an idea"]
        if offers and not noting:
            keys = " · ".join([*offers, "Enter sends", "^J new line"][:3])
        self._box.border_title = Content("Your thought" if noting else "Your answer")
        self._box.border_subtitle = Content(keys)
        self._box.placeholder = Content(hint)

    def _arrange(self) -> None:
        side, rows = self.has_side, self.app.size.height
        self._side.display = side and not self.shows_spec
        self._spec.display = side and self.shows_spec
        self._strip.display = not side
        self._drafts.display = rows >= _DRAFT_ROWS and not self._spec.display
        self.set_class(side and rows >= _ROOMY_ROWS, "-roomy")

    def _dependencies(self, width: int) -> list[Content]:
        *graph, legend = panels.dependencies(self._runner.state)
        return [*graph, *[Content()] * self.has_class("-roomy"), legend]

    def _dharma(self, width: int) -> list[Content]:
        """This panel takes the rows that are left, and shows more when it has more."""
        state, rows = self._runner.state, self._chart.size.height
        bars = [Content(), *panels.dharma_bars(state, width)]
        if rows <= len(bars) + 1:
            bars = []
        height = min(_TALLEST_CHART, max(1, rows - len(bars) - 1))
        return [*panels.dharma(state, self._runner.settings.dharma, width, height), *bars]
