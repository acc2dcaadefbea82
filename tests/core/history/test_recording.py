import json

import pytest

from tests.core.history.interviews import FIRST, Driver, item
from withme_tui.core import clock
from withme_tui.core.errors import WithmeError
from withme_tui.core.history import recording
from withme_tui.core.history.feedback import feedback_text
from withme_tui.core.history.listings import listing


def test_interviews_started_in_one_millisecond_get_different_ids(store, monkeypatch):
    moment = clock.now()
    monkeypatch.setattr(recording, "now", lambda: moment)
    assert len({recording.start(store) for _ in range(3)}) == 3


@pytest.mark.parametrize(
    ("bad", "problem"),
    [
        ("text", "Item 2: Input should be a valid dictionary"),
        (item() | {"question": " "}, "question"),
        (item() | {"answer": {"word_count": -1}}, "answer.word_count"),
        (item() | {"context": {"uncertainties_after": {"data": 2}}}, "uncertainties_after.data"),
    ],
)
def test_one_bad_item_stores_none_of_the_batch(store, bad, problem):
    session_id = recording.start(store)
    with pytest.raises(WithmeError, match=problem):
        recording.record(store, session_id, [item(), bad])
    assert listing(store, session_id).summary.total_questions == 0


def test_a_repeated_question_is_penalised_and_unknown_fields_are_kept(store):
    session_id = recording.start(store)
    recording.record(store, "last", [item(), item() | {"tag": "again"}])
    first, second = json.loads(feedback_text(store, session_id))["sessions"][0]["questions"]
    assert [asked["reward_scores"]["kl_divergence"] for asked in (first, second)] == [0, 1]
    assert second["tag"] == "again"


def test_escape_sequences_are_removed_on_entry(store):
    coloured = item("\x1b[1mWhy?", "\x1b[31mBecause")
    (stored,) = recording.record(store, recording.start(store), [coloured]).questions
    assert (stored["question"], stored["answer"]["text"]) == ("Why?", "Because")


def test_a_japanese_answer_is_not_scored_as_one_word(store):
    japanese = item(text="入力は画面キャプチャ映像で、出力はぼかし処理済みの映像です。")
    (stored,) = recording.record(store, recording.start(store), [japanese]).questions
    assert stored["reward_scores"]["components"]["info_gain"] == 0.5


def test_an_answer_that_arrives_after_completion_still_counts(store):
    session_id = recording.start(store)
    recording.complete(store, session_id, {"purpose": 0.3, "data": 0.2})
    assert recording.record(store, session_id, [item()]).late
    summary = listing(store, session_id).summary
    assert (summary.total_questions, summary.dimensions_resolved) == (1, 2)


def test_withmes_own_interview_cannot_be_recorded_into(store):
    Driver(store).finish()
    with pytest.raises(WithmeError, match="withme resume"):
        recording.record(store, FIRST, [item()])
