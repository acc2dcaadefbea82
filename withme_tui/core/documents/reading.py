"""The one reader: it walks the tree, and gives each fact what its place says of it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from withme_tui.core.documents.captions import COLONS, STOPS, is_label, leads, with_captions
from withme_tui.core.documents.headings import Meaning, meaning_of, title_of
from withme_tui.core.documents.tree import Block, nested
from withme_tui.core.language.sentences import sentences
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import Form

_STRUCK = re.compile(r"(?<![~`])~~(?=[^\s~])([^~]+)~~ ?")
_LABEL = re.compile(r"([^:：.]{1,40})(?::[*_]*\s|：)")


class Place(NamedTuple):
    """What the headings, lead-ins and outer items above a block say of it."""

    source: str = ""
    lead_in: str = ""
    subject: str = ""
    meaning: Meaning = Meaning()

    def fact(self, text: str, form: Form = "prose", ticked: bool = True) -> Fact:
        return Fact(
            text=text,
            source=self.source,
            form=form,
            lead_in=self.lead_in,
            subject=self.subject,
            role=self.meaning.role,
            strength=self.meaning.strength,
            facet=self.meaning.facet,
            ticked=ticked,
        )


def facts_in(blocks: Sequence[Block], source: str = "") -> list[Fact]:
    return list(_walk(nested(with_captions(blocks)), Place(source)))


def _walk(blocks: Sequence[Block], place: Place) -> Iterator[Fact]:
    for block in blocks:
        if block.kind == "heading":
            yield from _section(block, place)
        elif block.kind == "table":
            yield from (place.fact(" | ".join(row), "item") for row in block.rows)
        elif block.kind in ("code", "comment"):
            yield place.fact(block.text, "code", ticked=block.kind == "code")
        elif block.children:
            yield from _led(block, place)
        else:
            yield from _said(block, place)


def _section(heading: Block, place: Place) -> Iterator[Fact]:
    if not heading.children:
        yield place.fact(heading.text)
        return
    meaning = meaning_of(heading.text)
    inner = place._replace(
        lead_in=heading.text,
        subject=place.subject if meaning else title_of(heading.text),
        meaning=meaning if meaning and meaning.role else place.meaning,
    )
    children = heading.children
    if not meaning and all(child.kind in ("heading", "lead_in") for child in children):
        yield place.fact(heading.text)
    if meaning and meaning.role and children[0].kind == "item":
        # People add a last thought under the last list, whatever its heading.
        end = next((n for n, c in enumerate(children) if c.kind != "item"), len(children))
        rest = next((n for n, c in enumerate(children) if c.kind == "heading"), len(children))
        yield from _walk(children[:end], inner)
        yield from _walk(children[end:rest], place._replace(lead_in=""))
        children = children[rest:]
    yield from _walk(children, inner)


def _led(block: Block, place: Place) -> Iterator[Fact]:
    text = block.text
    meaning = meaning_of(text)
    if not leads(text) and not meaning and not is_label(text):
        yield from _said(block, place)
    if leads(text) or not text.endswith(STOPS):
        text = text.strip("*_").rstrip("*_:：") + ("：" if "：" in text else ":")
    outer = place.lead_in if place.lead_in.endswith(COLONS) and not meaning else ""
    inner = place._replace(
        lead_in=f"{outer} {text}".strip(),
        meaning=meaning if meaning and meaning.role else place.meaning,
    )
    yield from _walk(block.children, inner)


def _said(block: Block, place: Place) -> Iterator[Fact]:
    live = _STRUCK.sub("", block.text).strip()
    form: Form = "item" if block.kind == "item" else "prose"
    label = _LABEL.match(live)
    if label and (meaning := meaning_of(label[1])) and meaning.role:
        place = place._replace(meaning=meaning)
    for text in [live] if live and form == "item" else sentences(live):
        yield place.fact(text, form)
    for struck in _STRUCK.findall(block.text):
        yield place.fact(struck, form, ticked=False)
