"""The official SDK's client, talking to the real command over standard input and output."""

import json
import os
import sys
from pathlib import Path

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
        await call(client, "start_interview", idea="A tool. It must never delete a photo.")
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


def test_an_agent_leads_and_its_findings_reach_the_exported_spec(tmp_path):
    fact = {"kind": "fact", "text": "Tables are listed by `Database.tables`.", "source": "db.py"}
    wording = {"kind": "requirement", "statements": ["S2"], "subject": "Output"}
    wordings = [wording | {"text": f"At most {n} rows are shown."} for n in (50, 20)]

    async def script(client):
        name = (await call(client, "start_interview", idea="Add a preview command."))["session_id"]
        asked = await call(
            client,
            "ask",
            session_id=name,
            text="How many rows?",
            dimension="quality",
            label="Rows shown",
        )
        assert asked["question"]["reward"]["components"]["actionability"] == 0.4
        assert "premature" in asked["warnings"][0]
        heard = await call(client, "answer", session_id=name, text="at most 20")
        assert "S2" in heard["brief"]["unworded"]
        assert "quality" not in heard["brief"]["not_yet_surveyed"]
        assert heard["brief"]["open_facets"] and heard["brief"]["drafts"]
        proposed = await call(client, "propose", session_id=name, proposals=[fact, *wordings])
        assert (len(proposed["kept"]), len(proposed["refused"])) == (2, 1)
        shown = await call(client, "steer", session_id=name, action="wrap_up")
        assert "At most 20 rows are shown." in str(shown["question"]["quotes"])
        assert "lacks: title, summary, case" in shown["brief"]["next"]
        accepted = await call(client, "answer", session_id=name, choice=1)
        assert not accepted["ready"] and "settle" in accepted["brief"]["next"]
        line = accepted["requirements"][-1]
        edited = await call(client, "edit", session_id=name, statement=line["id"], strength="could")
        assert (edited["done"], edited["requirements"][-1]["strength"]) == (True, "could")
        (path,) = (await call(client, "export_spec", path=str(tmp_path)))["written"]
        (listed,) = (await call(client, "list_interviews"))["interviews"]
        assert listed["exported_to"] == [path]
        return Path(path).read_text()

    spec = converse(script)
    assert "At most 20 rows are shown." in spec
    assert "db.py" in next(line for line in spec.splitlines() if fact["text"] in line)


def test_an_export_keeps_a_hand_edit_and_can_be_picked_up_again(tmp_path):
    path = tmp_path / "spec.md"

    async def script(client):
        await call(client, "start_interview", idea="A photo tool. It must never delete a photo.")
        await call(client, "export_spec", path=str(path))
        path.write_text(path.read_text().replace("a photo.", "an album."))
        refused = await call(client, "export_spec", path=str(path))
        assert (refused["written"], "an album" in refused["difference"]) == ([], True)
        assert (await call(client, "export_spec", path=str(path), take_edits=True))["written"]
        name = (await call(client, "pick_up_spec", path=str(path)))["session_id"]
        return await call(client, "answer", session_id=name, choice=1)

    assert "It must never delete an album." in [s["text"] for s in converse(script)["statements"]]


def test_an_agents_verdict_counts_only_with_a_passage_that_is_in_the_plan():
    plan = "A nightly task tidies the library. Old pictures are purged for good."
    verdict = {"requirement": "R1", "verdict": "contradicted"}

    async def script(client):
        await call(client, "start_interview", idea="A tool. It must never delete a photo.")
        runs = [
            await call(
                client,
                "score_answer",
                text=plan,
                against="last",
                verdicts=[verdict | {"quote": quote}],
            )
            for quote in ("Old pictures are purged for good.", "It deletes every photo.")
        ]
        return [run["steps"][0]["comparison"][0] for run in runs]

    quoted, invented = converse(script)
    assert (quoted["verdict"], quoted["by"]) == ("contradicted", "agent")
    assert invented["by"] != "agent"


def test_the_prompt_has_the_method_and_the_annotations_say_what_each_tool_does():
    async def script(client):
        prompt = await client.get_prompt("interview", {"idea": "A rota"})
        return prompt, {tool.name: tool.annotations for tool in (await client.list_tools()).tools}

    prompt, hints = converse(script)
    for part in ("read it before asking", "one thing at a time", "verbatim", "My idea: A rota"):
        assert part in prompt.messages[0].content.text
    assert hints["get_spec"].read_only_hint and not hints["score_answer"].read_only_hint
    assert hints["export_spec"].destructive_hint and hints["ask"].destructive_hint is False
    assert hints["start_interview"].open_world_hint and hints["propose"].open_world_hint is False


def test_without_the_extra_the_command_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "mcp.server", None)
    with pytest.raises(SystemExit) as exit_:
        main(["mcp"])
    assert exit_.value.code == 1
    assert "pip install 'mcp" in capsys.readouterr().err
