"""The line-by-line interview's ways of correcting what was heard."""

import pytest

from withme_tui.core.app import exporting
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Finish, Note, Skip

IDEA = "A booking site for a vet."
RULE, OTHER = "Only staff can cancel a booking.", "It must print a day sheet."
BRIEF = f"# Requirements\n\n- {RULE}\n- {OTHER}\n\n# Out of scope\n\n- Card payments\n"


@pytest.fixture
def plain(withme):
    def run(*lines, start=("interview", "--idea", IDEA)):
        done = withme(*start, "--plain", stdin="\n".join(lines) + "\n")
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


@pytest.fixture
def finished():
    with Workspace() as workspace:
        session = Session.start(workspace, IDEA, seed=1)
        session.act(Note(text=f"{RULE} {OTHER}"))
        return session.act(Finish())


def latest():
    with Workspace() as workspace:
        return Session.resume(workspace, "last").state


def number_of(text, state):
    return next(line.id for line in state.numbered if line.text == text)


def test_each_answer_says_how_it_was_read_and_an_aside_can_be_restored(plain):
    said = plain(f"Thanks! {RULE}", "/fix", "/restore")
    assert "Read as" in said and "A1: Thanks! (a remark" in said
    assert {RULE, "Thanks!"} <= {statement.text for statement in latest().live}


def test_a_hidden_value_can_be_overruled(plain):
    said = plain("The demo login is admin / hunter2pass!", "/unmask")
    assert "/unmask" in said and "hunter2pass" in latest().live[-1].text


def test_a_finished_interview_is_corrected_line_by_line_and_stays_finished(plain, finished):
    rule, other = (number_of(text, finished) for text in (RULE, OTHER))
    lines = [f"/could {rule}", f"/move {rule.lower()} Front desk", f"/edit {rule} Staff cancel."]
    said = plain(*lines, f"/role {other} exclusion", start=("resume", "last"))
    state = latest()
    assert f"Now {rule}, could, under Front desk: Staff cancel." in said
    assert f"{other} is gone." in said and number_of(OTHER, state) == "X1"
    assert state.done and said.count("This interview is finished") == 1


def test_an_open_questions_name_never_passes_to_another(plain, finished):
    first, second = finished.open_questions[:2]
    said = plain("/dismiss Q1", "/answer Q2 About forty of them.", start=("resume", "last"))
    assert f"Q1: {first.text}" in said and f"Q2: {second.text}" in said
    assert not {first, second} & set(latest().open_questions)
    assert latest().live[-1].text == "About forty of them."


def test_the_read_back_is_read_out_once(plain):
    with Workspace() as workspace:
        session = Session.start(workspace, IDEA, "tiny", seed=1)
        session.act(Note(text=RULE))
        while session.state.question.kind != "validation":
            session.act(Skip())
    rule = number_of(RULE, session.state)
    said = plain(f"/should {rule}", "1", "no", start=("resume",))
    assert said.count(f"  {rule}, must") == said.count(session.state.question.text) == 1
    assert latest().accepted


@pytest.mark.parametrize(
    ("command", "kept"),
    [("/keep -F2", {RULE, "Card payments"}), ("/keep F1-2", {RULE, OTHER}), ("/keep F9", set())],
)
def test_facts_are_listed_by_role_and_kept_by_number(plain, tmp_path, command, kept):
    (tmp_path / "brief.md").write_text(BRIEF)
    said = plain(command, start=("interview", "--ref", "brief.md"))
    assert "Out of scope:\n  F3: Card payments" in said
    assert {statement.text for statement in latest().live} == kept


@pytest.mark.parametrize(
    ("reply", "in_file", "in_interview"),
    [
        ("take", "managers", "managers"),
        ("overwrite", "staff", "staff"),
        ("yes", "managers", "staff"),
    ],
)
def test_hand_edits_are_shown_and_lost_only_on_request(
    plain, finished, tmp_path, reply, in_file, in_interview
):
    path = tmp_path / "ours.md"
    with Workspace() as workspace:
        exporting.write(workspace, exporting.prepared(workspace, finished, "markdown", path))
    path.write_text(path.read_text().replace("Only staff", "Only managers", 1))
    said = plain("", "yes", reply, start=("resume", "last"))
    assert "Save it as ours.md?" in said and "was edited by hand" in said
    assert f"Only {in_file}" in path.read_text()
    assert number_of(RULE.replace("staff", in_interview), latest())


@pytest.mark.parametrize(
    ("line", "remedy"),
    [("/edit R1", "/edit R3 It"), ("/role S1 boss", "background"), ("/restore", "/restore A1")],
)
def test_a_wrong_command_names_the_remedy_and_changes_nothing(plain, finished, line, remedy):
    said = plain(line, start=("resume", "last"))
    assert remedy in said.rpartition("Press Enter")[2] and latest() == finished


def test_the_encoder_is_never_offered_away_from_a_terminal(plain, monkeypatch, tmp_path):
    monkeypatch.delenv("WITHME_ENCODER")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert "Download" not in plain("yes")
    assert not (tmp_path / "cache").exists()


def test_a_decision_is_changed_on_a_finished_interview_once_it_is_confirmed(plain, finished):
    notes = ["An appointment lasts 30 minutes.", "Change of plan: an appointment lasts 45 minutes."]
    said = plain(*notes, "2", "no", start=("resume", "last"))
    spec = " ".join(line.text for line in latest().numbered)
    assert "Keep the later" in said and latest().done
    assert "45 minutes" in spec and "30 minutes" not in spec
