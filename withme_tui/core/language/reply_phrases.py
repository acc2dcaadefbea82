"""The phrases of replies that are not statements, as patterns over lower-case text."""

from typing import Literal

NonAnswer = Literal["unknown", "no_preference", "none", "skipped", "said_before"]

_DONT = (
    r"(?:don'?t|do not|doesn'?t|does not|wouldn'?t|would not)(?: \w+ly| even| much| quite| yet)?"
)
_HAVENT = (
    r"(?:haven'?t|have not|hasn'?t|has not|hadn'?t|didn'?t|did not|never|not)(?: \w+ly| yet| even"
    r"| been)*"
)
_BUILDER = (
    r"(?:you|them|whoever [\w ]{1,12}? it"
    r"|the (?:developer|builder|dev|expert|designer|professional|engineer)s?)"
)
_SOMEONE = (
    r"(?:(?:with )?(?:my|our|the) \w+(?: \w+)?|(?:with )?(?:someone|somebody|around)|with \w+)"
)
_USUAL = (
    r"(?:standard|normal|usual|typical|sensible|reasonable|easiest|simplest|cheapest|best|default)"
)
_EARLIER = r"(?:already|before|earlier|above|twice|just now|a (?:minute|moment) ago)"
_SAID = r"(?:said|told|answered|mentioned|covered|explained|asked|discussed|wrote|gave|did)"


def _any(english: tuple[str, ...], unspaced: tuple[str, ...]) -> str:
    """Spaced phrases match whole words, and unspaced ones anywhere."""
    return rf"(?:\b(?:{'|'.join(english)})(?!\w)|{'|'.join(unspaced)})"


