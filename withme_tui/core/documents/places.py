"""A place in the tree, and the facts that a paragraph or an item gives there."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from withme_tui.core.documents.captions import states
from withme_tui.core.documents.headings import Meaning, meaning_of, moscow_of
from withme_tui.core.language.sentences import sentences
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import Form

ABOUT_THE_LAST = -1
"""Stands for `Fact.about` until the facts have positions: the last one that is about no other."""

_STRUCK = re.compile(r"(?<![~`])~~(?=[^\s~])([^~]+)~~")
_CROSSED_OFF = ("❌", "✗", "✘", "🚫")
_LABEL = re.compile(r"([^:：.]{1,40})(?::[*_]*\s|：)")
_TAGS = (
    re.compile(r"^\W{0,2}[\[(（【]([^][()（）【】]{1,30})[])）】]"),
    re.compile(r"[\[(（【](?:[Pp]riority: ?)?([^][()（）【】]{1,30})[])）】]\W{0,3}$"),
    re.compile(
        r"^\W{0,2}(P\d|MUST|SHOULD|COULD|WON.T|Must|Should|Could|Won.t)\W{0,2}(?::| [-–—] )"
    ),
    re.compile(r"(?: [-–—|]|[Pp]riority:)\W{1,3}([\w'’ -]{2,16})\W{0,3}$"),
    re.compile(r"(?<=[a-z.]) (P\d|Must|Should|Could|Won.t)(?: [Hh]ave)?$"),
)
# These tag a field as often as a feature: "phone number (optional)" is no less wanted for it.
_OF_A_FIELD = frozenset("optional required mandatory in out excluded included 任意 必須".split())


class Place(NamedTuple):
    """What the headings, lead-ins and outer items above a block say of it."""

    source: str = ""
    lead_in: str = ""
    subject: str = ""
    meaning: Meaning = Meaning()
    in_document: bool = False
    """It is in a file or a pasted document, and not in an answer."""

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
            ticked=ticked and not self.meaning.paperwork,
        )

    def under(self, meaning: Meaning | None) -> "Place":
        """The place under a further heading, label or priority."""
        outer = self.meaning
        if meaning is None or (outer.role == "exclusion" and meaning.strength):
            return self
        is_news = meaning.introduces and not outer.role
        if (
            meaning.role
            or meaning.paperwork
            or is_news
            or (meaning.lists_work and not outer.is_rank)
        ):
            return self._replace(meaning=meaning)
        return self


def said(text: str, form: Form, place: Place) -> Iterator[Fact]:
    """An item whole, or a paragraph's sentences. Struck-out words come apart, and unticked.

    >>> [(f.text, f.ticked) for f in said("It costs ~~£9~~ £12.", "prose", Place())]
    [('It costs £12.', True), ('£9', False)]
    """
    live = without_struck(text)
    outer, place = place, place if place.meaning.paperwork else place.under(tag_of(live))
    for number, part in enumerate([live] if live and form == "item" else sentences(live)):
        # An answer runs on from one point to the next, and a label covers only its own.
        if number and not outer.in_document and _LABEL.match(live):
            is_new_point = states(part) or tag_of(part)
            place = outer.under(tag_of(part)) if is_new_point else place
        yield place.fact(part, form, ticked=not _is_left_over(part, text))
    for struck in _STRUCK.findall(text):
        yield place.fact(struck.strip(), form, ticked=False)


def without_struck(text: str) -> str:
    return re.sub(" {2,}", " ", _STRUCK.sub("", text)).strip() if "~~" in text else text


def tag_of(text: str) -> Meaning | None:
    """What a line says of itself, with a label before it or a priority at either end.

    >>> tag_of("Later: payroll").role, tag_of("Export to CSV (P2)").strength
    ('exclusion', 'should')
    """
    if text.startswith(_CROSSED_OFF):
        return meaning_of("out of scope")
    label = _LABEL.match(text)
    if label and (meaning := meaning_of(label[1])) and meaning.role:
        return None if label[1].strip("*_ ").lower() in _OF_A_FIELD else meaning
    for tag in _TAGS:
        found = tag.search(text)
        if found and found[1].lower() not in _OF_A_FIELD and (meaning := moscow_of(found[1])):
            return meaning
    return None


def with_positions(facts: list[Fact]) -> list[Fact]:
    """Point each example or reason at the fact that it followed."""
    last = None
    placed = []
    for position, fact in enumerate(facts):
        if fact.about is None and fact.ticked:
            last = position
        placed.append(fact.but(about=last) if fact.about == ABOUT_THE_LAST else fact)
    return placed


def _is_left_over(part: str, text: str) -> bool:
    """Whether this is only the stop or the remark after a line that was struck out."""
    is_remark = part.startswith(("(", "- ", "– ", "— ")) or not any(map(str.isalnum, part))
    return text.startswith("~~") and is_remark
