"""What an OpenSpec change adds to, modifies in and removes from the spec that is built."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import Statement
from withme_tui.core.spec.literal import outside_fences, restored
from withme_tui.core.spec.page import SIGNATURE

_HEADING = re.compile(r"(#{1,4})\s+(?:(?:Requirement|Scenario):)?(.*)")
_NUMBER = re.compile(r" _\((R\d+), ")
_OUR_SCENARIO = re.compile(r"R\d+|Example S\d+ of R\d+|Review|In full")
_UNSETTLED = re.compile(r", unsettled(?=[,)])")
_ITEM_BREAK = re.compile(r"\n+(?=\S)")
_COUNTED = re.compile(r" \(\d+\)$")


@dataclass(frozen=True)
class Block:
    """One `### Requirement:`, as Markdown."""

    name: str
    body: str
    scenarios: dict[str, str] = field(default_factory=dict)
    said: tuple[str, ...] = ()
    """The plain text of its lines, where it is made from the interview."""

    @property
    def numbers(self) -> list[str]:
        return _NUMBER.findall(self.text)

    @property
    def text(self) -> str:
        scenarios = (f"#### Scenario: {name}\n\n{steps}" for name, steps in self.scenarios.items())
        return "\n\n".join([f"### Requirement: {self.name}", self.body, *scenarios])


class Built(NamedTuple):
    """A capability's spec as it stands in `openspec/specs`."""

    blocks: Sequence[Block] = ()
    is_ours: bool = False
    """This interview was exported to it, so the numbers in it are this interview's."""


class Deltas(NamedTuple):
    added: list[Block]
    modified: list[Block]
    removed: list[str]


def blocks_in(markdown: str) -> list[Block]:
    found: list[tuple[int, str, list[str]]] = []
    for line, is_markup in outside_fences(markdown):
        if heading := _HEADING.fullmatch(line) if is_markup else None:
            found.append((len(heading[1]), heading[2].strip(), []))
        elif found and line != SIGNATURE:
            found[-1][2].append(line)
    blocks: list[Block] = []
    for level, name, lines in found:
        text = "\n".join(lines).strip()
        if level == 3:
            blocks.append(Block(name, text))
        elif level == 4 and blocks:
            blocks[-1].scenarios[name] = text
    return blocks


def sources_of(block: Block, state: Interview) -> list[Statement]:
    """The statements that were taken from the block, when its spec was given as a reference."""
    body, name = _fold(restored(block.body)), _fold(restored(block.name))
    return [
        statement
        for statement in state.statements
        if statement.source
        and statement.role in ("requirement", "exclusion")
        and (
            _fold(statement.reading.subject) == name
            or body in map(_fold, (statement.text, *statement.earlier))
        )
    ]


def deltas(wanted: Sequence[Block], built: Built, state: Interview) -> Deltas:
    """A block that the interview never knew is left alone: only the person removes."""
    known = [
        old
        for old in built.blocks
        if (built.is_ours and (old.numbers or old.name == "None stated yet"))
        or sources_of(old, state)
    ]
    taken = {_fold(old.name) for old in built.blocks}
    found = Deltas([], [], [])
    changed = []
    for block in wanted:
        if same := next((old for old in known if _is_unchanged(old, block)), None):
            known.remove(same)
        else:
            changed.append(block)
    for block in changed:
        namesakes = [old for old in known if _fold(block.name) in _names(old)]
        old = max(namesakes, key=lambda old: len({*old.numbers} & {*block.numbers}), default=None)
        block = _with_additions(block, old) if old else block
        # OpenSpec refuses a modification that drops a scenario, so that needs a new name.
        if old and old.scenarios.keys() <= block.scenarios.keys():
            found.modified.append(replace(block, name=old.name))
        else:
            name = next(name for name in _counted(block.name) if _fold(name) not in taken)
            taken.add(_fold(name))
            found.added.append(replace(block, name=name))
            found.removed.extend([old.name] if old else [])
        known = [other for other in known if other is not old]
    found.removed.extend(old.name for old in known)
    return found


def _is_unchanged(old: Block, block: Block) -> bool:
    if not old.numbers:
        return _fold(restored(old.body)) == _fold(" ".join(block.said))
    is_same = _lines(old) == _lines(block) and _examples(old) == _examples(block)
    return is_same and _fold(block.name) in _names(old)


def _with_additions(block: Block, old: Block) -> Block:
    """The block with the old one's scenarios that still hold, and all that others added."""
    same = {number for number, line in _lines(old).items() if _lines(block).get(number) == line}
    kept = {
        name: steps
        for name, steps in old.scenarios.items()
        if name in same or steps in _examples(block) or not _OUR_SCENARIO.fullmatch(name)
    }
    if kept and not old.numbers:
        return replace(block, scenarios=kept)
    fresh = {name: steps for name, steps in block.scenarios.items() if steps not in kept.values()}
    theirs = [
        item
        for item in _ITEM_BREAK.split(old.body)
        if old.numbers and not _NUMBER.search(item) and not item.startswith("_R")
    ]
    return replace(block, body="\n\n".join([block.body, *theirs]), scenarios=kept | fresh)


def _lines(block: Block) -> dict[str, str]:
    """Each line with its strength, by its number. What is nested belongs to the line above."""
    items = (_UNSETTLED.sub("", item) for item in _ITEM_BREAK.split(block.body))
    lines = {number[1]: item for item in items if (number := _NUMBER.search(item))}
    return lines | {"in full": block.scenarios.get("In full", "")}


def _examples(block: Block) -> set[str]:
    return {steps for name, steps in block.scenarios.items() if name.startswith("Example S")}


def _names(block: Block) -> tuple[str, str]:
    return _fold(block.name), _fold(_COUNTED.sub("", block.name))


def _counted(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} ({number})" for number in count(2))


def _fold(text: str) -> str:
    return " ".join(text.casefold().split())
