import json

import pytest

from tests.core.history.interviews import FIRST, SECOND, Driver, derived, ids, plugin_file, read
from withme_tui.core.errors import WithmeError
from withme_tui.core.history.feedback import feedback_text
from withme_tui.core.history.listings import recent
from withme_tui.core.history.stats import stats
from withme_tui.core.history.steps import steps

THIRD_SHAPE = {
    "version": [1, {"by": "hand"}],
    "sessions": [
        {
            "session_id": "2024-01-19T10:30:00.000Z",
            "mood": "calm",
            "questions": [
                {
                    "question": "Why?",
                    "dimension": "purpose",
                    "tag": None,
                    "context": {"room": 4},
                    "answer": {"text": "a\u00a0b\u2028c\u200b \x1b[31mred \x9b2J", "lang": "en"},
                    "reward_scores": {"total_reward": 0.73, "components": {"luck": 1}},
                }
            ],
            "summary": {"avg_reward": 0.73, "dimensions_resolved": 5, "grade": "A"},
        }
    ],
    "statistics": {
        "total_sessions": 45,
        "streak": 3,
        "best_questions": [{"question": "Why?", "starred": True}],
        "dimension_stats": {"purpose": {"note": "x"}, "context": {"avg_info_gain": 0.1}},
    },
}


@pytest.fixture
def take(mirror, tmp_path):
    def run(document, encoding="utf-8"):
        path = tmp_path / "feedback.json"
        path.write_text(json.dumps(document, ensure_ascii=False, indent=1), encoding)
        taken = mirror.import_file(path)
        mirror.wait()
        return taken

    return run


def exported(store, session_id=None):
    return json.loads(feedback_text(store, session_id))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "document", [read(plugin_file(0.2)), read(plugin_file(0.5)), THIRD_SHAPE], ids=range(3)
)
def test_import_then_export_gives_the_same_file(store, mirror, take, document, encoding):
    take(document, encoding)
    assert exported(store) == read(mirror.path) == document


def test_importing_twice_changes_nothing(store, mirror, take):
    Driver(store).answer("Volunteers").finish()
    assert take(read(plugin_file(0.2))).added == 3
    before = derived(store), mirror.path.read_bytes()
    assert take(read(plugin_file(0.2))) == (0, 0, 3, 0)
    assert (derived(store), mirror.path.read_bytes()) == before


def test_unknown_fields_outlive_new_statistics(store, take):
    take(THIRD_SHAPE)
    Driver(store).answer("Volunteers").finish()
    document = exported(store)
    statistics = document["statistics"]
    assert document["version"] == THIRD_SHAPE["version"]
    assert document["sessions"][0] == THIRD_SHAPE["sessions"][0]
    assert (statistics["total_sessions"], statistics["streak"]) == (2, 3)
    assert statistics["best_questions"][0]["starred"]
    assert statistics["dimension_stats"]["purpose"]["note"] == "x"
    assert statistics["dimension_stats"]["context"] == {"avg_info_gain": 0.1}


def test_imported_escape_sequences_never_reach_the_terminal(store, take):
    take(THIRD_SHAPE)
    (found,) = recent(store)
    assert steps(store, found.session_id)[0].answer == "a b\nc red "
    assert not {"\x1b", "\x9b"} & set(feedback_text(store, None) + found.title)


def test_own_interviews_are_written_in_the_documented_shape(store):
    Driver(store, SECOND).answer("Invoices", asked="What for?").finish()
    Driver(store).answer("Volunteers at the garden").finish()
    document = exported(store, FIRST)
    (record,) = document["sessions"]
    (question,) = record["questions"]
    assert list(record) == ["session_id", "started_at", "completed_at", "questions", "summary"]
    assert question["answer"] == {
        "text": "Volunteers at the garden",
        "word_count": 4,
        "has_examples": False,
    }
    assert question["context"]["uncertainties_after"]["purpose"] == 0.5
    assert record["summary"] == {
        "total_questions": 1,
        "avg_reward": question["reward_scores"]["total_reward"],
        "total_info_gain": 0.1,
        "dimensions_resolved": [],
        "session_efficiency": 0.1,
    }
    assert document["statistics"]["total_sessions"] == 1
    assert "What for?" not in feedback_text(store, FIRST)


def test_an_unfinished_interview_is_exported_with_no_summary(store):
    Driver(store).answer("Volunteers")
    (record,) = exported(store)["sessions"]
    assert (len(record["questions"]), record["summary"]) == (1, None)


def test_a_later_copy_replaces_an_interview_and_an_earlier_one_does_not(store, take):
    finished = read(plugin_file(0.2))["sessions"][0]
    begun = finished | {"questions": finished["questions"][:2], "completed_at": None}
    begun["summary"] = None
    for record in (begun, finished, begun):
        take({"sessions": [record]})
    assert exported(store)["sessions"] == [finished]
    assert stats(store).overview.total_questions == 10


@pytest.mark.parametrize("odd", [None, 7, 1e300, True, "text", [1], {"text": {}, "purpose": "x"}])
def test_fields_of_any_type_are_kept_and_break_nothing(store, take, odd):
    fields = ("question", "dimension", "answer", "context", "reward_scores")
    inner = {
        "context": {"uncertainties_before": odd, "uncertainties_after": {"data": odd}},
        "reward_scores": {"total_reward": odd, "components": odd},
    }
    record = {
        "session_id": "one",
        "started_at": odd,
        "completed_at": odd,
        "summary": {"dimensions_resolved": odd},
        "questions": [odd, dict.fromkeys(fields, odd), inner],
    }
    take({"sessions": [record], "statistics": odd})
    Driver(store).finish()
    assert exported(store)["sessions"][0] == record
    assert len(steps(store, "one")) == stats(store).overview.total_questions == 3


@pytest.mark.parametrize(
    ("document", "problem"),
    [
        ([], 'no "sessions" list'),
        ({"sessions": [{"session_id": "a"}, {}]}, 'session 2 has no "session_id"'),
        ({"sessions": [{"session_id": "a", "questions": "x"}]}, "not a list"),
        ({"sessions": [{"session_id": "a"}, {"session_id": "a", "x": 1}]}, "id of an earlier"),
    ],
)
def test_a_file_of_the_wrong_shape_is_refused_whole(store, take, document, problem):
    with pytest.raises(WithmeError, match=problem):
        take(document)
    assert ids(exported(store)) == []


def test_an_imported_interview_cannot_be_resumed(store, take):
    take(THIRD_SHAPE)
    with pytest.raises(WithmeError, match="another tool"):
        store.load(store.resolve("2024"))
