"""The interview's line about the model: where text goes, and what waits for the person."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message

from withme_tui.core.language.inflect import counted
from withme_tui.ui.assist.beacon import Beacon, sending
from withme_tui.ui.drawing.text import clickable, muted, one_line, spread
from withme_tui.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from withme_tui.core.app.session import Session
    from withme_tui.core.assist.assistant import Status
    from withme_tui.ui.interview.runner import Runner

_RESTING = {
    "idle": "Model: {}",
    "paused": "Model paused after a fault: {}",
    "off": "Model off after a fault: {}",
}


class News(Message, bubble=False):
    """The model's thread has something new."""


class ModelLine(Panel):
    """Enlists the model once it is on screen, so that nothing is sent before it can say so."""

    DEFAULT_CSS = "ModelLine { height: 1; padding: 0 1; }"

    def __init__(self, runner: Runner) -> None:
        super().__init__(self._line)
        self._runner = runner
        self._session: Session | None = None

    @property
    def status(self) -> Status | None:
        assistant = self._session.assistant if self._session else None
        return assistant.status if assistant else None

    def on_mount(self) -> None:
        self._beacon = Beacon(self)
        # The line is drawn first, and the request follows before any turn that is queued later.
        self.call_after_refresh(self.enlist)

    def enlist(self) -> None:
        """Let the model that is now chosen lead, or none."""
        self._runner.run(self._enlist)

    def on_news(self) -> None:
        status = self.status
        self._beacon.show(status.place if status and status.activity == "sending" else "")
        self.redraw()
        self._runner.run(lambda session: session.take_help())

    def _enlist(self, session: Session) -> None:
        self._session = session
        session.enlist(lambda: self.post_message(News()), is_shown=True, skip_key="Esc")
        self.post_message(News())

    def _line(self, width: int) -> list[Content]:
        status, waiting = self.status, []
        if proposals := len(self._runner.state.open_proposals):
            waiting.append(counted(proposals, "proposal"))
        if status and status.withheld:
            waiting.append("references not sent")
        right = Content.assemble((" · ".join(waiting), "$accent"), ("  F8", "bold"))
        if status is None:
            left = Content()
        elif status.activity == "sending":
            left = sending(status.place)
        else:
            left = muted(_RESTING[status.activity].format(one_line(status.place)))
        if not waiting and self._has_other_wording():
            offer = Content.assemble(muted("new draft"), ("  ^L", "bold"))
            return [spread(left, clickable(offer, "screen.drafts"), width)]
        line = spread(left, right, width) if waiting else left
        return [clickable(line, "screen.model")]

    def _has_other_wording(self) -> bool:
        """A small terminal has no room for the drafts, so a late one would go unseen."""
        state = self._runner.state
        return any(
            draft.author == "model" != question.author
            for draft in state.drafts
            if (question := state.question)
        )
