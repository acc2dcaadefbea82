"""Reading the shape of a brief: which sentences are the idea, and what a heading is about."""

from collections.abc import Sequence
from functools import lru_cache

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.model.facts import Fact
from withme_tui.core.model.statements import IDEA
from withme_tui.core.packs.library import LoadedPack
from withme_tui.core.packs.model import Facet

_OPENING_SENTENCES = 4
_WISH = Pattern(
    "(i|we) would? _? (want|need|like|love|wish)",
    "^ (need|want) (a|an|something|somthing)",
    "idea|looking-for|hoping-to|hoping-for|could-we|can-we",
    "(thinking of|thinking about|wondering if|wondering whether|asked me to|asked us to)",
    "(wants|needs|would like|build|implement|develop|create|make) (a|an)",
    "^ (a|an)",
    "たい|ほしい|欲しい",
)
_NAMES_THE_THING = Pattern("^ (some kind of|some sort of|something like)")
_LEAST_KEYWORDS = 3


def idea_in(opening: Sequence[Fact]) -> list[Fact]:
    """The sentences that say what is wanted. People often tell their story first."""
    early = opening[:_OPENING_SENTENCES]
    titles = [passage for passage in early if passage.facet == IDEA][:1]
    prose = [p for p in early if p not in titles and p.form == "prose" and not p.role]
    wishes = [passage for passage in prose if _WISH.fits(read(passage.text))]
    idea = titles + (wishes or prose or ([] if titles else list(early)))[:1]
    if prose and idea[-1] is not prose[0] and len(read(idea[-1].text).keywords) < _LEAST_KEYWORDS:
        # "Need an app or something" names nothing without the story before it.
        idea.insert(len(titles), prose[0])
    return idea + [p for p in prose if p not in idea and _NAMES_THE_THING.fits(read(p.text))]


def heading_facet(passage: Fact, base: LoadedPack) -> Facet | None:
    """The base facet that the passage's heading names. Its role comes from the document alone."""
    return _by_heading(base).get(_heading_key(passage.lead_in)) if passage.lead_in else None


@lru_cache(maxsize=2)
def _by_heading(base: LoadedPack) -> dict[tuple[str, ...], Facet]:
    facets = [facet for facet in base.facets.values() if facet.section != "out_of_scope"]
    return {_heading_key(name): f for f in reversed(facets) for name in (f.label, *f.headings)}


def _heading_key(heading: str) -> tuple[str, ...]:
    return tuple(token.stem for token in read(heading).tokens if token.is_word)
