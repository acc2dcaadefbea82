"""withme's own exports in their four Markdown shapes, with whatever was edited by hand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from withme_tui.core.documents.headings import Meaning, key_of, meaning_of
from withme_tui.core.documents.places import Place
from withme_tui.core.documents.specs.tools import steps_of
from withme_tui.core.documents.tables import facts_in_table
from withme_tui.core.documents.tree import Block, nested
from withme_tui.core.language.sentence import read
from withme_tui.core.language.stems import stem
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import IDEA, Role, Strength

_SIGNATURE = "<!-- withme -->"
_LABEL = re.compile(r"\*\*(?:([RX])|FR-)(\d{1,6})\*\*(?:(?<=\d\d\d\*\*):)? ?")
_NOTE = re.compile(r"(?:^| )_\(((?:(?! _\().)+)\)_$")
_NUMBER = re.compile(r"\b(?:R|FR-)(\d{1,6})\b")
_OUR_CODE = re.compile(r"(?<!`)`[^`]+`(?!`)|(?<!`)(``+)(?!`)(.+?)(?<!`)\1(?!`)")
_AS_SAID = re.compile(r"(R\d+), as said: ")
_OPEN = re.compile(r"\[NEEDS CLARIFICATION: (.*)\]$|Open: (.*)")
_BENEATH: dict[str, Role] = {
    "Example": "example",
    "例": "example",
    "Why": "motive",
    "理由": "motive",
    "Assumed": "background",
    "前提": "background",
}
_STRENGTHS: dict[str, Strength] = {
    **dict.fromkeys(("must", "shall"), "must"),
    **dict.fromkeys(("should", "推奨"), "should"),
    **dict.fromkeys(("could", "may", "任意"), "could"),
}
# These only repeat, or are the export's own words.
_UNREAD = frozenset(
    """next steps,sources,what changes,clarifications,key entities,removed requirements,
次のステップ,出典""".replace("\n", "").split(",")
)
_CONTEXT = ("introduction", "why", "background", "purpose and context", "目的と背景")
_EARS_WORDS = frozenset(map(stem, "system user let able shall when while where only".split()))


class _Line(NamedTuple):
    text: str
    number: str
    notes: list[str]


def is_export(blocks: list[Block]) -> bool:
    """By its last line, or by its numbers when that was lost in copying."""
    items = (block.text for block in blocks if block.kind == "item")
    is_numbered = sum(bool(re.match(r"\*\*R\d+\*\* ", text)) for text in items) > 1
    is_noted = any(re.search(r" _\((?:MUST|R\d+)[,)]", block.text) for block in blocks)
    return is_numbered or is_noted or any(block.text == _SIGNATURE for block in blocks[-50:])


def facts_in_export(blocks: list[Block], source: str) -> list[Fact]:
    export = _Export(nested(blocks), source)
    return export.facts()


class _Export:
    def __init__(self, tree: list[Block], source: str) -> None:
        self._tree, self._source = tree, source
        self._found: list[tuple[Fact, str]] = []
        self._as_said = {
            said[1]: _line(item).text[said.end() :]
            for item in _everything(tree)
            if (said := _AS_SAID.match(item.text))
        }

    def facts(self) -> list[Fact]:
        self._found += [(fact, "") for fact in titled(_title(self._tree), self._source)]
        self._read(self._tree, Place(self._source))
        positions = {fact.number: n for n, (fact, _) in enumerate(self._found) if fact.number}
        return [fact.but(about=positions.get(about)) for fact, about in self._found]

    def _read(self, blocks: list[Block], place: Place) -> None:
        for block in blocks:
            if block.kind == "heading":
                self._section(block, place)
            elif block.kind == "item":
                self._item(block, place)
            elif block.kind == "table":
                self._found += [(f.but(about=None), "") for f in facts_in_table(block.rows, place)]
            elif block.kind == "code":
                self._found.append((place.fact(_unfenced(block.text), "code"), ""))
            elif block.kind == "paragraph" and not re.match(r"[>_]|\*\*|\W*\d*\W*$", block.text):
                self._found.append((place.fact(_restored(block.text)), ""))

    def _section(self, heading: Block, place: Place) -> None:
        title = _restored(heading.text)
        key = key_of(title)
        if title.startswith("Scenario: "):
            self._scenario(heading, place)
        elif (heading.level <= 2 and key in _UNREAD) or title == "Key Entities":
            return
        elif heading.level <= 2:
            meaning = Meaning("background") if key in _CONTEXT else meaning_of(title)
            if key in ("acceptance criteria", "受け入れ条件", "受け入れ基準"):
                meaning = Meaning("example")
            subject = title if heading.level == 2 else ""
            self._read(heading.children, Place(self._source, subject=subject).under(meaning))
        elif named := re.fullmatch(r"Requirement(?: \d+)?: (.*?)(?: \(\d+\))?", title):
            self._read(heading.children, place._replace(subject=named[1]))
        else:
            is_frame = title in ("Acceptance Criteria", "Functional Requirements")
            self._read(heading.children, place if is_frame else place._replace(subject=title))

    def _scenario(self, heading: Block, place: Place) -> None:
        name = heading.text.removeprefix("Scenario: ")
        if name == "In full":
            self._read(heading.children, place)
        elif not re.fullmatch(r"R\d+|Review", name):
            text = steps_of([_line(item).text for item in heading.children])
            example = Place(self._source).under(Meaning("example")).fact(text, "item")
            self._found += [(example, _number_in(name))] * bool(text)

    def _item(self, item: Block, place: Place, parent: str = "") -> None:
        text, number, notes = _line(item)
        if any(note.startswith("see ") for note in notes) or not text:
            return
        about = next((_number_in(note) for note in notes if _number_in(note)), parent)
        label, _, rest = text.partition(": ")
        if number:
            role: Role = "requirement" if number[0] == "R" else "exclusion"
            strength = _strength(notes) if role == "requirement" else None
            fact = place._replace(meaning=Meaning(role, strength)).fact(
                self._said(number, text), "item"
            )
            fact, about = (
                fact.but(number=number, subject=place.subject * (role == "requirement")),
                "",
            )
        elif parent and label in _BENEATH:
            fact = Place(self._source, meaning=Meaning(_BENEATH[label])).fact(rest, "item")
        elif any(note.startswith("example") for note in notes):
            fact = Place(self._source, meaning=Meaning("example")).fact(steps_of([text]), "item")
        elif asked := _OPEN.match(text):
            fact = Place(self._source, meaning=Meaning("open")).fact(asked[1] or asked[2], "item")
        else:
            fact = place.fact(text, "item").but(subject="" if place.meaning.role else place.subject)
        self._found.append((fact.but(form="code") if text.startswith("```") else fact, about))
        for child in item.children:
            if child.kind == "item":
                self._item(child, place, number or parent)

    def _said(self, number: str, text: str) -> str:
        """The words that a Kiro criterion was made from, unless it has been edited since."""
        original = self._as_said.get(number)
        if original is None:
            return text
        label, _, answer = original.rpartition(": ")
        before, now = read(original), read(text)
        lost = {*read(answer).keywords} - {*now.keywords} - _EARS_WORDS
        gained = {*now.keywords} - {*before.keywords} - _EARS_WORDS
        is_turned = any(t.denies for t in before.tokens) != any(t.denies for t in now.tokens)
        # After a label, the criterion may have taken its condition from the question.
        is_edited = is_turned or lost or (gained and not label)
        return text if is_edited else original


def titled(title: str, source: str) -> list[Fact]:
    """A spec's title is its idea, and keeps the name that it is exported under."""
    is_named = title not in ("", "Untitled idea", "無題のアイデア")
    return [Fact(text=title, source=source, role="background", facet=IDEA)] * is_named


