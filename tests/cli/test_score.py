import json

import pytest

from tests.dharma_samples import EXCELLENT, MIDDLING, POOR, interview, step_json
from tests.llm_server import refuses, says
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


SPEC_FILE = """# Repairs
## Background
Tenants phone the office.
## Requirements
- A tenant can attach up to 5 photos to each request.
- Invoices are printed as PDF.
"""
DIFF = "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-MAX_PHOTOS = 5\n+MAX_PHOTOS = 3\n"


@pytest.fixture
def spec_file(tmp_path):
    (tmp_path / "spec.md").write_text(SPEC_FILE)
    return "spec.md"


@pytest.mark.parametrize(
    ("verdicts", "said"),
    [
        (["contradicted"], "Contradicted: R1."),
        (["unsure", "missed"], "Missed: R2."),
        (["unsure"], ""),
    ],
)
def test_a_diff_is_checked_against_a_file_with_nothing_stored(withme, spec_file, verdicts, said):
    flags = [part for verdict in verdicts for part in ("--fail-on", verdict)]
    result = withme("score", "-", "--against", spec_file, "--json", *flags, stdin=DIFF)
    assert result.returncode == bool(said) and said in result.stderr
    [step] = json.loads(result.stdout)["steps"]
    assert (step["mean"], len(step["comparison"])) == (None, 2)
    assert json.loads(withme("stats", "--json").stdout)["recent_sessions"] == []


def test_the_check_comes_before_the_scores(withme, spec_file):
    report = withme("score", "--against", spec_file, stdin="At most 3 photos per request.").stdout
    parts = ["Contradicted", '"At most 3 photos', "Missed", "How it is written", "Mindfulness"]
    assert sorted(parts, key=report.index) == parts


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--fail-on", "missed"], "needs a spec"),
        (["--against", "specs/gone.md"], "gone.md"),
        (["--against", "notes.md"], "no requirements"),
        (["--fail-under", "0.1"], "no score"),
    ],
)
def test_a_check_that_cannot_be_made_never_passes(withme, tmp_path, arguments, said):
    (tmp_path / "notes.md").write_text("## Background\nTenants currently phone the office.\n")
    result = withme("score", *arguments, stdin=DIFF)
    assert result.returncode and said in result.stderr


def findings_of(result):
    [step] = json.loads(result.stdout)["steps"]
    return [(f["verdict"], f["by"]) for f in step["comparison"]], step["warnings"]


def test_a_model_rules_in_one_request_and_sees_no_secret(withme, spec_file, server):
    plan = "Invoices go to the printer, whose password is hunter2!x9. We take 3 photos at most."
    verdicts = [
        {"requirement": "R1", "verdict": "addressed", "quote": "We take 5 photos.", "reason": ""},
        {
            "requirement": "R2",
            "verdict": "Addressed",
            "quote": "printer, whose password is [hidden]",
        },
    ]
    server.on("verdicts", says({"verdicts": verdicts}))
    found, warnings = findings_of(withme("score", "--against", spec_file, "--json", stdin=plan))
    assert found == [("contradicted", "rules"), ("addressed", "model")]
    assert "R1 was dropped" in warnings[0]
    [request] = server.received
    assert "hunter2" not in request.text and "Tenants phone" not in request.text
    withme("score", "--against", spec_file, "--offline", stdin=plan)
    assert len(server.received) == 1


@pytest.mark.parametrize("fault", [refuses(401), says("Sorry."), says({"verdicts": [7]})])
def test_a_model_that_fails_leaves_our_verdicts_and_says_so(withme, spec_file, server, fault):
    server.on("verdicts", fault)
    found, warnings = findings_of(withme("score", "--against", spec_file, "--json", stdin=DIFF))
    assert found == [("contradicted", "rules"), ("missed", "rules")]
    assert "withme's own" in warnings[-1]


def test_what_came_from_references_reaches_the_model_only_with_consent(withme, server):
    spec = interview("Use Postgres.", source="notes.md")
    with Workspace() as workspace:
        workspace.store.create(spec, [Event({"op": "start"}, outcome_of(None, spec))])
    assert "--send-references" in withme("score", "--against", "last", stdin=POOR).stdout
    assert server.received == []
    withme("score", "--against", "last", "--send-references", stdin=POOR)
    assert "R1: Use Postgres." in server.received[0].text
