import re
from pathlib import Path

import pytest
from textual.widgets import TextArea

from tests.ui import states
from tests.ui.driving import LARGE, SMALL, FakeSession, app_for, in_event_loop, opened
from withme_tui.ui.interview.facts import FactsScreen
from withme_tui.ui.interview.read_back import ReadBackScreen
from withme_tui.ui.interview.screen import InterviewScreen
from withme_tui.ui.widgets.key_bar import key_name


@pytest.mark.parametrize(
    "keys",
    [[], ["ctrl+l"], ["ctrl+o"], ["ctrl+o", "enter"], ["ctrl+o", "m"], ["up"], ["ctrl+f", "y"]],
    ids=str,
)
@in_event_loop
async def test_text_that_looks_like_markup_is_shown_as_typed(keys):
    state = states.awkward()
    done = state.but(phase="5", completed_at=states.AT, question=None)
    async with opened(FakeSession(state, done)) as person:
        await person.press(*keys)
        assert states.AWKWARD in person.sees


@in_event_loop
async def test_markup_and_links_in_text_do_nothing_when_clicked(monkeypatch):
    state, visited = states.awkward(), []
    link = state.requirements[0].but(text="[here](https://example.com)")
    async with opened(
        FakeSession(state.but(requirements=(link, *state.requirements[1:])))
    ) as person:
        monkeypatch.setattr(person.app, "open_url", visited.append)
        person.app.notify("[/bold] [@click=app.quit]toast[/]")
        await person.until("[@click=app.quit]toast[/]")
        await person.click("toast")
        await person.press("ctrl+o")
        await person.click("x[/]")
        await person.click("here]")
        assert person.app.is_running and not person.app._exit
    assert visited == []


@in_event_loop
async def test_an_escape_sequence_that_slipped_in_is_never_painted():
    slipped = "before\x1b]0;title\x07\x9b2Jafter"
    async with opened(
        FakeSession(states.midway().but(title=slipped, notices=(slipped,)))
    ) as person:
        assert person.sees.count("after") == 2
        assert not {"\x1b", "\x07", "\x9b"} & set(person.sees)


def test_no_key_is_one_that_the_text_box_or_tmux_takes():
    taken = {key for binding in TextArea.BINDINGS for key in binding.key.split(",")} | {"ctrl+b"}
    assert not taken & {b.key for b in InterviewScreen.BINDINGS if not b.priority}


def test_the_manual_lists_every_key():
    manual = (Path(__file__).parents[2] / "docs" / "keys.md").read_text(encoding="utf-8")
    screens = (InterviewScreen, ReadBackScreen, FactsScreen)
    names = {key_name(b) for screen in screens for b in screen.BINDINGS if b.tooltip}
    assert names <= set(re.findall("`(.+?)`", manual))


@in_event_loop
async def test_help_and_the_palette_offer_the_screens_commands():
    session = FakeSession(states.midway())
    async with opened(session) as person:
        await person.press("f1")
        assert re.search(r"Ctrl\+G +Write the answer in \$EDITOR", person.sees)
        await person.press("escape", "ctrl+p", *"light")
        await person.until("Switch to the light theme")
        await person.press("enter")
        assert not person.app.current_theme.dark
        await person.press("ctrl+p", *"skip")
        await person.until("Ctrl+N")
        await person.press("enter")
    assert [action.op for action in session.actions] == ["skip"]


@pytest.mark.parametrize(
    ("state", "size"),
    [
        pytest.param(states.midway, LARGE, id="large"),
        pytest.param(states.conflict, SMALL, id="conflict"),
        pytest.param(states.facts, SMALL, id="facts"),
        pytest.param(states.validation, SMALL, id="read-back"),
    ],
)
def test_screens_look_as_they_did(snap_compare, state, size):
    assert snap_compare(app_for(FakeSession(state())), terminal_size=size)


def test_the_light_theme_looks_as_it_did(snap_compare, home):
    home.mkdir()
    (home / "config.toml").write_text('theme = "light"')
    assert snap_compare(app_for(FakeSession(states.midway())), terminal_size=(110, 33))
