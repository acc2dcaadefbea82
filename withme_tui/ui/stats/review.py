"""One past interview, turn by turn, with its gauges as they stood."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen

from withme_tui.core.app.projects import state_of
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.listings import Listing
from withme_tui.core.history.steps import Step, steps
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.interview import Interview
from withme_tui.ui.drawing.text import clickable, masthead, muted, spread
from withme_tui.ui.interview import panels
from withme_tui.ui.interview.scores import ScoresDialog
from withme_tui.ui.stats import commands
from withme_tui.ui.stats.calls import call
from withme_tui.ui.stats.charts import local_time
from withme_tui.ui.stats.rows import Rows
from withme_tui.ui.stats.turn import turn_heading, turn_paragraphs, turn_row
from withme_tui.ui.widgets.dialogs import Dialog
from withme_tui.ui.widgets.key_bar import KeyBar
from withme_tui.ui.widgets.panel import Panel
from withme_tui.ui.widgets.reader import Paragraph, Reader
from withme_tui.ui.widgets.spec_lines import spec_paragraphs

_SIDE_COLUMNS = 126
_SIDE_ROWS = 30
_TURN_ROWS = 32
_TALLEST_CHART = 8
_DAG_ROWS = 4
_NO_TURNS = Paragraph(muted("There are no turns to show."))


class ReviewScreen(Screen[None]):
    """Opens at a turn, counted from 1."""

    DEFAULT_CSS = """
    ReviewScreen {
        & #header { padding: 0 1; }
        & #side { width: 49; }
        & #side #dharma { height: 1fr; }
        & #below { height: 6; }
        & #below Panel { height: 6; width: 1fr; padding: 0 0 0 1; }
        & #below #graph { width: 47; }
        & Reader { padding: 0 0 0 1; }
        &.-roomy { padding: 0 1; }
        &.-roomy #header { padding: 1 2; }
        &.-roomy #side #bars, &.-roomy #side #graph { padding: 1; }
        &.-roomy Reader { border: round $border-blurred; padding: 1 0 0 1; }
    }
    """
    HELP = "The gauges show how things stood just after the marked turn. Nothing is rescored."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "back", tooltip="Go back to the stats"),
        Binding("right", "step(1)", "turn", key_display="←→", tooltip="Step", priority=True),
        Binding("down", "step(1)", priority=True),
        Binding("left,up", "step(-1)", priority=True),
        Binding("home", "jump(-1)", priority=True),
        Binding("end", "jump(1)", priority=True),
        Binding("r", "resume", "resume", tooltip="Resume this interview"),
        Binding("r", "edit", "edit spec", tooltip="Change its spec, or settle an open question"),
        Binding("g", "deeper", "go deeper", tooltip="Reopen it, with ten more questions"),
        Binding("e", "export", "export", tooltip="Export it"),
        Binding("d", "delete", "delete", tooltip="Delete it"),
        Binding("delete", "delete"),
        Binding("ctrl+o", "spec", "spec", tooltip="Read its spec"),
        Binding("f4", "scores", "scores", tooltip="Open this turn's scores, with their reasons"),
    ]

    def __init__(self, workspace: Workspace, interview: Listing, turn: int = 1) -> None:
        super().__init__()
        self._workspace, self._interview = workspace, interview
        self._turns: Rows[Step] = Rows("Turns", turn_heading, turn_row)
        self._turns.cursor = turn - 1
        self._reader = Reader()
        self._state: Interview | None = None
        self._chart = self._gauge(self._draw_dharma, "Dharma", "dharma")

    def compose(self) -> ComposeResult:
        settings = self._workspace.settings.dharma
        yield Panel(self._draw_header, id="header")
        yield self._gauge(panels.uncertainty_strip, "Uncertainty", "strip")
        with Horizontal():
            yield Vertical(self._turns, self._reader)
            with Vertical(id="side"):
                yield self._gauge(panels.uncertainty_rows, "Uncertainty", "bars")
                yield self._gauge(lambda s, _: panels.dependencies(s), "Dependencies", "graph")
                yield self._chart
        with Horizontal(id="below"):
            yield self._gauge(lambda s, _: panels.dependencies(s), "Dependencies", "graph")
            yield self._gauge(
                lambda s, w: panels.dharma(s, settings, w, _DAG_ROWS - 1), "Dharma", "dharma"
            )
        yield KeyBar()

    def on_mount(self) -> None:
        self.on_resize()
        self.run_worker(self._load())

    def on_resize(self) -> None:
        columns, rows = self.app.size
        side = columns >= _SIDE_COLUMNS and rows >= _SIDE_ROWS
        self.set_class(side, "-roomy")
        self.query_one("#side").display = side
        self.query("#strip, #below").set(display=not side)
        self._turns.display = side or rows >= _TURN_ROWS

    def on_marked(self) -> None:
        step = self._turns.marked
        self._state = step.standing if step else None
        cramped = not self.has_class("-roomy")
        self._reader.show(list(turn_paragraphs(step, cramped=cramped)) if step else [_NO_TURNS])
        self._reader.scroll_to(y=0, animate=False)
        for panel in self.query(Panel):
            panel.redraw()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        ours, done = self._interview.is_ours, self._interview.done
        allowed = {
            "resume": ours and not done,
            "edit": ours and done,
            "deeper": ours and done,
            "spec": ours,
            "scores": ours and self._state is not None,
        }
        return allowed.get(action, True)

    def action_step(self, by: int) -> None:
        self._turns.move(by)

    def action_jump(self, direction: int) -> None:
        self._turns.move(direction * len(self._turns.items))

    def action_resume(self) -> None:
        self.run_worker(commands.resume(self, self._workspace, self._interview))

    def action_edit(self) -> None:
        self.action_resume()

    def action_deeper(self) -> None:
        self.run_worker(commands.resume(self, self._workspace, self._interview, deeper=True))

    def action_export(self) -> None:
        self.run_worker(commands.export(self, self._workspace, self._interview))

    def action_delete(self) -> None:
        self.run_worker(self._delete())

    def action_spec(self) -> None:
        self.run_worker(show_spec(self, self._workspace, self._interview))

    def action_scores(self, topic: str = "overview") -> None:
        if self._state:
            self.app.push_screen(_PastScores(self._state, self._workspace.settings, topic))

    async def _load(self) -> None:
        workspace, session_id = self._workspace, self._interview.session_id
        found = await call(self, workspace, lambda: steps(workspace.store, session_id))
        self._turns.show(found or [])

    async def _delete(self) -> None:
        if await commands.delete(self, self._workspace, self._interview) and self.is_active:
            self.dismiss()

    def _gauge(
        self, draw: Callable[[Interview, int], Sequence[Content]], title: str, id: str
    ) -> Panel:
        def draw_if_known(width: int) -> Sequence[Content]:
            if self._state and (self._interview.is_ours or id != "dharma"):
                return draw(self._state, width)
            return [muted("Not recorded")] if self._turns.items else []

        return Panel(draw_if_known, title, id)

    def _draw_dharma(self, state: Interview, width: int) -> list[Content]:
        bars = [Content(), *panels.dharma_bars(state, width)]
        height = min(_TALLEST_CHART, max(1, self._chart.size.height - len(bars) - 1))
        return [*panels.dharma(state, self._workspace.settings.dharma, width, height), *bars]

    def _draw_header(self, width: int) -> list[Content]:
        interview, summary, count = self._interview, self._interview.summary, len(self._turns.items)
        title = commands.title_of(interview).stylize("bold")
        name = masthead(title)
        stepper = Content.assemble(
            clickable(Content.styled(" ◂ ", "$accent"), "screen.step(-1)"),
            f"Turn {self._turns.cursor + 1} of {count}",
            clickable(Content.styled(" ▸", "$accent"), "screen.step(1)"),
        )
        lines = [spread(name, commands.status(self, interview) + (stepper if count else ""), width)]
        if self.has_class("-roomy"):
            facts = [
                local_time(interview.started_at),
                counted(summary.total_questions, "question"),
                f"mean reward {summary.avg_reward:.2f}",
                f"gain {summary.total_info_gain:.2f}",
                f"{summary.dimensions_resolved} of {len(DIMENSIONS)} resolved",
                f"efficiency {summary.session_efficiency:.3f}",
            ]
            lines.append(muted(" " * len("withme  ") + " · ".join(filter(None, facts))))
        return lines


async def show_spec(node: DOMNode, workspace: Workspace, interview: Listing) -> None:
    if state := await call(node, workspace, lambda: state_of(workspace, interview.session_id)):
        node.app.push_screen(_PastSpec(state))


class _PastScores(ScoresDialog):
    """The past cannot be steered."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "ask"


class _PastSpec(Dialog[None]):
    DEFAULT_CSS = "_PastSpec.-tall > Vertical { width: 110; height: 100%; }"

    def __init__(self, state: Interview) -> None:
        super().__init__("Spec", tall=True)
        self._state = state

    def body(self) -> ComposeResult:
        yield Reader(spec_paragraphs(self._state))
