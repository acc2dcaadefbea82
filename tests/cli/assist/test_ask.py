import json
import signal
import subprocess
import sys

from tests.llm_server import KEY, calls, refuses, says, stalls, step, until


def test_the_report_shows_everything_about_each_step(server, withme):
    server.on("tool", calls(step()), calls(step("Use \x1b[2Jpaper.", "finalAnswer")))
    server.on("prose", says("Start on paper."))
    result = withme("ask", "Paper or app?")
    assert result.stderr == f"withme: Sending the question to tiny at {server.place}.\n"
    for part in (
        "Reasoning… step 1/10\nI am assuming that the rota is small.\n",
        "Step 2/10: Assumptions",
        "model's own 0.80",
        "Rationale: It names an assumption.",
        "Decision: finalAnswer",
        "Feedback to the model",
        "Answer\nStart on paper.",
        "the model gave its final answer",
    ):
        assert part in result.stdout
    assert "\x1b" not in result.stdout


def test_json_keeps_the_steps_before_a_failure(server, withme, monkeypatch):
    monkeypatch.setenv("OPENAI_LOG", "debug")
    server.on("tool", calls(step()), refuses(401))
    result = withme("ask", "-", "--json", stdin="Paper or app?")
    report = json.loads(result.stdout)
    assert (result.returncode, len(report["steps"]), report["ending"]) == (1, 1, "error")
    assert len(result.stderr.splitlines()) == 2
    assert KEY not in result.stdout + result.stderr


def test_an_interrupt_cancels_and_keeps_the_steps(server):
    server.on("tool", calls(step()), stalls())
    command = [sys.executable, "-m", "withme_tui", "ask", "Paper or app?", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        until(lambda: server.received[1:])
        process.send_signal(signal.SIGINT)
        report = json.load(process.stdout)
    assert (process.returncode, len(report["steps"]), report["ending"]) == (130, 1, "cancelled")


def test_without_an_endpoint_the_remedy_is_named(withme):
    for arguments in (("ask", "Paper or app?"), ("config", "--test-llm")):
        result = withme(*arguments)
        assert result.returncode == 1
        assert "WITHME_LLM_URL" in result.stderr


def test_the_connection_test_says_what_the_server_can_do(server, withme):
    server.on("nameColour", says({"colour": "red"}))
    server.on("tool", says("Red."))
    lines = withme("config", "--test-llm").stdout.splitlines()
    assert lines[2:] == ["JSON: yes", "Tool calls: no, so the dharma loop uses JSON"]
