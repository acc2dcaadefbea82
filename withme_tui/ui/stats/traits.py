"""What withme has learned about the person, for them to see and to delete."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.app.workspace import Workspace
from withme_tui.core.history.listings import listing
from withme_tui.core.history.traits import Learned, delete_trait, learned_traits
from withme_tui.core.language.clean import shorten
from withme_tui.ui.drawing.gauges import bar
from withme_tui.ui.drawing.text import muted, one_line, spread
from withme_tui.ui.stats.charts import number, wrapped
from withme_tui.ui.stats.page import Page
from withme_tui.ui.stats.review import ReviewScreen
from withme_tui.ui.stats.rows import Marked, Rows, cursor_keys
from withme_tui.ui.widgets.dialogs import Confirm
from withme_tui.ui.widgets.panel import Panel

_EMPTY = (
    "Nothing learned yet.\n\nNow and then an interview asks why. What your answers say about your "
    "values and preferences is kept here, on this machine, and you can delete any of it."
)
_LONGEST_QUOTATION = 280


class Traits(Page):
    """The traits, and the words that the marked one came from."""

    DEFAULT_CSS = "Traits #source { min-height: 5; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "open", "open", tooltip="Open the turn that the trait came from"),
        Binding("d", "delete", "delete", tooltip="Delete the marked trait"),
        Binding("delete", "delete", show=False),
        *cursor_keys("Mark a trait"),
    ]

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.rows: Rows[Learned] = Rows("Learned about you", _heading, _row)
        self._source = Panel(self._draw_source, "In your words", "source")

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self._source

    async def load(self) -> None:
        if (traits := await self.call(lambda: learned_traits(self.workspace.store))) is not None:
            self.rows.show(traits, _EMPTY)
            self._source.display = bool(traits)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.rows.marked is not None

    def on_marked(self, event: Marked) -> None:
        self._source.redraw()

    def action_open(self) -> None:
        if learned := self.rows.marked:
            self.run_worker(self._open(learned))

    def action_delete(self) -> None:
        if learned := self.rows.marked:
            self.run_worker(self._delete(learned))

    async def _open(self, learned: Learned) -> None:
        if found := await self.call(lambda: listing(self.workspace.store, learned.session_id)):
            self.app.push_screen(ReviewScreen(self.workspace, found, learned.trait.turn))

    async def _delete(self, learned: Learned) -> None:
        text = shorten(learned.trait.text, _LONGEST_QUOTATION)
        question = f"Forget “{text}”?\n\nThe answer that it came from stays in its interview."
        if await self.app.push_screen_wait(Confirm("Delete the trait", question)):
            await self.call(lambda: delete_trait(self.workspace.store, learned.key))
            self.reload()

    def _draw_source(self, width: int) -> list[Content]:
        if not (learned := self.rows.marked):
            return []
        quotation = Content.styled(shorten(learned.trait.quotation, _LONGEST_QUOTATION), "italic")
        place = muted(f"{one_line(learned.title) or 'Untitled'} · turn {learned.trait.turn}")
        return [*wrapped([quotation], width), place]


def _heading(width: int) -> Content:
    return spread(muted(f"{'kind':<12}trait"), muted("confidence"), width)


def _row(learned: Learned, width: int) -> list[Content]:
    trait = learned.trait
    text = Content.assemble((f"{trait.kind:<12}", "$secondary"), one_line(trait.text))
    return [spread(text, bar(trait.confidence, 5) + number(trait.confidence, "5.2f"), width)]
