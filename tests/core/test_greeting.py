import subprocess
import sys

import pytest

from withme_tui.core.app.greeting import greeting
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace


@pytest.mark.parametrize("has_idea", [False, True])
@pytest.mark.parametrize("given", ["nothing", "a file", "a variable", "a repository"])
def test_the_first_frame_shows_what_the_interview_then_asks(
    home, tmp_path, monkeypatch, given, has_idea
):
    monkeypatch.chdir(tmp_path)
    if given == "a file":
        home.mkdir()
        (home / "config.toml").write_text('theme = "light"\nlanguage = "ja"')
    elif given == "a variable":
        monkeypatch.setenv("WITHME_LANGUAGE", "ja")
    elif given == "a repository":
        (tmp_path / ".git").mkdir()
    with Workspace() as workspace:
        asked = Session.start(workspace, ask_references=not has_idea, lazy=True).state.question
    shown = greeting(has_idea)
    assert shown.theme == workspace.settings.theme
    assert shown.question == asked.text
    assert has_idea or shown[2:] == (asked.reason, asked.quotes, asked.choices)
    assert bool(shown.choices) == (given == "a repository" and not has_idea)


def test_the_first_frame_does_not_wait_for_pydantic():
    script = (
        "import sys, withme_tui.cli.main, withme_tui.cli.interview, withme_tui.ui.launch;"
        "from withme_tui.ui.interview.first_frame import FirstFrame;"
        "from withme_tui.core.app.greeting import greeting;"
        "FirstFrame(greeting(False), '');"
        "sys.exit('pydantic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