def _title(tree: list[Block]) -> str:
    top = next((b.text for b in tree if b.kind == "heading" and b.level == 1), "")
    if top == "Requirements Document":
        lines = (block.text for block in _everything(tree) if block.kind == "paragraph")
        top = bold[1] if (bold := re.fullmatch(r"\*\*(.+)\*\*", next(lines, ""))) else ""
    return _restored(top.removeprefix("Feature Specification: "))


def _everything(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from _everything(block.children)


def _line(item: Block) -> _Line:
    text, number = item.text, ""
    notes: list[str] = []
    if label := _LABEL.match(text):
        text, number = text[label.end() :], f"{label[1] or 'R'}{int(label[2])}"
    if note := _NOTE.search(text):
        text, notes = text[: note.start()], note[1].split(", ")
        number = number or (notes[0] if re.fullmatch(r"R\d+", notes[0]) else "")
    blocks = (_unfenced(child.text) for child in item.children if child.kind == "code")
    return _Line("\n".join(filter(None, [_restored(text), *blocks])), number, notes)


def _number_in(text: str) -> str:
    found = _NUMBER.search(text)
    return f"R{int(found[1])}" if found else ""


def _strength(notes: list[str]) -> Strength:
    words = (key_of(note).partition(" ")[0] for note in notes)
    return next((_STRENGTHS[word] for word in words if word in _STRENGTHS), "must")


def _restored(markdown: str) -> str:
    """Our code spans have two backticks or more, which tells them from the person's own."""

    def bare(span: re.Match[str]) -> str:
        if not span[1]:
            return span[0]
        return span[2][1:-1] if span[2][0] == span[2][-1] == " " else span[2]

    return _OUR_CODE.sub(bare, markdown)


def _unfenced(code: str) -> str:
    first, *lines = code.split("\n")
    return "\n".join(lines[:-1]) if first.lstrip("`") == "text" else code
