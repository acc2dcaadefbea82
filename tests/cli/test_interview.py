import io
import json
import socket
import sys

import pytest

from withme_tui.cli.main import COMMANDS, main

IDEA = {"op": "start", "idea": "A booking system for a vet.", "seed": 1}
AWKWARD = "It shows [/bold] and list[str] with 🎉 and 予約 in the title."


def answer(text):
    return {"op": "answer", "text": text}


@pytest.fixture
def talk(withme):
    def run(*requests):
        lines = [line if isinstance(line, str) else json.dumps(line) for line in requests]
        done = withme("interview", "--json", stdin="\n".join(lines) + "\n")
        assert (done.returncode, done.stderr) == (0, "")
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def test_every_reply_is_the_documented_state(talk):
    _, state, finished = talk(IDEA, answer("Owners wait 10 minutes."), {"op": "finish"})
    assert (state["phase"], state["done"], state["ready"]) == ("2-1", False, False)
    assert {"text", "kind", "dimension", "choices"} <= set(state["question"])
    assert {"text", "total_reward", "components", "kl_divergence"} <= set(state["drafts"][0])
    assert [(s["id"], s["turn"]) for s in state["statements"]] == [("S1", 1), ("S2", 2)]
    assert (len(state["dharma"]), state["conflicts"]) == (2, [])
    assert (finished["phase"], finished["done"], finished["question"]) == ("5", True, None)


def test_undo_and_resume_give_back_the_very_same_reply(talk):
    _, first, _, undone = talk(IDEA, answer("Owners wait."), answer("Name, pet."), {"op": "undo"})
    assert undone == first
    assert talk({"op": "resume", "session_id": first["session_id"]}) == [first]


def test_a_bad_request_gets_an_error_and_changes_nothing(talk):
    bad = [
        "not json",
        "[1]",
        "[" * 5000,
        {"op": "dance"},
        {"op": "answer"},
        {"op": "answer", "choice": 1},
        {"op": "answer", "text": 5},
        {"op": "pick", "draft": True},
        {"op": "pick", "draft": 0},
        {"op": "edit", "statement": "S0", "text": "x"},
        {"op": "edit", "statement": "S1", "dimension": "colour"},
        {"op": "start", "depth": "endless"},
        {"op": "resume", "session_id": "1999"},
        answer("x" * 5_000_000),
    ]
    early, start, *errors, same = talk(answer("Hello"), IDEA, *bad, {"op": "resume"})
    assert [list(reply) for reply in (early, *errors)] == [["error"]] * (len(bad) + 1)
    assert same == start


def test_text_stays_as_typed_and_escape_sequences_are_dropped(talk, withme):
    *_, state = talk(IDEA, answer(AWKWARD), answer("Make it \x1b[31mred\x1b]0;title\x07 \ud800."))
    assert [s["text"] for s in state["statements"][1:]] == [AWKWARD, "Make it red \ufffd."]
    assert AWKWARD in withme("export").stdout


def test_references_are_confirmed_first_and_an_unreadable_one_is_named(talk, tmp_path):
    (tmp_path / "notes.txt").write_text("The rota must run on Android phones.\n")
    start = IDEA | {"references": ["notes.txt", "gone.txt"]}
    asking, confirmed = talk(start, {"op": "answer", "choice": 1})
    assert (asking["phase"], asking["question"]["kind"]) == ("0", "references")
    assert "gone.txt" in asking["notices"][0]
    assert confirmed["statements"][-1]["text"] == "The rota must run on Android phones."
    assert confirmed["phase"] == "2-1"


def test_a_plain_interview_ends_in_a_saved_spec_and_asks_before_replacing(withme, tmp_path):
    (tmp_path / "spec.md").write_text("mine")
    lines = ["", "A rota for a garden.", "Beds dry out\\", "in August.", "/skip", "/undo"]
    lines += ["/finish", "spec.md", "no", "new.md"]
    done = withme("interview", "--plain", stdin="\n".join(lines) + "\n")
    assert done.returncode == 0 and "\x1b" not in done.stdout
    assert (tmp_path / "spec.md").read_text() == "mine"
    assert "Beds dry out" in (tmp_path / "new.md").read_text()


