"""The first page: each project, how far it has come, what is open, and where its spec went."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.app.exporting import FORMATS
from withme_tui.core.app.projects import Project, Status, projects
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.exports import Place
from withme_tui.core.language.inflect import counted
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.ui.drawing.text import clickable, fitted, muted, one_line, spread, wrap
from withme_tui.ui.stats import commands
from withme_tui.ui.stats.charts import local_time, wrapped
from withme_tui.ui.stats.page import Page
from withme_tui.ui.stats.review import ReviewScreen, show_spec
from withme_tui.ui.stats.rows import Marked, Rows, cursor_keys
from withme_tui.ui.widgets.panel import Panel

# Each project is replayed from its record, so only about a screenful is read at first.
_BATCH = 24
_ROOM_FOR_PATHS = 110
_MOST_PLACES = 3
_FRAME_AND_HEADING = 3
_COLOURS: dict[Status, str] = {
    "ready": "$success",
    "not ready": "$warning",
    "unfinished": "$primary",
    "imported": "$muted",
    "unreadable": "$error",
}
_NO_SPEC = "Another tool ran this interview, so it has no spec. Enter replays its turns."
_LABELS = {str(name): known.label for name, known in FORMATS.items()}


class Projects(Page):
    """The table, over the marked project's open questions and exports."""

    DEFAULT_CSS = """
    Projects {
        & #welcome { display: none; width: 72; max-width: 100%; padding: 1 3; }
        & Rows { max-height: 50%; }
        & #project { height: 1fr; }
        &.-empty { align: center middle; }
        &.-empty #welcome { display: block; }
        &.-empty Rows, &.-empty #project { display: none; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "resume", "resume", tooltip="Carry on with the marked interview"),
        Binding("r", "edit", "edit spec", tooltip="Change its spec, or settle an open question"),
        Binding("e", "export", "export", tooltip="Export it"),
        Binding("enter", "open", "turns", tooltip="Replay it turn by turn"),
        Binding("ctrl+o", "spec", "spec", tooltip="Read its spec"),
        Binding("d", "delete", "delete", tooltip="Delete it"),
        Binding("delete", "delete", show=False),
        *cursor_keys("Mark a project"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.rows: Rows[Project] = Rows("Projects", _heading, self._row)
        self._detail = Panel(self._draw_detail, "Project", "project")
        self._limit = _BATCH

    def compose(self) -> ComposeResult:
        yield Panel(welcome, "No interviews yet", "welcome")
        yield self.rows
        yield self._detail

    async def load(self) -> None:
        limit = self._limit
        if (found := await self.call(partial(projects, self.workspace, limit))) is not None:
            self.set_class(not found, "-empty")
            self.rows.styles.height = len(found) + _FRAME_AND_HEADING
            self.rows.show(found, more=len(found) == limit)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        project = self.rows.marked
        if project is None:
            return action in ("move", "leap")
        is_ours, done = project.state is not None, project.listing.done
        allowed = {"resume": is_ours and not done, "edit": is_ours and done, "spec": is_ours}
        return allowed.get(action, True)

    def on_marked(self, event: Marked) -> None:
        if project := self.rows.marked:
            self._detail.border_title = commands.title_of(project.listing)
            self._detail.border_subtitle = Content(f"id {project.listing.session_id}")
        self._detail.redraw()
        if self.rows.cursor == self._limit - 1:
            self._limit *= 2
            self.reload()

    def action_resume(self) -> None:
        if project := self.rows.marked:
            self.run_worker(commands.resume(self, self.workspace, project.listing))

    def action_edit(self) -> None:
        self.action_resume()

    def action_open(self) -> None:
        if project := self.rows.marked:
            self.app.push_screen(ReviewScreen(self.workspace, project.listing))

    def action_spec(self) -> None:
        if project := self.rows.marked:
            self.run_worker(show_spec(self, self.workspace, project.listing))

    def action_export(self) -> None:
        if project := self.rows.marked:
            self.run_worker(self._export(project))

    def action_delete(self) -> None:
        if project := self.rows.marked:
            self.run_worker(self._delete(project))

    async def _export(self, project: Project) -> None:
        await commands.export(self, self.workspace, project.listing)
        self.reload()

    async def _delete(self, project: Project) -> None:
        if await commands.delete(self, self.workspace, project.listing):
            self.reload()

    def _row(self, project: Project, width: int) -> list[Content]:
        status = Content.styled(project.status.capitalize(), _COLOURS[project.status])
        if commands.is_open(self, project.listing):
            status = Content.styled("Open now", "$accent")
        count, room = len(project.open_questions), _export_width(width)
        exported = muted("not yet" if project.state else "")
        if project.places:
            place = project.places[0]
            exported = Content(_path(place, room) if width >= _ROOM_FOR_PATHS else _label(place))
        figures = Content.assemble(
            " ",
            fitted(status, 11),
            f"{count:>4}  " if count else muted(f"{'–':>4}  "),
            fitted(exported, room),
        )
        started = muted(f"{local_time(project.listing.started_at)[:10]:<12}")
        return [spread(started + commands.title_of(project.listing), figures, width)]

    def _draw_detail(self, width: int) -> list[Content]:
        if (project := self.rows.marked) is None:
            return []
        if (state := project.state) is None:
            return wrapped([muted(project.problem or _NO_SPEC)], width)
        required = sum(line.role == "requirement" for line in state.numbered)
        ticks = Content("  ").join(
            Content.styled(f"✓ {name}", "$success") if name in state.clear else muted(f"○ {name}")
            for name in DIMENSIONS
        )
        lines = [spread(ticks, muted(counted(required, "requirement")), width)]
        for place in project.places[:_MOST_PLACES]:
            lead = muted(f"{_label(place)}, {local_time(place.at)[:10]}: ")
            lines.append(lead + _path(place, width - lead.cell_length))
        if not project.places:
            lines.append(muted("Not exported yet."))
        room = self._detail.size.height - len(lines) - 1
        return [*lines, Content(), *_questions(project.open_questions, width, room)]


def _questions(questions: tuple[str, ...], width: int, room: int) -> list[Content]:
    if not questions:
        return [muted("No open questions.")]
    lines = [Content.styled(counted(len(questions), "open question"), "bold")]
    for shown, question in enumerate(questions):
        first, *rest = wrap(Content(one_line(question)), width - 2)
        is_last = shown == len(questions) - 1
        if len(lines) + len(rest) + 1 + (not is_last) > room:
            return [*lines, muted(f"… and {len(questions) - shown} more. Ctrl+O shows the spec.")]
        lines += [muted("· ") + first, *(line.pad_left(2) for line in rest)]
    return lines


def _heading(width: int) -> Content:
    figures = f"{'status':<11}open  {'exported':<{_export_width(width)}}"
    return spread(muted(f"{'started':<12}project"), muted(figures), width)


def _export_width(width: int) -> int:
    return 44 if width >= _ROOM_FOR_PATHS else 10


def _label(place: Place) -> str:
    return _LABELS.get(place.format, place.format)


def _path(place: Place, width: int) -> str:
    """Its end says most, so its start gives way."""
    path = place.path
    shown = str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)
    return shown if len(shown) <= width else f"…{shown[1 - max(2, width) :]}"


def welcome(width: int) -> list[Content]:
    begin = Content.assemble("Press ", ("n", "bold $accent"), " to start one.")
    paragraphs = [
        Content.styled("Your interviews will gather here.", "bold $primary"),
        muted("Search them, replay them turn by turn, and see which questions helped most."),
        Content(),
        clickable(begin, "screen.new"),
        Content(),
        muted("To bring in the history of the with-me plugin, run:"),
        Content("withme import ~/.claude/with_me/question_feedback.json"),
    ]
    return wrapped(paragraphs, width)
