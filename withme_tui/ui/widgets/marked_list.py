"""Rows under headings, with a cursor."""

from collections.abc import Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from withme_tui.ui.drawing.text import clickable
from withme_tui.ui.widgets.reader import Paragraph, Reader

_Item = TypeVar("_Item")
_MARGIN = Content("  ")
_BAR = Content.styled("▌ ", "$accent")


class Entry(NamedTuple, Generic[_Item]):
    """A row that the cursor can rest on."""

    item: _Item
    paragraph: Paragraph


class MarkedList(Reader, Generic[_Item]):
    """Shows entries among plain paragraphs. A click on an entry puts the cursor there."""

    DEFAULT_CSS = """
    MarkedList {
        border: round $border-blurred;
        border-title-color: $text-muted;
        border-subtitle-color: $text-muted;
        padding: 0 0 0 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False, key_display="↑↓", tooltip="Mark a line"),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "mark(0)", show=False),
        Binding("end", "mark(-1)", show=False),
    ]

    class Moved(Message):
        """The cursor is on another entry, or its entry has changed."""

    def __init__(self) -> None:
        super().__init__()
        self.items: list[_Item] = []
        self.cursor: int | None = None
        self._plain: list[Paragraph] = []
        self._places: list[int] = []

    @property
    def marked(self) -> _Item | None:
        return None if self.cursor is None else self.items[self.cursor]

    def fill(self, pieces: Sequence[Paragraph | Entry[_Item]], cursor: int | None) -> None:
        self._plain, self._places, self.items = [], [], []
        for piece in pieces:
            if isinstance(piece, Entry):
                text = clickable(piece.paragraph.text, f"mark({len(self.items)})")
                self._places.append(len(self._plain))
                self.items.append(piece.item)
                piece = piece.paragraph._replace(text=text, rule=_MARGIN)
            self._plain.append(piece)
        self.action_mark(cursor)

    def action_move(self, by: int) -> None:
        self.action_mark(0 if self.cursor is None else max(0, self.cursor + by))

    def action_page(self, by: int) -> None:
        if self.cursor is None:
            self.scroll_relative(y=by * (self.size.height - 1), animate=False)
            return
        target = self.top_of(self._places[self.cursor]) + by * (self.size.height - 1)
        self.action_mark(sum(self.top_of(place) < target for place in self._places))

    def action_mark(self, index: int | None) -> None:
        """Past either end is the last entry."""
        shown, count = list(self._plain), len(self.items)
        self.cursor = None if index is None or not count else min(index, count - 1) % count
        self.border_subtitle = Content("↑↓ marks a line to change") if count else None
        if self.cursor is None:
            self.show(shown)
        else:
            place = self._places[self.cursor]
            row = shown[place]
            shown[place] = row._replace(text=row.text.stylize("bold"), rule=_BAR)
            self.show(shown)
            self.reveal(place)
            self.border_subtitle = Content(f"↑↓ {self.cursor + 1} of {count}")
        self.post_message(self.Moved())
