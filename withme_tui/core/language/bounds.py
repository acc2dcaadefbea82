"""Whether an amount is a ceiling, a floor or a rough figure, by the words around it."""

import re
from functools import cache
from typing import Literal

Bound = Literal["at most", "at least", "about", "exactly"]

# What a comparison means once it is denied: "never more than" is "at most".
_DENIED_BOUNDS: dict[Bound, str] = {
    "at most": "(?:more|longer|later|bigger|larger|higher) than|over|above|exceeds?|beyond",
    "at least": "(?:less|fewer|shorter) than|under|below",
}
# The words that set each bound: those before the amount, and those after it.
_BOUNDS: dict[Bound, tuple[str, str]] = {
    "at most": (
        rf"not? (?:{_DENIED_BOUNDS['at most']})|at most|up to|within|under|below|inside"
        r"|(?:less|fewer|smaller|shorter|faster) than|max(?:imum)?\.?(?: of| is)?|<=?|≤"
        r"|(?:cap|capped|limit|limited|tops? out|cut off)(?: at| to| of| is)?"
        r"|最大|最多|上限は?|不超过",
        r",? ?(?:or (?:less|fewer|under)|at (?:the )?most|max(?:imum)?|tops)\b"
        r"|,? no (?:more|longer)\W*$|以内|以下|まで|未満",
    ),
    "at least": (
        rf"not? (?:{_DENIED_BOUNDS['at least']})|at least"
        r"|over|above|(?:more|longer|bigger|larger|greater|older) than|min(?:imum)?(?: of| is)?"
        r"|exceed(?:s|ing)?|upwards of|>=?|≥|最低|最小|少なくとも|至少",
        r"\+|,? ?(?:or (?:more|over|longer|older)|at least|minimum|and (?:up|over))\b|以上|超",
    ),
    "about": (
        r"about|around|roughly|approx(?:imately|\.)?|nearly|almost|maybe|~|約|およそ|大约",
        r" or so\b|-?ish\b|くらい|ぐらい|程度|ほど|前後|左右",
    ),
}
_FILLER = r":?\s*(?:(?:about|around|roughly|every|just) )?$"


def bound_of(before: str, after: str, negated: bool) -> Bound:
    """The bound whose words start earliest, so that "no more than" beats "more than"."""
    for bound, comparison in _DENIED_BOUNDS.items() if negated else ():
        if re.search(rf"\b(?:{comparison}){_FILLER}", before):
            return bound
    leading = [
        (found.start(), bound)
        for bound, (lead, _) in _bound_patterns().items()
        if (found := lead.search(before))
    ]
    if leading and min(leading)[1] != "about":
        return min(leading)[1]
    for bound, (_, trail) in _bound_patterns().items():
        if trail.match(after):
            return bound
    return "about" if leading else "exactly"


@cache
def _bound_patterns() -> dict[Bound, tuple[re.Pattern[str], re.Pattern[str]]]:
    return {
        bound: (re.compile(rf"(?<![a-z])(?:{lead}){_FILLER}"), re.compile(trail))
        for bound, (lead, trail) in _BOUNDS.items()
    }
