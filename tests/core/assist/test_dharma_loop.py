import json
import threading

import pytest

from tests.llm_server import FAULTS, KEY, calls, refuses, says, stalls, step, until
from withme_tui.core.app.reasoning import Reasoning, Writing
from withme_tui.core.app.session import Session
from withme_tui.core.dharma.step import Step
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.runs import past_runs
from withme_tui.core.model.actions import Answer, Attach
from withme_tui.core.model.facts import Fact

LAST = step("However, a paper rota trades search for simplicity.", "finalAnswer")


def reason(workspace, **options):
    loop, updates = Reasoning(workspace, "Paper or app for our rota?", **options), []
    return loop, loop.go(updates.append), updates


def test_steps_stream_are_scored_and_end_in_an_answer(server, open_workspace):
    server.on("tool", calls(step()), calls(LAST))
    server.on("prose", says("Start on paper."))
    loop, ending, updates = reason(open_workspace())
    assert (ending.reason, ending.answer) == ("model", "Start on paper.")
    first = [u.text for u in updates if isinstance(u, Writing) and u.step == 1]
    assert first[-1] == step()["content"]
    assert len(set(first)) > 4
    assert [u for u in updates if isinstance(u, Step)] == loop.run.steps
    assert [(s.self_mean, s.decision) for s in loop.run.steps] == [
        (0.8, "continue"),
        (0.8, "finalAnswer"),
    ]


def test_after_each_step_the_model_hears_our_score_trajectory_and_suggestions(
    server, open_workspace
):
    server.on("tool", calls(step()), calls(step("Use paper.")), calls(LAST))
    loop, _, _ = reason(open_workspace())
    call, result = server.asked("tool")[2].body["messages"][-2:]
    second = loop.run.steps[1]
    assert result["tool_call_id"] == call["tool_calls"][0]["id"] == "call_2_0"
    for part in (f"{second.mean:.2f}", second.trajectory, second.suggestions[0]):
        assert part in result["content"]


@pytest.mark.parametrize(
    "without_tools",
    [
        refuses(400, "This model does not support tools."),
        refuses(500, "tools param requires --jinja flag"),
        says("Paper is nice."),
        stalls(after="Let me tell you all about paper. " * 70),
    ],
)
def test_a_server_without_tool_calls_is_asked_for_json(server, open_workspace, without_tools):
    server.on("tool", without_tools)
    server.on("addReasoningStep", says(step()), says(LAST))
    loop, ending, _ = reason(open_workspace())
    assert (len(loop.run.steps), ending.reason) == (2, "model")
    assert len(server.asked("tool")) == 1


def test_a_tool_call_passed_on_as_text_is_still_a_step(server, open_workspace):
    server.on("tool", says({"name": "addReasoningStep", "arguments": LAST}))
    loop, _, _ = reason(open_workspace())
    assert [s.text for s in loop.run.steps] == [LAST["content"]]


def test_prose_after_a_step_is_the_final_answer(server, open_workspace):
    server.on("tool", calls(step()), says("Start on paper."))
    _, ending, _ = reason(open_workspace())
    assert (ending.reason, ending.answer) == ("model", "Start on paper.")


@pytest.mark.parametrize(("overrides", "steps", "why"), [(0, 5, "max_steps"), (1, 3, "patience")])
def test_only_the_step_limit_is_enforced_unless_overrides_are_on(
    server, open_workspace, overrides, steps, why
):
    server.on("tool", calls(step(), {"content": step()["content"]}))
    loop, ending, _ = reason(open_workspace(DHARMA_MAX_STEPS=5, DHARMA_OVERRIDES=overrides))
    assert (len(loop.run.steps), ending.reason) == (steps, why)


def test_scores_out_of_range_are_left_out_with_one_warning(server, open_workspace):
    server.on("tool", calls(step(score=7)), calls(LAST))
    loop, ending, _ = reason(open_workspace())
    assert loop.run.steps[0].self_scores is None
    assert ["0 to 1" in warning for warning in loop.run.steps[0].warnings] == [True]
    assert ending.reason == "model"


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_ends_the_loop_plainly_and_keeps_its_steps(server, open_workspace, name):
    behaviour, words = FAULTS[name]
    server.on("tool", calls(step()), behaviour)
    workspace = open_workspace(WITHME_LLM_TIMEOUT=1 if "sent nothing" in words else 30)
    loop, ending, _ = reason(workspace)
    assert ending.reason == "error"
    assert words in ending.sentence
    assert KEY not in ending.sentence
    assert len(loop.run.steps) == len(past_runs(workspace.store)[0].steps) == 1


def test_a_step_that_hits_the_length_limit_is_kept_as_far_as_it_got(server, open_workspace):
    server.on("tool", says('{"title": "Costs", "content": "Paper is che', finish="length"))
    server.on("addReasoningStep", says(LAST))
    loop, ending, _ = reason(open_workspace())
    assert (loop.run.steps[0].text, ending.reason) == ("Paper is che", "model")
    assert "cut off" in loop.run.steps[0].warnings[0]


def test_the_oldest_step_is_left_out_when_the_context_is_full(server, open_workspace):
    full = refuses(400, "The request exceeds the available context size.")
    server.on("tool", calls(step("The oldest.")), calls(step()), full, calls(LAST))
    loop, ending, _ = reason(open_workspace())
    assert ["The oldest." in request.text for request in server.asked("tool")[2:]] == [True, False]
    assert (len(loop.run.steps), ending.reason) == (3, "model")


def test_cancelling_keeps_the_steps_and_hangs_up(server, open_workspace):
    server.on("tool", calls(step()), stalls())
    loop = Reasoning(open_workspace(), "Paper or app?")
    threading.Thread(target=lambda: until(lambda: server.received[1:]) and loop.cancel()).start()
    assert loop.go(lambda update: None).reason == "cancelled"
    assert len(loop.run.steps) == 1
    assert server.hung_up.wait(30)


@pytest.mark.parametrize("consent", [False, True])
def test_a_spec_is_context_and_its_references_need_consent(server, open_workspace, consent):
    workspace = open_workspace()
    session = Session.start(workspace, ask_references=True)
    session.act(Attach(facts=(Fact(text="Zebras must be fed daily.", source="notes.md"),)))
    session.act(Answer(choice=1))
    session.act(Answer(text="A rota for our community garden."))
    server.on("tool", calls(step()), calls(LAST))
    loop, _, _ = reason(workspace, against=session.state, send_references=consent)
    assert all("community garden" in request.text for request in server.received)
    assert ("Zebras" in json.dumps(server.received)) == consent
    assert loop.withheld == (not consent)


def test_an_empty_prompt_is_refused_before_anything_is_sent(server, open_workspace):
    with pytest.raises(WithmeError, match="no question"):
        Reasoning(open_workspace(), " \x1b[0m ")
    assert not server.received


@pytest.mark.parametrize("question", ["Paper or app?", "Paper or app? " * 200])
def test_the_question_is_where_a_full_context_cannot_drop_it(server, open_workspace, question):
    server.on("tool", calls(step()), calls(LAST))
    server.on("prose", says("Paper."))
    Reasoning(open_workspace(), question).go(lambda update: None)
    assert len(server.received) == 3
    for request in server.received:
        system, *_, latest = request.body["messages"]
        assert question.strip() in system["content"] + latest["content"]
