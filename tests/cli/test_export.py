import json
import sys

import pexpect
import pytest

from tests import spec_samples as samples
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.events import Event, outcome_of
from withme_tui.core.spec.formats import render

EARLIER = samples.early().but(session_id="2026-01-05T08:00:00.000Z")


@pytest.fixture
def stored():
    with Workspace() as workspace:
        for state in (EARLIER, samples.full()):
            workspace.store.create(state, [Event({"op": "start"}, outcome_of(None, state))])


def test_the_last_interview_goes_to_standard_output_as_markdown(withme, stored):
    result = withme("export")
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout == render(samples.full(), "markdown")


def test_a_prefix_names_an_interview(withme, stored):
    result = withme("export", "2026-01", "--format", "json")
    assert json.loads(result.stdout)["title"] == "Allotment rota"


def test_feedback_holds_every_interview_unless_one_is_named(withme, stored):
    everything = json.loads(withme("export", "--format", "feedback").stdout)
    one = json.loads(withme("export", "last", "--format", "feedback").stdout)
    assert (len(everything["sessions"]), len(one["sessions"])) == (2, 1)


def test_a_folder_gets_the_tools_usual_path(withme, stored, tmp_path):
    result = withme("export", "--format", "kiro", "-o", ".")
    assert (result.returncode, result.stdout) == (0, "")
    written = tmp_path / ".kiro/specs/physio-clinic-booking/requirements.md"
    assert written.read_text("utf-8") == render(samples.full(), "kiro")


def test_an_existing_file_is_replaced_only_with_force(withme, stored, tmp_path):
    path = tmp_path / "spec.md"
    path.write_text("mine")
    refused = withme("export", "-o", "spec.md", stdin="y\n")
    assert (refused.returncode, path.read_text()) == (1, "mine")
    assert "--force" in refused.stderr
    assert withme("export", "-o", "spec.md", "--force").returncode == 0
    assert path.read_text("utf-8").startswith("# Physio")


@pytest.mark.parametrize(("reply", "start"), [("y", "# Physio"), ("", "mine")])
def test_a_person_at_a_terminal_is_asked_before_a_file_is_replaced(stored, tmp_path, reply, start):
    path = tmp_path / "spec.md"
    path.write_text("mine")
    with pexpect.spawn(sys.executable, ["-m", "withme_tui", "export", "-o", str(path)]) as child:
        child.expect("Replace", timeout=120)
        child.sendline(reply)
        child.expect(pexpect.EOF, timeout=120)
    assert path.read_text("utf-8").startswith(start)


@pytest.fixture
def edited(withme, stored, tmp_path):
    withme("export", "-o", "spec.md")
    path = tmp_path / "spec.md"
    path.write_text(path.read_text("utf-8").replace("8 years", "9 years"), "utf-8")
    return path


def test_a_hand_edit_is_shown_and_left_until_a_flag_decides(withme, edited):
    refused = withme("export", "-o", ".", stdin="y\n")
    assert refused.returncode == 1 and "9 years" in edited.read_text("utf-8")
    assert all(said in refused.stderr for said in ("+- **R8**", "--take-edits", "--force"))
    assert withme("export", "-o", ".", "--force").returncode == 0
    assert "8 years" in edited.read_text("utf-8")


def test_edits_can_be_taken_in_from_a_script(withme, edited):
    assert withme("export", "--take-edits").returncode == 0
    assert "9 years" in withme("export").stdout


@pytest.mark.parametrize(
    ("replies", "in_file", "in_interview"), [("y", 9, 9), ("ny", 8, 8), ("nn", 9, 8)]
)
def test_a_person_at_a_terminal_is_offered_the_edits(
    withme, edited, replies, in_file, in_interview
):
    with pexpect.spawn(sys.executable, ["-m", "withme_tui", "export", "-o", str(edited)]) as child:
        for question, reply in zip(("Take these edits", "Replace"), replies, strict=False):
            child.expect(question, timeout=120)
            child.sendline(reply)
        child.expect(pexpect.EOF, timeout=120)
    assert f"{in_file} years" in edited.read_text("utf-8")
    assert f"{in_interview} years" in withme("export").stdout


@pytest.mark.parametrize(("arguments", "code"), [([], 1), (["nope"], 1), (["--format", "pdf"], 2)])
def test_a_mistake_gets_one_line(withme, arguments, code):
    result = withme("export", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (code, "", 1)
    assert "Unexpected" not in result.stderr
