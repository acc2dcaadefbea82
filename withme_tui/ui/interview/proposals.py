"""Where the person rules on proposals ahead of the read-back, and on what the model may see."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from withme_tui.core.assist.privacy import withheld
from withme_tui.core.assist.telling import described, held_back
from withme_tui.core.model.proposals import Decide, Proposal, with_siblings
from withme_tui.ui.drawing.text import muted
from withme_tui.ui.widgets.dialogs import Dialog
from withme_tui.ui.widgets.reader import BLANK, Paragraph, Reader, heading

if TYPE_CHECKING:
    from withme_tui.core.assist.assistant import Status
    from withme_tui.ui.interview.runner import Runner

_LABEL = 11


class ProposalsDialog(Dialog[bool]):
    """Shows the proposals that were waiting when it opened, so none can slip under a keypress.

    Its result is True when the person wants the model's settings.
    """

    DEFAULT_CSS = "ProposalsDialog Reader { height: 13; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "decide(True)", "accept", tooltip="Accept this proposal"),
        Binding("n", "decide(False)", "decline", tooltip="Decline this proposal"),
        Binding("tab", "next", "next", tooltip="Show the next proposal", priority=True),
        Binding("m", "settings", "settings", tooltip="Choose another model, or none"),
        Binding("s", "share(True)", "send references", tooltip="Let the model see references"),
        Binding("w", "share(False)", "withhold references", tooltip="Stop sending references"),
    ]

    def __init__(self, runner: Runner, status: Status | None) -> None:
        super().__init__("The model")
        self._runner = runner
        self._waiting = runner.state.open_proposals
        self._status = status
        self._from_references = withheld(runner.state, consent=False)
        self._index = 0
        self._reader = Reader(list(self._paragraphs()))

    def body(self) -> ComposeResult:
        yield self._reader

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "share":
            status = self._status if self._from_references else None
            return status is not None and parameters != (status.shares_references,)
        needed = {"decide": 1, "next": 2}.get(action, 0)
        return len(self._waiting) >= needed

    def action_next(self) -> None:
        self._index = (self._index + 1) % len(self._waiting)
        self._redraw()

    def action_settings(self) -> None:
        self.dismiss(True)

    def action_decide(self, accept: bool) -> None:
        proposal = self._waiting[self._index]
        self._runner.change(lambda s: s.act(Decide(proposal=proposal.id, accept=accept)))
        decided = with_siblings([proposal], self._waiting)
        self._waiting = [waiting for waiting in self._waiting if waiting not in decided]
        if not self._waiting or (accept and proposal.kind in ("conflict", "facet")):
            # Those two kinds put a question, which is behind this dialog.
            self.dismiss(None)
            return
        self._index %= len(self._waiting)
        self._redraw()

    def action_share(self, consent: bool) -> None:
        self._runner.run(lambda session: session.share_references(consent))
        self._status = self._status and self._status._replace(shares_references=consent)
        self._redraw()

    def _redraw(self) -> None:
        self._reader.show(list(self._paragraphs()))
        self.refresh_bindings()

    def _paragraphs(self) -> Iterator[Paragraph]:
        if self._waiting:
            yield from self._proposal(self._waiting[self._index])
        else:
            yield Paragraph(Content("No proposal is waiting."))
        if status := self._status:
            yield BLANK
            yield Paragraph(muted(f"What you say is sent to {status.place}."))
            if self._from_references and status.shares_references:
                yield Paragraph(Content("So is what was read from your references."))
            elif self._from_references:
                yield Paragraph(Content(held_back(self._from_references, status.place)))

    def _proposal(self, proposal: Proposal) -> Iterator[Paragraph]:
        title, said, _ = described(proposal)
        yield heading(f"{title} ({self._index + 1} of {len(self._waiting)})")
        yield BLANK
        for line in said:
            yield Paragraph(Content(line), muted("You said".ljust(_LABEL)))
        for part in with_siblings([proposal], self._waiting):
            offer = Content.styled(described(part).offer, "bold")
            yield Paragraph(offer, muted("Proposed".ljust(_LABEL)))
        yield BLANK
        yield Paragraph(muted("No need to decide now: you see them all in the read-back."))