# The first kind that is found names the reply.
NON_ANSWERS: dict[NonAnswer, str] = {
    "no_preference": _any(
        (
            r"no (?:\w+ ){0,2}(?:preferences?|opinions?|views|view on|feelings)",
            rf"{_DONT} have (?:\w+ ){{1,3}}(?:preferences?|opinions?|views?|feelings)",
            rf"{_DONT} (?:care|mind|matter|bother me|make (?:a|any|much) difference)",
            r"makes no (?:difference|odds)|couldn'?t care less|all (?:the same|one)|indifferent",
            r"not (?:too |that |\w+ly )?(?:fussed|bothered|picky|fussy|important|a big deal)",
            r"(?:i'?m|i am|we'?re|we are) (?:pretty |quite )?(?:easy|flexible|open|agnostic)"
            r"(?: to (?:suggestions|ideas|anything))?|open to (?:suggestions|ideas|anything)",
            rf"(?:up|down) to {_BUILDER}|(?:your|dealer's|builder's) (?:call|choice|decision)",
            rf"(?:let )?{_BUILDER} (?:can )?(?:decide|choose|pick|knows? best)|surprise me",
            r"(?:pick|choose|decide) for (?:me|us)",
            rf"leave (?:it|that|this)(?: one)?(?: up)? (?:to|with) {_BUILDER}",
            r"(?:use|trust) your (?:own |best )?(?:judge?ment|discretion)|i trust you",
            r"you tell me|(?:happy to )?be guided|you'?re the expert"
            r"|as you (?:like|wish|prefer|see fit)",
            r"(?:do |go with |pick |use |choose )?(?:what|which|how)(?:ever)? you "
            r"(?:think|like|want|prefer|recommend|suggest|reckon|feel|see fit)",
            rf"(?:do|go with|pick|use|choose) (?:the|something) {_USUAL}(?: thing| option)?",
            r"(?:go with |do |use |pick )?wh(?:at"
            rf"|ich)ever(?:(?:'s| is) (?:the |most )?\w+(?: for {_BUILDER})?"
            rf"| works| makes (?:\w+ )?sense| suits|$)|{_USUAL} defaults?",
            r"(?:anything|either|any)(?: way| one)?(?: is|'s| would be| will)? "
            r"(?:fine|ok|okay|good|goes|works|do)|(?:fine|happy|ok) (?:with )?(?:either|anything)",
            r"me da igual|(?:ist mir )?egal|peu importe|tanto faz",
        ),
        (
            r"(?:何|なん|どちら|どっち|どれ|どう|いつ)でも(?:いい|良い|よい|構いません"
            r"|かまいません|大丈夫|結構|ok)",
            r"お?(?:任|まか)せ(?:いた)?(?:します|る|したい)?|お好き(?:に|なように)(?:どうぞ)?",
            r"(?:こだわり|希望|指定)は?(?:特に)?(?:ありません|ございません|ない|なし)"
            r"|こだわ(?:りません|らない)",
            r"気にし(?:ません|ない)|(?:適当|いい感じ|よしな)に(?:お願いします|決めてください)?",
            r"(?:そちら|おすすめ)で(?:決めてください|お願いします)|随便|都可以|无所谓",
        ),
    ),
    "unknown": _any(
        (
            rf"{_DONT} (?:know|remember)|not know(?:ing)?|dunno|idk"
            r"|(?:who|nobody|god|goodness) knows",
            r"no (?:\w+ )?(?:idea|clue)|not (?:\S+ )?(?:sure|certain|clear)|unsure|undecided"
            r"|unknown",
            rf"{_HAVENT} (?:thought|think about|decided?|considered|discussed|settled|looked into"
            r"|(?:worked|figured) (?:\w+ )?out|(?:got|gotten) (?:that far|there|round to)"
            r"|given (?:it|that) (?:\w+ )?thought|made up (?:my|our) minds?|crossed my mind)",
            r"(?:don'?t have|haven'?t(?: got)?|not) (?:(?:a|any) (?:clue|idea)"
            r"|the \w+est(?: idea)?)",
            r"(?:can'?t|cannot|couldn'?t|(?:hard|difficult|too early|too soon) to) (?:say|tell"
            r"|remember)",
            r"(?:need|have|going|got) to (?:check|think|ask|find out|look into|talk to|speak to"
            r"|discuss)"
            rf"(?: {_SOMEONE})?|(?:i'?ll|i will|let me) (?:check|ask|find out)(?: {_SOMEONE})?",
            r"(?:come|get|circle) back to (?:you|this|that|it)|ask me (?:again )?later",
            r"(?:decide|tell you|(?:figure|work|sort) (?:\w+ )?out) later",
            r"(?:yet )?to be (?:determined|decided|confirmed|seen)|tb[dc]|unclear|up in the air",
            r"(?:don'?t|not) have (?:this|that|the) (?:information|answer)"
            r"|have not (?:this|that) information",
            r"still (?:being \w+ed|deciding|thinking|open|(?:working|figuring) (?:\w+ )?out"
            r"|under discussion)",
            r"(?:hard|difficult|impossible) to know",
            r"not the (?:right |best )?(?:person|one) to ask",
            r"beats me|search me|you'?ve got me|good question|your guess is as good as mine"
            r"|jury'?s still out",
            r"no (?:lo )?s[ée]|ni idea|je (?:ne )?sais pas|aucune idée|keine ahnung"
            r"|(?:ich )?weiß nicht",
            r"não sei|non lo so",
        ),
        (
            r"(?:[^、。]{0,8}(?:確認し|聞い|相談し)(?:てみ)?ないと)?(?:分|わ|判)か?(?:りません"
            r"|らない|らん|んない|りかねます)",
            r"(?:決めて|考えて|決まって)(?:い|おり)?(?:ません|ない|なかった)(?:でした)?"
            r"|考えたこと[がも]?(?:ありません|ない)",
            r"決めかねてい(?:ます|る)|未定|不明|知(?:りません|らない)|(?:検討|考え|確認|相談)中"
            r"|(?:何|なん)とも(?:言|い)え(?:ません|ない)",
            r"見当[がも]つ(?:きません|かない)|(?:後|あと)で(?:考え|決め|確認し)ます"
            r"|(?:確認|相談)してみます|どうでしょう",
            r"我?(?:也|还|真的)?(?:不知道|不太?清楚|不太?确定|没想好)|(?:я )?не знаю|모르겠[가-힣]*"
            r"|몰라요?",
        ),
    ),
    "said_before": _any(
        (
            rf"(?:already|just) {_SAID}|{_SAID}(?: \w+){{0,3}} {_EARLIER}",
            r"i(?:'ve)? (?:told you|answered)|we(?:'ve)? (?:covered|did) (?:that|this)",
            rf"(?:as|like|what) i (?:just )?{_SAID}(?: {_EARLIER})?|(?:see|as) above|ditto",
            r"(?:did(?:n'?t| not) )?you(?:'ve)? (?:just |already )?ask(?:ed)? (?:me )?(?:that|this)"
            r"(?: already| before)?|(?:it|that)'?s (?:all )?in (?:the|my) (?:brief|notes)$",
            r"did(?:n'?t| not) i (?:just |already )?(?:say|tell you|answer)",
            r"in (?:the|my|what) (?:brief|document|notes|description|i)(?: i)? (?:pasted|sent|gave"
            r"|wrote)",
            r"^(?:just )?the \w+(?: \w+)? (?:above|i (?:just |already )?(?:mentioned|said|gave))$",
            r"same (?:answer )?as (?:before|above|earlier|last time)"
            r"|been (?:over|through) (?:this|that)",
            r"(?:see|read|refer to|same as) (?:my|the) (?:previous|last|earlier|first) (?:answer"
            r"|reply|message)",
        ),
        (
            r"(?:さっき|先ほど|先程|もう|すでに|既に|前に)も?お?(?:言|答え|話し|伝え|書[いき]"
            r"|回答)[ぁ-ん]*(?:通り)?",
            r"(?:上記|前述)の(?:通り|とおり)|同上|(?:さっき|前)と同じ",
        ),
    ),
    "skipped": _any(
        (
            r"^(?:let's |please |i'll |can we |just )?(?:skip|pass|move on|moving on)"
            r"|^never ?mind$",
            r"^next(?: question| one)?(?:,? please)?$|(?:rather|prefer) not (?:to )?(?:say|answer)",
            r"no comment",
        ),
        (
            r"スキップ(?:します|して(?:ください)?)?|パス(?:$|で|します)"
            r"|^次(?:の質問)?[へに](?:進んでください)?|飛ばして(?:ください)?",
        ),
    ),
    "none": _any(
        (
            r"(?:none|nothing|no one"
            r"|nobody)(?!,? (?:else )?(?:but|except|other than) (?:me|us))"
            r"(?! (?:else )?(?:can|may|should|must|will|is to|sees?|works?|gets?)\b)"
            r"(?: (?:else |more |further )?(?:to add|(?:comes|springs) to mind|jumps out|major"
            r"|that matters?|i'm aware of))?",
            r"no (?:such \w+|(?:\w+ )?(?:issues?|concerns?|problems?|requirements?) (?:there"
            r"|here))",
            r"^(?:i|we|it|they) (?:don't|doesn't|won't)(?: really)?$",
            r"n/a|^na$|^(?:zero|nil|nada|zilch)$|no need"
            r"|no,? (?:we|i)(?:'re|'m| are| am) (?:all )?(?:good|set|done)",
            r"(?:not|isn'?t) (?:\w+ly )?(?:applicable|relevant|needed|necessary|required|an issue"
            r"|a concern"
            r"|a problem|in (?:our|my|this) case)"
            r"|not (?:really|particularly|especially|at the moment)",
            rf"{_DONT} apply|irrelevant|(?:isn'?t|aren'?t|don'?t have|don'?t need) (?:any|one)",
            r"(?:can'?t|cannot) think of|not that i(?: know|'m aware| am aware| can think)(?: of)?",
            r"don'?t (?:think|believe) so"
            r"|that'?s (?:about |pretty much )?(?:all|it|everything|the lot)",
            r"that (?:about )?covers (?:it|everything)|all (?:good|covered)"
            r"|covered (?:everything|it all)",
        ),
        (
            r"該当(?:なし|しません)|ありません|ございません|不要"
            r"|^(?:特に|とくに|別に|今のところ)?は?(?:ない|なし|無し|無い)",
            r"思い(?:つ|付|当た|浮か)(?:きません|かない|りません|らない|びません)|^以上|それだけ"
            r"|没有|^无",
        ),
    ),
}

