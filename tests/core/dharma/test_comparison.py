import pytest

from tests.dharma_samples import interview
from tests.samples import rows
from withme_tui.core.dharma.passages import passages
from withme_tui.core.plans.comparison import compare


def finding(statement, answer, asked=""):
    [found] = compare(interview(statement, asked=asked).live, answer, passages(answer))
    return found


@pytest.mark.parametrize(
    ("statement", "answer", "verdict"),
    [
        ("Patients get a text reminder.", "Send each patient an SMS reminder.", "addressed"),
        ("Export the appointments as CSV.", "Add a **CSV download** button.", "addressed"),
        ("Only managers can delete appointments.", "List the appointments.", "missed"),
        ("Export the diary as CSV.", "Run:\n```\nexport the diary as CSV\n```", "missed"),
        ("Records are kept for 7 years.", "Records are kept for 30 days.", "contradicted"),
        ("It must work offline.", "It requires a constant internet connection.", "contradicted"),
    ],
)
def test_a_statement_is_addressed_missed_or_contradicted(statement, answer, verdict):
    assert finding(statement, answer).verdict == verdict


@pytest.mark.parametrize("case", rows("comparisons.jsonl"), ids=lambda case: case["statement"])
def test_an_answer_in_its_own_words_gets_the_labelled_verdict(case):
    assert finding(case["statement"], case["answer"]).verdict == case["verdict"]


def test_a_contradiction_outranks_a_mention_and_points_to_its_passage():
    answer = "Records matter for years. Records are kept for 30 days."
    found = finding("Records are kept for 7 years.", answer)
    assert found.passage == answer[found.start : found.end] == "Records are kept for 30 days."
    assert "30 days" in found.reason


def test_a_fragment_is_read_with_its_question():
    asked = "Should it have a waiting list for cancelled slots?"
    found = finding("Yes", "Offer a cancelled slot to the waiting list.", asked)
    assert (found.verdict, found.text) == ("addressed", f"{asked} Yes")
    assert finding("Yes", "Yes, use Postgres.", asked).verdict == "missed"
