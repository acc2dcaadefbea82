"""The check of a step: each line of the spec beside its passage, the worst first."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message

from withme_tui.core.app.report import changes
from withme_tui.core.dharma.step import Step
from withme_tui.core.language.clean import shorten
from withme_tui.core.model.findings import JUDGES, VERDICTS, Finding, Judge, Verdict
from withme_tui.ui.drawing.text import muted
from withme_tui.ui.score.marks import MARKS
from withme_tui.ui.widgets.marked_list import Entry, MarkedList
from withme_tui.ui.widgets.reader import BLANK, Paragraph

_MEANINGS: dict[Verdict, str] = {
    "contradicted": "the text goes against these",
    "missed": "nothing in the text speaks to these",
    "unsure": "read the passage and decide",
    "addressed": "the text keeps these",
}
_CHANGES = {"fixed": "bold $success", "broke": "bold $error"}
_LONGEST = 400


@dataclass
class Settled(Message):
    """The person's verdict on a line of the step that is shown."""

    requirement: str
    verdict: Verdict


class Findings(MarkedList[Finding]):
    """One key settles the marked line, and the mark goes on to the next that is unsure."""

    DEFAULT_CSS = "Findings { width: 100%; &:focus { border: round $border; } }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "a", "settle('addressed')", "addressed", show=False, tooltip="The text keeps this line"
        ),
        Binding(
            "c",
            "settle('contradicted')",
            "contradicted",
            show=False,
            tooltip="The text breaks this line",
        ),
        Binding(
            "m", "settle('missed')", "missed", show=False, tooltip="The text leaves this line out"
        ),
        Binding("u", "settle('unsure')", show=False, tooltip="Call this line unsure"),
        Binding("enter", "app.focus_next", show=False, tooltip="Go to the box, to type"),
    ]

    def __init__(self, can_settle: bool) -> None:
        super().__init__()
        self.can_focus = can_settle

    def show_step(self, step: Step, keep_place: bool) -> None:
        [(usual, _)] = Counter(finding.by for finding in step.comparison).most_common(1)
        rest = "" if all(finding.by == usual for finding in step.comparison) else ", unless marked"
        self.border_title = Content(f"Verdicts by {JUDGES[usual]}{rest}")
        pieces = list(_pieces(step, usual))
        numbers = [piece.item.requirement for piece in pieces if isinstance(piece, Entry)]
        wanted = self.marked.requirement if self.marked else ""
        place = numbers.index(wanted) if keep_place and wanted in numbers else 0
        self.fill(pieces, place if self.can_focus else None)

    def action_settle(self, verdict: Verdict) -> None:
        if self.cursor is None:
            return
        settled = self.items[self.cursor]
        ahead = [*range(self.cursor + 1, len(self.items)), *range(self.cursor)]
        following = next((n for n in ahead if self.items[n].verdict == "unsure"), self.cursor)
        # The mark moves at once, so a quick second key is for the next line.
        self.items[self.cursor] = settled.but(verdict=verdict)
        self.action_mark(following if settled.verdict == "unsure" else self.cursor)
        self.post_message(Settled(settled.requirement, verdict))

    def action_mark(self, index: int | None) -> None:
        super().action_mark(index)
        if self.cursor is not None:
            keys = "a addressed · c contradicted · m missed"
            self.border_subtitle = Content(f"↑↓ {self.cursor + 1} of {len(self.items)} · {keys}")


def _pieces(step: Step, usual: Judge) -> Iterator[Paragraph | Entry[Finding]]:
    if since := changes(step):
        yield Paragraph(Content.assemble(muted(f"Since step {step.number - 1}: "), (since, "bold")))
    for verdict in VERDICTS:
        if found := step.findings(verdict):
            name = Content.styled(f"{len(found)} {verdict}", f"bold {MARKS[verdict][1]}")
            yield Paragraph(name + muted(f"  {_MEANINGS[verdict]}"))
            yield from (Entry(finding, _paragraph(finding, usual)) for finding in found)
            yield BLANK


def _paragraph(finding: Finding, usual: Judge) -> Paragraph:
    mark, colour = MARKS[finding.verdict]
    line = Content(shorten(finding.text, _LONGEST))
    if finding.by != usual:
        line += muted(f" · by {JUDGES[finding.by]}")
    if finding.change:
        line += muted(" · ") + Content.styled(finding.change, _CHANGES[finding.change])
    lines = [line]
    if finding.passage:
        lines.append(Content.styled(f"“{shorten(finding.passage, _LONGEST)}”", "italic $muted"))
    if finding.reason:
        lines.append(Content.styled(finding.reason, colour))
    lead = Content.assemble((mark, colour), muted(f" {finding.requirement:<4}"))
    return Paragraph(Content("\n").join(lines), lead)
