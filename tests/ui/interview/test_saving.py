from pathlib import Path

import pytest

from tests.ui.driving import SMALL, in_event_loop, opened
from withme_tui.core.app.exporting import FORMATS, text_of
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Finish, Note

RULE, EDITED = "Only staff can cancel a booking.", "Only managers can cancel a booking."


@pytest.fixture
def session(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Workspace() as workspace:
        session = Session.start(workspace, "A booking site for a vet.", seed=1)
        session.act(Note(text=RULE))
        session.act(Finish())
        yield session


async def save(person, path=None):
    await person.press("ctrl+s")
    await person.until("Save the spec as")
    assert all(each.label in person.sees for each in FORMATS.values())
    await person.press("1")
    await person.until("Save to")
    if path:
        await person.press("ctrl+u")
        await person.write(path)
    await person.press("enter")


@in_event_loop
async def test_someone_elses_file_is_replaced_only_after_a_yes(session):
    path = Path("mine.md")
    path.write_text("mine")
    async with opened(session, SMALL) as person:
        await save(person, path.name)
        await person.until("Replace it?")
        await person.press("enter", "n")
        assert path.read_text() == "mine"
        await person.press("enter")
        await person.until("Replace it?")
        await person.press("y")
        await person.until("Saved to")
        await person.press("c")
        assert path.read_text() == person.app.clipboard == text_of(session.state, "markdown")


@pytest.mark.parametrize(("key", "kept"), [("t", EDITED), ("o", RULE)])
@in_event_loop
async def test_saving_again_goes_to_the_same_place_and_asks_about_hand_edits(session, key, kept):
    path = Path("ours.md")
    async with opened(session, SMALL) as person:
        await save(person, path.name)
        await person.until("Saved to")
        path.write_text(edited := path.read_text().replace(RULE, EDITED, 1))
        await save(person)
        await person.until("was edited by hand")
        assert "Only managers" in person.sees
        await person.press("enter")
        assert path.read_text() == edited
        await person.press(key)
        await person.until("Saved to")
        await person.until(kept)
    assert kept in [line.text for line in session.state.numbered] and kept in path.read_text()
    assert session.state.done


@pytest.mark.parametrize(
    ("path", "cause"), [(".", "is a folder"), ("~no-such-person/a.md", "no such home folder")]
)
@in_event_loop
async def test_a_path_that_cannot_be_written_is_explained_and_kept(session, path, cause):
    async with opened(session) as person:
        await save(person, path)
        await person.until(cause)
        assert person.box == path


@in_event_loop
async def test_a_note_on_a_finished_interview_changes_a_decision_once_it_is_confirmed(session):
    async with opened(session, SMALL) as person:
        await person.press("ctrl+t")
        await person.say("An appointment lasts 30 minutes.")
        assert "Read as" in person.sees
        await person.press("ctrl+t")
        await person.say("Change of plan: an appointment lasts 45 minutes.")
        await person.until("Keep the later")
        await person.press("ctrl+y")
        await person.until("^S save")
        await person.press("f1")
        assert "Go deeper, with ten more" in person.sees
    spec = " ".join(line.text for line in session.state.numbered)
    assert session.state.done and "45 minutes" in spec and "30 minutes" not in spec
