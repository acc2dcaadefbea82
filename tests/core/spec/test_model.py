import pytest

from tests import spec_samples as samples
from tests.spec_samples import facet, follow_up, interview, said, turn
from withme_tui.core.model.conflicts import Conflict
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.model.turns import Trait
from withme_tui.core.spec.formats import FORMATS, render
from withme_tui.core.spec.model import build_spec


def test_statements_are_grouped_by_label_in_the_order_of_their_turns():
    state = interview(
        said(1, "functions", "a"),
        said(2, "errors", "b"),
        said(3, "functions", "c"),
        said(1, "functions", "d"),
    )
    groups = build_spec(state).groups("functional")
    assert [[entry.text for entry in group.entries] for group in groups] == [["a", "d", "c"], ["b"]]


def test_the_idea_comes_before_facts_from_references():
    state = interview(said(1, "users", "a", source="README.md"), said(2, "idea", "b"))
    assert [entry.text for entry in build_spec(state).entries("context")] == ["b", "a"]


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("status", ["removed", "replaced"])
def test_what_was_taken_back_appears_nowhere(status, format_name):
    gone = "A zebra tracker because zebras matter."
    state = interview(
        said(1, "idea", gone, status=status, hedged=True),
        said(2, "why", "Habit", asked="You said “A zebra tracker because…”. Why?"),
        title="Zebra tracker",
        turns=(turn(1, gone),),
        traits=(Trait(kind="value", text="zebras matter", quotation=gone, confidence=1, turn=1),),
        follow_ups=(follow_up("object", "zebra", "S1"),),
        conflicts=(Conflict(statements=("S1", "S2"), reason="zebra or habit"),),
    )
    text = render(state, format_name)
    assert "Habit" in text
    assert "zebra" not in text.lower()


def test_the_title_follows_a_reworded_idea():
    state = interview(
        said(1, "idea", "A horse tracker"),
        title="Zebra tracker",
        turns=(turn(1, "A zebra tracker"),),
    )
    assert build_spec(state).title == "A horse tracker"


def test_the_title_survives_the_removal_of_something_else():
    state = interview(
        said(1, "idea", "A zebra tracker"),
        said(2, "functions", "Count each zebra", status="removed"),
        title="Zebra tracker",
    )
    assert build_spec(state).title == "Zebra tracker"


def test_a_trait_marks_its_sentence_and_does_not_repeat_it():
    text = render(samples.full(), "markdown")
    assert text.count("rarely comes back") == 1
    assert "(S5, turn 4, a motivation)" in text


def test_a_maybe_that_was_confirmed_says_so():
    state = interview(said(1, "functions", "Maybe it could print."))
    assert "Maybe it could print. (S1, turn 1, since confirmed)" in render(state, "markdown")


def test_a_long_list_of_gaps_gives_the_most_important_and_names_the_rest():
    facets = tuple(facet(f"Gap {n}", f"Q{n}?", importance=2 + n % 4) for n in range(16))
    *spelled_out, rest = build_spec(interview(facets=facets)).open_questions
    assert [point.text for point in spelled_out] == [f"Q{n}?" for n in (3, 7, 11, 15, 2, 6, 10, 14)]
    assert rest.text == "Also not covered: Gap 1; Gap 5; Gap 9; Gap 13."


def test_an_answered_follow_up_is_no_longer_open():
    follow_ups = (follow_up("vague", "fast", "S1", answered=True), follow_up("vague", "big", "S1"))
    state = interview(said(1, "speed", "Fast and big."), follow_ups=follow_ups)
    assert [point.text for point in build_spec(state).open_questions] == [
        "What exactly does “big” mean here?"
    ]


def test_an_assumed_dimension_that_was_resolved_later_is_no_assumption():
    state = interview(assumed=("data",))
    assert [point.kind for point in build_spec(state).assumptions] == ["assumed"]
    assert build_spec(state.but(uncertainties=dict.fromkeys(DIMENSIONS, 0.3))).assumptions == ()


def test_a_quick_interview_names_the_dimensions_it_did_not_explore():
    warnings = build_spec(samples.early()).warnings
    assert "Not explored in depth: Behavior, Constraints and Quality." in warnings


def test_a_lists_opening_line_is_given_once_above_its_items():
    state = interview(
        *(said(1, "functions", text) for text in ("It needs:", "search", "tags", "That is all.")),
        turns=(turn(1, "It needs:\n1. search\n2. tags\nThat is all."),),
    )
    expected = (
        "- It needs: (S1, turn 1)\n  - search (S2, turn 1)\n  - tags (S3, turn 1)\n- That is all."
    )
    assert expected in render(state, "markdown")
