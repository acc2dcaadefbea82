import json

from tests.core.history.interviews import plugin_file


def test_with_no_history_the_report_says_how_to_begin(withme):
    assert "Run `withme`" in withme("stats").stdout
    assert json.loads(withme("stats", "--json").stdout) == {
        "overview": {"total_sessions": 0, "total_questions": 0, "avg_questions_per_session": 0},
        "best_questions": [],
        "dimension_stats": {},
        "recent_sessions": [],
    }


def test_a_pipe_gets_a_text_report(withme):
    withme("import", plugin_file(0.2))
    report = withme("stats").stdout
    assert report.startswith("2 completed interviews, 16 questions, 8.0 per interview\n")
    assert "10    0.65  0.74       5/5       0.074  A shared watering list" in report


def test_a_damaged_database_is_reported_beside_the_result(withme, home):
    home.mkdir()
    (home / "withme.db").write_bytes(b"junk" * 1000)
    result = withme("stats", "--json")
    assert json.loads(result.stdout)["recent_sessions"] == []
    assert "damaged and is kept as" in result.stderr
