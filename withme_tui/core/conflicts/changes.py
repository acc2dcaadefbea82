"""The words with which people announce that they are changing what they said."""

from functools import lru_cache
from typing import NamedTuple

from withme_tui.core.conflicts.assertions import LONGEST, names_in
from withme_tui.core.conflicts.rivals import ADDS
from withme_tui.core.language.patterns import Classes, Match, Pattern
from withme_tui.core.language.sentence import Sentence, read

_CLASSES = Classes(
    {
        "stumble": "oh ah um hmm ok okay well so no and but right you-know-what",
        "pause": "actually sorry oops whoops =wait hang-on hold-on in-fact my-bad or-rather",
        "drop": "=scrap =scratch =forget =ditch =disregard never-mind nevermind get-rid-of",
        "unwanted": "gone dropped scrapped cancelled canceled axed",
        "lead": ["^ (@stumble|@pause|,)+?", ", (@stumble|@pause)+?"],
        "we": ["let us", "we|you|i can|should|will|could", "please", "just"],
    }
)
_FIRM = Pattern(
    "change of plan|mind|heart !>by",
    "changed my|our mind",
    "second thought",
    "on reflection",
    "=slept on it",
    "^ no ,? wait",
    "^ wait ,? no",
    "i|we was|were wrong",
    "i|we got that|it|this wrong",
    "i take that|it back",
    "i misspoke",
    "my mistake",
    "i|we =meant !>to",
    "i =meant to say|write|type",
    "i|we =rethought|=reconsidered",
    "i|we .. =decided against",
    "i know i =said",
    "i =said ...8 but",
    "contrary to what",
    "after all $|,",
    "instead !>of !if|when|unless|otherwise|or|can",
    "@lead correction|typo|=update|=edit ,",
    "@lead that is wrong|(not right) ,|$",
    "@lead @we? =make|=change that|it to? about|around? @number|#",
    "@lead @we? =change that to",
    "@lead @we? =make that ..1 $",
    "@lead that should (be|have been|say|read) @number|#",
    "@lead @we? @drop|=ignore|=strike that|this|(what i)|(my last _)|(the last _)"
    " !>@object|@plural",
    "訂正|撤回|間違えました|の間違いで|の誤りで|やっぱり|やはり|今のはなし|さっきのはなし",
    classes=_CLASSES,
)
_SOFT = Pattern(
    "^ (@stumble|,)+? (@pause ,?)+ !>time|@plural",
    "^ no|nope , !>@not @number|#",
    "^ (@stumble|,)+? i mean",
    "thinking about it",
    "come to think",
    "i|we would rather|prefer",
    "actually $",
    "no longer !so-that",
    "anymore|any-more $|,",
    "from now on",
    "is|are now",
    "^ (すみません|ごめんなさい|実は|いや)",
    "に変更",
    classes=_CLASSES,
)
_GIVEN_UP = Pattern(
    "@lead @we? @drop !>that|this|it|what|(my last) about? {old: _ ..}",
    "^ (@stumble|@pause|,)+? (let us|we can|we will) drop|skip|lose {old: _ ..}",
    "^ (@stumble|@pause|,)+ =drop|=remove|=lose the {old: _ ..}",
    "we|i =scrapped|=dropped|=ditched|=scrapping|=dropping {old: _ ..}",
    "we|i are|am|have =scrapping|=dropping|=ditching|=scrapped|=dropped|=ditched {old: _ ..}",
    "the {old: _ ..} is|are @unwanted $|,",
    "do not bother with {old: _ ..}",
    classes=_CLASSES,
)
_IN_PLACE_OF = Pattern(
    "_ , not !>only|just|even {old: _ ..} $",
    "@number|# _? not {old: @number|# _?} $",
    "^ (@stumble|@pause|,)+? _ not {old: _} $",
    "^ not {old: _ ..} ,|but",
    "(instead of|rather than) {old: _ ..}",
    "{old: _ ...3} ではなく|じゃなく",
    classes=_CLASSES,
)
_AFTERTHOUGHT = Pattern("=forgot|=forgotten|=add|=mention|reminds-me", "should have|of said")


class Change(NamedTuple):
    """A sentence that may take back an earlier one."""

    is_firm: bool
    """False for an "actually", which people also say to add something."""
    rest: Sentence
    """What it says without the announcement, and without what it gives up."""
    old: Sentence | None = None
    """What it gives up, as in "scrap the tickets" and "50, not 20"."""
    drops: bool = False
    """The thing goes altogether, wherever it was mentioned."""

    @property
    def says_nothing_else(self) -> bool:
        return not self.old and not self.rest.quantities and not names_in(self.rest.tokens)


@lru_cache(maxsize=1024)
def announced_change(sentence: Sentence) -> Change | None:
    """
    >>> change = announced_change(read("Sorry, make that 50, not 20."))
    >>> change.is_firm, change.old.text
    (True, '20')
    """
    if len(sentence.text) > LONGEST or sentence.is_question:
        return None
    firm, soft = ([m for m in p.find(sentence) if _is_to_us(m)] for p in (_FIRM, _SOFT))
    # "Scrap the order if payment fails" is a rule for the software.
    is_a_rule = any(clause.is_condition for clause in sentence.clauses[1:2]) and not soft
    given_up = None if is_a_rule else _GIVEN_UP.first(sentence)
    contrast = _IN_PLACE_OF.first(sentence)
    is_only_a_stumble = all(match.text.lower().startswith(("no", "wait")) for match in firm)
    if is_only_a_stumble and not given_up and (ADDS.fits(sentence) or _AFTERTHOUGHT.fits(sentence)):
        return None
    if not (firm or soft or given_up or contrast):
        return None
    named = contrast or given_up
    return Change(
        is_firm=bool(firm or given_up),
        rest=_without(sentence, [*firm, *soft], contrast),
        old=read(named["old"]) if named and read(named["old"]).words else None,
        drops=bool(given_up and not contrast),
    )


def _is_to_us(match: Match) -> bool:
    """Not quoted, and no part of a rule, as in "when it is no longer needed"."""
    opened = [clause for clause in match.sentence.clauses if clause.start < match.start]
    is_in_a_rule = bool(opened) and (opened[-1].is_condition or opened[-1].link in ("so", "that"))
    return not match.quoted and not (is_in_a_rule and match.start < opened[-1].end - 1)


def _without(sentence: Sentence, announcements: list[Match], contrast: Match | None) -> Sentence:
    """An amount that an announcement ends with is the new one, and stays."""
    left_out = {
        token.start
        for match in announcements
        for token in match.tokens
        if not any(q.start <= token.start < q.end for q in sentence.quantities)
    }
    start, end = contrast.named["old"] if contrast else (0, 0)
    text = list(sentence.text)
    for token in sentence.tokens:
        if token.start in left_out or start <= token.start < end or (contrast and token.denies):
            text[token.start : token.end] = " " * (token.end - token.start)
    return read(" ".join("".join(text).split()).strip(" ,:;"))
