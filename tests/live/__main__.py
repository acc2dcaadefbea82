"""An interview and a dharma loop against a real llama-server: python -m tests.live

The model is tiny, so this checks the protocol and not the quality of what it writes.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time

from tests.live.llama_server import MODEL, llama_server

WITHME = [sys.executable, "-m", "withme_tui"]
IDEA = "I want a booking system for our dental clinic."
ANSWERS = (
    "Patients forget their appointments, and we lose about 5 slots a week.",
    "It must keep each patient's name, phone number and next visit.",
)
_SECONDS_FOR_A_TURN = 600


def check_connection():
    subprocess.run([*WITHME, "config", "--test-llm"], check=True)


def check_interview():
    """Whatever so small a model writes, every answer is kept and none is changed."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*WITHME, "interview", "--json"], text=True, bufsize=1, **pipes) as child:

        def send(**request):
            child.stdin.write(json.dumps(request) + "\n")
            reply = json.loads(child.stdout.readline())
            assert "error" not in reply, reply
            for notice in reply["notices"]:
                print("  Notice:", notice)
            return reply

        state = send(op="start", idea=IDEA, seed=1)
        for answer in ANSWERS:
            question = state["question"]
            print(f"{question['author']}: {question['text']}")
            state = once_idle(send)
            assert state["question"] == question, "The question changed by itself."
            for draft in state["drafts"]:
                if draft["author"] == "model":
                    print(f"  Model's draft, reward {draft['total_reward']:.2f}: {draft['text']}")
            state = send(op="answer", text=answer)
        state = send(op="wrap_up")
        while state["question"]["kind"] != "validation":
            print(f"{state['question']['author']}: {state['question']['text']}")
            state = send(op="skip")
        print(*state["question"]["quotes"], sep="\n")
        state = send(op="answer", choice=1)
        child.stdin.close()
    assert [statement["text"] for statement in state["statements"]] == [IDEA, *ANSWERS]
    assert "phone number" in str(state["requirements"]), "A requirement was lost."


def once_idle(send):
    deadline = time.monotonic() + _SECONDS_FOR_A_TURN
    while time.monotonic() < deadline:
        state = send(op="state")
        assert state["model"]["activity"] != "off", "The server refused the settings."
        if state["model"]["activity"] != "sending":
            return send(op="state")
        time.sleep(0.2)
    raise AssertionError("The model never finished its work for a turn.")


def check_dharma_loop():
    question = "Should reminders go by text or by email? Be brief."
    command = [*WITHME, "ask", question, "--against", "last", "--json"]
    run = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
    for step in run["steps"]:
        print(f"Step {step['number']}: ours {step['mean']}, its own {step['self_mean']}")
    print(run["notice"], f"Answer: {run['answer'][:300]}", sep="\n")
    assert run["steps"] and run["answer"]
    assert run["ending"] in ("model", "max_steps")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1, help="for the server")
    with llama_server(parser.parse_args().threads) as url, tempfile.TemporaryDirectory() as home:
        for name in [name for name in os.environ if name.startswith(("WITHME_", "DHARMA_"))]:
            del os.environ[name]
        os.environ.update(
            WITHME_HOME=home,
            WITHME_LLM_URL=url,
            WITHME_LLM_MODEL=MODEL,
            WITHME_LLM_TIMEOUT="120",
            WITHME_LLM_WAIT="120",
            WITHME_ENCODER="off",
            DHARMA_MAX_STEPS="2",
        )
        sys.stdout.reconfigure(line_buffering=True)
        for check in (check_connection, check_interview, check_dharma_loop):
            started = time.monotonic()
            check()
            print(f"{check.__name__} passed in {time.monotonic() - started:.0f} s\n")


if __name__ == "__main__":
    main()
