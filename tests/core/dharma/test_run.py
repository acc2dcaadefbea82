import json

import pytest

from tests.dharma_samples import EXCELLENT, MIDDLING, POOR, interview, step, step_json
from withme_tui.core.app.answers import LONGEST_ANSWER, MOST_STEPS_AT_ONCE
from withme_tui.core.app.run import Run
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.dharma.model_step import step_from_json
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.runs import agreement, past_runs


@pytest.fixture
def workspace():
    with Workspace() as opened:
        yield opened


def logged(home):
    return [json.loads(line) for line in (home / "dharma.jsonl").read_text().splitlines()]


def test_each_revision_is_the_next_step_and_the_first_stop_is_kept(workspace):
    run = Run(workspace)
    for text in (POOR, EXCELLENT, POOR, POOR):
        run.add(text)
    assert [s.trajectory for s in run.steps] == [None, "improving", "declining", "plateau"]
    assert run.best == run.steps[-1].best == run.steps[1].mean
    assert run.stop_sentence == "Stopped at step 2: the target of 0.90 was reached."


def test_a_list_of_model_steps_shows_both_scores_and_warns_under_the_floor(workspace):
    run = Run(workspace)
    first, last = run.add(json.dumps([step(), step(MIDDLING, "finalAnswer")]))
    assert (first.text, first.mean, first.self_mean, first.warnings) == (POOR, 0, 0.8, ())
    assert "under the floor of 0.50" in last.warnings[0]
    assert "You gave yourself 0.80" in last.feedback
    assert run.stop_reason == "model"


def test_with_overrides_a_model_under_the_floor_must_go_on(workspace):
    workspace.settings = workspace.settings.but(
        dharma=workspace.settings.dharma.but(overrides=True)
    )
    run = Run(workspace)
    assert "overruled" in run.add_step(step_from_json(step(POOR, "finalAnswer"))).warnings[0]
    assert run.stop_reason is None


def test_feedback_names_what_the_answer_misses(workspace):
    spec = interview("Use Postgres.", "Patients get a text reminder.")
    [scored] = Run(workspace, spec).add(POOR)
    assert "- R2: Patients get a text reminder." in scored.feedback
    assert "Use Postgres" not in scored.feedback


@pytest.mark.parametrize(
    "text",
    [
        " \n\x1b[0m",
        "x" * (LONGEST_ANSWER + 1),
        json.dumps([step(), step("Das ist eine Idee.")]),
        step_json() * (MOST_STEPS_AT_ONCE + 1),
    ],
    ids=["empty", "oversized", "partly German", "too many steps"],
)
def test_a_refused_paste_adds_nothing(workspace, text):
    run = Run(workspace)
    with pytest.raises(WithmeError):
        run.add(text)
    assert run.steps == past_runs(workspace.store) == []


@pytest.mark.parametrize(
    "code",
    ["```\nx = 1\n```", "def f(x):\n    return x", "@@ -1 +1 @@\n-Die alte Zeile\n+Das ist neu"],
)
def test_code_alone_gets_no_score_and_leaves_the_trend_alone(workspace, code):
    run = Run(workspace)
    first, bare, last = (run.add(text)[0] for text in (POOR, code, MIDDLING))
    assert (bare.scores, bare.mean, bare.certainty, bare.trajectory) == (None,) * 4
    assert "no prose" in bare.warnings[0]
    assert last.change == last.mean - first.mean
    assert past_runs(workspace.store)[0].means == run.means == [first.mean, last.mean]


def test_the_log_has_figures_and_one_ending(workspace, home):
    run = Run(workspace)
    run.add_step(step_from_json(step()), latency=1.5)
    run.add(step_json(MIDDLING, "finalAnswer"))
    run.end()
    first, second, end = logged(home)
    assert {first["run_id"], end["run_id"]} == {run.id}
    assert (first["step"], first["self_score"], first["latency_ms"]) == (1, 0.8, 1500)
    assert (second["score"], second["change"], end["reason"]) == (0.175, 0.175, "model")


def test_a_run_that_is_left_logs_why(workspace, home):
    run = Run(workspace)
    run.add(POOR)
    run.end()
    assert logged(home)[-1]["reason"] == "closed"


def test_no_text_of_an_answer_reaches_the_disk(workspace, home):
    Run(workspace).add(step_json(MIDDLING))
    written = b"".join(path.read_bytes() for path in home.iterdir())
    assert b"self_mean" in written
    assert not any(words in written for words in (b"front desk", b"A plan", b"I was careful"))


def test_a_score_is_still_given_when_it_cannot_be_saved(workspace, home):
    home.write_text("A file where the folder should be.")
    [scored] = Run(workspace).add(MIDDLING)
    assert scored.mean > 0
    assert "not saved" in scored.warnings[0]


def test_past_runs_show_how_the_model_agreed_with_us(workspace):
    Run(workspace, source="ask").add(step_json(POOR, "finalAnswer", own=0.6))
    Run(workspace, source="ask").add(json.dumps([step(own=0.2)] * 3))
    Run(workspace).add(POOR)
    runs = past_runs(workspace.store)
    assert sorted(len(run.steps) for run in runs) == [1, 1, 3]
    assert agreement(runs)._asdict() == {
        "self_scored_steps": 4,
        "self_gap": 0.3,
        "decided_runs": 2,
        "stopped_early": 1,
        "ran_on": 1,
    }
