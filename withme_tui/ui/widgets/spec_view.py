"""A spec to read on screen, with a cursor that moves over its statements."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from withme_tui.core.model.dimensions import Section
from withme_tui.core.spec.records import Entry, Part, Point, Spec
from withme_tui.core.spec.wording import Wording
from withme_tui.ui.drawing.text import CURSOR, clickable, muted
from withme_tui.ui.widgets.reader import BLANK, Paragraph, Reader, heading

_INDENT = Content("  ")
_ASSUMPTIONS: Section = "assumptions"


class SpecView(Reader):
    """Shows a spec. A click on a statement puts the cursor there."""

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        self._plain: list[Paragraph] = []
        self._entries: list[tuple[int, Entry]] = []
        self._cursor: int | None = None
        self.show_spec(spec)

    @property
    def marked(self) -> Entry | None:
        return None if self._cursor is None else self._entries[self._cursor][1]

    def show_spec(self, spec: Spec) -> None:
        """The cursor follows its statement, or stays in place if that is gone."""
        marked = self.marked
        self._plain, self._entries = [], []
        for piece in _document(spec, Wording(spec.language)):
            if isinstance(piece, Entry):
                self._entries.append((len(self._plain), piece))
                text = clickable(_words(piece), f"mark({len(self._entries) - 1})")
                piece = Paragraph(text, muted(f"{piece.id:<5}"), _INDENT)
            self._plain.append(piece)
        ids = [entry.id for _, entry in self._entries]
        self.action_mark(ids.index(marked.id) if marked and marked.id in ids else self._cursor)

    def move(self, by: int) -> None:
        """Move the cursor, or scroll once it can go no further."""
        target = 0 if self._cursor is None else self._cursor + by
        if 0 <= target < len(self._entries):
            self.action_mark(target)
        else:
            self.scroll_relative(y=by, animate=False)

    def action_mark(self, index: int | None) -> None:
        if index is None or not self._entries:
            self._cursor = None
            self.show(self._plain)
            return
        self._cursor = min(index, len(self._entries) - 1)
        place, shown = self._entries[self._cursor][0], list(self._plain)
        shown[place] = shown[place]._replace(text=shown[place].text.stylize("bold"), rule=CURSOR)
        self.show(shown)
        self.reveal(place)


def _document(spec: Spec, say: Wording) -> Iterator[Paragraph | Entry]:
    colour = "$success" if spec.status == "ready" else "$warning"
    yield Paragraph(Content.styled(spec.title, "bold"))
    yield Paragraph(
        Content(" ").join([Content.styled(say(spec.status), colour), *map(muted, spec.warnings)])
    )
    for part in spec.sections:
        if part.section != _ASSUMPTIONS:
            yield from (BLANK, heading(part.title), *_groups(part))
    stated = [piece for p in spec.sections if p.section == _ASSUMPTIONS for piece in _groups(p)]
    if stated or spec.assumptions:
        yield from (BLANK, heading(say(_ASSUMPTIONS)), *stated, *_points(spec.assumptions))
    if spec.open_questions:
        yield from (BLANK, heading(say("open_questions")), *_points(spec.open_questions))
    yield from (BLANK, heading(say("next_steps")))
    for number, step in enumerate(spec.next_steps, 1):
        yield Paragraph(Content(step), muted(f"{number}. "), _INDENT)


def _groups(part: Part) -> Iterator[Paragraph | Entry]:
    for group in part.groups:
        if group.label != part.title:
            yield Paragraph(Content.styled(group.label, "$secondary"), rule=_INDENT)
        yield from group.entries


def _points(points: Sequence[Point]) -> Iterator[Paragraph]:
    for point in points:
        label = Content.styled(f"{point.label}  " if point.label else "", "$secondary")
        yield Paragraph(Content.assemble(label, point.text), muted("• "), _INDENT)
        for entry in point.quotes:
            yield Paragraph(_words(entry), muted(f"  {entry.id:<5}"), _INDENT)


def _words(entry: Entry) -> Content:
    notes = [f"turn {entry.turn}", entry.source, "unsettled" * entry.unsettled, entry.rewording]
    return Content.assemble(
        muted(f"{entry.asked} → " if entry.asked else ""),
        entry.text,
        muted("  " + " · ".join(filter(None, notes))),
    )
