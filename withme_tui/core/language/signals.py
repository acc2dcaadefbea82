"""What a sentence signals beyond its topic: a hedge, an example, a rule, a demand."""

import re

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.quantities import quantities
from withme_tui.core.language.words import count_words, is_unspaced, words

_HEDGE = re.compile(
    r"\b(?:(?<!or )(?<!no, )(?<!no/)(?<!as )maybe(?! or )|leaning towards?|perhaps|possibly"
    r"|i (?:guess|suppose)|dunno"
    r"|(?:^|(?<=, )|(?:i'm|i am|we're|we are|but|still|though|honestly) )(?:\w+ly )?"
    r"(?:not (?:\S+ )?(?:sure|certain)|unsure|undecided|no idea|don'?t know|haven'?t decided)"
    r"|(?:it'?s|is still|bit) unclear|^unclear|^(?:could|might) be|i think probably|tb[cd]"
    r"|(?:i|we) (?:\w+ )?(?:(?:don'?t|do not) (?:really )?know|have no idea|haven'?t decided)"
    r"|(?:we|i|it) (?:might|may) (?:\w+ )?(?:want|need)|don'?t (?:quote me|hold me to))\b"
    r"|たぶん|多分|かもしれ|かも[。、]?$|おそらく|恐らく|[分わ]か(?:らない|りません)[がけ]"
    r"|かな(?:と思|あ|ぁ|[。、]?$)|気がし|迷って|也许|可能吧",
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
_REQUIREMENT = re.compile(
    r"\b(?:shall|(?<!\bi )(?<!\bwe )(?:must|should|mustn't|shouldn't)"
    r"|(?:it|this|system|product|app|application|site|website|software|tool)"
    r" (?:will|needs to|has to|is to|ought to)|(?:will|needs? to|ha(?:s|ve) to) be able)\b"
    r"|べき|なければな|必要があ|ように(?:したい|して)|て(?:ほしい|欲しい)",
    re.IGNORECASE,
)
_CHANGE_OF_SUBJECT = re.compile(
    r"\b(?:by the way|btw)\b|^\W*(?:oh\W+)?(?:also\b|unrelated"
    r"|(?:(?<=oh )|(?<=oh, ))and\b(?! (?:who|what|which|where|whether|how|their|its)\b)"
    r"|separately|before i forget|incidentally"
    r"|(?:one )?(?:more|other|another) thing|i forgot to|on (?:another|a different) note|p\.?s\b"
    r"|ところで|ちなみに|それと|あと、|話は変わ|言い忘れ)",
    re.IGNORECASE,
)
_DENIAL = re.compile(r"(?i)\b(?:no|not|none|never|without|nothing|nobody)\b|n't\b")
_WANTS = re.compile(
    r"(?i)^\W*(?:just|only|yes|but|though|keep)\b"
    r"|\b(?:will|must|should|needs? to|has to|do (?:need|want))\b"
)
_LEAVES_OUT = re.compile(
    r"(?i)\b(?:no|not|never|nothing|later|wait|out|without|next|future|one day|stay)\b|n't\b"
)
_REASON = re.compile(r"(?<=\w),? (?:so that|in order that) ", re.IGNORECASE)
_CONTINUES = re.compile(
    r"\W*(?:that|this|these|those|each|both|which|so|because|but|otherwise|then|for example)\b"
    r"|(?:oh,? )?and (?:who|what|which|where|whether|how|their|its)\b|.{1,40}(?:ので|から)。?$",
    re.I,
)
_VERB = re.compile(
    r"\b(?:is|are|was|were|be|has|have|must|should|shall|can|can't|cannot|will|won't|would|needs?"
    r"|wants?|do|does|don't|doesn't|i|we|they|he|she|^it)\b|'(?:s|re|ll|m|d)\b",
    re.IGNORECASE,
)
_LEANS_ON_QUESTION = re.compile(
    r"\W*(?:yes|yeah|yep|no[,.]|nope|sure|because|whether|はい|いいえ)", re.IGNORECASE
)
_SPEAKERS_TAG = re.compile(
    r"\b(?:i(?:'d| would)? (?:think|guess|suppose|reckon|say)|(?:like|as) i said|i told you)"
    r"(?=[,.!]|$)",
    re.IGNORECASE,
)
_SINGULAR_CLAUSE = re.compile(
    r"(?:the|an?|each|every|our|my) (?:\w+ ){0,2}\w*[^s\W] [a-z]+[^s\W]s (?:\d|an? |the |every "
    r"|at )",
    re.I,
)
_SETS_THE_SCENE = re.compile(
    r"(?i)(?:when\w*|if|once|after|before|at|in|on|for|as|by|with\w*|during|each|every|also|today"
    r"|then|\w+ly)\b"
)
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


def is_requirement(sentence: str) -> bool:
    """Whether it lays down what the product does, which a wish of the speaker's own does not.

    >>> is_requirement("The app will print labels"), is_requirement("We need to stop losing orders")
    (True, False)
    """
    straight = straighten(sentence)
    main_clause = re.split(r", (?:and|but|so) | (?:who|that|which) ", straight, maxsplit=1)[0]
    return " shall " in straight or bool(_REQUIREMENT.search(main_clause))


def claim_of(sentence: str) -> str:
    """The sentence without the reason given for it, which names things it does not decide.

    >>> claim_of("I want to import a list, so that I can start quickly.")
    'I want to import a list'
    """
    return _REASON.split(sentence, maxsplit=1)[0]


def is_denial(sentence: str) -> bool:
    """
    >>> is_denial("They shouldn’t see it"), is_denial("They see notes")
    (True, False)
    """
    return bool(_DENIAL.search(straighten(sentence)))


def is_aside(sentence: str) -> bool:
    """
    >>> is_aside("By the way, we close in August")
    True
    """
    return bool(_CHANGE_OF_SUBJECT.search(sentence))


def is_rule(sentence: str) -> bool:
    """
    >>> is_rule("The price depends on the season")
    True
    """
    return bool(_RULE.search(sentence))


def wants_after_all(sentence: str) -> bool:
    """Whether, after a list of things to leave out, it turns to something that is wanted.

    >>> [wants_after_all(s) for s in ("Just keep the diary.", "The rest can wait.", "Bread.")]
    [True, False, False]
    """
    text = straighten(sentence)
    return bool(_WANTS.search(text)) and not _LEAVES_OUT.search(text)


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
    main_clause = _RELATIVE.split(_SPEAKERS_TAG.sub("", straighten(sentence)), maxsplit=1)[0]
    # A plural followed by a verb, as in "agents raise refunds", is a clause too.
    acts = any(
        subject.endswith("s") and verb in lexicon().verbs
        for subject, verb in re.findall(r"(\w+) (?=(\w+) \w)", main_clause.lower())
    )
    acts = acts or bool(_SINGULAR_CLAUSE.match(main_clause))
    return length <= _LONGEST_FRAGMENT and not acts and not _VERB.search(main_clause)


def opens_with_fragment(sentence: str) -> bool:
    """Whether it gives a short answer first, and only then a clause.

    >>> [opens_with_fragment(s) for s in ("Dad, and he will ring.", "At night, it must sleep.")]
    [True, False]
    """
    opening, comma, _ = _ASIDE.sub("", straighten(sentence)).strip().partition(", ")
    return bool(comma) and not _SETS_THE_SCENE.match(opening) and is_fragment(opening)
