"""What a sentence signals beyond its topic: a hedge, an example, a demand."""

from collections.abc import Sequence

from withme_tui.core.language.lexicon import lexicon
from withme_tui.core.language.patterns import Classes, Pattern
from withme_tui.core.language.sentence import Sentence, Token

_KEYWORDS_OF_A_POINT = 3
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


def is_hedged(sentence: Sentence) -> bool:
    """Whether the speaker is unsure. That other people don't know something is a plain fact.

    >>> from withme_tui.core.language.sentence import read
    >>> is_hedged(read("Maybe a phone app")), is_hedged(read("Volunteers don't know who came"))
    (True, False)
    """
    return any(not match.quoted for match in _HEDGE.find(sentence))


def is_when_then(sentence: Sentence) -> bool:
    """Whether it opens with a case and says what happens then.

    >>> from withme_tui.core.language.sentence import read
    >>> is_when_then(read("When a card is declined, keep the basket."))
    True
    """
    if (
        not sentence.words
        or sentence.words[0] not in ("when", "if", "once")
        or sentence.is_question
    ):
        return _WHEN_THEN.fits(sentence)
    return len(sentence.clauses) > 1 or _WHEN_THEN.fits(sentence)


def count_examples(sentence: Sentence) -> int:
    """How many concrete things it has: quantities, named products, a list, a when/then case.

    >>> from withme_tui.core.language.sentence import read
    >>> count_examples(read("A CSV of 2,000 rows")), count_examples(read("name, phone and date"))
    (2, 1)
    >>> count_examples(read("Well, you know, it should be good"))
    0
    """
    amounts = (q for q in sentence.quantities if q.unit or q.kind != "count")
    measured = {sentence.text[amount.start : amount.end] for amount in amounts}
    named = lexicon().products.intersection(sentence.words)
    is_case = is_when_then(sentence) or _FOR_EXAMPLE.fits(sentence)
    return len(measured) + len(named) + _LIST.fits(sentence) + is_case


def is_demand(sentence: Sentence) -> bool:
    """Whether it says how things must be, and not how they are.

    >>> from withme_tui.core.language.sentence import read
    >>> is_demand(read("It has to run on Linux")), is_demand(read("We use a paper diary"))
    (True, False)
    """
    return _DEMAND.fits(sentence)


def could_stand(tokens: Sequence[Token]) -> bool:
    """They make a point of their own, and are no mere detail of another."""
    return sum(token.is_keyword for token in tokens) >= _KEYWORDS_OF_A_POINT
