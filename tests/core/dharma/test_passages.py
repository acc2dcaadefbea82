import pytest

from withme_tui.core.dharma.passages import passages


def said(text):
    return [passage.words for passage in passages(text)]


@pytest.mark.parametrize(
    "code",
    [
        "```python\nhidden words\n```",
        "~~~\nhidden words\n~~~",
        "````\n```\nhidden words\n```\n````",
        "> ```\n> hidden words\n> ```",
        "    hidden words",
        "`some four hidden words`",
    ],
)
def test_code_is_left_out(code):
    assert said(f"Before.\n\n{code}\n\nAfter.") == ["Before.", "After."]


def test_an_unclosed_fence_runs_to_the_end():
    assert said("Before.\n```\nhidden words") == ["Before."]


def test_indented_text_is_not_code_in_a_list_or_when_all_of_it_is():
    assert said("- One\n\n    More of one.") == ["One", "More of one."]
    assert said("    Copied from a terminal.") == ["Copied from a terminal."]


def test_offsets_survive_markup_wrapping_and_emoji():
    text = "# 🎉 Plan\n1. **Keep** it small.\n\n> The rota is shared, and\n> I drew it up."
    assert [text[p.start : p.end] for p in passages(text)] == [
        "**Keep** it small.",
        "The rota is shared, and\n> I drew it up.",
    ]


def test_items_and_rows_know_what_they_stand_under():
    text = "I assume:\n- One desk\n\n## Options\n| Plan | Downside |\n|---|---|\n| Paper | Slow |"
    assert [(p.words, p.under) for p in passages(text)][1:] == [
        ("One desk", "I assume:"),
        ("Paper | Slow", "Options: Plan | Downside"),
    ]


def test_text_without_full_stops_is_cut_up_and_none_is_lost():
    pieces = said("word " * 1000)
    assert len(pieces) > 1
    assert sum(len(piece.split()) for piece in pieces) == 1000
