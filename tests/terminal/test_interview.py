"""A whole interview, from launch to a saved spec."""

from itertools import cycle

import pytest

from tests.llm_server import LlmServer, asks
from withme_tui.core.app import reviewing
from withme_tui.core.app.session import Session
from withme_tui.core.app.stages import stage_of
from withme_tui.core.app.workspace import Workspace

IDEA = "A booking tool for our physio clinic, so that the front desk stops double-booking rooms."
SHARP = "When a patient misses an appointment, who notices first?"
BRIEF = "# Requirements\n\n- It must send a fax to each doctor.\n- It must print a day sheet.\n"
REWORDED, DOWN = "Receptionists can move a booking.", "\x1b[B"
ANSWERS = [
    "A receptionist must be able to cancel a booking.",
    "Each appointment has a patient, a therapist, a room and a start time.",
    "When a patient calls, the receptionist picks a free slot and confirms it.",
    "It has to run in Chrome on the front desk PC and answer within 2 seconds.",
    "Show [/bold] and list[str] exactly as they were typed in the notes field.",
    "We will call it a success after 30 days without a clash.",
]


def latest(name):
    with Workspace() as workspace:
        return Session.resume(workspace, name).state


def changes(terminal, keys):
    """Type, and return the interview once that is stored."""
    before = latest("last")
    terminal.send(keys)
    terminal.wait_until(lambda: latest("last") != before)
    return latest("last")


def test_an_interview_runs_from_launch_to_a_saved_spec(launch, tmp_path):
    (tmp_path / "brief.md").write_text(BRIEF, encoding="utf-8")
    terminal = launch("--depth", "quick")
    terminal.send("brief.md\r")
    terminal.wait_for("2 of 2 ticked")
    terminal.send(" \r")
    terminal.wait_for("What do you want to build")
    terminal.send(IDEA + "\r")
    terminal.wait_for("Read as")

    state, answers = latest("last"), cycle(ANSWERS)
    while stage_of(state) != "read_back":
        choices = state.question.choices
        state = changes(terminal, f"{len(choices) or next(answers)}\r")
        terminal.wait_for(state.question.text.splitlines()[-1][:40])
    terminal.wait_for("yes, finish")
    rows = [row for group in reviewing.whole(state) for row in group.rows]
    line = next(row for row in rows if row.text == ANSWERS[0])
    terminal.send(DOWN * rows.index(line) + "\r")
    terminal.wait_for(f"Reword {line.id}")
    changes(terminal, f"\x15{REWORDED}\r")
    terminal.wait_for(REWORDED)
    changes(terminal, "s")
    terminal.wait_for(f"should {REWORDED}")
    assert changes(terminal, "y").accepted

    terminal.wait_for("^S save")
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
    (reworded,) = (r for r in latest("last").numbered if r.id == line.id)
    assert (reworded.text, reworded.strength) == (REWORDED, "should")
    assert IDEA in spec and REWORDED in spec and ANSWERS[1] in spec
    assert "day sheet" in spec and "fax" not in spec


def test_the_first_frame_is_drawn_before_the_opening_turn_is_taken(launch, tmp_path):
    script = """
import pathlib, time
from withme_tui.cli.main import main
from withme_tui.core.app.session import Session
act = Session.act
def held(*arguments):
    while not pathlib.Path("go").exists():
        time.sleep(0.01)
    return act(*arguments)
Session.act = held
main()
"""
    terminal = launch("--idea", "A rota for the garden.", script=script, until="Your answer")
    terminal.wait_for("› A rota for the garden.")
    (tmp_path / "go").touch()
    terminal.wait_for("Question 1 of")


def test_references_on_the_command_line_are_read_on_screen(launch):
    launch("--ref", "missing-notes.md").wait_for("missing-notes.md does not exist")


def test_keys_typed_at_the_first_frame_arrive_in_order(launch):
    terminal = launch()
    terminal.send(f"\r{IDEA}x\x7f\r")
    terminal.wait_for("Question 1 of")
    assert latest("last").turns[-1].answer == IDEA


def test_a_bad_setting_ends_the_launch_with_one_line(launch):
    terminal = launch(WITHME_DEPTH="endless", until="withme: ")
    assert terminal.exit_code() == 1
    assert len(terminal.last_words.strip().splitlines()) == 1
    assert "WITHME_DEPTH" in terminal.last_words


def test_a_model_leads_the_first_question_after_an_idea(launch):
    with LlmServer() as server:
        server.on("turn", asks(SHARP))
        model = {"WITHME_LLM_URL": server.url, "WITHME_LLM_MODEL": "tiny", "WITHME_LLM_WAIT": "50"}
        terminal = launch("--idea", IDEA, **model)
        terminal.wait_for("Asked by the model.")
    assert latest("last").question.text == SHARP


@pytest.mark.parametrize(("reply", "outcome"), [("yes", "Fetched."), ("maybe", "withme setup")])
def test_plain_offers_the_encoder_once_and_fetches_it_only_on_a_yes(
    launch, tmp_path, reply, outcome
):
    script = """
from withme_tui.cli import main, setup
setup.set_up = lambda settings: "Fetched."
main.main(["interview", "--plain"])
"""
    unset = {"WITHME_ENCODER": "", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    terminal = launch(script=script, until="Download it once", **unset)
    terminal.send(f"{reply}\r")
    terminal.wait_for("notes, files or links")
    assert outcome in terminal.text and ("Fetched." in terminal.text) == (reply == "yes")
    assert "Download" not in launch(script=script, until="notes, files or links", **unset).text
