"""Reading the shape of a brief: which sentences are the idea, and what each heading means."""

import re
from collections.abc import Sequence
from functools import lru_cache

from withme_tui.core.interview.listen.screening import Kept, is_heading
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.words import keywords, stem, words
from withme_tui.core.packs.library import LoadedPack
from withme_tui.core.packs.model import Facet

_OPENING_SENTENCES = 4
_WISH = re.compile(
    r"\b(?:(?:i|we)(?:'d| would)? (?:\w+ )?(?:want|need|like|love|wish)|idea"
    r"|thinking (?:of|about|maybe)|wondering (?:if|whether)|hoping (?:to|for)|asked (?:me|us) to"
    r"|(?:wants|needs|would like) an?"
    r"|(?:build|implement|develop|create|make) an?|looking for|could we|can we)\b|^an? |たい|ほしい"
    r"|欲しい",
    re.IGNORECASE,
)
# Headings are worded too freely for a list, and to miss one of these reverses all that is under it.
_RULES_OUT = re.compile(
    r"\W*(?:(?:what(?:'s| is)|things|explicitly) )?(?:not (?:in|for|part|needed|wanted|doing|now)"
    r"|exclu|deferred|for later|(?:phase|version) (?:2|two))"
    r"|.*\b(?:(?:don't|do not) (?:need|want)|(?:doesn't|does not) need to|out[ -]of[ -]scope)\b",
    re.IGNORECASE,
)
_LISTS_FEATURES = re.compile(r"\bfeatures\b|\bwhat .*\b(?:do|does)\W*$", re.IGNORECASE)
_LISTS_DOUBTS = re.compile(r"\W*(?:(?:open )?questions|open (?:points|issues)|tb[cd])\W*$", re.I)
_NAMES_THE_THING = re.compile(r"some (?:kind|sort) of |something like ", re.IGNORECASE)


def lists_doubts(heading: str) -> bool:
    """
    >>> lists_doubts("## Open questions"), lists_doubts("## Users")
    (True, False)
    """
    return bool(_LISTS_DOUBTS.match(heading))


def lists_features(heading: str) -> bool:
    """
    >>> lists_features("What it does:"), lists_features("Requirements:")
    (True, False)
    """
    return bool(_LISTS_FEATURES.search(heading))


def heading_facet(sentence: Kept, awake: Sequence[LoadedPack]) -> Facet | None:
    if not sentence.heading:
        return None
    if _RULES_OUT.match(straighten(sentence.heading)):
        return awake[0].facets["out_of_scope"]
    if lists_features(sentence.heading):
        return awake[0].facets["functions"]
    title = _heading_key(sentence.heading)
    return next(
        (
            facet
            for facet in awake[0].facets.values()
            if title in map(_heading_key, (facet.label, *facet.headings))
        ),
        None,
    )


@lru_cache(maxsize=512)
def _heading_key(heading: str) -> tuple[str, ...]:
    """The words that name a heading. "Must have" and "Won't have" have only little ones."""
    return tuple(keywords(heading) or map(stem, words(heading)))


def idea_in(opening: list[Kept]) -> list[Kept]:
    """The sentences that say what is wanted. People often tell their story first."""
    early = opening[:_OPENING_SENTENCES]
    titles = [sentence for sentence in early[:1] if sentence.text.startswith("# ")]
    prose = [sentence for sentence in early if not is_heading(sentence.text)]
    wishes = [sentence for sentence in prose if _WISH.search(straighten(sentence.text))]
    idea = titles + (wishes or prose or early)[:1]
    return idea + [s for s in prose if s not in idea and _NAMES_THE_THING.match(s.text)]
