"""A whole interview, from launch to a saved spec."""

from importlib.util import find_spec
from itertools import cycle

import pytest

from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.interview.phases import PHASE_NAMES

IDEA = "A booking tool for our physio clinic, so that the front desk stops double-booking rooms."
ANSWERS = [
    "Our two receptionists use it all day, and patients only get a text message.",
    "Each appointment has a patient, a therapist, a room and a start time.",
    "When a patient calls, the receptionist picks a free slot and confirms it.",
    "It has to run in Chrome on the front desk PC and answer within 2 seconds.",
    "Show [/bold] and list[str] exactly as they were typed in the notes field.",
    "We will call it a success after 30 days without a clash.",
]


def latest(name):
    with Workspace() as workspace:
        return Session.resume(workspace, name).state


def test_an_interview_runs_from_launch_to_a_saved_spec(launch, tmp_path):
    terminal = launch("--depth", "quick")
    terminal.send("\r")
    terminal.wait_for(PHASE_NAMES["1"])
    terminal.send(IDEA + "\r")
    terminal.wait_for("statement")
    answers = cycle(ANSWERS)
    while not (state := latest("last")).done:
        terminal.wait_for(state.question.text.splitlines()[-1][:40])
        terminal.send(("1" if state.question.choices else next(answers)) + "\r")
        terminal.wait_until(lambda before=state: latest("last") != before)

    terminal.wait_for("Summary")
    terminal.send("\r")
    terminal.wait_for("Save the spec as")
    terminal.send("\r")
    terminal.wait_for("Save to")
    terminal.send("\x15spec.md\r")
    terminal.wait_for("Saved to spec.md")
    terminal.send("\x11")

    assert terminal.exit_code() == 0
    assert terminal.last_words.strip().endswith("Spec saved to spec.md")
    spec = (tmp_path / "spec.md").read_text(encoding="utf-8")
    assert IDEA in spec and ANSWERS[0] in spec


def test_the_palette_is_loaded_only_when_it_is_opened(launch):
    script = """
import sys
from withme_tui.cli.main import main
try:
    main()
finally:
    print("palette:", "textual.command" in sys.modules)
"""
    for keys, expected in (("", "palette: False"), ("\x10", "palette: True")):
        terminal = launch(script=script)
        terminal.send(keys)
        terminal.wait_for("Finish now" if keys else "Your answer")
        terminal.send("\x11")
        assert terminal.exit_code() == 0 and expected in terminal.last_words


@pytest.mark.skipif(not find_spec("_md5"), reason="this Python takes every hash from OpenSSL")
def test_an_interview_leaves_openssl_unloaded_and_ready_for_a_download(launch):
    script = """
import sys
from withme_tui.cli.main import main
try:
    main()
finally:
    loaded = {"_ssl", "_hashlib"} & set(sys.modules)
    import http.client
    print("loaded:", sorted(loaded), "https:", hasattr(http.client, "HTTPSConnection"))
"""
    terminal = launch(script=script)
    terminal.send(f"\r{IDEA}\r")
    terminal.wait_for("+ 1 statement")
    terminal.send("\x11")
    assert terminal.exit_code() == 0 and "loaded: [] https: True" in terminal.last_words


def test_references_on_the_command_line_are_read_on_screen(launch):
    launch("--ref", "missing-notes.md").wait_for("missing-notes.md does not exist")
