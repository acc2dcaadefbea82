import json
import os
import shlex
import sys
import threading

import pytest

from tests.llm_server import KEY, until
from withme_tui.core.assist.chat import Cancel, Cancelled, ModelError, Request, message
from withme_tui.core.settings import LlmSettings
from withme_tui.remote.llm_command import Program

HELLO = Request([message("system", "Be brief."), message("user", "予約は?")])


def python(code, *arguments):
    return shlex.join([sys.executable, "-c", code, *map(str, arguments)])


def ask(command, cancel=None, **settings):
    program = Program(LlmSettings(command=command, **settings))
    return program.reply(HELLO, cancel or Cancel(), lambda reply: None).text


def test_the_prompt_goes_in_and_the_reply_comes_out():
    echo = python("import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())")
    assert ask(echo) == "Be brief.\n\n予約は?"


def test_it_runs_without_a_shell_or_our_key_in_an_empty_folder(monkeypatch):
    monkeypatch.setenv("WITHME_LLM_KEY", KEY)
    code = "import json, os, sys; print(json.dumps([os.listdir(), sys.argv[1:], dict(os.environ)]))"
    files, arguments, environment = json.loads(ask(python(code) + " $HOME ; *"))
    assert (files, arguments) == ([], ["$HOME", ";", "*"])
    assert KEY not in environment.values()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (python("import sys; sys.exit('bad key sk-1')"), "ended with status 1"),
        (python("pass"), "was empty"),
        (python("while True: print('word ' * 999)"), "did not end"),
        ("withme-has-no-such-program", "not on the PATH"),
        ("tool 'unclosed", "unclosed quote"),
    ],
)
def test_a_fault_is_one_plain_line(command, words):
    with pytest.raises(ModelError, match=words) as caught:
        ask(command)
    assert "sk-1" not in str(caught.value)


def test_a_program_has_a_time_limit():
    with pytest.raises(ModelError, match=r"took over 0\.4 s"):
        ask(python("import time; time.sleep(60)"), timeout=0.1)


def test_a_program_in_the_project_is_not_run(tmp_path, monkeypatch):
    (tmp_path / "model").write_text("#!/bin/sh\necho Hi\n")
    (tmp_path / "model").chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".")
    for command in ("./model", "model"):
        with pytest.raises(ModelError, match="full path"):
            ask(command)


def test_cancelling_ends_the_program(tmp_path):
    record, cancel = tmp_path / "pid", Cancel()
    code = "import os, sys, time; print(os.getpid(), file=open(sys.argv[1], 'w')); time.sleep(60)"
    has_started = lambda: record.exists() and record.read_text()  # noqa: E731
    threading.Thread(target=lambda: until(has_started) and cancel()).start()
    with pytest.raises(Cancelled):
        ask(python(code, record), cancel)
    with pytest.raises(ProcessLookupError):
        os.kill(int(record.read_text()), 0)