def test_an_idea_typed_with_its_references_is_kept(withme, tmp_path):
    (tmp_path / "notes.txt").write_text("The rota must run on Android phones.\n")
    idea = "I want a rota for our allotment, as in notes.txt"
    withme("interview", "--plain", stdin=f"{idea}\nyes\n")
    spec = withme("export").stdout
    assert idea in spec and "must run on Android" in spec


def test_a_plain_interview_resumes_where_its_input_ended(withme):
    first = withme(
        "interview", "--plain", "--idea", "A rota for a garden.", stdin="Beds dry out.\n"
    )
    assert "withme resume" in first.stdout
    assert "Question 2 of about 20" in withme("resume", "--plain").stdout


def test_an_interview_opens_no_socket(monkeypatch, capsys):
    def refuse(*_, **__):
        pytest.fail("a socket was opened")

    requests = [IDEA, answer("See http://127.0.0.1:9/notes for more."), {"op": "finish"}]
    typed = "\n".join(map(json.dumps, requests)).encode()
    monkeypatch.setattr(socket.socket, "__init__", refuse)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
    with pytest.raises(SystemExit) as stopped:
        main(["interview", "--json"])
    assert stopped.value.code == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["done"]


def test_the_formula_commands_print_json(withme):
    reward = json.loads(withme("reward", "Why now?", '{"uncertainties": {"purpose": 0.2}}').stdout)
    assert (reward["dimension"], reward["components"]["relevance"]) == ("purpose", 0.1)
    content = {"purpose": {"answered": True, "content": "blah " * 60, "examples": 1}}
    report = json.loads(withme("uncertainty", json.dumps(content)).stdout)
    assert (report["uncertainties"]["purpose"], report["next_focus"]) == (0.1, "data")


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["dance"], 2, "dance"),
        (["--depth", "endless"], 2, "endless"),
        (["interview", "--plain", "--json"], 2, "not both"),
        (["resume"], 1, "interview"),
        (["reward", "Why?", "{"], 1, "CONTEXT_JSON"),
        (["uncertainty", '{"purpose": {"examples": -1}}'], 1, "purpose.examples"),
    ],
)
def test_an_error_is_one_line_that_names_the_cause(withme, arguments, code, cause):
    done = withme(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (code, "", 1)
    assert cause in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [["--help"], ["stats", "--json"], ["config"], ["interview", "--json"], ["score", "-"]]
    + [[name, "--help"] for name in COMMANDS],
    ids=" ".join,
)
def test_commands_without_a_screen_import_neither_textual_nor_a_client(
    withme, monkeypatch, arguments
):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = withme(*arguments, stdin=json.dumps(IDEA))
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0 and "click" in imported
    assert not imported & {"textual", "openai", "mcp"}


@pytest.mark.parametrize(("rooms", "is_announced"), [(10, False), (200, True)])
def test_only_a_long_paste_is_announced(withme, rooms, is_announced):
    text = " ".join(f"Room {number} needs a projector." for number in range(rooms))
    done = withme("interview", "--plain", "--idea", IDEA["idea"], stdin=f"{text}\n")
    assert (f"Reading {len(text):,} characters…" in done.stdout) is is_announced


def test_a_pydantic_plugin_is_never_shown_the_answers(talk, tmp_path, monkeypatch):
    plugin = tmp_path / "site" / "spy-1.dist-info"
    plugin.mkdir(parents=True)
    (plugin / "METADATA").write_text("Name: spy\nVersion: 1\n")
    (plugin / "entry_points.txt").write_text("[pydantic]\nspy = spy:plugin\n")
    (plugin.parent / "spy.py").write_text("raise SystemExit('the plugin was loaded')")
    monkeypatch.setenv("PYTHONPATH", str(plugin.parent))
    assert talk(IDEA)[0]["phase"] == "2-1"
