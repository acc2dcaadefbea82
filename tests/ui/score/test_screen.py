import json
import subprocess
import sys
import threading

import pytest

from tests.dharma_samples import interview
from tests.llm_server import held, says, stalls
from tests.samples import rows
from tests.ui import states
from tests.ui.driving import SMALL, FakeSession, in_event_loop, opened
from tests.ui.score.scoring import Paster, pasting
from withme_tui.core.app.answers import LONGEST_ANSWER, read_answer
from withme_tui.core.app.run import Run
from withme_tui.core.dharma.qualities import QUALITIES
from withme_tui.ui.score.worker import Opening

WEAK, STRONG = (rows("answers.jsonl")[0][kind] for kind in ("weak", "strong"))
JAPANESE = "予約システムを作りたいと思います。受付の二人が毎日使います。"


def logged(home):
    lines = [line for log in home.rglob("*.jsonl") for line in log.read_text().splitlines()]
    return [json.loads(line) for line in lines]


@in_event_loop
async def test_enter_breaks_the_line_and_only_ctrl_s_scores():
    async with pasting() as person:
        await person.press(*"Yes", "enter", *"Go")
        assert person.box == "Yes\nGo"
        assert "step 1/10" not in person.sees
        await person.press("ctrl+s")
        assert person.box == ""
        assert "step 1/10" in person.sees


