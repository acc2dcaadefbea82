"""The one reader: it walks the tree, and gives each fact what its place says of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from withme_tui.core.documents.captions import (
    COLONS,
    STOPS,
    is_label,
    leads,
    states,
    with_answers,
    with_captions,
)
from withme_tui.core.documents.headings import Meaning, meaning_of, moscow_of, title_of
from withme_tui.core.documents.paperwork import is_document, label_of, rank_in, with_paperwork
from withme_tui.core.documents.places import Place, said, tag_of, with_positions, without_struck
from withme_tui.core.documents.tables import facts_in_table
from withme_tui.core.documents.talk import as_heard, is_pleasantry, with_speech
from withme_tui.core.documents.tree import CAPTION, Block, nested
from withme_tui.core.language.sentence import read
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import IDEA

_LONGEST_LEAD_IN = 300
# In a brief, these headings may as well name a part of the product.
_OF_PEOPLE = ("attendees", "participants", "team", "contacts", "authors", "reviewers")
_OF_BUSINESS = ("approvals", "agenda", "references", "actions", "attendance", "distribution")


class Reader:
    """Reads any document. The readers of specs add what their formats mean."""

    def __init__(self, source: str = "") -> None:
        """With no `source`, the text was typed or pasted, and none of it may be dropped."""
        self._source = source
        self._is_whole_document = bool(source)

    def facts_in(self, blocks: Sequence[Block], meaning: Meaning | None = None) -> list[Fact]:
        place, is_file = Place(self._source).under(meaning), bool(self._source)
        if len(blocks) == 1 and not is_file and blocks[0].kind == "paragraph":
            return list(said(blocks[0].text, "prose", place))
        self._is_whole_document = is_file or is_document(blocks)
        if self._is_whole_document:
            blocks, place = with_paperwork(blocks), place._replace(in_document=True)
        blocks = with_speech(with_answers(blocks, is_file), is_file)
        tree = nested(with_captions(blocks, self._is_whole_document))
        return with_positions(list(self._document(tree, place)))

    def _document(self, tree: list[Block], place: Place) -> Iterator[Fact]:
        *before, title = tree or [Block("aside")]
        is_alone = title.kind == "heading" and all(block.kind == "aside" for block in before)
        if not is_alone or not _is_title(title):
            yield from self._blocks(tree, place)
            return
        # A title names the whole, so "Never Late v2" says nothing of what is under it.
        yield from self._blocks(before, place)
        naming = place.under(Meaning("background", facet=IDEA))
        yield naming.fact(title.text, ticked=not place.source)
        yield from self._blocks(title.children, place)

    def _blocks(self, blocks: Sequence[Block], place: Place) -> Iterator[Fact]:
        for block in blocks:
            if block.kind == "heading":
                yield from self._section(block, place)
            elif block.kind == "table":
                yield from facts_in_table(block.rows, place)
            elif block.kind == "aside":
                yield place.fact(block.text, ticked=False)
            elif block.kind == "code":
                is_shown = place.in_document and not (place.meaning.role or place.meaning.paperwork)
                yield place.under(Meaning("example") if is_shown else None).fact(block.text, "code")
            else:
                yield from self._line(block, place)

    def _ranked(self, blocks: list[Block], place: Place) -> tuple[list[Block], Place]:
        """A priority or a status on a line of its own speaks for all the lines beside it."""
        ranks = [rank_in(block) if self._is_whole_document else None for block in blocks]
        found = [rank for rank in ranks if rank]
        kinds = {label_of(block.text) for block, rank in zip(blocks, ranks, strict=True) if rank}
        # Two priorities belong each to a line, and neither to the section.
        if not found or len(kinds) < len(found) or place.meaning.role in ("background", "open"):
            return blocks, place
        marked = [
            replace(b, kind="aside") if rank else b for b, rank in zip(blocks, ranks, strict=True)
        ]
        return marked, place.under(min(found, key=lambda rank: rank.role == "requirement"))

    def _line(self, block: Block, place: Place) -> Iterator[Fact]:
        return self._led(block, place) if block.children else self._own(block, place)

    def _section(self, heading: Block, place: Place) -> Iterator[Fact]:
        text, children = without_struck(heading.text), heading.children
        meaning = self._meaning(text) if text else Meaning(paperwork=True)
        is_long = len(text) > _LONGEST_LEAD_IN
        is_statement = is_long or (not meaning and states(text) and not _is_unfinished(text))
        if not children or is_statement:
            yield place.fact(text or heading.text, ticked=is_statement or not place.source)
        text = _brief(text)
        inner = place.under(meaning)._replace(
            lead_in=f"{text}:" if not meaning and _is_unfinished(text) else text,
            subject=place.subject if meaning or is_statement else title_of(text),
        )
        if inner.lead_in.endswith(COLONS):
            inner = inner._replace(subject=place.subject)
        children, inner = self._ranked(children, inner)
        held, loose, sections = _parts(children, meaning)
        facts = [
            *self._blocks(held, inner),
            *self._blocks(loose, place._replace(lead_in="")),
            *self._blocks(sections, inner),
        ]
        is_lost = not any(text in f.lead_in or f.subject == title_of(text) for f in facts)
        if children and is_lost and not (meaning or is_statement or place.source):
            yield place.fact(text, ticked=False)
        yield from facts

    def _led(self, block: Block, place: Place) -> Iterator[Fact]:
        text = without_struck(block.text)
        meaning = self._meaning(text) if text else Meaning(paperwork=True)
        children = block.children
        if not leads(text):
            children, place = self._ranked(children, place)
        is_ranked = children is not block.children
        only_leads = not is_ranked and (
            leads(text) or meaning or is_label(text) or _is_unfinished(text)
        )
        if not text or len(text) > _LONGEST_LEAD_IN or not only_leads:
            yield from self._own(block, place)
        text = _brief(text)
        if text and not text.endswith(STOPS):
            bare = text.strip("*_") if text.startswith("**") else text
            text = bare if bare.endswith(COLONS) else f"{bare.rstrip('*_:')}:"
        outer = place.lead_in if place.lead_in.endswith(COLONS) and not meaning else ""
        if outer and not text.endswith(COLONS):
            text = f"{text.rstrip('.?')}:"
        inner = place.under(meaning or tag_of(text.rstrip(":")))
        yield from self._blocks(children, inner._replace(lead_in=f"{outer} {text}".strip()))

    def _own(self, block: Block, place: Place) -> Iterator[Fact]:
        if block.speaker:
            place = place._replace(lead_in=block.speaker)
        is_loose_talk = block.spoken and not (place.meaning.role or place.meaning.lists_work)
        for fact in said(block.text, "item" if block.kind == "item" else "prose", place):
            if is_loose_talk and not fact.role and not fact.lead_in.endswith(COLONS):
                fact = as_heard(fact)
            if not place.in_document and _names_a_feature(fact):
                yield fact.but(role=None, facet="")
            elif place.meaning.paperwork and _is_about_the_product(fact):
                yield fact.but(ticked=True)
            elif place.in_document and is_pleasantry(fact.text):
                yield fact.but(ticked=False)
            elif place.meaning.introduces and self._is_whole_document and not states(fact.text):
                yield fact.but(role=fact.role or "background")
            else:
                yield fact

    def _meaning(self, text: str) -> Meaning | None:
        meaning = _stock(text)
        return None if meaning and meaning.paperwork and not self._is_whole_document else meaning


def _brief(lead_in: str) -> str:
    """A lead-in is repeated with every line under it, so a long one is told once, and then cut."""
    return lead_in if len(lead_in) <= _LONGEST_LEAD_IN else f"…{lead_in[-_LONGEST_LEAD_IN:]}"


def _is_title(heading: Block) -> bool:
    is_named = not _stock(heading.text) and not _is_unfinished(heading.text)
    return heading.level == 1 and is_named and bool(heading.children)


def _stock(text: str) -> Meaning | None:
    """ "Must" or "Out" alone heads a list of priorities, but "In:" may as well be the input."""
    return meaning_of(text) or (
        None if title_of(text).lower() in ("in", "out") else moscow_of(text)
    )


def _parts(children: list[Block], meaning: Meaning | None) -> tuple[list[Block], ...]:
    """What a heading holds, what was added after its list, and its sections.

    People put a last thought under the last list, whatever that list's heading is.
    """
    own = list(takewhile(lambda child: child.kind != "heading" or child.level == CAPTION, children))
    sections = children[len(own) :]
    holds_back = meaning and (meaning.role in ("exclusion", "open") or meaning.paperwork)
    if holds_back or (meaning and meaning.strength in ("should", "could")):
        for index in range(1, len(own)):
            is_after_a_list = own[index - 1].kind in ("item", "table") or own[index - 1].children
            if is_after_a_list and _is_new_thought(own[index]):
                return own[:index], own[index:], sections
    return own, [], sections


def _is_new_thought(block: Block) -> bool:
    if block.kind in ("lead_in", "heading"):
        meaning = meaning_of(block.text)
        return meaning.lists_work if meaning else not is_label(block.text)
    return block.kind == "paragraph"


def _is_unfinished(text: str) -> bool:
    """Whether what follows would say something else without these words, as after "Never"."""
    sentence = read(title_of(text))
    last = sentence.clauses[-1] if sentence.clauses else None
    if last is None or text.endswith(STOPS):
        return False
    is_denied = any(clause.negated for clause in sentence.clauses) and not last.object
    return is_denied or bool(last.modal and not last.verb)


def _names_a_feature(fact: Fact) -> bool:
    """In an answer, "Exclusions:" over "Users can list folders to skip" is the name of one."""
    return (
        fact.lead_in.lower() == "exclusions:" and states(fact.text) and not read(fact.text).negated
    )


def _is_about_the_product(fact: Fact) -> bool:
    """In the brief for an events app, "Attendees can register" is no roll call."""
    heading, sentence = title_of(fact.lead_in).lower(), read(fact.text)
    is_demand = any(clause.modal in ("can", "must", "should") for clause in sentence.clauses)
    is_name = all(word[:1].isupper() for word in fact.text.split()[:2])
    if heading in _OF_PEOPLE:
        return is_demand or (bool(sentence.main.verb) and not is_name)
    return heading in _OF_BUSINESS and is_demand
