import json
import re
from pathlib import Path

import pytest

from tests.core.history.interviews import plugin_file
from tests.ui.driving import LARGE, SMALL, in_event_loop
from tests.ui.states import AWKWARD
from tests.ui.stats.past import Visitor, dharma_run, fill, interview, stats_app, trait, visiting
from withme_tui.core.history.exports import remember
from withme_tui.core.history.listings import recent
from withme_tui.core.history.traits import learned_traits
from withme_tui.core.model.interview import FORMAT
from withme_tui.core.model.requirements import OpenQuestion
from withme_tui.ui.stats import interviews
from withme_tui.ui.stats.overview import Overview
from withme_tui.ui.stats.projects import Projects
from withme_tui.ui.stats.review import ReviewScreen
from withme_tui.ui.stats.screen import StatsScreen
from withme_tui.ui.stats.traits import Traits
from withme_tui.ui.widgets.key_bar import key_name


@in_event_loop
async def test_with_no_history_every_page_says_so_and_n_begins(workspace):
    async with visiting(workspace, SMALL) as visitor:
        assert "Press n to start one" in visitor.sees
        for words in (
            "No interviews yet",
            "No interviews yet",
            "first finished",
            "No runs yet",
            "Nothing learned",
        ):
            await visitor.press("right", "down", "enter", "d")
            assert words in visitor.sees
        await visitor.press("n")
        assert visitor.app.destination


@in_event_loop
async def test_it_opens_on_each_project_with_its_status_questions_and_exports(workspace):
    question = OpenQuestion(id="users", text="Who waters in August?")
    interview(workspace.store, "Choir planner", finished=False)
    rota = interview(
        workspace.store,
        "Garden rota",
        day=1,
        open_questions=(question,),
        clear=("data",),
        format=FORMAT,
    )
    interview(workspace.store, "Photo sorter", day=-1, ready=True, format=FORMAT)
    path = Path.home() / "garden" / "spec.md"
    remember(workspace.store, rota.state.session_id, "markdown", path, {path: "# Garden rota"})
    async with visiting(workspace, SMALL) as visitor:
        assert re.search(r"Garden rota +Not ready +1 +Markdown", visitor.sees)
        assert re.search(r"Choir planner +Unfinished .*\n.*Photo sorter +Ready", visitor.sees)
        for words in ("○ purpose  ✓ data", "~/garden/spec.md", question.text):
            assert words in visitor.sees
        await visitor.press("r")
        assert visitor.app.destination.open_session().state.done


@in_event_loop
async def test_the_overview_counts_finished_interviews_and_changes_period(workspace):
    fill(workspace.store)
    async with visiting(workspace, SMALL) as visitor:
        await visitor.press("right")
        assert re.search(r"8 +33 +4\.1 ", visitor.sees)
        assert "Trends by week" in visitor.sees
        await visitor.press("p")
        assert re.search(r"Trends by month.*Interviews  0–6.*Mar 2026 Apr 2026", visitor.sees, re.S)


@in_event_loop
async def test_times_are_local(workspace, zone):
    interview(workspace.store, "Garden rota")
    zone("JST-9")
    async with visiting(workspace) as visitor:
        await visitor.press("right")
        assert "2026-03-02 19:30" in visitor.sees


@in_event_loop
async def test_a_search_opens_at_the_turn_that_matched_and_is_kept(workspace):
    fill(workspace.store)
    async with visiting(workspace, SMALL) as visitor:
        await visitor.press("/")
        await visitor.write("devices")
        assert "1 of 6" in visitor.sees and "Choir" not in visitor.sees
        await visitor.press("enter")
        assert "Turn 4 of 4" in visitor.sees
        await visitor.press("escape", *" dn")
        assert "No interview has all of those words" in visitor.sees
        await visitor.press("escape")
        assert "Choir planner" in visitor.sees


@in_event_loop
async def test_more_interviews_are_read_on_reaching_the_last(workspace, monkeypatch):
    fill(workspace.store)
    monkeypatch.setattr(interviews, "_BATCH", 5)
    async with visiting(workspace, SMALL) as visitor:
        await visitor.press("right", "right")
        assert "1 of 5+" in visitor.sees
        await visitor.press("pagedown")
        await visitor.until("5 of 9 ")


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=str)
@in_event_loop
async def test_each_turn_shows_the_gauges_as_they_stood(workspace, size):
    interview(workspace.store, "Garden rota")
    async with visiting(workspace, size) as visitor:
        await visitor.click("Interviews   Questions")
        await visitor.click("Garden rota")
        assert "◌ Quality" in visitor.sees and "best 0.10" in visitor.sees
        assert re.search(r"Information gain +0\.50 × +0\.40 = +0\.200", visitor.sees)
        await visitor.press("end")
        assert "Quality 1.00 → 0.30" in visitor.sees and "best 0.50" in visitor.sees
        await visitor.click("◂")
        assert "Turn 4 of 5" in visitor.sees
        await visitor.press("f4", "down")
        assert "Uncertainty 0.50" in visitor.sees and "ask me" not in visitor.sees


@pytest.mark.parametrize("version", ["0.2", "0.5"])
@in_event_loop
async def test_every_imported_interview_opens_and_none_can_be_resumed(workspace, version):
    workspace.mirror.import_file(plugin_file(version))
    async with visiting(workspace) as visitor:
        for listing in recent(workspace.store):
            await visitor.press("enter", "end", "r", "g")
            count = listing.summary.total_questions
            assert (f"Turn {count} of {count}" if count else "no turns") in visitor.sees
            await visitor.press("escape", "down")
        assert visitor.app.destination is None


