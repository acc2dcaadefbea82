"""`llm.command` with the `llm` tool from PyPI, on a loopback server: make test-llm-command"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.llm_server import LlmServer, asks, says, step

WITHME = [sys.executable, "-m", "withme_tui"]
VENV = Path(".cache", "llm-tool").absolute()
IDEA = "I want a booking system for our dental clinic."
QUESTION = "When a patient misses an appointment, who notices first?"


def installed_tool():
    tool = VENV / "bin" / "llm"
    if not tool.exists():
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        pip = [VENV / "bin" / "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "llm"], check=True)
    return tool


def withme(*arguments, stdin=""):
    return subprocess.run(
        [*WITHME, *arguments], input=stdin, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def check_interview(server):
    server.on("*", asks(QUESTION))
    state = json.loads(
        withme("interview", "--json", stdin=json.dumps({"op": "start", "idea": IDEA}))
    )
    assert (state["question"]["author"], state["question"]["text"]) == ("model", QUESTION), state[
        "notices"
    ]
    assert IDEA in server.received[-1].text


def check_dharma_loop(server):
    server.on("*", says(step(decision="finalAnswer")), says("Start on paper."))
    run = json.loads(withme("ask", "Paper or an app?", "--json"))
    assert (len(run["steps"]), run["answer"]) == (1, "Start on paper.")


def main():
    command = shlex.join([str(installed_tool()), "--no-log", "-m", "loopback"])
    with LlmServer() as server, tempfile.TemporaryDirectory() as home:
        model = {"model_id": "loopback", "model_name": "tiny", "api_base": server.url}
        Path(home, "extra-openai-models.yaml").write_text(json.dumps([model]))
        for name in [n for n in os.environ if n.startswith(("WITHME_", "DHARMA_", "OPENAI_"))]:
            del os.environ[name]
        os.environ.update(
            WITHME_HOME=home,
            WITHME_ENCODER="off",
            WITHME_LLM_COMMAND=command,
            WITHME_LLM_WAIT="120",
            LLM_USER_PATH=home,
            NO_PROXY="127.0.0.1",
            no_proxy="127.0.0.1",
        )
        for check in (check_interview, check_dharma_loop):
            check(server)
            print(f"{check.__name__} passed")


if __name__ == "__main__":
    main()
