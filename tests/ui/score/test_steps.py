import re
from pathlib import Path

import pytest
from textual.widgets import TextArea

from tests.ui.driving import LARGE, SMALL, in_event_loop
from tests.ui.score.scoring import FINDINGS, evidence, pasting, score_app, self_scored, steps
from tests.ui.states import AWKWARD
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.dharma.qualities import CAVEAT
from withme_tui.ui.score.marks import highlighted
from withme_tui.ui.score.screen import ScoreScreen
from withme_tui.ui.score.steps import StepsScreen
from withme_tui.ui.widgets.key_bar import key_name

BINDINGS = [*ScoreScreen.BINDINGS, *StepsScreen.BINDINGS]


def test_without_colour_a_passage_is_underlined_after_the_letters_of_its_qualities():
    text = "🙂 日本語. Say this\nand that. Not this."
    found = [evidence(quality, text, "Say", "that.") for quality in ("emptiness", "nonDuality")]
    lines = highlighted(text, found, colour=False)
    assert [line.plain for line in lines] == ["🙂 日本語. ▐E▌▐N▌Say this", "and that. Not this."]
    marked = [x.plain[s.start : s.end] for x in lines for s in x.spans if s.style == "underline"]
    assert marked == ["Say this", "and that."]


@in_event_loop
async def test_keys_and_clicks_move_between_steps():
    async with pasting() as person:
        await person.is_shown(steps(0.2, 0.5, 0.4))
        assert "step 3/10" in person.sees and "↓ -0.10 declining" in person.sees
        await person.press("ctrl+t", "ctrl+r")
        assert "step 2/10" in person.sees and "↑ +0.30 improving" in person.sees
        await person.click("‹")
        assert "step 1/10" in person.sees
        await person.press("ctrl+r")
        await person.click("↓ -0.10")
        assert "step 3/10" in person.sees


@in_event_loop
async def test_the_table_follows_the_shown_step_through_a_long_run():
    async with pasting() as person:
        await person.is_shown(steps(*[0.5] * 30))
        assert "▸ 30" in person.sees
        person.app.screen.action_go_to(0)
        await person.until("▸  1")


@in_event_loop
async def test_a_long_answer_scrolls_and_says_how_much_is_left_out():
    text = "\n".join(f"line {number:04}" for number in range(3_002))
    async with pasting(SMALL) as person:
        await person.is_shown(steps(0.5, text=text, evidence=()))
        await person.press("pagedown")
        assert "line 0000" not in person.sees and "line 0012" in person.sees
        person.app.screen.action_scroll_page(1_000)
        await person.until("and 20 more characters")
        await person.press("tab", "shift+tab")
        assert "line 0000" in person.sees


@in_event_loop
async def test_the_shown_steps_feedback_is_copied():
    async with pasting(SMALL) as person:
        run = steps(0.2, 0.5)
        await person.is_shown(run)
        await person.press("ctrl+r", "ctrl+f")
        assert person.app.clipboard == run[0].feedback
        assert "Your answer scored 0.20." in person.sees


@in_event_loop
async def test_a_click_on_a_score_opens_its_evidence():
    async with pasting(SMALL) as person:
        await person.is_shown(steps(0.5))
        await person.click("Certainty")
        assert "names an assumption “I'm assuming" in person.sees
        assert CAVEAT in person.sees


@in_event_loop
async def test_text_that_looks_like_markup_is_shown_as_typed_on_every_page():
    finding = FINDINGS[0].but(text=AWKWARD, passage=AWKWARD, reason=AWKWARD)
    texts = dict.fromkeys(("title", "text", "rationale", "feedback"), AWKWARD)
    lists = dict.fromkeys(("suggestions", "warnings"), (AWKWARD,))
    found = (evidence("emptiness", AWKWARD, "[/bold]", "日本語"),)
    async with pasting() as person:
        await person.is_shown(steps(0.5, **texts, **lists, evidence=found, comparison=(finding,)))
        for places in (4, 5, 3, 2):
            assert person.sees.count(AWKWARD) == places
            await person.press("tab")


@pytest.mark.parametrize("size", [(20, 6), (50, 15), (104, 22), (104, 36)], ids=str)
@in_event_loop
async def test_the_step_is_still_named_in_an_odd_terminal(size):
    async with pasting(size) as person:
        await person.is_shown(self_scored())
        assert "step 1/10" in person.sees


def test_no_key_is_taken_by_the_text_box_and_the_manual_lists_each():
    taken = {key for binding in TextArea.BINDINGS for key in binding.key.split(",")}
    assert not taken & {binding.key for binding in BINDINGS if not binding.priority}
    manual = (Path(__file__).parents[3] / "docs" / "keys.md").read_text(encoding="utf-8")
    section = manual.split("## Scoring an answer")[1].split("\n## ")[0]
    assert {key_name(b) for b in BINDINGS if b.tooltip} <= set(re.findall("`(.+?)`", section))


@pytest.mark.parametrize(
    ("run", "size", "keys", "look"),
    [
        pytest.param([], SMALL, [], "dark", id="empty"),
        pytest.param(
            steps(0.2, 0.5, 0.51, 0.8, comparison=FINDINGS), LARGE, ["tab"], "dark", id="large"
        ),
        pytest.param(steps(0.5, 0.4, comparison=FINDINGS), SMALL, [], "light", id="spec"),
        pytest.param(self_scored(), SMALL, [], "colourless", id="self-scored"),
    ],
)
def test_steps_look_as_they_did(snap_compare, monkeypatch, home, run, size, keys, look):
    home.mkdir()
    if look == "colourless":
        monkeypatch.setenv("NO_COLOR", "1")
    else:
        (home / "config.toml").write_text(f'theme = "{look}"')

    async def show(pilot):
        pilot.app.screen.show_steps(run)
        await pilot.press(*keys)

    assert snap_compare(score_app(Workspace()), terminal_size=size, run_before=show)
