import pytest

from withme_tui.ui.drawing.gauges import bar, sparkline


def plain(lines):
    return [line.plain for line in lines]


@pytest.mark.parametrize(
    ("value", "drawn"), [(0, "────"), (0.4, "━╸──"), (1, "━━━━"), (1.5, "━━━━"), (-1, "────")]
)
def test_a_bar_reads_without_colour(value, drawn):
    assert bar(value, 4).plain == drawn


def test_the_sparkline_keeps_a_fixed_scale():
    assert plain(sparkline([0.1, 0.12, 0.25], 3)) == ["▁▁▂"]
    assert plain(sparkline([0.5, 0.5, 1.0], 3)) == ["▄▄█"]


def test_a_tall_sparkline_dots_the_target_and_keeps_the_latest_values():
    assert plain(sparkline([1, 1, 0.25, 0.75], 2, height=2, target=0.9)) == ["┄▄", "▄█"]
