import json
import subprocess
import sys

import pytest

from tests.core.history.interviews import item, read

CONTEXT, ANSWER = json.dumps(item()["context"]), json.dumps(item()["answer"])

RECORD_25 = """
import sys
from contextlib import suppress
from withme_tui.cli.main import main
name, worker, context, answer = sys.argv[1:]
for n in range(25):
    with suppress(SystemExit):
        main(["session", "record", name, f"Question {worker} {n}?", context, answer])
"""


def test_the_four_commands_record_an_interview_into_the_mirror(withme, home):
    session_id = withme("session", "start").stdout.strip()
    recorded = withme("session", "record", session_id, "- the problem, what?", CONTEXT, ANSWER)
    assert json.loads(recorded.stdout)["reward_scores"]["total_reward"] == 0.695
    batch = withme("session", "record-batch", session_id, json.dumps([item(), item()]))
    assert json.loads(batch.stdout) == {"recorded": 2}
    completed = withme("session", "complete", session_id, '{"purpose": 0.3, "data": 0.31}')
    summary = json.loads(completed.stdout)["summary"]
    assert (summary["total_info_gain"], summary["dimensions_resolved"]) == (0.3, 1)
    (record,) = read(home / "question_feedback.json")["sessions"]
    assert (record["session_id"], record["summary"]) == (session_id, summary)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["record", "nope", "Why?", CONTEXT, ANSWER], "No interview"),
        (["record", "nope", "Why?", "{", ANSWER], "CONTEXT_JSON"),
        (["record-batch", "nope", "{}"], "list"),
        (["complete", "nope"], "Missing argument"),
        ([], "Missing command"),
    ],
)
def test_every_error_is_json_with_exit_1(withme, arguments, cause):
    result = withme("session", *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert cause in json.loads(result.stderr)["error"]


def test_eight_processes_recording_25_answers_each_lose_none(withme, home):
    session_id = withme("session", "start").stdout.strip()
    workers = [
        subprocess.Popen(
            [sys.executable, "-c", RECORD_25, session_id, str(n), CONTEXT, ANSWER],
            stdout=subprocess.DEVNULL,
        )
        for n in range(8)
    ]
    assert [worker.wait() for worker in workers] == [0] * 8
    withme("session", "complete", session_id, "{}")
    (record,) = read(home / "question_feedback.json")["sessions"]
    assert sorted(asked["question"] for asked in record["questions"]) == sorted(
        f"Question {worker} {n}?" for worker in range(8) for n in range(25)
    )
