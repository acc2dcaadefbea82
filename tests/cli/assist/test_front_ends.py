"""The model's help in the plain and JSON front ends, as real processes."""

import json
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.llm_server import says, stalls, until

IDEA = "A booking system for our dental clinic. Staff arrive by ferry. It is in the desert."
SHARP = "Which specific mishap with dental appointments would you stop first?"
CONFLICT = {"conflicts": [{"first": "S2", "second": "S3", "reason": "Ferries need water."}]}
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


def test_a_program_sees_drafts_proposals_and_where_text_goes(server):
    server.on("draft", says({"question": SHARP, "ideas": []}))
    server.on("reading", says(CONFLICT))
    with running("--json") as process:
        first = send(process, op="start", idea=IDEA)
        assert first["model"]["place"] == f"tiny at {server.place}"
        state = until(lambda: (reply := send(process, op="state"))["proposals"] and reply)
        assert state["question"] == first["question"]
        assert (state["drafts"][-1]["text"], state["drafts"][-1]["author"]) == (SHARP, "model")
        assert "valid boolean" in send(process, op="decide", proposal="P1", accept=1)["error"]
        assert send(process, op="share", references=True)["model"]["shares_references"]
        reply = send(process, op="decide", proposal="P1", accept=True)
        assert reply["question"]["kind"] == "conflict"


def test_quitting_does_not_wait_for_a_server_that_never_answers(server, monkeypatch):
    monkeypatch.setenv("WITHME_LLM_TIMEOUT", "600")
    server.on("*", stalls())
    with running("--json") as process:
        send(process, op="start", idea=IDEA)
        until(lambda: server.received)
        assert send(process, op="skip")["model"]["activity"] == "sending"


def test_plain_says_where_text_goes_and_puts_proposals(server):
    server.on("draft", says({"question": SHARP, "ideas": []}), says({}))
    server.on("reading", says(CONFLICT))
    with running("--plain", "--idea", IDEA) as process:
        lines = []
        while "Ferries need water" not in "".join(lines):
            process.stdin.write("/proposals\n")
            lines.append(process.stdout.readline())
        process.stdin.write("/drafts\n/accept P1\n/quit\n")
        shown = "".join(lines) + process.stdout.read()
    assert f"What you say is sent to tiny at {server.place}." in shown
    assert f"Sending your answers to tiny at {server.place}." in shown
    assert "You said: S2 “Staff arrive by ferry.”" in shown
    assert "Written by the model." in shown
    assert shown.count("Question 1 of") == 1
    assert "The model's reading: Ferries need water." in shown
