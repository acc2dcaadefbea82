"""The claim that a spoken sentence opens with, without the remarks that follow it.

A remark makes a short claim look long, and its words count as differences between two statements.
The remark is never read alone: it leans on what came before, and would match too much.
"""

import re
from functools import lru_cache

from withme_tui.core.conflicts.claims import REMEMBERED_STATEMENTS, is_readable
from withme_tui.core.language.clean import straighten

_SUBJECT = (
    r"(?:i|we|it|they|she|he|you|that|there|nobody|people|everybody|everyone"
    r"|(?:some|half|most|none|all) of|(?:the|my|our|their) (?:\w+ ){1,2}"
    r"(?:is|are|was|were|has|have|had|made|said|told|would|will|can|\w+n't))\b"
)
_REMARK = re.compile(
    rf",? (?:because\b|so {_SUBJECT})"
    r"|, (?:(?:which|so|since|otherwise|if possible|if (?:it|you) could)\b"
    rf"|(?:as |where |and )?{_SUBJECT})",
    re.IGNORECASE,
)
# "Customers can't book, so they ring us" is a complaint, which only its remark gives away.
_COMPLAINT = re.compile(r"\b(?:can't|cannot)\b[^,]*,? so (?!that)", re.IGNORECASE)
# One word, a condition or a scene is still waiting for its main clause.
_UNFINISHED = re.compile(
    r"^\S*$|(?:^|[,:] )(?:and |but )?(?:if|when|whenever|once|unless|until|while|after|before|as"
    r"|on|in|at|for|to|with|without|during|from|by|over|under|above|below|outside|inside|within"
    r"|where|should|since|because)\b[^,]*$",
    re.IGNORECASE,
)


@lru_cache(maxsize=REMEMBERED_STATEMENTS)
def gist(text: str) -> str:
    """A statement up to its first remark, or all of it when it has none.

    >>> gist("No reports, nobody reads them.")
    'No reports'
    >>> gist("If it rains, we cancel, which is rare.")
    'If it rains, we cancel'
    """
    plain = straighten(text)
    if is_readable(text) and not _COMPLAINT.search(plain):
        for remark in _REMARK.finditer(plain):
            if not _UNFINISHED.search(opening := text[: remark.start()]):
                return opening
    return text


def readings(one: str, other: str) -> list[tuple[str, str]]:
    """Two statements whole, and then without their remarks if either has any."""
    return list(dict.fromkeys([(one, other), (gist(one), gist(other))]))
