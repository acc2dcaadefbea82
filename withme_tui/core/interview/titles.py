"""Naming an interview after its idea."""

import re

from withme_tui.core.language.clean import shorten, straighten

_TITLE_LENGTH = 60
_LEAD_IN = re.compile(
    r"(?:(?:so|well|um|ok|okay|hi|basically|maybe|please|could we have|can we have|can you"
    r"|i'm thinking (?:of|about)|i was thinking (?:of|about)|i'm wondering if|my idea is|it's"
    r"|this is|(?:i was|i'm) (?:sort of |kind of |just )?(?:thinking|wondering|hoping)(?: if)?"
    r"|[^.]{0,80} asked (?:me|us)|sort out|set up|something (?:for|to)"
    r"|(?:i|we)(?:'d| would)? (?:really |just )?(?:want|need|like|love|have to)|(?:i'm|we're) going"
    r"|(?:to )?(?:build|make|create|implement|develop|design|write|have)|building|making|to"
    r"|i've been told|(?:our|my) \w+ (?:wants|needs)(?= an? )|there(?:'s| is)(?= (?:a|some) way)"
    r"|way (?:to|of)"
    r"|(?:i|we|me|my)\b[^.]{0,120}? (?:and|so)"
    r"(?= (?:i|we)(?: want| need| was wondering|'ve been told))"
    r"|some (?:kind|sort) of|an?|some|the)[ ,]+)*",
    re.IGNORECASE,
)
_TITLE_END = re.compile(r"[,;:.!?。、](?:\s|$)|[。、]| (?:that|which|where|so|because|without) ")
_TRAILING_OFF = re.compile(
    r"(?: or something| or whatever| i guess| i suppose"
    r"|[がを](?:ほしい|欲しい|作りたい)(?:です|と思っています)?"
    r"|(?<=たい)(?:ん|の)?です(?:が|けど)?)$"
)
_BECAUSE_JA = re.compile(r"^[^。]*(?:ので|ため)、(?=.{6})")
_INITIALS = frozenset("api cli cms crm erp gui sdk sms tui".split())
_LAST_PHRASE = re.compile(r"(.{20,}) (?:for|to|with|in|at|from|and|on|by) ")


def title_of(idea: str) -> str:
    """
    >>> title_of("I want to build a booking system for our clinic, so that nobody waits.")
    'Booking system for our clinic'
    """
    idea = _BECAUSE_JA.sub("", idea)
    lead_in = _LEAD_IN.match(straighten(idea))
    title = idea[lead_in.end() if lead_in else 0 :].lstrip("# ") or idea
    end = _TITLE_END.search(title, len("a short name"))
    is_short = len(title) <= _TITLE_LENGTH and end is not None and end[0].strip().isalpha()
    # "Python library" alone names nothing, so what it does is kept.
    says_little = (
        end is not None and end[0].strip() == "that" and title.count(" ", 0, end.start()) < 2
    )
    title = title[: end.start()] if end and not is_short and not says_little else title
    title = _TRAILING_OFF.sub("", title.rstrip(".!?。"))
    if len(title) > _TITLE_LENGTH and (whole := _LAST_PHRASE.match(title[:_TITLE_LENGTH])):
        # A whole phrase less reads better than half of one.
        title = whole[1]
    title = shorten(title, _TITLE_LENGTH)
    first_word = title.partition(" ")[0].rstrip(",")
    if not (first_word.isalpha() and first_word.islower()):
        return title
    capitals = len(first_word) if first_word in _INITIALS else 1
    return title[:capitals].upper() + title[capitals:]
