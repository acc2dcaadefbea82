"""The model's help in the plain and JSON front ends, as real processes."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.llm_server import asks, stalls, until

IDEA = "A booking system for our dental clinic. It has to send reminders like 2 days before."
SHARP = "Which specific mishap with dental appointments would you stop first?"
CRISP = "Reminders are sent 2 days before."
LINE = {"statements": ["S2"], "text": CRISP, "role": "requirement"}
WATCHED = """
import sys
def refuse(event, details):
    assert not event.startswith("socket."), event
sys.addaudithook(refuse)
from withme_tui.cli.main import main
try:
    main(["interview", sys.argv[1]])
finally:
    ours = ("openai", "httpx", "withme_tui.remote.llm", "withme_tui.core.assist")
    print([name for name in sys.modules if name.startswith(ours)], file=sys.stderr)
"""


@contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "withme_tui", "interview", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", bufsize=1, **pipes) as process:
        yield process
        process.stdin.close()
        assert process.wait(30) == 0


def send(process, **request):
    process.stdin.write(json.dumps(request) + "\n")
    return json.loads(process.stdout.readline())


@pytest.mark.parametrize(
    ("front_end", "typed"),
    [
        ("--plain", f"\n{IDEA}\n/skip\n/finish\nno\n"),
        ("--json", '{"op":"start","idea":"A rota"}\n{"op":"state"}\n{"op":"finish"}\n'),
    ],
)
def test_with_no_endpoint_no_socket_is_opened_and_no_client_is_imported(front_end, typed):
    command = [sys.executable, "-c", WATCHED, front_end]
    result = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "[]\n")


def test_a_program_sees_the_models_question_its_proposals_and_where_text_goes(server):
    server.on("turn", asks(SHARP, lines=[LINE]))
    with running("--json") as process:
        first = send(process, op="start", idea=IDEA)
        assert first["model"]["place"] == f"tiny at {server.place}"
        assert (first["question"]["text"], first["question"]["author"]) == (SHARP, "model")
        assert "valid boolean" in send(process, op="decide", proposal="P1", accept=1)["error"]
        assert send(process, op="share", references=True)["model"]["shares_references"]
        reply = send(process, op="decide", proposal="P1", accept=True)
        assert reply["requirements"][-1]["text"] == CRISP


def test_a_program_asks_and_proposes_as_an_agent():
    wording = {"kind": "requirement", "statements": ["S2"], "strength": "should"}
    with running("--json") as process:
        send(process, op="start", idea=IDEA)
        asked = send(process, op="ask", text=SHARP, dimension="data", why="Scope", author="model")
        assert (asked["question"]["text"], asked["question"]["author"]) == (SHARP, "agent")
        assert asked["question"]["reward"]["components"]["clarity"] == 1
        assert (
            "number"
            in send(process, op="propose", text=CRISP.replace("2", "3"), **wording)["error"]
        )
        (proposal,) = send(process, op="propose", text=CRISP, **wording)["proposals"]
        assert (proposal["text"], proposal["author"]) == (CRISP, "agent")
        (line,) = (
            line
            for line in send(process, op="answer", text="Write it up.")["read_back"]
            if line["proposals"]
        )
        assert (line["text"], line["strength"]) == (CRISP, "should")
        done = send(process, op="answer", choice=1)
        assert (done["done"], done["statements"][1]["read_by"]) == (True, "agent")


def test_a_hidden_secret_can_be_kept_after_all(home):
    with running("--json") as process:
        send(process, op="start", idea=IDEA)
        hidden = send(process, op="note", text="The admin password is Fakezebra42.")
        stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
        assert "Fakezebra42" not in json.dumps(hidden) + stored.decode(errors="replace")
        assert "Fakezebra42" in send(process, op="unmask")["statements"][-1]["text"]
        assert "Nothing was hidden" in send(process, op="unmask")["error"]


def test_quitting_does_not_wait_for_a_server_that_never_answers(server, monkeypatch):
    monkeypatch.setenv("WITHME_LLM_TIMEOUT", "600")
    monkeypatch.setenv("WITHME_LLM_WAIT", "0")
    server.on("*", stalls())
    with running("--json") as process:
        send(process, op="start", idea=IDEA)
        until(lambda: server.received)
        assert send(process, op="skip")["model"]["activity"] == "sending"


def test_plain_says_where_text_goes_and_lists_proposals(server):
    server.on("turn", asks(SHARP, lines=[LINE]))
    with running("--plain", "--idea", IDEA) as process:
        process.stdin.write("/proposals\n/accept P1\n/proposals\n/quit\n")
        shown = process.stdout.read()
    assert f"What you say is sent to tiny at {server.place}." in shown
    for part in (SHARP, f"P1. A wording from the model: {CRISP}", "No proposal is waiting."):
        assert part in shown


def test_in_plain_ctrl_c_during_a_wait_takes_the_offline_question(server, monkeypatch):
    monkeypatch.setenv("WITHME_LLM_WAIT", "120")
    server.on("*", stalls())
    with running("--plain", "--idea", IDEA) as process:
        next(line for line in process.stdout if "Ctrl+C" in line)
        process.send_signal(signal.SIGINT)
        process.stdin.write("/quit\n")
        assert "Question 1 of" in process.stdout.read()
