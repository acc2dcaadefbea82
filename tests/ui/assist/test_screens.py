import asyncio
import threading
from contextlib import asynccontextmanager

from tests.llm_server import KEY, LlmServer, asks, calls, held, refuses, says, stalls, step, until
from tests.ui.driving import LARGE, SMALL, in_event_loop, opened
from withme_tui.core.app.session import Session
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.model.actions import Answer, Attach
from withme_tui.core.model.facts import Fact
from withme_tui.remote.llm import Client

IDEA = "A booking system for our dental clinic. It must send reminders, 2 days before."
SHARP = "Which [b]specific[/b] mishap would you stop first?"
CRISP = "Reminders are sent 2 days before."
LINE = {"statements": ["S2"], "text": CRISP, "role": "requirement"}


@asynccontextmanager
async def interviewed(size=LARGE, facts=()):
    with Workspace(connect=Client) as workspace:
        session = Session.start(workspace, ask_references=bool(facts), seed=1)
        if facts:
            session.act(Attach(facts=tuple(Fact(text=text, source="notes.md") for text in facts)))
            session.act(Answer(choice=1))
        session.act(Answer(text=IDEA))
        async with opened(session, size) as person:
            yield person


@in_event_loop
async def test_a_late_draft_is_marked_and_leaves_the_question_and_the_typing_alone(server):
    gate = threading.Event()
    server.on("turn", held(asks(SHARP), gate))
    async with interviewed() as person:
        question = person.runner.state.question
        await person.until(f"Sending to tiny at {server.place}")
        await person.write("Half an answer")
        gate.set()
        await person.until(f"(model) {SHARP}")
        await person.until(f"Model: tiny at {server.place}")
        assert (person.runner.state.question, person.box) == (question, "Half an answer")
        await person.click("(model)")
        assert person.runner.state.question.text == SHARP


@in_event_loop
async def test_sending_is_shown_on_whichever_screen_is_open(server):
    gate = threading.Event()
    server.on("*", held(refuses(500), gate))
    async with interviewed(SMALL) as person:
        await person.until("Sending to")
        await person.press("ctrl+o")
        await person.until("Sending to")
        gate.set()
        await person.until("HTTP 500")
        await person.press("escape")
        await person.until("Model paused")
        assert "Sending to" not in person.sees


@in_event_loop
async def test_with_an_idea_given_at_launch_the_model_asks_the_first_question(server):
    server.on("turn", asks(SHARP))
    with Workspace(connect=Client) as workspace:
        async with opened(Session.start(workspace, lazy=True), SMALL, idea=IDEA) as person:
            await person.until(SHARP)
            assert person.runner.state.question.author == "model"


@in_event_loop
async def test_the_wait_is_shown_and_escape_takes_the_offline_question(server, monkeypatch):
    monkeypatch.setenv("WITHME_LLM_WAIT", "120")
    server.on("turn", asks(), asks(SHARP), stalls())
    async with interviewed(SMALL) as person:
        await person.until("Model: tiny")
        await person.press("ctrl+n")
        assert SHARP in person.sees
        await person.pilot.press("ctrl+n")
        await person.until("Waiting up to 120 s for the model… Esc")
        await person.press("escape")
        assert person.runner.state.question.author == "withme"
        assert "Waiting" not in person.sees


@in_event_loop
async def test_a_proposal_shows_the_persons_words_and_waits_for_a_yes(server):
    server.on("turn", asks(lines=[LINE]))
    async with interviewed(SMALL) as person:
        await person.until("1 proposal")
        await person.press("f8")
        assert "It must send reminders" in person.sees
        assert CRISP in person.sees
        assert CRISP not in str(person.runner.state.numbered)
        await person.press("y")
        assert person.runner.state.numbered[-1].text == CRISP


@in_event_loop
async def test_references_go_out_only_after_consent(server):
    async with interviewed(facts=["Zebras must be fed daily."]) as person:
        await person.until("references not sent")
        await asyncio.to_thread(until, lambda: server.received)
        assert "Zebras" not in str(server.received)
        await person.press("f8", "s", "escape", "ctrl+n")
        assert "Zebras" in str(server.received)
        assert "references not sent" not in person.sees


@in_event_loop
async def test_a_model_is_chosen_tested_and_saved_without_its_key(home):
    home.mkdir()
    (home / "config.toml").write_text('# Mine\ndepth = "quick"\n')
    with LlmServer() as server:
        server.on("turn", asks(), asks(SHARP))
        async with interviewed(SMALL) as person:
            await person.press("f8")
            for value in (server.url, "tiny", KEY):
                person.app.focused.value = value
                await person.press("down")
            assert KEY not in person.sees
            assert not server.received
            await person.press("ctrl+t")
            await person.until("Tool calls: no")
            assert "dental" not in str(server.received)
            await person.press("enter")
            await person.until("Model: tiny")
            await person.press("ctrl+n")
            assert SHARP in person.sees
            assert server.received[-1].headers["authorization"] == f"Bearer {KEY}"
    saved = f'# Mine\ndepth = "quick"\n\n[llm]\nurl = "{server.url}"\nmodel = "tiny"\n'
    assert (home / "config.toml").read_text() == saved


@in_event_loop
async def test_a_key_does_not_follow_to_another_server_and_a_model_can_be_dropped(server):
    with LlmServer() as other:
        async with interviewed(SMALL) as person:
            await person.until("Model: tiny")
            await person.press("f8", "m")
            person.app.focused.value = other.url
            await person.press("ctrl+t")
            await person.until("Tool calls")
            assert KEY not in str(other.received)
            person.app.focused.value = ""
            await person.press("enter")
            sent = len(server.received)
            await person.press("ctrl+n")
            assert (len(server.received), "Model:" in person.sees) == (sent, False)


@in_event_loop
async def test_the_loop_streams_its_steps_and_then_the_answer(server):
    server.on("tool", calls(step()), calls(step("Paper is enough.", "finalAnswer")))
    server.on("prose", says("Start on [/bold] paper."))
    async with interviewed() as person:
        await person.press("f3", "f8")
        await person.say("Paper or app?")
        await person.until("Start on [/bold] paper.")
        await person.until("the model gave its final answer")
        assert "dental clinic" in server.asked("tool")[0].text
        await person.press("tab", "tab")
        for part in ("step 2/10", "│ 0.80", "It names an assumption.", "Paper is enough."):
            assert part in person.sees


@in_event_loop
async def test_escape_cancels_the_loop_and_keeps_the_steps_and_the_question(server):
    half = '{"title": "Costs", "content": "Paper costs nothing'
    server.on("tool", calls(step()), stalls(after=half))
    async with interviewed(SMALL) as person:
        await person.press("f3", "f8", "ctrl+o")
        await person.say("Paper or app?")
        await person.until("Paper costs nothing")
        assert "Reasoning… step 2/10" in person.sees
        assert "dental clinic" not in server.asked("tool")[0].text
        await person.press("escape")
        await person.until("Cancelled.")
        assert "step 1/10" in person.sees
        assert person.box == "Paper or app?"
        await person.press("escape")
        assert "Check a plan" in person.sees


@in_event_loop
async def test_without_a_model_the_score_screen_says_how_to_get_one():
    async with interviewed() as person:
        assert "Model" not in person.sees
        await person.press("f3", "f8")
        assert "WITHME_LLM_URL" in person.sees
