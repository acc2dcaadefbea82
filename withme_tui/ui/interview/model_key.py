"""What the model's key opens in an interview."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from withme_tui.ui.assist.settings import ModelSettings
from withme_tui.ui.interview.model_line import ModelLine
from withme_tui.ui.interview.proposals import ProposalsDialog
from withme_tui.ui.widgets.key_bar import KeyBar

if TYPE_CHECKING:
    from withme_tui.ui.interview.runner import Runner


def open_model(screen: Screen[Any], runner: Runner) -> None:
    """The proposals and what is sent, or with neither, the choice of a model."""
    line = next(iter(screen.query(ModelLine)), None)

    def open_settings(is_wanted: bool | None = True) -> None:
        if is_wanted:
            screen.app.push_screen(ModelSettings(runner.workspace), enlist)

    def enlist(is_saved: bool | None) -> None:
        if is_saved and line:
            line.enlist()
        elif is_saved and runner.workspace.settings.llm.is_set:
            screen.mount(ModelLine(runner), before=screen.query_one(KeyBar))

    status = line.status if line else None
    if status or runner.state.open_proposals:
        screen.app.push_screen(ProposalsDialog(runner, status), open_settings)
    else:
        open_settings()
