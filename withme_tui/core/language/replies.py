"""Telling what kind of reply a sentence is, when it is not a statement.

A phrase such as "no idea" decides only when nothing of substance is left beside it, so that
"No idea, maybe 50 a day" is still a statement.
"""

import re
from typing import Literal

from withme_tui.core.dimensions import DIMENSIONS, Dimension
from withme_tui.core.language.clean import straighten
from withme_tui.core.language.words import keywords, stem

NonAnswer = Literal["unknown", "no_preference", "none", "skipped", "said_before"]

_SMALL_TALK = frozenset(
    stem(word)
    for word in """ah alright anyway afraid answer ask basically bit clue dunno eh er erm exactly
    fine frankly good great guess haha hard hm hmm hmmm honest honestly huh kind know later lol
    look mean mind moment never next nope nah oh ok okay particular point question right say
    second see sorry sort stage still suppose sure tbh tell thank thanks think thought time tough
    tricky truly truthfully uh um umm way well whatever whatsoever yeah yep absolutely totally
    completely simply seriously literally genuinely strong special specific there'd that'll i'm
    come comes back haven't hasn't wouldn't couldn't offhand top head idea maybe perhaps probably
    either best happy work""".split()
)
_JAPANESE_SMALL_TALK = re.compile(
    r"すみません|ごめんなさい|正直|ちょっと|今のところ|いまのところ|今は|現時点|特に|全く|全然"
    r"|本当に|"
    r"えー+と?|うー+ん|そうですね|よく|まだ|それ|ですね|です|ます|[はがもにでねよかけどの、。]"
)


def _phrases(english: str, other: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})(?!\w)|{other}")


