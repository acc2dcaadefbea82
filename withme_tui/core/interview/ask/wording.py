"""Putting a pack's question into the person's language and nouns."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from withme_tui.core.interview.ask.features import feature_slots, named_in
from withme_tui.core.language.cues import Hit
from withme_tui.core.language.features import Feature
from withme_tui.core.language.inflect import listed, plural, with_article
from withme_tui.core.language.nouns import mentions, only_describes
from withme_tui.core.language.sentence import Sentence
from withme_tui.core.language.words import count_words
from withme_tui.core.model.interview import Interview
from withme_tui.core.model.statements import IDEA, Statement
from withme_tui.core.packs.library import LoadedPack, PackLibrary, pack_of
from withme_tui.core.packs.model import HEARD_SLOTS, SLOT, Facet, Translation

# A product's main nouns come up early, and a long ledger must not slow a turn.
_STATEMENTS_READ = 60
_SURE = 2
_MOST_FOUND = 3
# What a whole product lists is named in its idea. A photo mentioned later is only a detail.
_PLACEHOLDERS = ("item", "record")
LONGEST_QUESTION = 25
_WEIGHTS = {
    "actor": {"users": 4, "idea": 1},
    "object": {"idea": 3, "records": 3, "functions": 2},
    "action": {"idea": 3, "functions": 2, "priority": 3},
}


def in_language(facet: Facet, language: str) -> Facet | Translation:
    return facet.ja if language == "ja" and facet.ja else facet


def wordings(facet: Facet, state: Interview, packs: PackLibrary) -> list[tuple[str, str]]:
    """Each wording whose nouns are known for sure, as the pack has it and filled in."""
    templates = in_language(facet, state.language).questions
    nouns: dict[str, str] = {}
    if facet.about:
        nouns = _found(state, facet.about)
    elif any("{" in template for template in templates):
        statements = describing(state)[:_STATEMENTS_READ]
        said = tuple((s.sentence, s.general_facet) for s in statements)
        nouns = _main_nouns(said) | feature_slots(named_in(statements), facet.verbs)
        nouns |= _pack_nouns(packs.pack(pack_of(facet.id)), said)
    filled = [
        (template, text)
        for template in templates
        if all(slot[1] in nouns for slot in SLOT.finditer(template))
        if count_words(text := _filled(template, nouns)) <= LONGEST_QUESTION
        or facet.about
        or not HEARD_SLOTS.intersection(slot[1] for slot in SLOT.finditer(template))
    ]
    # A question about one feature makes little sense without that feature's name.
    return [pair for pair in filled if facet.verbs and "{" in pair[0]] or filled


def features_named(state: Interview) -> list[Feature]:
    return named_in(describing(state)[:_STATEMENTS_READ])


def has_its_feature(facet: Facet, named: Sequence[Feature]) -> bool:
    """Whether the person has named what a facet with `verbs` asks about."""
    slots = feature_slots(named, facet.verbs)
    needs = ({slot[1] for slot in SLOT.finditer(text)} for text in facet.questions)
    return any(needed and needed <= slots.keys() for needed in needs)


def plain_wording(facet: Facet, state: Interview, packs: PackLibrary) -> str:
    """The first wording that needs none of the person's nouns."""
    defaults = {slot: nouns[0] for slot, nouns in packs.pack(pack_of(facet.id)).nouns.items()}
    return next(
        _filled(template, defaults)
        for template in (*in_language(facet, state.language).questions, *facet.questions)
        if all(slot[1] in defaults for slot in SLOT.finditer(template))
    )


def describing(state: Interview) -> list[Statement]:
    """The live statements that describe the product, and not what it leaves out or fears."""
    wanted = (s for s in state.live if s.role in ("requirement", "example") or s.facet == IDEA)
    return [
        s
        for s in wanted
        if not s.supplement
        if s.reading.section not in ("out_of_scope", "risks", "motives")
    ]


def _found(state: Interview, facet: str) -> dict[str, str]:
    """The first name in each thing that a repository showed under this facet."""
    found = (s.sentence for s in state.live if s.source and s.facet == facet)
    names = [next((t.text for t in each.tokens if t.kind == "code"), "") for each in found]
    names = [name for name in names if name][:_MOST_FOUND]
    together = "、".join(names) if state.language == "ja" else listed(names) if names else ""
    return {"found": together} if names else {}


@lru_cache(maxsize=4)
def _main_nouns(said: tuple[tuple[Sentence, str], ...]) -> dict[str, str]:
    tallies: dict[str, Counter[str]] = {role: Counter() for role in _WEIGHTS}
    for sentence, facet in said:
        for mention in mentions(sentence):
            if mention.role == "actor" and not mention.several:
                continue
            weight = _WEIGHTS[mention.role].get(facet, mention.role == "object")
            tallies[mention.role][mention.text] += weight + mention.acts
    leaders = {role: tally.most_common(1)[0] for role, tally in tallies.items() if tally}
    return {role: noun for role, (noun, weight) in leaders.items() if weight >= _SURE}


@lru_cache(maxsize=32)
def _pack_nouns(pack: LoadedPack, said: tuple[tuple[Sentence, str], ...]) -> dict[str, str]:
    tallies = {slot: Counter({nouns[0]: 0}) for slot, nouns in pack.nouns.items()}
    for sentence, facet in said:
        for hit in _nouns_in(pack, sentence):
            is_placeholder = pack.nouns[hit.key][0] in _PLACEHOLDERS
            if is_placeholder and (facet != "idea" or only_describes(hit.matched, sentence)):
                continue
            # The first noun is the general one, so any other that was used says more.
            is_general = hit.cue == pack.nouns[hit.key][0]
            tallies[hit.key][hit.cue] += (1 if is_general else 2) * (3 if facet == "idea" else 1)
    return {slot: tally.most_common(1)[0][0] for slot, tally in tallies.items()}


@lru_cache(maxsize=1024)
def _nouns_in(pack: LoadedPack, sentence: Sentence) -> Sequence[Hit[str]]:
    return pack.noun_cues.find(sentence)


def _filled(template: str, nouns: Mapping[str, str]) -> str:
    """
    >>> _filled("Who may cancel {item.a}, or several {item.plural}?", {"item": "order"})
    'Who may cancel an order, or several orders?'
    """

    def form(slot: re.Match[str]) -> str:
        noun = nouns[slot[1]]
        return {"plural": plural(noun), "a": with_article(noun)}.get(slot[2], noun)

    return SLOT.sub(form, template)
