import pytest

from tests.ui import states
from withme_tui.core.model.dimensions import DIMENSIONS
from withme_tui.core.scoring.dag import PREREQUISITES
from withme_tui.ui.drawing.dag import graph

UNKNOWN = dict.fromkeys(DIMENSIONS, 1.0)
EXITS = {"─": "r", "│": "ud", "╭": "rd", "╮": "d", "╰": "ru", "╯": "u", "┬": "rd", "┴": "ru"}
STEPS = {"r": (1, 0), "u": (0, -1), "d": (0, 1)}


def reached_from(rows, dimension):
    """Follow the lines as a reader does: rightwards, up and down, never back."""
    name = dimension.capitalize()
    y = next(y for y, row in enumerate(rows) if name in row)
    waiting, seen, reached = [(rows[y].index(name) + len(name) + 1, y)], set(), set()
    while waiting:
        x, y = cell = waiting.pop()
        if cell in seen or x >= len(rows[y]):
            continue
        seen.add(cell)
        if rows[y][x] == "▸":
            reached.add(rows[y][x:].split()[2].lower())
        waiting += [(x + STEPS[s][0], y + STEPS[s][1]) for s in EXITS.get(rows[y][x], "")]
    return reached


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_the_lines_lead_from_a_dimension_to_exactly_those_that_need_it(dimension):
    rows = [line.plain for line in graph(states.opening())]
    needing = {other for other, needs in PREREQUISITES.items() if dimension in needs}
    assert reached_from(rows, dimension) == needing


def test_each_state_has_a_mark_of_its_own():
    levels = {**UNKNOWN, "purpose": 0.2}
    state = states.opening().but(uncertainties=levels, clear=("purpose",), assumed=("data",))
    text = "".join(line.plain for line in graph(state))
    for node in ("✓ Purpose", "≈ Data", "○ Behavior", "◌ Constraints", "◌ Quality"):
        assert node in text
