"""Giving typed passages the shape that their words call for, before each is read."""

from collections.abc import Iterable, Iterator

from withme_tui.core.interview.roles import sense_of
from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.model.facts import Fact

_ANNOUNCES_BANS = Pattern("((must|should|can) not|never) (do|happen|ever do) $")
_JOINS_EQUALS = ("", "and", "but")
_MOST_CLAUSES = 6


def shaped(passages: Iterable[Fact]) -> Iterator[Fact]:
    """A list of bans keeps its "never" even without a colon, and no line has two strengths."""
    passages = list(passages)
    ban = ""
    for passage in passages:
        is_open = passage.form == "prose" and passage.text[-1:].isalpha()
        if is_open and passage is not passages[-1] and _ANNOUNCES_BANS.fits(read(passage.text)):
            ban = f"{passage.text}:"
            yield passage.but(role="background")
        elif ban and not passage.lead_in and not read(passage.text).main.modal:
            yield passage.but(lead_in=ban)
        elif passage.form == "prose" and not (passage.role or passage.strength or passage.number):
            yield from (passage.but(text=text) for text in _halves(passage.text))
        else:
            yield passage


def _halves(text: str) -> list[str]:
    """ "It must print, and a chart would be nice" is two points, each in the person's words."""
    clauses = read(text).clauses
    for number, clause in enumerate(clauses[1:_MOST_CLAUSES], 1):
        if clause.link not in _JOINS_EQUALS or all(c.is_condition for c in clauses[:number]):
            continue
        halves = [text[: clause.start].rstrip(" ,;"), text[clause.start :]]
        first, second = (sense_of(read(half)) for half in halves)
        if first and second and first.is_plain and second.is_plain:
            kinds = {first.strength or first.role, second.strength or second.role}
            if kinds in ({"must", "could"}, {"must", "exclusion"}) and all(map(_is_whole, halves)):
                return halves
    return [text]


def _is_whole(text: str) -> bool:
    """ "…but I can live without" names nothing, and only says how much the rest is wanted."""
    sentence = read(text)
    return not sentence.is_fragment and sentence.words[-1] not in ("without", "it", "that")
