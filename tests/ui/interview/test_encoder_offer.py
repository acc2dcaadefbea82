import pytest

from tests.ui import states
from tests.ui.driving import SMALL, FakeSession, in_event_loop, opened
from withme_tui.core.errors import WithmeError
from withme_tui.remote import encoder


@pytest.fixture
def fetched(monkeypatch, tmp_path):
    """The folders that a download was started for. Each fails, as without a network."""
    folders = []

    def fetch(folder, progress):
        folders.append(folder)
        progress(1, 2)
        raise WithmeError("The download failed.")

    monkeypatch.delenv("WITHME_ENCODER")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(encoder, "fetch_encoder", fetch)
    return folders


@in_event_loop
async def test_the_encoder_is_offered_once_and_typing_is_no_yes(fetched):
    async with opened(FakeSession(states.opening()), SMALL) as person:
        await person.until("^Y downloads")
        await person.press("y", "enter", "escape", "ctrl+y")
        assert "withme setup" in person.sees
    async with opened(FakeSession(states.opening()), SMALL) as person:
        await person.press("ctrl+y")
        assert "downloads" not in person.sees
    assert fetched == []


@in_event_loop
async def test_a_failed_download_stops_nothing(fetched):
    async with opened(FakeSession(states.opening(), states.midway()), SMALL) as person:
        await person.until("^Y downloads")
        await person.press("ctrl+y")
        await person.until("The download failed.")
        await person.say("A rota.")
        assert "What should happen" in person.sees
    assert len(fetched) == 1