@in_event_loop
async def test_exports_are_saved_and_no_file_is_replaced(workspace, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    interview(workspace.store, "Garden rota", day=1000)
    workspace.mirror.import_file(plugin_file("0.2"))
    Path("interview.json").write_text("mine")
    async with visiting(workspace) as visitor:
        await visitor.press("enter", "e")
        await visitor.until("Save the spec as")
        await visitor.press("enter", "enter")
        await visitor.until("Saved to")
        await visitor.press("escape", "down", "enter", "e", "enter")
        await visitor.until("That file exists")
        await visitor.press("2", "enter")
    assert "Garden rota" in next(tmp_path.glob("*.md")).read_text("utf-8")
    assert Path("interview.json").read_text() == "mine"
    assert len(json.loads(Path("interview.json2").read_text("utf-8"))["sessions"]) == 1


@pytest.mark.parametrize("keys", [[], ["enter"]], ids=["from the list", "from its turns"])
@in_event_loop
async def test_deleting_needs_a_yes(workspace, keys):
    interview(workspace.store, "Garden rota")
    async with visiting(workspace) as visitor:
        await visitor.press(*keys, "d", "enter", "n")
        assert len(recent(workspace.store)) == 1
        await visitor.press("d", "y")
        await visitor.until("No interviews yet")
    assert recent(workspace.store) == []


@in_event_loop
async def test_an_interview_deleted_elsewhere_is_reported(workspace, withme):
    interview(workspace.store, "Garden rota")
    async with visiting(workspace) as visitor:
        assert withme("delete", "last").returncode == 0
        await visitor.press("enter", "g")
        await visitor.until("no turns")
        assert visitor.app.destination is None
        assert {notice.severity for notice in visitor.app._notifications} == {"error"}


@in_event_loop
async def test_runs_compare_a_models_scores_and_decisions_with_ours(workspace):
    dharma_run(workspace.store, 1, [0.2, 0.3], own=0.75)
    async with visiting(workspace, SMALL) as visitor:
        await visitor.click("Dharma")
        assert re.search(r"1 +\+0\.50 +1 of 1 +0 of 1", visitor.sees)
        assert re.search(r"Step 2 .* 0\.30 .* 0\.75 +stop", visitor.sees)


@in_event_loop
async def test_a_trait_leads_to_its_turn_and_can_be_deleted_alone(workspace):
    interview(workspace.store, "Garden rota", traits=(trait("fairness"), trait("speed", turn=3)))
    async with visiting(workspace, SMALL) as visitor:
        await visitor.press("left", "enter")
        assert "Turn 3 of 5" in visitor.sees
        await visitor.press("escape", "d", "y")
        await visitor.until("1 of 1")
    assert [learned.trait.text for learned in learned_traits(workspace.store)] == ["fairness"]


@in_event_loop
async def test_text_that_looks_like_markup_is_shown_as_typed(workspace):
    driver = interview(workspace.store, AWKWARD, said=AWKWARD, finished=False)
    driver.answer(AWKWARD, asked=AWKWARD, traits=(trait(AWKWARD),)).finish()
    async with visiting(workspace) as visitor:
        tour = ["", "enter end", "escape d", "n / [ / b o l d", "tab", "tab tab", "d"]
        for keys in tour:
            await visitor.press(*keys.split())
            assert AWKWARD in visitor.sees, keys


@in_event_loop
async def test_no_size_is_too_small(workspace):
    fill(workspace.store)
    async with visiting(workspace, (12, 5)) as visitor:
        await visitor.press(*["right"] * 8, "enter", "end")
        await visitor.pilot.resize_terminal(*LARGE)
        await visitor.until("Turn 3 of 3")


def test_the_manual_lists_every_key():
    manual = (Path(__file__).parents[3] / "docs" / "keys.md").read_text(encoding="utf-8")
    owners = (StatsScreen, ReviewScreen, Projects, Overview, interviews.InterviewTable, Traits)
    names = {key_name(b) for owner in owners for b in owner.BINDINGS if b.tooltip}
    assert names <= set(re.findall("`(.+?)`", manual.partition("## Stats")[2]))


@pytest.mark.parametrize(
    ("size", "keys", "look"),
    [
        pytest.param(SMALL, [], "dark", id="projects"),
        pytest.param(LARGE, ["right"], "dark", id="overview"),
        pytest.param(SMALL, ["right"], "colourless", id="overview-small"),
        pytest.param(SMALL, ["/", *"rota"], "light", id="search"),
        pytest.param(LARGE, ["down", "enter", "end"], "light", id="review"),
        pytest.param(SMALL, ["enter", "end"], "dark", id="review-small"),
        pytest.param(SMALL, ["left", "left"], "dark", id="runs"),
    ],
)
def test_pages_look_as_they_did(snap_compare, workspace, monkeypatch, size, keys, look):
    fill(workspace.store)
    if look == "colourless":
        monkeypatch.setenv("NO_COLOR", "1")
    else:
        workspace.settings = workspace.settings.but(theme=look)

    async def visit(pilot):
        await Visitor(pilot).wait()
        await Visitor(pilot).press(*keys)

    assert snap_compare(stats_app(workspace), terminal_size=size, run_before=visit)