# "No-shows" and "Right-click" are words of their own.
_OPENING = r"\W*(?!\w+-\w)"
YES = _OPENING + _any(
    (
        r"yes|yeah|yep|yup|y|sure|ok|okay|correct|right|definitely|absolutely|agreed",
        r"exactly(?! once| one)|go on then|go for it",
        r"confirm(?:ed)?|accept(?:ed)?|of course|fine|good|great|perfect|lgtm|spot on|sí|oui|ja",
        r"(?:that|it|this|all)?(?:'s| is| all)? ?(?:looks?|sounds?|seems?)? ?"
        r"(?:good|right|fine|great|correct)",
    ),
    (r"はい|ええ|うん|そうです|大丈夫|問題(?:ない|ありません|なし)|いいです|お願いします|是的",),
)
NO = _OPENING + (
    r"(?:(?:no|nope|nah|n|not quite|not yet|wrong|non|nein)(?![\w/])|いいえ|いや|違います)"
)

_THE_QUESTION = r"(?:it|that|this|you|(?:the|that|this|your) question|what (?:you|that|this|is).*)"
_ASKS_WHAT_IS_MEANT = (
    r"what(?: exactly)?(?: do| did|'d)? (?:you|u) mean|how do you mean"
    r"|what(?: does|'s| is) [\w\"' -]{1,40} mean",
    r"meaning\W*$|wdym|what(?:'s| is) meant by|(?:do )?you mean\b.*\?|as in\b.*\?",
    r"what are you (?:getting at|asking|after|looking for|talking about)",
    r"which ones?(?: do you mean)?\?|[\w ]{1,30} (?:of|for|with|by|to) what\?",
    r"what (?:kind|sort|type) of [\w ]{1,30}\?",
    r"what(?:'s| is| are) (?:an? )?(?!(?:must|needed|missing|left|due|new|next|free)\?)[\w-]+\?",
    r"(?:why|what|huh|eh|sorry|pardon|like what|such as|for (?:example|instance)|examples?|help"
    r"|how so|in what (?:way|sense)|come again|say (?:that )?again|say what)\W*\?\W*$",
    r"(?:why|huh|help|explain)(?: please)?\W*$",
)
_ASKS_WHY = (
    r"why (?:do|are|did|would) (?:you|u) (?:ask|need|want|care)",
    r"why (?:does|would|is) (?:that|this|it) (?:matter|relevant|important)",
)
_IS_LOST = (
    rf"(?:i(?:'m| am)? ?)?(?:{_DONT}|didn'?t|not sure i|not|no) (?:understand|get|follow)(?:ing)?"
    rf"(?: {_THE_QUESTION})?(?:\W+sorry)?\W*$",
    rf"(?:i(?:'m| am)? )?(?:not sure|{_DONT} know|no idea) what (?:you|that|this)(?:'re| are"
    r"| is)? (?:mean|ask|after|getting at|looking for)",
    r"(?:i'?m|i am) (?:a bit |a little )?(?:lost|confused)\W*$|you(?:'ve)? lost me",
    r"(?:that|this|the question) (?:makes no sense|doesn'?t make sense"
    r"|is (?:unclear|confusing))(?: to me)?\W*$",
)
_ASKS_FOR_HELP = (
    r"(?:(?:can|could|would) (?:you|u) |please )(?:please )?(?:explain|clarify|rephrase|reword"
    r"|elaborate"
    r"|be more specific|(?:put|say|ask) (?:that|it|this))",
    r"(?:(?:can|could) (?:you|i) |please )?(?:give|show|have|get) (?:me )?(?:an?"
    r"|some) (?:examples?|for instance)(?:\W+please)?\W*$",
    r"(?:please )?(?:say (?:it |that )?)?in (?:plain|simple|simpler|other) (?:english|words"
    r"|terms)\W*(?:please\W*)?$",
)
_ASKS_IN_JAPANESE = (
    r".{0,12}(?:どういう(?:意味|こと)|(?:意味|意図|質問)がよ?く?(?:分|わ)か"
    r"|(?:なぜ|どうして).{0,6}(?:聞|質問)|什么意思)",
    r".{0,12}(?:とは|って)(?:何|なん|なに)(?:ですか|でしょうか|のこと|[?？])|.{1,12}とは[?？]",
    r"(?:もう少し|もっと|もう一度)?(?:詳しく|具体的に|分かりやすく|わかりやすく|簡単に)?"
    r"(?:説明して|例を(?:教えて|挙げて|あげて))(?:ください|もらえ|いただけ|[。]?$)",
    r"(?:例えば|たとえば|具体的には?)、?(?:どんな|どういう|何).{0,8}か[?？。]?$",
    r"(?:例えば|たとえば|具体的には?|というと)?[?？]+\s*$",
)
_HESITATION = r"\W*(?:(?:sorry|um|erm?|hm+|wait|but|ok|o+h|eh|huh|すみません)\W+)*"
CONFUSED = "{}(?:{})".format(
    _HESITATION,
    "|".join((*_ASKS_WHAT_IS_MEANT, *_ASKS_WHY, *_IS_LOST, *_ASKS_FOR_HELP, *_ASKS_IN_JAPANESE)),
)
