"""The ways into the screens. Each takes over the terminal and returns an exit code."""

from __future__ import annotations

import gc
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from withme_tui.core.language.clean import clean
from withme_tui.ui.imports import import_textual_lightly

if TYPE_CHECKING:
    from withme_tui.core.app.session import Session
    from withme_tui.core.app.workspace import Workspace
    from withme_tui.core.model.interview import Interview
    from withme_tui.ui.app import WithmeApp
    from withme_tui.ui.interview.runner import Runner


def run_interview(
    workspace: Workspace, open_session: Callable[[], Session], references: Sequence[str] = ()
) -> int:
    """Hold an interview, and say on the way out how to come back to it."""
    # Imports make many objects and no garbage. The app collects again after its first paint.
    gc.disable()
    session = open_session()
    import_textual_lightly()
    from withme_tui.ui.app import WithmeApp
    from withme_tui.ui.interview.runner import Runner
    from withme_tui.ui.interview.screen import InterviewScreen

    runner = Runner(session)
    app = WithmeApp(workspace, lambda: InterviewScreen(runner, references))
    try:
        code = app.run_in_terminal()
    finally:
        problem = runner.close()
        if problem:
            _say(f"{problem} This text was not saved:\n\n{runner.unsent}\n")
    if app.successor and not (code or problem):
        return app.successor()
    _say(_parting_words(runner))
    return code or int(bool(problem))


def run_score(workspace: Workspace, against: Interview | None) -> int:
    """Open the paste screen."""
    from withme_tui.ui.app import WithmeApp
    from withme_tui.ui.score.screen import ScoreScreen

    return _run(WithmeApp(workspace, lambda: ScoreScreen(workspace, against)))


def run_stats(workspace: Workspace, notice: str = "") -> int:
    """Open the stats screen."""
    from withme_tui.ui.app import WithmeApp
    from withme_tui.ui.stats.screen import StatsScreen

    return _run(WithmeApp(workspace, lambda: StatsScreen(workspace, notice)))


def _run(app: WithmeApp) -> int:
    return app.run_in_terminal() or (app.successor() if app.successor else 0)


def _parting_words(runner: Runner) -> str:
    state = runner.state
    if state.done and runner.saved_to:
        return f"Spec saved to {', '.join(map(str, runner.saved_to))}"
    if state.done:
        return f"Interview complete. Get its spec with: withme export {state.session_id}"
    if state.turns or state.proposed_facts or runner.unsent:
        return f"Continue this interview with: withme resume {state.session_id}"
    return "Nothing was answered. Start again with: withme"


def _say(text: str) -> None:
    # After a hang-up there is no terminal to print to.
    with suppress(OSError):
        print(clean(text), flush=True)
