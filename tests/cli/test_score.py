import json

import pytest

from tests.dharma_samples import EXCELLENT, MIDDLING, POOR, interview, step_json
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.dharma.qualities import CAVEAT, QUALITIES
from withme_tui.core.model.events import Event, outcome_of


def test_files_are_successive_steps_and_all_are_scored(withme, tmp_path, monkeypatch):
    monkeypatch.setenv("DHARMA_MAX_STEPS", "2")
    (tmp_path / "poor.md").write_text(POOR)
    (tmp_path / "best.md").write_text(EXCELLENT, encoding="utf-16")
    report = json.loads(withme("score", "poor.md", "-", "best.md", "--json", stdin=MIDDLING).stdout)
    steps = report["steps"]
    assert [step["trajectory"] for step in steps] == [None, "improving", "improving"]
    assert (report["best"], report["stop_reason"]) == (steps[2]["mean"], "max_steps")
    assert tuple(steps[0]["scores"]) == QUALITIES
    assert steps[0]["self_scores"] is None


def test_the_report_has_both_scores_the_evidence_and_the_caveat(withme):
    report = withme("score", stdin=step_json(MIDDLING, "finalAnswer")).stdout
    for part in ("Step 1/10: A plan", "0.70   model's own 0.80", "names an assumption", CAVEAT):
        assert part in report


def test_an_answer_is_compared_with_a_stored_spec_and_changes_nothing_in_it(withme):
    spec = interview("Use Postgres.", "Patients get a text reminder.")
    with Workspace() as workspace:
        workspace.store.create(spec, [Event({"op": "start"}, outcome_of(None, spec))])
        before = workspace.store.load(spec.session_id)
        report = withme("score", "--against", "last", stdin=POOR).stdout
        assert workspace.store.load(spec.session_id) == before
    assert "Missed\n  R2   Patients get a text reminder. (by withme)" in report


@pytest.mark.parametrize(("least", "code"), [("0.175", 0), ("0.2", 1)])
def test_fail_under_sets_the_exit_code_and_still_reports(withme, least, code):
    result = withme("score", "--json", "--fail-under", least, stdin=MIDDLING)
    assert (result.returncode, json.loads(result.stdout)["best"]) == (code, 0.175)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        (b"word " * 500_000, "over the limit"),
        ("予約は電話で受けます。".encode(), "English"),
    ],
    ids=["empty", "binary", "oversized", "Japanese"],
)
def test_a_bad_file_is_named_in_one_line(withme, tmp_path, content, cause):
    (tmp_path / "answer.md").write_bytes(content)
    result = withme("score", "answer.md")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "answer.md" in result.stderr
    assert cause in result.stderr
