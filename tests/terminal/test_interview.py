"""A whole interview, from launch to a saved spec."""

from itertools import cycle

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


def test_references_on_the_command_line_are_read_on_screen(launch):
    launch("--ref", "missing-notes.md").wait_for("missing-notes.md does not exist")
