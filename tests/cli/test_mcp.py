"""The official SDK's client, talking to the real command over standard input and output."""

import json
import os
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

from tests.samples import rows
from withme_tui.cli.main import main
from withme_tui.core.spec.formats import FORMATS

PROJECT = rows("projects.jsonl")[0]


def converse(script):
    async def run():
        server = StdioServerParameters(
            command=sys.executable, args=["-m", "withme_tui", "mcp"], env=dict(os.environ)
        )
        with anyio.fail_after(120):
            async with Client(server) as client:
                return await script(client)

    return anyio.run(run)


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.content[0].text if tool == "get_spec" else json.loads(result.content[0].text)


def test_a_client_completes_an_interview_and_fetches_its_spec_in_every_format(withme):
    async def script(client):
        state = await call(client, "start_interview", idea=PROJECT["idea"], depth="quick")
        answers, name = iter(PROJECT["hidden"]), state["session_id"]
        while not state["done"]:
            reply = {"choice": 1} if state["question"]["choices"] else {"text": next(answers, "no")}
            state = await call(client, "answer", session_id=name, **reply)
        return state, {
            f: await call(client, "get_spec", session_id=name, format=f) for f in FORMATS
        }

    state, specs = converse(script)
    assert PROJECT["hidden"][2] in [statement["text"] for statement in state["statements"]]
    for spec in specs.values():
        assert all(statement["text"] in spec for statement in state["statements"])
    assert withme("export").stdout == specs["markdown"]


def test_an_interview_can_be_steered_and_then_resumed_by_another_server():
    async def begin(client):
        first = await call(client, "start_interview", idea=PROJECT["idea"])
        name = first["session_id"]
        skipped = await call(client, "steer", session_id=name, action="skip")
        assert skipped["question"] != first["question"]
        undone = await call(client, "steer", session_id=name, action="undo")
        assert undone["question"] == first["question"]
        return await call(client, "add_note", session_id=name, text="Keep \x1b[31m2 copies.")

    async def end(client):
        resumed = await call(client, "resume_interview")
        finished = await call(client, "steer", session_id="last", action="finish")
        return resumed, finished, await call(client, "steer", session_id="last", action="reopen")

    noted = converse(begin)
    resumed, finished, reopened = converse(end)
    assert noted["statements"][-1]["text"] == "Keep 2 copies."
    assert (resumed["question"], resumed["statements"]) == (noted["question"], noted["statements"])
    assert (finished["done"], reopened["done"]) == (True, False)


def test_a_mistake_is_explained_and_the_server_carries_on():
    async def script(client):
        unknown = await client.call_tool("answer", {"session_id": "nope", "text": "CSV"})
        assert unknown.is_error
        assert "No interview has the id 'nope'" in unknown.content[0].text
        assert (await client.call_tool("get_spec", {"format": "pdf"})).is_error
        assert (await client.call_tool("score_answer", {"text": " "})).is_error
        await call(client, "start_interview", idea="It must never delete a photo.")
        return await call(client, "score_answer", text="It deletes each photo.", against="last")

    (step,) = converse(script)["steps"]
    assert set(step["scores"]) == {"mindfulness", "emptiness", "nonDuality", "boundlessCare"}
    assert len(step["comparison"]) == 1


def test_the_agent_is_told_to_relay_questions_and_pass_words_on_verbatim():
    async def script(client):
        return {tool.name: tool for tool in (await client.list_tools()).tools}

    tools = converse(script)
    for name in ("start_interview", "answer"):
        assert "verbatim" in tools[name].description
        assert "Relay" in tools[name].description
    assert tools["get_spec"].input_schema["properties"]["format"]["enum"] == list(FORMATS)


def test_without_the_extra_the_command_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    with pytest.raises(SystemExit) as exit_:
        main(["mcp"])
    assert exit_.value.code == 1
    assert "pip install 'mcp" in capsys.readouterr().err
