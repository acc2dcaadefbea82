"""What a sentence signals beyond its topic: a hedge, an example, a rule, a demand."""

import re

from withme_tui.core.language.clean import straighten
from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import Sentence, read
from withme_tui.core.language.words import count_words, is_unspaced

_CLASSES = Classes(
    {
        "unsure": [
            "(not _? (sure|certain)|unsure|undecided|no idea|do not really? know|have not decided)"
        ],
        "filler": """well um uh so like you-know i-mean i-think i-guess maybe honestly actually
            really basically anyway yes yeah no oh hmm perhaps probably ok okay sorry""",
    }
)
_HEDGE = Pattern(
    # In "yes, no or maybe" it is only a value.
    "!<(or|no ,?|as) maybe !>or",
    "leaning toward|towards",
    "perhaps|possibly|dunno|tbc|tbd",
    "i guess|suppose|think-probably",
    "^|,|i-am|we-are|but|still|though|honestly @adverb? @unsure",
    "^|it-is|is-still|bit unclear",
    "^ could|might be",
    "i|we _? (do not really? know|have no idea|have not decided)",
    "we|i|it might|may _? want|need",
    "do not (quote me|hold me to)",
    "たぶん|多分|かもしれ|おそらく|恐らく|かなと思|かなあ|かなぁ|気がし|迷って|也许|可能吧",
    "かも|かな $",
    "分か|わか らない|りません が|け",
    classes=_CLASSES,
)
_WHEN_THEN = Pattern(
    "^ (so|and|but|for example|say)? ,? when|whenever|if|once|after|given|as-soon-as"
    " _ ... ,|then|should|must _ _",
    "たら|れば|場合|とき|時 は|に? ,",
)
_FOR_EXAMPLE = Pattern("for-example|for-instance|e.g|such-as ,? _", "例えば|たとえば|例如|比如")
_LIST = Pattern("_ !<@filler , _ ..2 !<@filler ,|and|or _", "_ , _ ..2 と", classes=_CLASSES)
_DEMAND = Pattern(
    "must|should|shall|=require|required|make-sure",
    "=need|needs|has|have|ought to",
    "i|we would-like|=want|=need",
    "必要|べき|なければ|たい|ほしい|欲しい",
)
_ASIDE = re.compile(
    r"\b(?:well|um|uh|so|like|you know|i mean|i think|i guess|maybe|honestly|actually|really"
    r"|basically|anyway|yes|yeah|no|oh|hmm|perhaps|probably|ok|okay|sorry),",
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


def is_hedged(sentence: Sentence | str) -> bool:
    """Whether the speaker is unsure. That other people don't know something is a plain fact.

    >>> is_hedged(read("Maybe a phone app")), is_hedged(read("Volunteers don't know who came"))
    (True, False)
    """
    sentence = read(sentence) if isinstance(sentence, str) else sentence
    return any(not match.quoted for match in _HEDGE.find(sentence))


def is_when_then(sentence: Sentence | str) -> bool:
    """Whether it opens with a case and says what happens then.

    >>> is_when_then(read("When a card is declined, keep the basket."))
    True
    """
    sentence = read(sentence) if isinstance(sentence, str) else sentence
    if (
        not sentence.words
        or sentence.words[0] not in ("when", "if", "once")
        or sentence.is_question
    ):
        return _WHEN_THEN.fits(sentence)
    return len(sentence.clauses) > 1 or _WHEN_THEN.fits(sentence)


def count_examples(sentence: Sentence | str) -> int:
    """How many concrete things it has: quantities, named products, a list, a when/then case.

    >>> count_examples(read("A CSV of 2,000 rows")), count_examples(read("name, phone and date"))
    (2, 1)
    >>> count_examples(read("Well, you know, it should be good"))
    0
    """
    sentence = read(sentence) if isinstance(sentence, str) else sentence
    amounts = (q for q in sentence.quantities if q.unit or q.kind != "count")
    measured = {sentence.text[amount.start : amount.end] for amount in amounts}
    named = lexicon().products.intersection(sentence.words)
    is_case = is_when_then(sentence) or _FOR_EXAMPLE.fits(sentence)
    return len(measured) + len(named) + _LIST.fits(sentence) + is_case


def is_demand(sentence: Sentence | str) -> bool:
    """Whether it says how things must be, and not how they are.

    >>> is_demand(read("It has to run on Linux")), is_demand(read("We use a paper diary"))
    (True, False)
    """
    sentence = read(sentence) if isinstance(sentence, str) else sentence
    return _DEMAND.fits(sentence)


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