_NON_ANSWERS: dict[NonAnswer, re.Pattern[str]] = {
    "no_preference": _phrases(
        r"no (?:\w+ ){0,2}(?:preferences?|opinions?|views?|feelings)"
        r"|(?:don'?t|do not) have (?:\w+ ){1,3}(?:preferences?|opinions?|views?)"
        r"|(?:don'?t|do not) (?:really |much |particularly )?(?:care|mind)"
        r"|(?:doesn'?t|does not) (?:really |much )?matter|makes no difference"
        r"|not (?:too |that |really )?(?:fussed|bothered|picky|fussy|important)"
        r"|up to (?:you|them|the (?:developer|builder|dev)s?)|your (?:call|choice)|surprise me"
        r"|(?:you|(?:let )?the (?:developer|builder|dev)s?) (?:can )?(?:decide|choose|pick)"
        r"|leave (?:it|that) (?:to|with) (?:you|the \w+)"
        r"|whatever(?: (?:is|'s|you|works|makes)[\w ]{0,20})?$|whatever's \w+"
        r"|(?:anything|either|any)(?: is|'s| would be| will)? (?:fine|ok|okay|goes|works|do)"
        r"|me da igual|egal|peu importe",
        r"(?:何|なん|どちら|どっち|どれ|どう)でも(?:いい|良い|よい|構いません|かまいません|大丈夫)|"
        r"お?(?:任|まか)せ(?:します|る)?|こだわり(?:は)?(?:ありません|ない|なし)|"
        r"希望(?:は)?(?:ありません|ない|なし)|随便|都可以|无所谓",
    ),
    "unknown": _phrases(
        r"(?:don'?t|do not|wouldn'?t) (?:really |actually |even |quite |yet )?know|dunno|idk"
        r"|no (?:\w+ )?(?:idea|clue)|not (?:\w+ )?(?:sure|certain|decided)|unsure|undecided|unknown"
        r"|(?:haven'?t|have not|hadn'?t|never|not) (?:really |yet |even )?"
        r"(?:thought|decided|considered|(?:worked|figured) (?:\w+ )?out)"
        r"|(?:don'?t have|haven'?t(?: got)?|not) (?:a|any|the \w+est) (?:clue|idea)"
        r"|(?:can'?t|cannot|couldn'?t|hard to|too early to) (?:say|tell)|who knows|beats me|tb[dc]"
        r"|(?:need|have) to (?:check|think|ask|find out)|ask me later|good question|unclear"
        r"|no (?:lo )?s[ée]|ni idea|je ne sais pas|aucune idée|keine ahnung|(?:ich )?weiß nicht",
        r"(?:分|わ|判)か?(?:りません|らない|らん|んない)"
        r"|(?:決めて|考えて|決まって)い?(?:ません|ない)|"
        r"未定|不明|知(?:りません|らない)|不知道|不清楚|不确定|没想好",
    ),
    "said_before": _phrases(
        r"(?:already|just) (?:said|told|answered|mentioned|covered|explained|asked)"
        r"|(?:said|told you|answered|mentioned|covered|asked)(?: \w+){0,2} (?:already|before"
        r"|earlier)"
        r"|(?:see|as) above|same as (?:before|above)|as i said",
        r"(?:さっき|先ほど|もう)(?:言|答え|話し)[ぁ-ん]*",
    ),
    "skipped": _phrases(
        r"^(?:let's |please )?(?:skip|pass|move on|next(?: question)?$)", r"スキップ|パス$"
    ),
    "none": _phrases(
        r"none|nothing|n/a|no one|nobody|not (?:applicable|relevant|needed|necessary|really)"
        r"|(?:doesn'?t|does not) apply|no need"
        r"|(?:isn'?t|aren'?t|don'?t have|don'?t need) (?:any|one)"
        r"|(?:can'?t|cannot) think of|not that i (?:know|can think) of|don'?t think so"
        r"|that'?s (?:about )?(?:all|it|everything)|that (?:about )?covers it|all (?:good|covered)",
        r"該当(?:なし|しません)|ありません|不要|^(?:特に|とくに)?(?:ない|なし|無し)|以上|没有|^无",
    ),
}
_YES = re.compile(
    r"\W*(?:(?:yes|yeah|yep|yup|y|sure|ok|okay|correct|right|exactly|definitely|absolutely|agreed"
    r"|confirm(?:ed)?|accept(?:ed)?|of course|fine|good|great|perfect|lgtm|sí|oui|ja"
    r"|(?:that|it|this|all)?(?:'s| is| all)? ?(?:looks?|sounds?|seems?)? ?(?:good|right|fine|great"
    r"|correct)"
    r")(?!\w)|はい|ええ|うん|そうです|大丈夫|問題(?:ない|ありません|なし)|いいです|お願いします"
    r"|是的)"
)
_NO = re.compile(
    r"\W*(?:(?:no|nope|nah|n|not quite|not yet|wrong|non|nein)(?![\w/])|いいえ|いや|違います)"
)
_CONFUSED = re.compile(
    r"\W*(?:(?:sorry|um|hm+|wait|but|ok)\W+)*(?:"
    r"what(?: do| did|'d)? (?:you|u) mean|what(?: does|'s| is) (?:[\w\"' -]{1,40}) mean|meaning\W*$"
    r"|why (?:do|are|did|would) (?:you|u) (?:ask|need|want|care)"
    r"|why (?:does|would) (?:that|this|it) matter"
    r"|(?:why|what|huh|eh|sorry|pardon|like what|such as|for example|example|help|explain|how so"
    r"|in what (?:way|sense))\W*\?\W*$|(?:why|huh|help|explain)\W*$"
    r"|i(?:'m| am)? ?(?:don'?t|do not|not sure i) (?:really |quite )?(?:understand|get|follow)"
    r"(?: (?:it|that|this|you|(?:the|that|this|your) question|what you.*))?\W*$"
    r"|(?:i'?m )?(?:not sure|(?:i )?don'?t know) what (?:you|that|this)(?:'re| are)? (?:mean|ask)"
    r"|(?:(?:can|could|would) you |please )(?:please )?(?:explain|clarify|rephrase"
    r"|give (?:me )?an example)"
    r"|give me an example|what (?:kind|sort) of [\w ]{1,30}\?|what(?:'s| is| are) (?:an? )?[\w-]+\?"
    r"|.{0,12}(?:どういう(?:意味|こと)|意味が(?:分|わ)か|(?:なぜ|どうして).{0,6}(?:聞|質問)"
    r"|什么意思)"
    r"|(?:例えば|たとえば)?[?？]+\s*$)"
)
_JUMP = re.compile(
    r"\W*(?:let's|let us|can we|could we|i(?:'d like| want) to) "
    r"(?:talk about|discuss|(?:move|jump|skip|go|turn)(?: on| ahead)? to) (?:the )?(\w+)"
    r"(?: (?:now|first|instead|please|next))?\W*$"
)
_CLOSED_QUESTION = re.compile(
    r"(?:^|[.,”] )(?:is|are|do|does|did|should|will|would|can|could|must|may|has|have)\b[^.,]*\?"
    r"|(?:あります|必要です|いいです|合っています|当てはまります)か",
    re.IGNORECASE,
)
_LONGEST_REQUEST = 120
_LONGEST_NON_ANSWER = 400


