"""What a sentence signals beyond its topic: a hedge, an example, a rule, a correction."""

import re
from typing import Literal

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.quantities import quantities
from withme_tui.core.language.words import count_words, is_unspaced, words

_HEDGE = re.compile(
    r"\b(?:maybe|perhaps|possibly|not (?:\w+ )?sure|unsure|(?:it'?s|is|still|bit) unclear|dunno"
    r"|(?:i|we) (?:\w+ )?(?:don'?t|do not) (?:really )?know|i (?:guess|suppose)|no idea"
    r"|(?:we|i|it) might (?:want|need))\b|^(?:unclear|don'?t know)\b"
    r"|たぶん|多分|かもしれ|かも[。、]?$|おそらく|恐らく|[分わ]か(?:らない|りません)[がけ]|也许"
    r"|可能吧",
    re.IGNORECASE,
)
_WHEN_THEN = re.compile(
    r"^\W*(?:(?:so|and|but|for example|say)\W+)?(?:when(?:ever)?|if|once|after|given|as soon as)\b"
    r".{6,200}?(?:,|\bthen\b|\bshould\b|\bmust\b|→|->).{6}"
    r"|(?:たら|れば|場合|とき|時)[はに]?、",
    re.IGNORECASE,
)
_FOR_EXAMPLE = re.compile(
    r"\b(?:for (?:example|instance)|e\.g\.|such as)\W+\w|例えば|たとえば|例如|比如", re.IGNORECASE
)
_LIST = re.compile(r"\w, (?:[\w'/-]+ ){0,2}[\w'/-]+(?:,| and| or) \w|[、・][^、・。]{1,8}[、・と]")
_ASIDE = re.compile(
    r"\b(?:well|um|uh|so|like|you know|i mean|i think|i guess|maybe|honestly|actually|really"
    r"|basically|anyway|yes|yeah|no|oh|hmm|perhaps|probably|ok|okay|sorry),",
    re.IGNORECASE,
)
_DEMAND = re.compile(
    r"\b(?:must|should|shall|shouldn't|mustn't|needs? to|ha(?:s|ve) to|ought to|required?"
    r"|(?:i|we)(?:'d like| would like| want| need)|make sure)\b|必要|べき|なければ|たい|ほしい"
    r"|欲しい",
    re.IGNORECASE,
)
_RULE = re.compile(
    r"\b(?:unless|only (?:if|when|after)|depend(?:s|ing) on|based on|according to"
    r"|except (?:if|when|for)"
    r"|(?:get|take|have|has|gets|takes) priority|calculated|eligible)\b",
    re.IGNORECASE,
)
_FIRM_CORRECTION = re.compile(
    r"^\W*(?:(?:oh|oops|no|sorry|wait|hmm|um|actually|ok|well)\W+)*"
    r"(?:(?:let's )?make (?:that|it(?= (?:about )?\d))|(?:scratch|scrap|forget|ignore|strike) that"
    r"|i meant|correction\b|change (?:that|it) to|that should (?:be|have been|say)"
    r"|i take that back)"
    r"|^(?:訂正|間違えました)|(?:に|へ)(?:変更|訂正)(?:します|して|で)",
    re.IGNORECASE,
)
_SOFT_CORRECTION = re.compile(
    r"^\W*(?:(?:oh|oops|no|hmm|um|ok|well)\W+)*(?:actually|wait|sorry|on second thoughts?|in fact"
    r"|i(?:'ve)? changed my mind|i was wrong|thinking about it)\b"
    r"|\b(?:instead|after all|actually)\W*$|^(?:やっぱり|やはり|実は|すみません)",
    re.IGNORECASE,
)
_CONTINUES = re.compile(
    r"\W*(?:that|this|these|those|each|both|which|so|because|but|otherwise|then|for example)\b",
    re.I,
)
_VERB = re.compile(
    r"\b(?:is|are|was|were|be|has|have|must|should|shall|can|can't|cannot|will|won't|would|needs?"
    r"|wants?|do|does|don't|doesn't|i|we|they|he|she|^it)\b|'(?:s|re|ll|m|d)\b",
    re.IGNORECASE,
)
_LEANS_ON_QUESTION = re.compile(r"\W*(?:yes|yeah|yep|no[,.]|nope|sure|because|はい|いいえ)", re.I)
_RELATIVE = re.compile(r" (?:what|who|which|that|where|when|how) ")
_SHORTEST_SENTENCE = 4
_LONGEST_FRAGMENT = 12


