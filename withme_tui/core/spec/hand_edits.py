"""Telling what somebody changed by hand in an export, line by line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice
from textwrap import dedent
from typing import NamedTuple

from withme_tui.core.language.clean import clean, shorten
from withme_tui.core.model.statements import ROLES, Role, Strength
from withme_tui.core.spec.literal import outside_fences, restored, unfenced, without_code
from withme_tui.core.spec.phrases import in_any_language

_HEADING = re.compile(r"(#{1,6})\s+(?:Requirement(?: \d+)?: )?(.*?)(?: \(\d+\))?")
_MARKER = re.compile(r"\s*(?:[-*+]|\d+[.)])(?:\s+|$)")
_LABEL = re.compile(r"\*\*(R|X|FR-)(\d+)\*\*:?\s*")
_NOTE = re.compile(r"(?:^| )[_*]\(([^()]*)\)[_*]$")
_NESTED = re.compile(
    r"(?P<example>Example: |例: )|(?P<motive>Why: |理由: )|(?P<open>Open: )"
    r"|(?P<background>Assumed: |前提: )"
)
_STRENGTHS: dict[str, Strength] = {
    **dict.fromkeys(in_any_language("should"), "should"),
    **dict.fromkeys({"may", *in_any_language("could")}, "could"),
    **dict.fromkeys(("must", "shall"), "must"),
}
_ROLES: dict[str, Role] = {
    **dict.fromkeys(in_any_language("context", "assumptions", "risks"), "background"),
    **dict.fromkeys(("background", "introduction", "why"), "background"),
    **dict.fromkeys(in_any_language("motives"), "motive"),
    **dict.fromkeys(in_any_language("examples"), "example"),
    **dict.fromkeys(in_any_language("out_of_scope"), "exclusion"),
    **dict.fromkeys(in_any_language("open_questions"), "open"),
}
# These only repeat or describe the lines, so a change there has no line to go to.
_DERIVED = in_any_language("sources", "next_steps") | {
    "clarifications",
    "what changes",
    "user scenarios & testing",
    "removed requirements",
}
_ROLE_OF_NESTED: dict[str, Role] = {role: role for role in ROLES}
_JSON_LISTS: dict[str, Role] = {
    "requirements": "requirement",
    "exclusions": "exclusion",
    "background": "background",
    "motives": "motive",
    "examples": "example",
    "open_questions": "open",
}
_SUMMARY_LENGTH = 60
_SAME_LINE = 0.5
_LOOK_AHEAD = 20


class Item(NamedTuple):
    """A line of an export. It has no role where it is no line of the spec."""

    text: str
    role: Role | None = None
    id: str = ""
    strength: Strength | None = None
    subject: str = ""


class HandEdit(NamedTuple):
    """A line that was added, removed or changed."""

    before: Item | None
    after: Item | None

    @property
    def summary(self) -> str:
        old, new = self.before, self.after
        if not old or not new:
            only = old or new or Item("")
            return " ".join(filter(None, ("Remove" if old else "Add", only.id, _quoted(only.text))))
        changes = [
            _quoted(new.text) if new.text != old.text else "",
            new.role if new.role != old.role else "",
            new.strength if new.strength != old.strength else "",
            f"under {_quoted(new.subject)}" if new.subject != old.subject else "",
        ]
        return f"{old.id or _quoted(old.text)} → {', '.join(filter(None, changes))}"


def edits_between(written: str, found: str, format_name: str) -> tuple[list[HandEdit], list[str]]:
    """The edits to lines of the spec, and the other changed lines, which have nowhere to go."""
    read = _items_of_json if format_name == "json" else _items_of_markdown
    old, new = list(read(written)), list(read(found))
    if not any(item.id for item in new) and any(item.id for item in old):
        # It is no longer this spec, and that is no wish to strike every line.
        return [], [item.text for item in new] or [found]
    numbered = {item.id: item for item in old if item.id}
    edits, unmatched = [], []
    # A line that was copied to start a new one leaves its number with the original.
    for item in sorted(new, key=lambda item: numbered.get(item.id) != item):
        before = numbered.pop(item.id, None)
        if before is None:
            unmatched.append(item._replace(id=""))
        elif before != item:
            edits.append(HandEdit(before, item))
    unnumbered = Counter(item for item in old if not item.id)
    gone = [*numbered.values(), *(unnumbered - Counter(unmatched)).elements()]
    added = list((Counter(unmatched) - unnumbered).elements())
    edits += _paired([item for item in gone if item.role], [item for item in added if item.role])
    return edits, [item.text for item in added if not item.role]


def _paired(gone: list[Item], added: list[Item]) -> Iterator[HandEdit]:
    """A line that went and a very similar one that came are one line, reworded or moved."""
    by_text = {new.text: new for new in added}
    unpaired = dict.fromkeys(added)
    for old in gone:
        # Lines keep their order, so a rewording is among the next few that are still unpaired.
        nearby = () if old.id else islice(unpaired, _LOOK_AHEAD)
        alike = {new: _similarity(old, new) for new in nearby if new.role == old.role}
        new = by_text.get(old.text) or max(alike, key=alike.__getitem__, default=None)
        if new and new in unpaired and alike.get(new, 1) >= _SAME_LINE:
            del unpaired[new]
            yield HandEdit(old, new)
        else:
            yield HandEdit(old, None)
    yield from (HandEdit(None, new) for new in unpaired)


def _similarity(old: Item, new: Item) -> float:
    return SequenceMatcher(None, old.text.split(), new.text.split()).ratio()


def _items_of_markdown(markdown: str) -> Iterator[Item]:
    section = subject = ""
    in_scenario = False
    for block, code in _blocks(markdown):
        if heading := _HEADING.fullmatch(block):
            name = restored(heading[2])
            section = name.lower() if len(heading[1]) <= 2 else section
            in_scenario = name.startswith("Scenario: ") and name != "Scenario: In full"
            is_subject = not name.startswith("Scenario: ") and block != "#### Acceptance Criteria"
            subject = name if is_subject else subject
            # A subject's heading shows in its lines, but the title has none.
            yield from [Item(block)] if len(heading[1]) == 1 else []
        elif (marker := _MARKER.match(block)) and section not in _DERIVED and not in_scenario:
            yield _item(block[marker.end() :], code, _ROLES.get(section, "requirement"), subject)
        else:
            yield Item("\n".join(filter(None, (block, code))))


def _blocks(markdown: str) -> Iterator[tuple[str, str]]:
    """Each heading, item or paragraph on one line, however it is wrapped, and the code under it."""
    blocks: list[tuple[list[str], list[str]]] = [([], [])]
    is_open = False
    for line, is_markup in outside_fences(clean(markdown)):
        if not is_markup:
            blocks[-1][1].append(line)
        elif line.strip():
            is_heading = bool(_HEADING.fullmatch(line.rstrip()))
            if not is_open or is_heading or _MARKER.match(line):
                blocks.append(([], []))
            blocks[-1][0].append(line.strip())
        is_open = is_markup and bool(line.strip()) and not _HEADING.fullmatch(line.rstrip())
    for lines, code in blocks:
        if lines or code:
            yield " ".join(lines), unfenced(dedent("\n".join(code)).split("\n"))


def _item(line: str, code: str, role: Role, subject: str) -> Item:
    notes: list[str] = []
    if note := _NOTE.search(without_code(line)):
        line, notes = line[: note.start()], [part.strip() for part in note[1].split(",")]
    name = next((note for note in notes[:1] if re.fullmatch(r"R\d+", note)), "")
    if label := _LABEL.match(line):
        line, name = line[label.end() :], f"{'X' if label[1] == 'X' else 'R'}{int(label[2])}"
        # Background has no numbers, so a numbered line beside it is still a requirement.
        role = "requirement" if role == "background" and label[1] != "X" else role
    elif nested := _NESTED.match(line):
        line, role = line[nested.end() :], _ROLE_OF_NESTED[nested.lastgroup or ""]
    elif line.startswith("[NEEDS CLARIFICATION: "):
        line, role = line.removeprefix("[NEEDS CLARIFICATION: ").removesuffix("]"), "open"
    text = "\n".join(filter(None, (restored(line.strip()), code)))
    if any(note.startswith("see ") for note in notes):
        return Item(text)
    if role != "requirement":
        return Item(text, role, name)
    # Kiro's criteria carry their strength in their modal verb.
    modals = [word for word in text.split() if word in ("SHALL", "SHOULD", "MAY") and not label]
    marks = (_STRENGTHS.get(mark.partition(":")[0].lower()) for mark in (*notes, *modals))
    return Item(text, role, name, next(filter(None, marks), "must"), subject)


def _items_of_json(text: str) -> Iterator[Item]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return
    for key, value in document.items() if isinstance(document, dict) else ():
        role = _JSON_LISTS.get(key)
        for line in value if role and isinstance(value, list) else [value]:
            if not (role and isinstance(line, dict) and isinstance(line.get("text"), str)):
                yield Item(f"{key}: {json.dumps(line, ensure_ascii=False)}")
            elif role == "requirement":
                strength = _STRENGTHS.get(str(line.get("strength")), "must")
                subject = str(line.get("subject") or "")
                yield Item(line["text"], role, str(line.get("id") or ""), strength, subject)
            else:
                yield Item(line["text"], role, str(line.get("id") or "") * (role == "exclusion"))


def _quoted(text: str) -> str:
    return f"“{shorten(' '.join(text.split()), _SUMMARY_LENGTH)}”"
