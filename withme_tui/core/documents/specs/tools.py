"""Spec Kit, Kiro and OpenSpec files, as those tools and their users write them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from withme_tui.core.documents.headings import Meaning, key_of
from withme_tui.core.documents.places import ABOUT_THE_LAST, Place, said, without_struck
from withme_tui.core.documents.reading import Reader
from withme_tui.core.documents.tree import Block
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import IDEA, Strength

_ID = re.compile(
    r"\**(FR|NFR|SC)-?(\d{1,4})(\.?[a-z\d]{0,3})\b\**(?: \([^()]{1,40}\))?\**[:.]?\**\s+"
)
_REQUIREMENT = re.compile(r"Requirement(?: (\d[\d.]{0,5})(?:\s*[:.–—-]\s*|\s+|$)|: )(.*)")
_STORY = re.compile(r"(?:Primary )?User Story(?: \d+\W+(.*?))?(?: \(Priority: P\d+\).*)?")
_FIELD = re.compile(r"\**([A-Z][A-Za-z ]{2,20})\**:\**\s*(.*)")
_UNCLEAR = re.compile(r" ?\[NEEDS CLARIFICATION:? ?([^][]*)\]")
_STEP = re.compile(r"\*\*(given|when|then|and|but)\*\*:?|^(GIVEN|WHEN|THEN|AND|BUT)\b:?", re.I)
_KEYWORD = re.compile(r"\b(?:MUST|SHALL|SHOULD|MAY|shall)\b")
_STRENGTHS: dict[str, Strength] = {
    "MUST": "must",
    "SHALL": "must",
    "SHOULD": "should",
    "MAY": "could",
}

_WORDS_IN_A_WHOLE_QUESTION, _LONGEST_CONTEXT = 6, 200
_LINES = ("paragraph", "item", "lead_in")
_CLAUSE_NUMBER = re.compile(r"^\d+(?:\.\d+)+ (?=WHEN|IF|WHILE|WHERE|THE|The )")

_BACKGROUND, _EXAMPLE, _MOTIVE = Meaning("background"), Meaning("example"), Meaning("motive")
_PAPERWORK = Meaning(paperwork=True)
_SECTIONS = {
    "key entities": Meaning("background", facet="records"),
    "success criteria": Meaning("motive", facet="success"),
    "measurable outcomes": Meaning("motive", facet="success"),
    "acceptance scenarios": _EXAMPLE,
    "edge cases": _EXAMPLE,
    "what changes": Meaning(lists_work=True),
    "added requirements": Meaning("requirement"),
    "modified requirements": Meaning("requirement"),
    "removed requirements": Meaning("exclusion"),
    **dict.fromkeys(("clarifications", "user scenarios testing", "purpose"), _BACKGROUND),
    **dict.fromkeys(("renamed requirements", "execution flow", "quick guidelines"), _PAPERWORK),
    **dict.fromkeys(("review acceptance checklist", "execution status"), _PAPERWORK),
}
_FIELDS = {
    "user story": _MOTIVE,
    "objective": _MOTIVE,
    "why this priority": _MOTIVE,
    "independent test": _EXAMPLE,
    "input": Meaning("background", facet=IDEA),
}


def is_spec(blocks: Sequence[Block]) -> bool:
    return _follows_a_template(blocks) or any(_ID.match(block.text) for block in blocks)


def steps_of(lines: list[str]) -> str:
    """A scenario's steps as one sentence.

    >>> steps_of(["**WHEN** a book is scanned", "**THEN** mark it as lent"])
    'When a book is scanned, then mark it as lent'
    """
    if not any(map(_STEP.search, lines)):
        return " ".join(lines)
    steps = (_STEP.sub(lambda step: (step[1] or step[2]).lower(), line) for line in lines)
    text = ", ".join(step.rstrip(",") for step in steps)
    return text[:1].upper() + text[1:]


class SpecReader(Reader):
    """In a template only the numbered lines are requirements. The rest explains them."""

    def read(self, blocks: Sequence[Block]) -> list[Fact]:
        self._is_template = _follows_a_template(blocks)
        facts = self.facts_in(blocks, _BACKGROUND if self._is_template else None)
        return _all_numbered(facts) if self._is_template else facts

    def _section(self, heading: Block, place: Place) -> Iterator[Fact]:
        title = re.sub(
            r" \*?\((?:mandatory|optional|main|include if [^()]*)\)\*?$", "", heading.text
        )
        meaning = _SECTIONS.get(key_of(title)) if self._is_template else None
        if named := _REQUIREMENT.fullmatch(title):
            yield from self._requirement(
                heading.children, place._replace(lead_in="", subject=named[2])
            )
        elif title.startswith("Scenario:"):
            yield from _scenario(heading, place)
        elif story := _STORY.fullmatch(title):
            inner = Place(place.source, subject=story[1] or "", meaning=_BACKGROUND)
            yield from self._blocks(heading.children or [Block("aside", title)], inner)
        elif meaning:
            yield from self._blocks(heading.children, Place(place.source, meaning=meaning))
        else:
            yield from super()._section(replace(heading, text=title), place)

    def _requirement(self, blocks: list[Block], place: Place) -> Iterator[Fact]:
        if place.meaning.role == "exclusion":
            yield place.fact(place.subject, "item")
            place = place._replace(meaning=_BACKGROUND)
        elif not place.meaning.paperwork:
            place = place._replace(meaning=Meaning("requirement"))
        parts: list[list[Block]] = []
        for block in blocks:
            is_more = parts and _is_wording(parts[-1][0]) and not _KEYWORD.search(block.text)
            if is_more and block.kind in _LINES and not (block.numbered or _is_frame(block)):
                parts[-1].append(block)
            else:
                parts.append([block])
        # Beside the binding lines, other prose only explains.
        is_worded = any(_KEYWORD.search(_whole(b)) for b in blocks if "Scenario:" not in b.text)
        for first, *more in parts:
            if _is_wording(first):
                yield from _numbered(_whole(replace(first, children=first.children + more)), place)
            elif (
                first.kind in ("heading", "lead_in") and key_of(first.text) == "acceptance criteria"
            ):
                yield from self._requirement(first.children, place)
            elif first.kind == "paragraph" and is_worded:
                yield from self._blocks([first], place.under(_BACKGROUND))
            else:
                yield from self._blocks([first], place)

    def _line(self, block: Block, place: Place) -> Iterator[Fact]:
        field = _FIELD.fullmatch(block.text)
        label = key_of(field[1]) if field and self._is_template else ""
        if found := _ID.match(block.text):
            text = _whole(replace(block, text=block.text[found.end() :]))
            if found[1] == "SC":
                yield from said(
                    text, "item", Place(place.source, meaning=_SECTIONS["success criteria"])
                )
            else:
                is_plain = found[1] == "FR" and not found[3]
                yield from _numbered(text, place, f"R{int(found[2])}" if is_plain else "")
        elif label in _SECTIONS:
            yield from self._blocks(block.children, place._replace(meaning=_SECTIONS[label]))
        elif field and label in _FIELDS:
            text = field[2].removeprefix("User description: ").strip('"“”')
            yield from said(text, "item", place._replace(meaning=_FIELDS[label]))
            yield from self._blocks(block.children, place._replace(meaning=_FIELDS[label]))
        elif place.meaning.role == "example" and block.kind == "item":
            text = steps_of([_whole(block)])
            is_open = text.endswith("?")
            yield from said(text, "item", place.under(Meaning("open") if is_open else None))
        elif _UNCLEAR.search(block.text) and not place.meaning.paperwork:
            yield from _questions(block.text, place)
            yield from super()._line(replace(block, text=_UNCLEAR.sub("", block.text)), place)
        else:
            yield from super()._line(block, place)


def _follows_a_template(blocks: Sequence[Block]) -> bool:
    headings = [block.text for block in blocks if block.kind == "heading"]
    keys = set(map(key_of, headings))
    has_parts = "acceptance criteria" in keys or any(key.startswith("scenario ") for key in keys)
    has_keywords = any(_KEYWORD.search(block.text) for block in blocks)
    return (
        {"why", "what changes"} <= keys
        or any(re.match(r"Feature Specification:|User Story \d.*\(Priority", h) for h in headings)
        or ((has_parts or has_keywords) and any(map(_REQUIREMENT.fullmatch, headings)))
    )


def _is_wording(block: Block) -> bool:
    if block.kind not in _LINES or _ID.match(block.text):
        return False
    return not _is_frame(block) and (block.numbered or bool(_KEYWORD.search(block.text)))


def _is_frame(block: Block) -> bool:
    field = _FIELD.match(block.text)
    return bool(
        field and key_of(field[1]) in (*_FIELDS, "acceptance criteria", "reason", "migration")
    )


def _whole(block: Block) -> str:
    """A line with all that stands under it, since a requirement has one number."""
    parts = [_whole(child) for child in block.children if child.kind != "aside"]
    separator = " " if all(part.endswith((".", "。")) for part in parts) else "; "
    return " ".join(filter(None, [block.text, separator.join(filter(None, parts))]))


def _numbered(text: str, place: Place, number: str = "") -> Iterator[Fact]:
    text = _CLAUSE_NUMBER.sub("", text)
    keyword = _KEYWORD.search(without_struck(text))
    outer = place.meaning
    if not (outer.role in ("exclusion", "open") or outer.paperwork):
        strength = outer.strength or (_STRENGTHS[keyword[0].upper()] if keyword else None)
        place = place._replace(meaning=Meaning("requirement", strength), lead_in="")
    if _UNCLEAR.sub("", text).strip(" ."):
        decided = _UNCLEAR.sub(" (to be decided)", text)
        for fact in said(decided, "item", place):
            yield fact.but(number=number) if fact.ticked and fact.role == "requirement" else fact
    yield from _questions(text, place)


def _questions(text: str, place: Place) -> Iterator[Fact]:
    unclear = Place(place.source, meaning=Meaning("open"))
    context = _UNCLEAR.split(text)[0].strip(" .:")[-_LONGEST_CONTEXT:]
    for question in filter(None, _UNCLEAR.findall(text)):
        # "Which format?" cannot be answered apart from its requirement.
        is_bare = context and len(question.split()) < _WORDS_IN_A_WHOLE_QUESTION
        yield unclear.fact(f"{context}… {question}" if is_bare else question, "item")


def _scenario(heading: Block, place: Place) -> Iterator[Fact]:
    name = heading.text.removeprefix("Scenario:").strip()
    steps = steps_of([_whole(step) for step in heading.children if step.kind != "aside"])
    example = place._replace(lead_in="", meaning=_EXAMPLE)
    yield example.fact(f"{name}: {steps}".strip(": "), "item").but(about=ABOUT_THE_LAST)


def _all_numbered(facts: list[Fact]) -> list[Fact]:
    """Kiro and OpenSpec have no numbers like ours, so their lines are counted in order."""
    last = max((int(fact.number[1:]) for fact in facts if fact.number), default=0)
    numbered = []
    for fact in facts:
        if fact.role == "requirement" and fact.ticked and not (fact.number or fact.lead_in):
            last += 1
            fact = fact.but(number=f"R{last}")
        numbered.append(fact)
    return numbered
