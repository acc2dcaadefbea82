"""A spec lives on: the same place each time, and no hand edit lost."""

import json
import shutil

import pytest

from tests import spec_samples as samples
from tests.releases import RELEASES
from withme_tui.core.app import exporting
from withme_tui.core.app.exporting import FORMATS, AlreadyExists, EditedByHand
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.deletion import delete_interview
from withme_tui.core.history.exports import places
from withme_tui.core.model.actions import Edit
from withme_tui.core.model.events import Event, outcome_of

PAGES = ["markdown", "spec-kit", "kiro", "openspec"]


@pytest.fixture
def workspace():
    with Workspace() as opened:
        yield opened


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return tmp_path / "project"


def stored(workspace, state):
    workspace.store.create(state, [Event({"op": "start"}, outcome_of(None, state))])
    return Session.resume(workspace, state.session_id)


@pytest.fixture
def session(workspace):
    return stored(workspace, samples.full())


def prepared(session, name, folder):
    path = exporting.usual_path(session.workspace, session.state, name, folder)
    return exporting.prepared(session.workspace, session.state, name, path)


def exported(session, name, folder):
    export = prepared(session, name, folder)
    exporting.write(session.workspace, export)
    return export.path


def rewrite(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def taken_in(session, name, folder):
    export = exporting.take_in(session, prepared(session, name, folder))
    exporting.write(session.workspace, export)
    return {line.id: line for line in session.state.numbered}


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("markdown", "physio-clinic-booking-spec.md"),
        ("json", "physio-clinic-booking-spec.json"),
        ("spec-kit", "specs/001-physio-clinic-booking/spec.md"),
        ("kiro", ".kiro/specs/physio-clinic-booking/requirements.md"),
        ("openspec", "openspec/changes/physio-clinic-booking/specs/physio-clinic-booking/spec.md"),
    ],
)
def test_exporting_again_updates_the_same_place_under_a_new_title(session, project, name, path):
    assert exported(session, name, project) == project / path
    files = set(project.rglob("*"))
    session.act(Edit(statement="S1", text="A diary for physios."))
    session.act(Edit(statement="R8", text="Notes must be kept for 10 years."))
    assert exported(session, name, project) == project / path
    assert "10 years" in (project / path).read_text("utf-8") and set(project.rglob("*")) == files
    assert [place.path for place in places(session.workspace.store, samples.STARTED)] == [
        project / path
    ]


def test_spec_kit_gets_the_next_number_and_becomes_the_current_feature(session, project):
    (project / "specs/007-older").mkdir(parents=True)
    (project / "specs/20260101-120000-by-date").mkdir()
    pointer = project / ".specify/feature.json"
    pointer.parent.mkdir()
    pointer.write_text('{"feature_directory": "specs/007-older", "theirs": 1}')
    path = exported(session, "spec-kit", project)
    assert "`008-physio-clinic-booking`" in path.read_text("utf-8")
    assert json.loads(pointer.read_text()) == {
        "feature_directory": "specs/008-physio-clinic-booking",
        "theirs": 1,
    }


@pytest.mark.parametrize("name", FORMATS)
def test_another_interview_with_the_same_title_gets_a_place_of_its_own(session, project, name):
    twin = stored(session.workspace, samples.full().but(session_id="2026-04-01T08:00:00.000Z"))
    assert exported(session, name, project) != exported(twin, name, project)


def test_a_project_that_was_moved_is_still_updated_in_place(session, project):
    exported(session, "spec-kit", project)
    moved = project.rename(project.with_name("moved"))
    session.act(Edit(statement="R1", text=""))
    assert exported(session, "spec-kit", moved).parent.name.startswith("001-")


@pytest.mark.parametrize("content", [b"mine", b"\x00\x01\x02", b""])
def test_somebody_elses_file_is_replaced_only_by_force(session, project, content):
    (path := project / "physio-clinic-booking-spec.md").write_bytes(content)
    export = prepared(session, "markdown", project)
    with pytest.raises(AlreadyExists, match="--force"):
        exporting.write(session.workspace, export)
    assert path.read_bytes() == content
    assert exporting.write(session.workspace, export, force=True) == [path]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saving_a_file_another_way_is_no_edit(session, project, encoding):
    path = exported(session, "markdown", project)
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert not prepared(session, "markdown", project).needs_consent


@pytest.mark.parametrize("name", FORMATS)
def test_a_hand_edit_is_shown_kept_and_taken_in(session, project, name):
    path = exported(session, name, project)
    rewrite(path, "8 years", "9 years")
    export = prepared(session, name, project)
    assert [line[0] for line in export.difference.splitlines() if "years" in line] == ["-", "+"]
    with pytest.raises(EditedByHand):
        exporting.write(session.workspace, export)
    assert "9 years" in path.read_text("utf-8")

    assert "9 years" in taken_in(session, name, project)["R8"].text
    assert session.state.done and "8 years" not in path.read_text("utf-8")
    assert not prepared(session, name, project).needs_consent


