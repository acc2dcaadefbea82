"""Scrolling text that stays cheap when long: one widget, and only the visible lines painted."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from withme_tui.ui.widgets.panel import Clickable


class Paragraph(NamedTuple):
    """Text that wraps beside a margin."""

    text: Content
    lead: Content = Content()
    """Stands before the first line, such as a bullet. Later lines are indented as far."""
    rule: Content = Content()
    """Stands before every line."""


BLANK = Paragraph(Content())


def heading(text: str) -> Paragraph:
    return Paragraph(Content.styled(text, "bold $primary"))


class Reader(ScrollView, Clickable, can_focus=True):
    """Shows paragraphs. One that is shown again, as the same object, is not wrapped again."""

    DEFAULT_CSS = """
    Reader { width: 1fr; height: 1fr; overflow-x: hidden; scrollbar-gutter: stable; }
    """

    def __init__(
        self, paragraphs: Sequence[Paragraph] = (), *, from_end: bool = False, id: str | None = None
    ) -> None:
        """With `from_end` the text sits at the bottom and follows its last line, like a chat."""
        super().__init__(id=id)
        self._from_end = from_end
        self._paragraphs = paragraphs
        self._wrapped: dict[int, tuple[Paragraph, list[Content]]] = {}
        self._wrapped_at = 0
        self._lines: list[Content] = []
        self._starts: list[int] = []

    def show(self, paragraphs: Sequence[Paragraph]) -> None:
        self._paragraphs = paragraphs
        self._lay_out()

    def top_of(self, index: int) -> int:
        """The line on which a paragraph starts."""
        return self._starts[index] if index < len(self._starts) else 0

    def reveal(self, index: int) -> None:
        """Scroll until a paragraph is in view, with a little of what surrounds it."""
        if index + 1 < len(self._starts):
            top, bottom = self._starts[index : index + 2]
            region = Region(0, max(0, top - 2), 1, bottom - top + 3)
            self.scroll_to_region(region, animate=False, immediate=True, force=True)

    def on_resize(self) -> None:
        self._lay_out()

    def render_line(self, y: int) -> Strip:
        width, style = self.size.width, self.visual_style
        if not self._wrapped_at:
            # The first paint comes before the first resize event.
            self._wrap_all()
        top, last_page = self.scroll_offset.y, len(self._lines) - self.size.height
        if self._from_end and (last_page < 0 or self.virtual_size.height != len(self._lines)):
            top = last_page
        if not 0 <= top + y < len(self._lines):
            return Strip.blank(width, style.rich_style)
        strip = Strip(self._lines[top + y].render_segments(style))
        return strip.adjust_cell_length(width, style.rich_style)

    def _lay_out(self) -> None:
        self._wrap_all()
        self.virtual_size = Size(self._wrapped_at, len(self._lines))
        if self._from_end:
            self.scroll_to(y=len(self._lines), animate=False, force=True)
        self.refresh()

    def _wrap_all(self) -> None:
        # Two cells are kept for the scroll bar and a gap, so that its coming changes no line.
        width = self.size.width - 2
        if width <= 0:
            return
        known = self._wrapped if width == self._wrapped_at else {}
        self._wrapped = {id(p): known.get(id(p)) or (p, _wrap(p, width)) for p in self._paragraphs}
        self._wrapped_at = width
        self._lines, self._starts = [], [0]
        for paragraph in self._paragraphs:
            self._lines += self._wrapped[id(paragraph)][1]
            self._starts.append(len(self._lines))


def _wrap(paragraph: Paragraph, width: int) -> list[Content]:
    text, lead, rule = paragraph
    room = max(2, width - lead.cell_length - rule.cell_length)
    indent = " " * lead.cell_length
    return [
        Content.assemble(rule, indent if number else lead, line)
        for number, line in enumerate(text.wrap(room) or [text])
    ]