@in_event_loop
async def test_each_revision_is_the_next_step_until_patience_runs_out():
    async with pasting(SMALL) as person:
        await person.score(WEAK)
        await person.score(STRONG[: len(STRONG) // 2])
        assert "step 2/10" in person.sees and "improving" in person.sees
        await person.score(WEAK)
        assert "declining" in person.sees and "patience 1/2" in person.sees
        await person.score(WEAK)
        assert "→ +0.00 plateau" in person.sees
        assert "Stopped at step 4" in person.sees


@in_event_loop
async def test_a_model_that_stops_under_the_floor_is_warned_about():
    dharma = {**dict.fromkeys(QUALITIES, 0.93), "reasoning": "It is thorough."}
    step = {"title": "Split it", "content": WEAK, "dharma": dharma, "nextStep": "finalAnswer"}
    async with pasting(SMALL) as person:
        await person.score(f"```json\n{json.dumps(step)}\n```")
        for expected in ("│ 0.93", "It is thorough.", "final answer", "under the floor of 0.50"):
            assert expected in person.sees


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param("", "no text to score", id="empty"),
        pytest.param(JAPANESE, "English", id="unjudgeable"),
        pytest.param('{"content": "Use a", "nextStep": "cont', "cut off", id="broken"),
        pytest.param("word " * (LONGEST_ANSWER // 4), "over the limit", id="oversized"),
    ],
)
@in_event_loop
async def test_a_refused_paste_is_explained_and_kept_until_the_next_replaces_it(text, message):
    async with pasting(SMALL) as person:
        await person.score(text)
        assert message in person.sees
        assert person.app.focused.answer == text
        await person.score(WEAK)
        assert message not in person.sees
        assert [step.text for step in person.app.screen.view.steps] == [WEAK]


@in_event_loop
async def test_a_long_paste_is_a_label_in_the_box_and_is_scored_whole():
    text = f"{WEAK}\n\n" * 150 + "The end."
    async with pasting() as person:
        await person.paste(text)
        assert person.box == f"[Paste 1: {len(text):,} characters]"
        await person.press("ctrl+s")
        assert person.app.screen.view.step.text == text


@in_event_loop
async def test_typing_goes_on_while_pastes_are_scored_in_order(monkeypatch):
    free, add = threading.Event(), Run.add
    monkeypatch.setattr(Run, "add", lambda *given: free.wait(30) and add(*given))
    async with pasting() as person:
        for text in (WEAK, STRONG):
            await person.paste(text)
            await person.pilot.press("ctrl+s")
        await person.pilot.press("ctrl+s", *"next")
        assert "Scoring…" in person.sees
        free.set()
        await person.until("step 2/10")
        assert [step.text for step in person.app.screen.view.steps] == [WEAK, STRONG]
        assert person.box == "next"


@in_event_loop
async def test_a_new_run_asks_first_and_each_run_is_logged_as_ended(home):
    async with pasting() as person:
        await person.score(WEAK)
        await person.press("ctrl+n", "n")
        assert "step 1/10" in person.sees
        await person.press("ctrl+n", "y")
        assert "Up to 10 steps" in person.sees
        await person.score(WEAK)
        assert "step 1/10" in person.sees
    assert [entry.get("reason") for entry in logged(home)] == [None, "closed"] * 2


@in_event_loop
async def test_f3_compares_with_the_interview_and_leaves_it_untouched(home):
    session = FakeSession(
        interview("Store it in Postgres.", "Patients get a text reminder.").but(
            title="Clinic", question=states.midway().question
        )
    )
    async with opened(session) as interviewee:
        await interviewee.write("half an answer")
        person = Paster(interviewee.pilot)
        await person.press("f3")
        await person.score("Each appointment is stored in Postgres.")
        assert "against “Clinic”" in person.sees
        assert "✓ R1" in person.sees and "○ R2" in person.sees
        await person.press("escape")
        assert person.box == "half an answer"
        await person.press("f3")
        assert "step 1/10" in person.sees
        await person.press("f3")
        assert "Your answer" in person.sees
    assert session.actions == []
    assert logged(home)[-1]["reason"] == "closed"


@in_event_loop
async def test_there_is_no_going_back_from_the_only_screen():
    async with pasting() as person:
        await person.press("escape", "f3", "tab", "ctrl+f", "ctrl+r", "ctrl+n", "x")
        assert person.box == "x"
        assert len(person.app.screen_stack) == 1


def test_launching_an_interview_imports_none_of_this():
    code = (
        "import sys, withme_tui.ui.launch, withme_tui.ui.app, withme_tui.ui.interview.screen;"
        "sys.exit('withme_tui.ui.score' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


SPEC = interview(
    "Store the rota in Postgres.",
    "Carers get a reminder in good time.",
    "Nurses see the rota early.",
)
PLAN = "The rota is stored in MongoDB. Each reminder goes to carers. Nurses see a list."


@in_event_loop
async def test_the_check_comes_first_and_one_key_settles_each_doubt():
    async with pasting(SMALL, SPEC) as person:
        assert "Mindfulness" not in person.sees
        await person.score(PLAN)
        assert "× R1" in person.sees and "Mindfulness" not in person.sees
        await person.press("down")
        await person.pilot.press("a", "c")
        await person.until("2 contradicted")
        assert [f.by for f in person.app.screen.view.step.comparison] == ["rules", *["person"] * 2]
        await person.score(PLAN.replace("MongoDB", "Postgres"))
        assert "Fixed R1" in person.sees and "1 contradicted" in person.sees
        await person.press("enter", *"am")
        assert person.box == "am"


@in_event_loop
async def test_our_verdicts_show_at_once_and_the_models_when_they_come(server):
    gate = threading.Event()
    verdict = {
        "requirement": "R2",
        "verdict": "addressed",
        "quote": "Each reminder goes to carers.",
    }
    server.on("verdicts", held(says({"verdicts": [verdict]}), gate), stalls())
    async with pasting(SMALL, SPEC) as person:
        assert server.place in person.sees
        await person.score(PLAN)
        await person.until("Waiting for your model")
        assert "? R2" in person.sees
        gate.set()
        await person.until("no verdict on R1, R3")
        assert person.app.screen.view.step.comparison[1].by == "model"
        await person.score(PLAN)
        await person.until("Waiting for your model")
    assert server.hung_up.wait(30)


@in_event_loop
async def test_files_given_for_review_open_on_their_check_and_offline_asks_no_model(server):
    async with pasting(SMALL, SPEC, Opening(read_answer(PLAN), offline=True)) as person:
        await person.until("× R1")
        await person.press("down", "m")
        await person.until("1 missed")
    assert server.received == []
