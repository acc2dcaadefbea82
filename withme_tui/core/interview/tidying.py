"""Leaving the small talk at a sentence's edges out of its line. The sources keep it."""

from functools import lru_cache

from withme_tui.core.language.patterns import Pattern
from withme_tui.core.language.sentence import read
from withme_tui.core.model.statements import Statement

_OPENING = Pattern(
    "^ (oh dear|oh|well|yeah|actually|sorry|change of plan|so|though) ,",
    "^ (oh|and|but|also|actually) ,? !>so",
    "^ so !>that|many|much|far|long|few|little|as",
)
_CLOSING = Pattern(
    ", (sorry|dear|obviously|of course|i am afraid|as stated|as i (think i)? said|like i said) $",
    ",? (lol|pls) $",
)
_HEDGE = Pattern(", i think $")
_MOST_DROPPED = 3


def tidied(statement: Statement, *, opens_line: bool) -> str:
    """Only speech is tidied: not a list, a document, or a wording that the person chose."""
    text = statement.quotation
    is_chosen = statement.rewording or statement.earlier or statement.supplement
    if statement.form != "prose" or statement.source or is_chosen or "\n" in text:
        return text
    is_decided = statement.role == "requirement" and not statement.hedged
    return _trimmed(text, is_decided, opens_line)


# Every line is written again on every turn.
@lru_cache(maxsize=4096)
def _trimmed(text: str, is_decided: bool, opens_line: bool) -> str:
    for _ in range(_MOST_DROPPED):
        sentence = read(text)
        closing = _CLOSING.first(sentence) or (_HEDGE.first(sentence) if is_decided else None)
        # In front of a short answer, "yeah" may be the answer.
        opening = _OPENING.first(sentence) if opens_line else None
        if closing and not closing.quoted and (rest := text[: closing.start].rstrip(" ,")):
            text = rest + "." * text.endswith(".")
        elif opening and text[opening.end : opening.end + 1] in (" ", ",", ":"):
            rest = text[opening.end :].lstrip(" ,:")
            text = _capitalised(rest, like=text) if len(read(rest).words) > 1 else text
        else:
            break
    return text


def _capitalised(text: str, like: str) -> str:
    """The sentence keeps its capital, unless that would change code or a name like iPad."""
    first = read(text).tokens[0]
    is_plain = first.kind == "word" and first.text.islower() and first.text.isalpha()
    return text[0].upper() + text[1:] if like[0].isupper() and is_plain else text
