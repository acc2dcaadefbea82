"""The dependency graph, laid out from the table of prerequisites."""

from collections import defaultdict
from itertools import pairwise

from textual.content import Content

from withme_tui.core.model.dimensions import DIMENSIONS, Dimension
from withme_tui.core.model.interview import Interview
from withme_tui.core.scoring.dag import PREREQUISITES, NodeState, node_state
from withme_tui.ui.drawing.text import clickable, muted

_MARKS: dict[NodeState, str] = {"resolved": "✓", "open": "○", "blocked": "◌", "assumed": "≈"}
COLOURS: dict[NodeState, str] = {
    "resolved": "$success",
    "open": "$primary",
    "blocked": "$muted",
    "assumed": "$warning",
}
_WORDS: dict[NodeState, str] = {
    "resolved": "clear",
    "open": "open",
    "blocked": "waiting",
    "assumed": "assumed",
}
# Keyed by the sides that a cell's lines touch, in alphabetical order: down, left, right, up.
_LINES = {
    "l": "▸", "r": "─", "lr": "─", "du": "│", "dr": "╭", "dl": "╮", "ru": "╰", "lu": "╯",
    "dlr": "┬", "lru": "┴", "dru": "├", "dlu": "┤", "dlru": "┼",
}  # fmt: skip
_MARK_WIDTH = 2

_Cell = tuple[int, int]


def standing(state: Interview, dimension: Dimension) -> NodeState:
    """A low number earns no tick by itself: the essential facets have to be covered too."""
    if dimension in state.clear:
        return "resolved"
    by_number = node_state(dimension, state.uncertainties, state.assumed)
    return "open" if by_number == "resolved" else by_number


def node(dimension: Dimension, state: NodeState, asking: bool = False) -> Content:
    """A dimension's name after the mark of its state."""
    name = dimension.capitalize()
    if asking:
        return Content.styled(f"{_MARKS[state]} {name}", "bold $accent")
    return Content.assemble(
        (_MARKS[state], COLOURS[state]), " ", muted(name) if state == "blocked" else name
    )


def legend() -> Content:
    return Content("  ").join(
        Content.assemble((mark, COLOURS[state]), muted(f" {_WORDS[state]}"))
        for state, mark in _MARKS.items()
    )


def graph(state: Interview, asking: Dimension | None = None, action: str = "") -> list[Content]:
    """The graph, read left to right. A click runs `action`, with the dimension in its `{}`."""
    places = _places()
    cells: dict[_Cell, Content] = {
        cell: muted(_LINES["".join(sorted(sides))]) for cell, sides in _edges(places).items()
    }
    for dimension, place in places.items():
        label = node(dimension, standing(state, dimension), dimension == asking)
        cells[place] = clickable(label, action.format(dimension)) if action else label
    rows = [Content()] * (max(y for _, y in cells) + 1)
    for (x, y), piece in sorted(cells.items()):
        rows[y] = Content.assemble(rows[y], " " * (x - rows[y].cell_length), piece)
    return rows


def _depth(dimension: Dimension) -> int:
    return max((_depth(needed) + 1 for needed in PREREQUISITES[dimension]), default=0)


def _places() -> dict[Dimension, _Cell]:
    """A column for each depth, and a spare row between nodes for edges to cross in."""
    columns: dict[int, list[Dimension]] = defaultdict(list)
    for dimension in DIMENSIONS:
        columns[_depth(dimension)].append(dimension)
    places, x = {}, 0
    for depth in range(len(columns)):
        places.update({d: (x, 2 * row) for row, d in enumerate(columns[depth])})
        merges = any(len(PREREQUISITES[d]) > 1 for d in columns.get(depth + 1, ()))
        x += _MARK_WIDTH + max(map(len, columns[depth])) + (7 if merges else 5)
    return places


def _edges(places: dict[Dimension, _Cell]) -> dict[_Cell, set[str]]:
    sides: dict[_Cell, set[str]] = defaultdict(set)
    for dimension, prerequisites in PREREQUISITES.items():
        left, end_y = places[dimension]
        for needed in prerequisites:
            x, y = places[needed]
            start, tip = x + _MARK_WIDTH + len(needed) + 1, left - 2
            # Edges fork before they merge. On one upright, Data would seem to lead to Quality.
            merge = tip - 1
            fork = merge - 2 * (len(prerequisites) > 1)
            middle = (y + end_y) // 2
            corners = [(start, y), (fork, y), (fork, middle), (merge, middle), (merge, end_y)]
            for first, second in pairwise([*corners, (tip, end_y)]):
                _join(sides, min(first, second), max(first, second))
    return sides


def _join(sides: dict[_Cell, set[str]], start: _Cell, end: _Cell) -> None:
    (x, y), (end_x, end_y) = start, end
    for column in range(x, end_x):
        sides[column, y].add("r")
        sides[column + 1, y].add("l")
    for row in range(y, end_y):
        sides[x, row].add("d")
        sides[x, row + 1].add("u")