def _fold(text: str) -> str:
    return " ".join(straighten(text).lower().split())


def _is_small_talk(text: str, allowed: frozenset[str] = frozenset()) -> bool:
    rest = keywords(_JAPANESE_SMALL_TALK.sub(" ", text))
    return all(word in _SMALL_TALK or word in allowed for word in rest)


def non_answer(sentence: str, question: str = "") -> NonAnswer | None:
    """The kind of non-answer that the sentence is, or None when it says something.

    >>> [non_answer(s) for s in ("None.", "Up to you", "Honestly, I have no idea", "分かりません")]
    ['none', 'no_preference', 'unknown', 'unknown']
    >>> non_answer("No idea, maybe 50 a day") is None
    True
    """
    if len(sentence) > _LONGEST_NON_ANSWER:
        return None
    rest = _fold(sentence).rstrip(".!。")
    found: list[NonAnswer] = []
    for kind, pattern in _NON_ANSWERS.items():
        rest, count = pattern.subn(" ", rest)
        found += [kind] * bool(count)
    if not found:
        return None
    # "I don't care about colours" only repeats the question, but "No deadline" answers it.
    echoed = frozenset() if found[0] == "none" else frozenset(keywords(question))
    return found[0] if _is_small_talk(rest, echoed) else None


def polarity(text: str) -> bool | None:
    """True when the text opens with a yes, False with a no, and otherwise None.

    >>> polarity("Yes, by email"), polarity("Nope."), polarity("Nobody")
    (True, False, None)
    """
    folded = _fold(text)
    return False if _NO.match(folded) else True if _YES.match(folded) else None


def is_bare(text: str) -> bool:
    """Whether the text is a yes or a no with nothing else of substance.

    >>> is_bare("Yes, that looks right."), is_bare("Yes, by email")
    (True, False)
    """
    folded = _fold(text)
    opening = _NO.match(folded) or _YES.match(folded)
    return bool(opening and _is_small_talk(folded[opening.end() :]))


def is_small_talk(sentence: str) -> bool:
    """Whether the sentence is only noises such as "Hmm, let me think".

    >>> is_small_talk("Hmm, let me think."), is_small_talk("Just me.")
    (True, False)
    """
    opening = re.match(
        r"\W*(?:h+m+|u+[mh]+|e+r+m*|oh|ah|well|let me|thanks?|lol|haha|うー+ん|えー)",
        _fold(sentence),
    )
    return bool(opening) and _is_small_talk(
        re.sub(r"\b(?:just|only) (?:me|us)\b", "self", _fold(sentence))
    )


def asks_for_explanation(text: str) -> bool:
    """
    >>> asks_for_explanation("What do you mean?"), asks_for_explanation("What they owe")
    (True, False)
    """
    return len(text) <= _LONGEST_REQUEST and bool(_CONFUSED.match(_fold(text)))


def requested_dimension(text: str) -> Dimension | None:
    """
    >>> requested_dimension("Can we talk about constraints first?")
    'constraints'
    """
    match = len(text) <= _LONGEST_REQUEST and _JUMP.match(_fold(text))
    named = stem(match[1].replace("iour", "ior")) if match else ""
    return next((dimension for dimension in DIMENSIONS if stem(dimension) == named), None)


def is_closed_question(question: str) -> bool:
    """Whether a yes or a no answers it.

    >>> is_closed_question("Must it work offline?"), is_closed_question("Who will use it?")
    (True, False)
    """
    return bool(_CLOSED_QUESTION.search(question))
