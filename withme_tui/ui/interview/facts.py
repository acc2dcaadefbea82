"""The facts found in references, as a list to tick."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.app import reviewing
from withme_tui.core.app.stages import stage_of
from withme_tui.core.model.actions import Keep
from withme_tui.core.model.facts import Fact
from withme_tui.ui.drawing.text import muted, wrap
from withme_tui.ui.interview.following import Follower
from withme_tui.ui.interview.runner import Runner
from withme_tui.ui.widgets.key_bar import KeyBar
from withme_tui.ui.widgets.marked_list import Entry, MarkedList
from withme_tui.ui.widgets.reader import BLANK, Paragraph, heading

_TICKED, _UNTICKED = Content.styled("[✓] ", "$success"), muted("[ ] ")


class FactsScreen(Follower):
    """Nothing enters the interview until Enter keeps what is ticked."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "keep", "keep ticked", tooltip="Keep the ticked facts, and no others"),
        Binding("space", "tick", "tick", tooltip="Tick or untick the marked fact"),
        Binding("g", "tick_group", "group", tooltip="Tick or untick its whole group"),
        Binding("a", "tick_all", "all", tooltip="Tick or untick everything"),
        Binding("escape", "back", "back", tooltip="Go back, to answer in words"),
    ]

    def __init__(self, runner: Runner, notices: Sequence[str] = ()) -> None:
        super().__init__(runner, notices)
        self._facts = runner.state.proposed_facts
        self._groups = reviewing.found(self._facts)
        self._ticked = {number for number, fact in enumerate(self._facts, 1) if fact.ticked}
        self._sources = list(dict.fromkeys(fact.source for fact in self._facts))
        self._list: MarkedList[int] = MarkedList()

    @property
    def is_wanted(self) -> bool:
        state = self.runner.state
        return stage_of(state) == "facts" and state.proposed_facts == self._facts

    def above(self, width: int) -> list[Content]:
        where = self._sources[0] if len(self._sources) == 1 else "your references"
        title = Content.assemble((f"Found in {where}.", "bold"), " Untick what is wrong or stale.")
        return wrap(title, width)

    def compose(self) -> ComposeResult:
        yield from self.head()
        yield self._list
        yield from self.foot()
        yield KeyBar()

    def on_mount(self) -> None:
        self._fill(0)

    def action_keep(self) -> None:
        if not self.runner.busy:
            self.runner.act(Keep(facts=tuple(sorted(self._ticked))))

    def action_tick(self) -> None:
        if number := self._list.marked:
            self._toggle({number})

    def action_tick_group(self) -> None:
        groups = ({number for number, _ in group.rows} for group in self._groups)
        self._toggle(next(numbers for numbers in groups if self._list.marked in numbers))

    def action_tick_all(self) -> None:
        self._toggle(set(self._list.items))

    def _toggle(self, numbers: set[int]) -> None:
        self._ticked = self._ticked - numbers if numbers <= self._ticked else self._ticked | numbers
        self._fill(self._list.cursor)

    def _fill(self, cursor: int | None) -> None:
        pieces: list[Paragraph | Entry[int]] = []
        for title, rows in self._groups:
            pieces += [BLANK, heading(title)]
            pieces += [Entry(number, self._paragraph(number, fact)) for number, fact in rows]
        self._list.fill(pieces[1:], cursor)
        self._list.border_title = Content(f"{len(self._ticked)} of {len(self._facts)} ticked")

    def _paragraph(self, number: int, fact: Fact) -> Paragraph:
        notes = [fact.strength != "must" and fact.strength, len(self._sources) > 1 and fact.source]
        aside = ", ".join(note for note in notes if note)
        text = Content(reviewing.worded(fact)) + muted(f"  ({aside})" if aside else "")
        return Paragraph(text, _TICKED if number in self._ticked else _UNTICKED)
