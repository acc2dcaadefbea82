import pytest

from tests.ui import states
from tests.ui.driving import SMALL, FakeSession, in_event_loop, opened
from withme_tui.core.model.actions import Edit, Reopen
from withme_tui.core.spec.formats import FORMATS, render


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@in_event_loop
async def test_a_statement_can_be_reworded_moved_and_removed():
    session = FakeSession(states.midway())
    async with opened(session, SMALL) as person:
        await person.press("ctrl+o", "down", "enter", "backspace", "enter", "m", "2")
        await person.click("By phone")
        await person.press("d")
    assert session.actions == [
        Edit(statement="S2", text="Our two receptionists"),
        Edit(statement="S2", dimension="data"),
        Edit(statement="S4", text=""),
    ]


@in_event_loop
async def test_the_spec_follows_an_edit():
    state = states.midway()
    removed = state.but(statements=tuple(s.but(status="removed") for s in state.statements))
    async with opened(FakeSession(state, removed)) as person:
        await person.press("ctrl+o")
        assert "Our two receptionists." in person.sees
        await person.press("d", "d", "m", "enter", "down")
        assert "Our two receptionists." not in person.sees


@in_event_loop
async def test_a_long_spec_scrolls_to_its_end():
    async with opened(FakeSession(states.finished()), SMALL) as person:
        assert "Next steps" not in person.sees
        await person.press("end")
        await person.until("Next steps")


@in_event_loop
async def test_the_end_shows_the_summary_and_can_go_deeper():
    done = states.finished().but(notices=("Stored it again.",))
    session = FakeSession(states.midway(), done, states.midway())
    async with opened(session, SMALL) as person:
        await person.press("ctrl+n")
        await person.until("1 of 5")
        await person.until("Stored it again.")
        await person.press("escape", "c")
        assert person.app.clipboard == render(states.finished(), "markdown")
        await person.press("g")
        await person.until("Your answer")
    assert session.actions[1:] == [Reopen()]


@in_event_loop
async def test_every_format_is_offered_and_a_file_is_replaced_only_after_asking(folder):
    path = folder / "clinic-booking-spec.md"
    path.write_text("mine")
    async with opened(FakeSession(states.finished()), SMALL) as person:
        await person.press("enter")
        await person.until(path.name)
        assert all(each.label in person.sees for each in FORMATS.values())
        await person.press("enter", "enter")
        await person.until("Replace it?")
        await person.press("enter", "n")
        assert path.read_text() == "mine"
        await person.press("enter")
        await person.until("Replace it?")
        await person.press("y")
        await person.until("Saved to")
    assert path.read_text() == render(states.finished(), "markdown")


@pytest.mark.parametrize(
    ("path", "cause"), [(".", "is a folder"), ("~no-such-person/a.md", "no such home folder")]
)
@in_event_loop
async def test_a_path_that_cannot_be_written_is_explained_and_kept(path, cause):
    async with opened(FakeSession(states.finished())) as person:
        await person.press("ctrl+s")
        await person.until("Markdown")
        await person.press("1", "ctrl+u")
        await person.say(path)
        await person.until(cause)
        assert person.box == path
