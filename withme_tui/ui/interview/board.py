"""The interview's panels, in their places."""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from withme_tui.ui.interview import panels
from withme_tui.ui.interview.layout import Layout
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.widgets.panel import Panel
from withme_tui.ui.widgets.reader import Reader
from withme_tui.ui.widgets.text_box import TextBox

_TALLEST_CHART = 8


class Board(Layout):
    """Draws the runner's state."""

    def __init__(self, runner: Runner, conversation: Widget, box: TextBox) -> None:
        super().__init__(lambda width: panels.header(runner.state, width), conversation, box)
        self._runner, self._box = runner, box
        self._chart = Panel(self._dharma, "Dharma", "dharma")
        self._chart.border_subtitle = Content("how rounded the picture is · F1 explains")
        self._spec = Reader(id="growing")
        self._spec.can_focus = False
        self._spec.border_title = Content("The spec so far")
        self._spec.border_subtitle = Content("^O opens it to edit")
        self.shows_spec = False
        """Whether the side column, where there is room for one, holds the spec or the gauges."""

    async def add_gauges(self) -> None:
        """The question and the answer box do not wait for these."""
        runner = self._runner
        strip = Panel(lambda w: panels.uncertainty_strip(runner.state, w), "Uncertainty")
        bars = Panel(
            lambda w: panels.uncertainty_rows(runner.state, w), "Uncertainty", "uncertainty"
        )
        strip.border_subtitle = bars.border_subtitle = Content("lower is clearer · covered")
        graph = Panel(self._dependencies, "Dependencies", "dependencies")
        curiosity = Panel(lambda w: panels.curiosity(runner.state, w), "Curiosity")
        drafts = Panel(lambda w: panels.drafts(runner.state, w), "Draft questions")
        drafts.border_subtitle = Content("reward: how good a question is · KL: a cost for repeats")
        async with self.batch():
            await self.strip.mount(strip)
            await self.side.mount(bars, graph, self._chart, curiosity)
            await self.drafts.mount(drafts)
            await self.mount(self._spec, after=self.side)

    def redraw(self) -> None:
        for panel in self.query(Panel):
            panel.redraw()
        if self.shows_spec:
            from withme_tui.ui.widgets.spec_lines import spec_paragraphs

            self._spec.show(spec_paragraphs(self._runner.state))

    def swap_side(self) -> None:
        self.shows_spec = not self.shows_spec
        self.arrange_panels()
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

    def arrange_panels(self) -> None:
        super().arrange_panels()
        self._spec.display = self.has_side and self.shows_spec
        if self._spec.display:
            self.side.display = self.drafts.display = False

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
