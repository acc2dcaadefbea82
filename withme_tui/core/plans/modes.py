"""Ways of working that exclude each other, such as by approval and automatically."""

from functools import lru_cache

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import Sentence

_APPROVAL = "approv*|sign-off|review|confirm*|moderat*|consent"
_ERASE = "overwrit*|modif*|change|alter|edit|touch"
# Each row has the ways to ask for a mode, and then the ways to take its opposite.
_MODES = (
    (
        Pattern(
            f"until|unless|before|without|need|require|after ..6 {_APPROVAL}|ask|share",
            "+manually|by-hand",
            "~automatically",
        ),
        Pattern(
            "+automatically|immediately|silently|straight-away|instantly|as-soon-as|auto-approve",
            f"no|without ..2 manual|human|prompt|click|ask|{_APPROVAL}",
        ),
    ),
    (Pattern("+automatic|automatically"), Pattern("+manually|by-hand")),
    (
        Pattern(f"@not ..2 {_ERASE}", f"^ nobody|no-one ..2 {_ERASE}", "+read-only|immutable"),
        Pattern("+overwrit*|overwrote|in-place|replace"),
    ),
    (
        Pattern("+stop|abort|halt|give-up|roll-back &if|when|after"),
        Pattern("+carry-on|continue|keep-going|keep-trying|indefinitely|forever|as-long-as-it"),
    ),
    (
        Pattern("+carry-on|continue|keep-going|skip &if|when|rest"),
        Pattern("+abort|halt", "+stop|fail|reject ..2 whole|entire"),
    ),
    (
        Pattern("+soft-delete|recoverable|undo|undone|restorable", "can be restored|recovered"),
        Pattern("+hard-delete|permanently|irreversibl*|for-good"),
    ),
    (
        Pattern("+hard-delete", "+permanently|completely|fully delete|erase|remove"),
        Pattern("+soft-delete", "+mark|flag ..3 deleted|inactive"),
    ),
    (
        Pattern("+offline", "no|without ..1 internet|signal|connection"),
        Pattern("+require|need ..2 internet|connection|connectivity", "+online-only"),
    ),
    (
        Pattern(
            "@not ..2 leave ..3 network|device|machine|phone|building|premises|server",
            "@not ..8 outside|external|third-party|cloud service|server|api|provider",
        ),
        Pattern("+send|post|forward|upload|stream ..6 to ..2 cloud|third-party|aws|azure|openai"),
    ),
    (Pattern("+private|members-only|invite-only"), Pattern("+public|publicly")),
    (Pattern("+anonymous|anonymously"), Pattern("+show|display|include ..3 name|author")),
    (Pattern("+encrypt|hash"), Pattern("+plaintext|plain-text|unencrypted|in-the-clear")),
    (
        Pattern("+optional|opt-in"),
        Pattern("+mandatory|compulsory|opt-out", "on|enabled by default"),
    ),
)


def opposite_mode(line: Sentence, passage: Sentence) -> tuple[str, str] | None:
    """The words of each, where the passage takes the other mode and not also the one asked for."""
    for asked, opposite, words in _asked_by(line):
        if (taken := opposite.first(passage)) and not asked.fits(passage):
            return words, taken.text
    return None


@lru_cache(maxsize=1024)
def _asked_by(line: Sentence) -> list[tuple[Pattern, Pattern, str]]:
    return [
        (asked, opposite, found.text)
        for asked, opposite in _MODES
        if (found := asked.first(line)) and not opposite.fits(line)
    ]