def is_hedged(sentence: str) -> bool:
    """Whether the speaker is unsure. That other people don't know something is a plain fact.

    >>> is_hedged("Maybe a phone app"), is_hedged("Volunteers don't know who came last")
    (True, False)
    """
    return bool(_HEDGE.search(straighten(sentence)))


def is_when_then(sentence: str) -> bool:
    """
    >>> is_when_then("When a card is declined, keep the basket.")
    True
    """
    return bool(_WHEN_THEN.search(sentence))


def count_examples(sentence: str) -> int:
    """How many concrete things it has: quantities, named products, a list, a when/then case.

    >>> count_examples("A CSV of 2,000 rows"), count_examples("name, phone and date")
    (2, 1)
    >>> count_examples("Well, you know, it should be good")
    0
    """
    measured = {
        sentence[q.start : q.end] for q in quantities(sentence) if q.unit or q.kind != "count"
    }
    named = lexicon().products.intersection(words(sentence))
    is_list = bool(_LIST.search(_ASIDE.sub("", sentence)))
    is_case = is_when_then(sentence) or bool(_FOR_EXAMPLE.search(sentence))
    return len(measured) + len(named) + is_list + is_case


def is_demand(sentence: str) -> bool:
    """Whether it says how things must be, and not how they are.

    >>> is_demand("It has to run on Linux"), is_demand("We use a paper diary")
    (True, False)
    """
    return bool(_DEMAND.search(straighten(sentence)))


def is_rule(sentence: str) -> bool:
    """
    >>> is_rule("The price depends on the season")
    True
    """
    return bool(_RULE.search(sentence))


def continues(sentence: str) -> bool:
    """Whether it opens by pointing back at the sentence before.

    >>> continues("That is why we need it.")
    True
    """
    return bool(_CONTINUES.match(sentence))


def is_fragment(sentence: str) -> bool:
    """Whether it only makes sense beside the question it answers.

    >>> [is_fragment(s) for s in ("CSV", "Under two seconds at peak", "It must work offline.")]
    [True, True, False]
    """
    length = count_words(sentence)
    if length < _SHORTEST_SENTENCE or _LEANS_ON_QUESTION.match(sentence):
        return True
    if is_unspaced(sentence):
        return length < 2 * _SHORTEST_SENTENCE
    main_clause = _RELATIVE.split(straighten(sentence), maxsplit=1)[0]
    # A plural followed by a verb, as in "agents raise refunds", is a clause too.
    acts = any(
        subject.endswith("s") and verb in lexicon().verbs
        for subject, verb in re.findall(r"(\w+) (?=(\w+) \w)", main_clause.lower())
    )
    return length <= _LONGEST_FRAGMENT and not acts and not _VERB.search(main_clause)


def correction(sentence: str) -> tuple[Literal["firm", "soft"], str] | None:
    """How surely the sentence takes back an earlier one, and what is left without the signal.

    >>> correction("Actually, make that 50"), correction("Actually it is free")
    (('firm', '50'), ('soft', 'it is free'))
    """
    straight = straighten(sentence)
    if match := _FIRM_CORRECTION.search(straight):
        return "firm", _without(sentence, match)
    if match := _SOFT_CORRECTION.search(straight):
        return "soft", _without(sentence, match)
    return None


def _without(sentence: str, match: re.Match[str]) -> str:
    return (sentence[: match.start()] + sentence[match.end() :]).strip(" ,.:;!-—、。")
