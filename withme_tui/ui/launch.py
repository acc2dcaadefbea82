"""The ways into the screens. Each takes over the terminal and returns an exit code."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from withme_tui.core.language.clean import clean
from withme_tui.ui.app import BaseApp, OpeningApp, WithmeApp
from withme_tui.ui.shell import ToInterview, ToStats

if TYPE_CHECKING:
    from textual.screen import Screen

    from withme_tui.core.app.session import Session
    from withme_tui.core.app.workspace import Workspace
    from withme_tui.core.model.interview import Interview
    from withme_tui.ui.interview.runner import Runner
    from withme_tui.ui.score.worker import Opening


def start_interview(
    open_session: Callable[[], Session], references: Sequence[str] = (), idea: str = ""
) -> int:
    """Hold a new interview. Its first question is on screen before the session is opened."""
    from withme_tui.core.app.greeting import greeting
    from withme_tui.ui.interview.first_frame import FirstFrame

    first, runners = greeting(bool(idea)), []

    def load() -> tuple[Workspace, Screen[None]]:
        from withme_tui.ui.interview.runner import Runner
        from withme_tui.ui.interview.screen import InterviewScreen

        runners.append(runner := Runner(open_session()))
        return runner.workspace, InterviewScreen(runner, references, idea)

    return _hold(OpeningApp(first.theme, lambda: FirstFrame(first, idea), load), runners)


def run_interview(session: Session) -> int:
    """Hold an interview that is open already."""
    from withme_tui.ui.interview.runner import Runner
    from withme_tui.ui.interview.screen import InterviewScreen

    runner = Runner(session)
    return _hold(WithmeApp(session.workspace, lambda: InterviewScreen(runner)), [runner])


def run_score(workspace: Workspace, against: Interview | None, opening: Opening) -> int:
    """Open the paste screen."""
    from withme_tui.ui.score.screen import ScoreScreen

    app = WithmeApp(workspace, lambda: ScoreScreen(workspace, against, opening))
    return app.run_in_terminal() or _go_on(app)


def run_stats(workspace: Workspace, notice: str = "") -> int:
    """Open the stats screen."""
    from withme_tui.ui.stats.screen import StatsScreen

    app = WithmeApp(workspace, lambda: StatsScreen(workspace, notice))
    return app.run_in_terminal() or _go_on(app)


def _hold(app: BaseApp, runners: list[Runner]) -> int:
    """Run the app, and say how to come back. It has no runner if it closed before loading."""
    problem = ""
    try:
        code = app.run_in_terminal()
    finally:
        for runner in runners:
            if problem := runner.close():
                _say(f"{problem} This text was not saved:\n\n{runner.unsent}\n")
    if app.destination is not None and not (code or problem):
        return _go_on(app)
    for runner in runners:
        _say(_parting_words(runner))
    return code or int(bool(problem))


def _go_on(app: BaseApp) -> int:
    match app.destination:
        case ToInterview(open_session):
            return run_interview(open_session())
        case ToStats(notice):
            return run_stats(app.workspace, notice)
    return 0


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
