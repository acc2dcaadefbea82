"""Past interviews in a table, and the page that searches them."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.listings import Listing, recent
from withme_tui.core.history.search import LONGEST_QUERY, Hit, matches, search
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.ui.drawing.text import muted, one_line, spread
from withme_tui.ui.stats import commands
from withme_tui.ui.stats.charts import local_time
from withme_tui.ui.stats.page import Page
from withme_tui.ui.stats.review import ReviewScreen
from withme_tui.ui.stats.rows import Marked, Rows, cursor_keys
from withme_tui.ui.widgets.text_box import TextBox

_BATCH = 100
_ROOM_FOR_DETAIL = 116


class Shown(NamedTuple):
    """An interview, and what a search found in it."""

    interview: Listing
    turn: int = 1
    excerpt: Content | None = None


class InterviewTable(Page):
    """A page whose rows are interviews."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open", tooltip="Open the marked interview"),
        Binding("d", "delete", "delete", tooltip="Delete the marked interview"),
        Binding("delete", "delete", show=False),
        *cursor_keys("Mark an interview"),
    ]

    def __init__(self, workspace: Workspace, title: str) -> None:
        super().__init__(workspace)
        self.rows: Rows[Shown] = Rows(title, _heading, self._row)

    def show(self, shown: Sequence[Shown], empty: str = "", *, more: bool = False) -> None:
        self.rows.lines = 2 if shown and shown[0].excerpt is not None else 1
        self.rows.show(shown, empty, more=more)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("open", "delete") or self.rows.marked is not None

    def on_marked(self, event: Marked) -> None:
        if event.clicked:
            self.action_open()

    def action_open(self) -> None:
        if shown := self.rows.marked:
            self.app.push_screen(ReviewScreen(self.workspace, shown.interview, shown.turn))

    def action_delete(self) -> None:
        if shown := self.rows.marked:
            self.run_worker(self._delete(shown.interview))

    async def _delete(self, interview: Listing) -> None:
        if await commands.delete(self, self.workspace, interview):
            self.reload()

    def _row(self, shown: Shown, width: int) -> list[Content]:
        interview, roomy = shown.interview, width >= _ROOM_FOR_DETAIL
        summary, started = interview.summary, local_time(interview.started_at)
        when = f"{started:<18}" if roomy else f"{started[:10]:<11}"
        resolved, count = summary.dimensions_resolved, len(DIMENSIONS)
        figures = Content.assemble(
            commands.status(self, interview, short=not roomy),
            f"{summary.total_questions:>{11 if roomy else 4}}",
            f"{summary.avg_reward:>{8 if roomy else 7}.2f}",
            f"{summary.total_info_gain:>{7 if roomy else 5}.2f}  ",
            ("●" * resolved * roomy, "$success"),
            ("○" * (count - resolved) * roomy, "$faint"),
            f"{resolved}/{count}".rjust(4 if roomy else 7),
            f"{summary.session_efficiency:>{12 if roomy else 7}.3f}",
        )
        lines = [spread(muted(when) + commands.title_of(interview), figures, width)]
        if shown.excerpt is not None:
            lines.append(muted(f"turn {shown.turn}  ".rjust(len(when))) + shown.excerpt)
        return lines


def _heading(width: int) -> Content:
    if width >= _ROOM_FOR_DETAIL:
        figures = "questions  reward   gain   resolved  efficiency"
        return spread(muted(f"{'started':<18}idea"), muted(figures), width)
    return spread(muted(f"{'started':<11}idea"), muted("asked reward gain resolved effic."), width)


class Interviews(InterviewTable):
    """Every interview, or those that match what is typed."""

    DEFAULT_CSS = """
    Interviews TextBox { max-height: 3; }
    Interviews TextBox:blur { border: round $border-blurred; border-title-color: $text-muted; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "clear", "clear", tooltip="Clear the search"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Interviews")
        hint = "Press / and type words from any question or answer"
        self.box = TextBox(title="Search", hint=hint, limit=LONGEST_QUERY)
        self._limit = _BATCH

    def compose(self) -> ComposeResult:
        yield self.box
        yield self.rows

    async def load(self) -> None:
        query, limit = one_line(self.box.text), self._limit
        if (shown := await self.call(partial(self._read, query, limit))) is None:
            return
        empty = "No interviews yet. Press n to start one."
        self.rows.border_title = Content("Matches" if query else "Interviews")
        self.show(
            shown,
            "No interview has all of those words." if query else empty,
            more=len(shown) == limit,
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "clear":
            return self.box.has_focus or bool(self.box.text)
        return super().check_action(action, parameters)

    def on_text_area_changed(self) -> None:
        self._limit, self.rows.cursor = _BATCH, 0
        self.reload()

    def on_marked(self, event: Marked) -> None:
        if self.rows.cursor == self._limit - 1:
            self._limit *= 2
            self.reload()

    def action_clear(self) -> None:
        self.box.clear()
        self.focus()

    def _read(self, query: str, limit: int) -> list[Shown]:
        store = self.workspace.store
        if not query:
            return [Shown(interview) for interview in recent(store, limit)]
        return [Shown(h.interview, h.turn, _excerpt(h, query)) for h in search(store, query, limit)]


def _excerpt(hit: Hit, query: str) -> Content:
    text = muted(hit.excerpt)
    for start, end in matches(hit.excerpt, query):
        text = text.stylize("bold underline $accent", start, end)
    return text