def test_a_file_saved_while_the_question_was_on_screen_is_not_overwritten(session, project):
    path = exported(session, "markdown", project)
    export = prepared(session, "markdown", project)
    rewrite(path, "8 years", "9 years")
    with pytest.raises(EditedByHand):
        exporting.write(session.workspace, export)


def test_every_kind_of_edit_is_taken_in(session, project):
    path = exported(session, "markdown", project)
    rewrite(path, "- **R5** Double booking: the first one wins\n", "")
    rewrite(path, "their physio. _(could)_", "their physio.")
    rewrite(path, "CSV, iCal", "CSV, PDF\n- Anyone can print the day's\n  list. _(should)_")
    rewrite(path, "### Performance", "### Speed")
    rewrite(path, "- **R10** It must run on our two old Windows PCs.\n", "")
    rewrite(path, "- **X1**", "- **R10** It must run on our two old Windows PCs.\n- **X1**")
    rewrite(path, "about 6 double", "about 9 double")
    rewrite(path, "- Maybe a calendar feed.\n", "")
    lines = taken_in(session, "markdown", project)
    assert lines.keys().isdisjoint({"R5", "R10"}) and "Windows" in lines["X2"].text
    assert (lines["R4"].strength, lines["R11"].subject) == ("must", "Speed")
    assert lines["R9"].text == "It exports: CSV, PDF"
    added = lines["R16"]
    assert (added.text, added.strength, added.subject) == (
        "Anyone can print the day's list.",
        "should",
        "Data",
    )
    text = path.read_text("utf-8")
    assert "about 9 double" in text and "calendar feed" not in text


def test_edits_in_the_file_and_in_the_interview_both_stand(session, project):
    rewrite(exported(session, "spec-kit", project), "8 years", "9 years")
    session.act(Edit(statement="R8", strength="should"))
    session.act(Edit(statement="R1", text="It sends one reminder."))
    lines = taken_in(session, "spec-kit", project)
    assert (lines["R8"].strength, lines["R1"].text) == ("should", "It sends one reminder.")
    assert "9 years" in lines["R8"].text


@pytest.mark.parametrize("name", PAGES)
def test_a_change_to_no_line_is_not_dropped_by_taking_the_edits_in(session, project, name):
    path = exported(session, name, project)
    rewrite(path, "<!-- withme -->", "## Design\n\nWe chose a queue.\n\n- It has 3 workers.\n")
    export = exporting.take_in(session, prepared(session, name, project))
    assert export.left_over == ("We chose a queue.",)
    with pytest.raises(EditedByHand):
        exporting.write(session.workspace, export)
    assert not prepared(session, name, project).edits, "it would be taken in twice"


@pytest.mark.parametrize(("name", "text"), [("markdown", ""), ("kiro", "# Mine"), ("json", "{")])
def test_a_file_that_is_no_longer_the_spec_strikes_nothing(session, project, name, text):
    exported(session, name, project).write_text(text)
    export = prepared(session, name, project)
    assert export.edits == () and exporting.take_in(session, export).needs_consent


@pytest.mark.parametrize("name", ["markdown", "spec-kit", "openspec"])
@pytest.mark.parametrize("text", samples.HOSTILE)
def test_markup_in_an_edited_line_comes_back_as_it_was_typed(workspace, project, name, text):
    is_block = "\n" in text
    line = samples.said(1, "speed", text, lead_in="Print 5:", form="code" if is_block else "item")
    state = samples.interview(line)
    session = stored(workspace, state)
    rewrite(exported(session, name, project), "Print 5", "Print 6")
    (edit,) = prepared(session, name, project).edits
    assert edit.after.text == state.numbered[0].text.replace("5", "6", 1)


def test_deleting_an_interview_forgets_its_exports(session, project):
    exported(session, "markdown", project)
    workspace = session.workspace
    delete_interview(workspace.store, workspace.mirror, samples.STARTED)
    assert b"physio" not in workspace.store.path.read_bytes()


def test_a_database_of_the_first_release_gains_exports(home, project):
    home.mkdir()
    shutil.copy(RELEASES / "1.0.0.db", home / "withme.db")
    with Workspace() as workspace:
        session = Session.resume(workspace, "last")
        path = exported(session, "spec-kit", project)
        assert "**FR-001**" in path.read_text("utf-8")
        assert places(workspace.store, session.state.session_id)[0].path == path


@pytest.mark.parametrize("path", ["file/spec.md", "a\0b", "n" * 300])
def test_a_bad_path_is_explained(session, project, path):
    (project / "file").touch()
    with pytest.raises(WithmeError):
        export = exporting.prepared(session.workspace, session.state, "markdown", project / path)
        exporting.write(session.workspace, export)
