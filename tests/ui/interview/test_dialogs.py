import pytest

from tests.ui import states
from tests.ui.driving import SMALL, FakeSession, in_event_loop, opened
from withme_tui.core.model.actions import AskOwn, Focus, Pick


@pytest.mark.parametrize(
    ("number", "reason"),
    [
        ("0.50    1/2", "-0.20  6 words"),
        ("1/2", "Double booking"),
        ("◌ Quality", "It waits for Behavior to reach 0.40."),
        ("best 0.44", "notices its own assumptions"),
        ("0.82", "how readily withme asks why"),
        ("Question 4", "3 of at most 20"),
        ("0.68", "0.70 ×  0.15 =  0.105"),
    ],
)
@in_event_loop
async def test_a_click_on_a_number_shows_why(number, reason):
    async with opened(FakeSession(states.midway())) as person:
        await person.click(number)
        assert reason in person.sees


@in_event_loop
async def test_a_small_terminal_has_the_other_panels_one_key_away():
    session = FakeSession(states.midway())
    async with opened(session, SMALL) as person:
        await person.press("f4")
        assert all(text in person.sees for text in ("▸ ○ Behavior", "best 0.44", "0.82"))
        await person.press("enter", "down", "down", "enter")
    assert session.actions == [Focus(dimension="data")]


@in_event_loop
async def test_a_draft_can_be_picked_and_a_question_of_ones_own_is_scored_as_typed():
    session = FakeSession(states.midway())
    async with opened(session, SMALL) as person:
        await person.press("ctrl+l", "down", "enter", "ctrl+l")
        await person.write("Why")
        await person.until("0.449  low")
        await person.write(" is a test enough?")
        await person.until("0.485  low")
        await person.press("enter")
    assert session.actions == [Pick(draft=2), AskOwn(text="Why is a test enough?")]
